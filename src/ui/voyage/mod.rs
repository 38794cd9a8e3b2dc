//! The parts of the HUD that only a voyage has.

use bevy::prelude::*;

mod chart;
mod fittings;
mod marks;

pub(crate) use self::fittings::FittingStrip;
pub(crate) use self::marks::world_label;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((chart::plugin, fittings::plugin, marks::plugin));
}
