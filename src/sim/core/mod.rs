//! What every feature stands on: the tick, physics, players, ships and events. Nothing here uses a
//! feature.

pub(crate) mod assists;
mod command;
mod cover;
mod entry;
mod event_details;
pub(crate) mod events;
pub(crate) mod impact;
mod leg;
mod modifiers;
mod order;
mod packed_command;
pub(crate) mod physics;
pub(crate) mod player;
pub(crate) mod session;
pub(crate) mod ship;
mod sky;
mod stats;
pub(crate) mod tick;
pub(crate) mod warp;

pub use assists::Assists;
use bevy::app::App;
pub use command::{CommandSystems, Controller, ShipCommand, WriteCommands};
pub use cover::{Cover, EscortShield};
pub use entry::{Entry, EntryKind, Impact};
pub use event_details::{Award, HitOutcome, MachineSound, PlanEvent, SurgeOutcome};
pub use events::{SimEvent, SimEventKind};
pub use leg::{CheckpointKind, LegBegan, Place, in_sea, in_space};
pub use modifiers::{AwakeTrait, Modifiers};
pub(crate) use modifiers::{ModifierSource, OwnedReaction};
pub use order::OrderedQuery;
pub(crate) use order::SpawnOrder;
pub use packed_command::PackedCommand;
pub use physics::{BodyMotion, Heading, PreviousPose, TowedBy, Towing};
pub use player::{
    Player, PlayerAccess, Players, Primary, PrimaryPlayer, Vitals, add_player, remove_second,
};
pub use session::{Clock, Session};
pub use ship::{Down, Flies, FlownBy, GunMount, PrimaryShip, Ship, ShipState, Ships, Turret};
pub use sky::BodyPositions;
pub(crate) use sky::update_body_positions;
pub use stats::RunStats;
pub(crate) use tick::{InEitherPlace, SimTick, TickPhase};
pub use warp::Warp;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((tick::plugin, physics::plugin, order::plugin, events::plugin))
        .add_plugins((player::plugin, ship::plugin, warp::plugin, sky::plugin))
        .add_plugins((impact::plugin, assists::plugin, packed_command::plugin));
}
