//! Points: what earns them, what costs them, and the rank that they come to.

mod awards;
mod flyby;
mod ledger;
mod tally;

use bevy::prelude::*;

pub(super) use self::ledger::Purse;
pub use self::ledger::{Award, Ledger};
pub use self::tally::Tally;
pub(super) use self::tally::wreck_value;
use super::{TickSystems, tick};

/// The parts of [`TickSystems::Bonuses`], in order. They come once the tick's outcome is known.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bonus {
    Escort,
    Flyby,
    Finish,
}

pub(super) fn plugin(app: &mut App) {
    tick::split_set(
        app,
        TickSystems::Bonuses,
        [Bonus::Escort, Bonus::Flyby, Bonus::Finish].into_iter(),
    );
    app.add_plugins((awards::plugin, flyby::plugin));
}
