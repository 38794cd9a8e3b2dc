//! Points: what earns them, what costs them, and the rank that they come to.

mod awards;
mod flyby;
mod ledger;
mod tally;

use bevy::prelude::*;

pub use self::ledger::Ledger;
pub(super) use self::ledger::PointsAwarder;
pub use self::tally::Tally;
pub(super) use self::tally::wreck_value;
use super::{SimTick, TickPhase, tick};
pub use crate::core::Award;
use crate::staging::SceneSystems;

/// The parts of [`BonusSystems`], in order. They come once the tick's outcome is known.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bonus {
    /// Pays for the fish that still follow a ship at a breach or a win.
    Escort,
    /// Pays for a close pass of a body.
    Flyby,
    /// Counts the hull that was lost, and pays for a win.
    Finish,
}

/// Pays for what was rescued, wrecked and slammed in this tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PayPointsSystems;

/// Holds every [`Bonus`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BonusSystems;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        SimTick,
        (
            PayPointsSystems.in_set(TickPhase::Score),
            BonusSystems.in_set(TickPhase::Judge).after(SceneSystems),
        ),
    );
    tick::split_set(app, BonusSystems, [Bonus::Escort, Bonus::Flyby, Bonus::Finish].into_iter());
    app.add_plugins((awards::plugin, flyby::plugin));
}
