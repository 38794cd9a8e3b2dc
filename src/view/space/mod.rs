//! The look of flight.

mod bodies;
mod chart;
mod debris;
mod framing;
mod lines;
mod plan;
mod ship;
mod stars;

use bevy::prelude::*;
pub use chart::Chart;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((chart::plugin, framing::plugin, stars::plugin, bodies::plugin)).add_plugins((
        debris::plugin,
        lines::plugin,
        ship::plugin,
    ));
}
