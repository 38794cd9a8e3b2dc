//! The look of a dive.

mod fish;
mod flotsam;
mod framing;
mod hazards;
mod lighting;
mod machines;
mod parallax;
mod reef;
mod rock;
mod seascape;
mod ship;
mod signals;
mod water;
mod weather;

use bevy::prelude::*;

pub use fish::SimulatedFish;
pub(super) use flotsam::pickup_look;
pub(super) use lighting::Lighting;
pub(super) use water::drain;
pub use weather::Thunder;

use super::DrawSystems;
use super::actors::PlaceSprites;
use super::scene::SpawnScene;
use super::warm_up::{self, Surface};
use crate::flow::Aquarium;
use crate::sim::ocean::Dive;

pub(super) fn plugin(app: &mut App) {
    let set = (
        framing::cut,
        (seascape::spawn::<true>, seascape::spawn::<false>),
        rock::spawn,
        reef::grow_corals,
        reef::grow_plants,
        fish::spawn,
        flotsam::moor_buoys,
        hazards::spawn,
        ship::spawn,
    );
    let scenery = (
        (seascape::update::<true>, seascape::update::<false>),
        water::update,
        water::paint_specks,
        rock::light,
        reef::sway,
        reef::light_corals,
        (weather::paint, hazards::show),
        (parallax::spawn, parallax::swim).chain(),
        fish::follow_sliders.run_if(resource_exists::<Aquarium>),
        (fish::swim, fish::choose_detail),
    );
    let actors = (
        (machines::cast_pods, machines::tow, machines::rig_nets, machines::inhale),
        (flotsam::bob, flotsam::show_pickups, flotsam::paint_currents),
        (signals::paint_sonar, signals::paint_trail, signals::paint_sanctuary),
        (signals::paint_arrivals, signals::paint_breach_line),
        (ship::pose, ship::paint_aura, ship::leave_wake),
        ship::demonstrate.run_if(resource_exists::<Aquarium>),
    );
    app.add_plugins((
        warm_up::material::<seascape::SkyMaterial>(Surface::Strips),
        warm_up::material::<seascape::DeepsMaterial>(Surface::Strips),
        warm_up::material::<rock::RockMaterial>(Surface::Rectangle),
    ))
    .add_message::<Thunder>()
    .init_resource::<framing::SeaFraming>()
    .add_systems(SpawnScene, set.run_if(resource_exists::<Dive>))
    .add_systems(
        Update,
        (
            (framing::follow, lighting::update).in_set(DrawSystems::Frame),
            (scenery, actors.after(PlaceSprites)).chain().in_set(DrawSystems::Scene),
        )
            .run_if(resource_exists::<Dive>),
    );
}
