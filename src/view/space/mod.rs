//! The look of flight.

mod bodies;
mod chart;
mod framing;
mod hazards;
mod lines;
mod ship;
mod stars;

use bevy::prelude::*;

pub use chart::Chart;

use super::DrawSystems;
use super::scene::SpawnScene;
use super::warm_up::{self, Surface};
use crate::sim::Place;

pub(super) fn plugin(app: &mut App) {
    let in_space = || resource_equals(Place::Space);
    app.add_plugins((
        warm_up::material::<stars::StarsMaterial>(Surface::Strips),
        warm_up::material::<bodies::BodyMaterial>(Surface::Rectangle),
    ))
    .init_resource::<Chart>()
    .init_resource::<framing::SpaceFraming>()
    .add_systems(
        SpawnScene,
        (super::ocean::drain, framing::cut, stars::spawn, bodies::spawn, ship::spawn)
            .run_if(in_space()),
    )
    .add_systems(
        Update,
        (
            (chart::plot, framing::follow).chain().in_set(DrawSystems::Frame),
            (
                stars::drift,
                bodies::turn,
                bodies::moor_carrier,
                hazards::cast,
                hazards::tumble,
                hazards::paint_rams,
                lines::belts,
                lines::orbits,
                lines::path,
                ship::fly,
            )
                .chain()
                .in_set(DrawSystems::Scene),
        )
            .run_if(in_space()),
    );
}
