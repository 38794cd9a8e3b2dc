//! The look of a dive.

mod distance;
mod fish;
mod flotsam;
mod framing;
mod lighting;
mod machines;
mod perils;
mod reef;
mod rock;
mod seascape;
mod ship;
mod signals;
mod water;
mod weather;

use bevy::prelude::*;

pub use fish::SimulatedFish;
pub(super) use flotsam::boon_look;
pub(super) use lighting::Lighting;
pub(super) use water::drain;
pub use weather::Thunder;

use super::Draw;
use super::actors::Placed;
use super::stage::SetStage;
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
        perils::spawn,
        ship::spawn,
    );
    let scenery = (
        (seascape::update::<true>, seascape::update::<false>),
        water::update,
        water::paint_specks,
        rock::light,
        reef::sway,
        reef::light_corals,
        (weather::paint, perils::show),
        (distance::spawn, distance::swim).chain(),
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
        warm_up::material::<seascape::Sky>(Surface::Strips),
        warm_up::material::<seascape::Deeps>(Surface::Strips),
        warm_up::material::<rock::RockMaterial>(Surface::Rectangle),
    ))
    .add_message::<Thunder>()
    .init_resource::<framing::Framing>()
    .add_systems(SetStage, set.run_if(resource_exists::<Dive>))
    .add_systems(
        Update,
        (
            (framing::follow, lighting::update).in_set(Draw::Frame),
            (scenery, actors.after(Placed)).chain().in_set(Draw::Scene),
        )
            .run_if(resource_exists::<Dive>),
    );
}
