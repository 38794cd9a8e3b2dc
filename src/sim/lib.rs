//! The game, one fixed tick at a time: commands in, state and events out.
//!
//! It has three layers. `core` is at the bottom, and uses no feature. The features are in the
//! middle, with `progress`, which gathers what they keep. `run` is on top, and no feature uses it.

pub mod behaviours;
pub mod combat;
mod core;
pub mod goals;
pub mod ocean;
pub mod points;
mod progress;
mod run;
pub mod space;
mod staging;
#[cfg(test)]
mod tests;
pub mod voyage;

use bevy::app::App;

pub use self::core::{
    Assists, AwakeTrait, BodyMotion, BodyPositions, CheckpointKind, Clock, CommandSystems,
    Controller, Down, Entry, EntryKind, Flies, FlownBy, GunMount, Heading, Impact, LegBegan,
    MachineSound, Modifiers, OrderedQuery, PackedCommand, Place, Player, PlayerAccess, Players,
    PreviousPose, Primary, PrimaryPlayer, PrimaryShip, RunStats, Session, Ship, ShipCommand,
    ShipState, Ships, SimEvent, SimEventKind, SurgeOutcome, TowedBy, Towing, Turret, Vitals, Warp,
    WriteCommands, add_player, in_sea, in_space, remove_second,
};
use self::core::{
    InEitherPlace, SimTick, SpawnOrder, TickPhase, assists, events, impact, physics, player,
    session, ship, tick, warp,
};
pub use self::goals::TaskRules;
pub use self::progress::{
    Checkpoint, Ice, IndexedCheckpoint, Outcome, Progress, SalvagePiece, SavedCheckpoint,
    SpaceProgress, StrayFate, held_tide, sea_level, settled_orbit,
};
use self::progress::{CheckpointRule, CheckpointRules, LastingState, StableIds};
pub use self::run::{
    BeforeRunCommand, Hulls, LegBuilt, LegStart, Paused, Preview, QuickSetbacks, RunCommand,
    SeatedHulls, ShowPreview, are_commands_heeded, arrive, begin, can_call_tug, checksum, resume,
    resume_voyage, run_tick,
};
pub use self::staging::{SceneCameraHold, SceneClocks};

/// The revision of the rules that are in code. Raise it with any change that makes the same commands
/// give another run, so that older replays open as ghosts instead of going astray.
pub const RULES_REVISION: u32 = 1;

/// Adds the whole simulation. It runs no ticks until [`begin`] or [`resume`] starts a mission.
pub fn plugin(app: &mut App) {
    app.add_plugins((self::core::plugin, run::plugin)).add_plugins((
        staging::plugin,
        combat::plugin,
        behaviours::plugin,
        space::plugin,
        ocean::plugin,
        goals::plugin,
        points::plugin,
        voyage::plugin,
    ));
}
