//! The game, one fixed tick at a time: commands in, state and events out.

mod adrift;
mod arrival;
mod assists;
pub mod behaviours;
mod checkpoint;
mod checksum;
pub mod combat;
mod command;
mod entry;
mod events;
pub mod goals;
mod impact;
pub mod ocean;
mod order;
mod physics;
mod player;
pub mod points;
mod progress;
mod saved;
mod saved_adrift;
mod seating;
mod session;
mod ship;
mod sky;
pub mod space;
mod staging;
mod stats;
#[cfg(test)]
mod tests;
mod tick;
mod tide;
mod warp;
mod waypoint;

pub use adrift::{Ice, Piece, SpaceProgress, StrayFate, settled_orbit};
pub use arrival::{CheckpointKind, LegBegan, Place, arrive, in_sea, in_space};
pub use assists::Assists;
use bevy::app::App;
pub use checkpoint::{Checkpoint, QuickSetbacks, begin, go_back, resume, retry};
use checkpoint::{CheckpointRule, CheckpointRules};
pub use checksum::checksum;
pub use command::{Controller, ShipCommand, WriteCommands};
pub use entry::{Entry, EntryKind, Impact};
pub use events::{MachineSound, SimEvent, SimEventKind};
pub use goals::TaskRules;
pub use order::OrderedQuery;
use order::SpawnOrder;
pub use physics::{BodyMotion, Heading, PreviousPose, TowedBy, Towing};
pub use player::{Player, PlayerAccess, Players, Primary, PrimaryPlayer, Vitals, add_player};
pub use progress::{Outcome, Progress};
pub use saved::{IndexedCheckpoint, SavedCheckpoint};
pub use seating::{Hulls, SeatedHulls, join, leave};
pub use session::{Clock, Session};
pub use ship::{Down, Flies, FlownBy, Gun, PrimaryShip, Ship, ShipState, Ships, Turret};
pub use sky::BodyPositions;
pub use staging::{SceneCameraHold, SceneClocks};
pub use stats::RunStats;
use tick::{InEitherPlace, SimTick, TickPhase};
pub use tick::{Paused, run_tick};
pub use tide::{held_tide, sea_level};
pub use warp::Warp;

/// Adds the whole simulation. It runs no ticks until [`begin`] or [`resume`] starts a mission.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        tick::plugin,
        physics::plugin,
        order::plugin,
        events::plugin,
        player::plugin,
        ship::plugin,
    ))
    .add_plugins((
        warp::plugin,
        sky::plugin,
        impact::plugin,
        assists::plugin,
        arrival::plugin,
        checkpoint::plugin,
        waypoint::plugin,
        staging::plugin,
        seating::plugin,
    ))
    .add_plugins((
        combat::plugin,
        behaviours::plugin,
        space::plugin,
        ocean::plugin,
        goals::plugin,
        points::plugin,
    ));
}
