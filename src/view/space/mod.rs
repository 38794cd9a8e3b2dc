//! The look of flight.

mod bodies;
mod chart;
mod debris;
mod fleet;
mod framing;
mod gleanings;
mod lines;
mod plan;
mod rings;
mod ship;
mod sights;
mod stars;
mod strays;

use bevy::prelude::*;
pub use chart::{ChartPoint, PathChart};
pub(crate) use fleet::FLEET_ART;
pub use sights::ShownPathRewards;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((chart::plugin, framing::plugin, stars::plugin, bodies::plugin)).add_plugins((
        debris::plugin,
        lines::plugin,
        ship::plugin,
        strays::plugin,
        gleanings::plugin,
        sights::plugin,
        rings::plugin,
        fleet::plugin,
    ));
}
