//! The look of a dive.

mod distance;
mod fish;
mod flotsam;
mod framing;
mod machines;
mod reef;
mod rock;
mod seascape;
mod ship;
mod signals;
mod water;

use bevy::prelude::*;
use bevy::sprite_render::Material2dPlugin;

pub(super) use flotsam::boon_look;

use super::Draw;
use super::actors::Placed;
use super::stage::SetStage;
use crate::sim::ocean::Dive;

pub(super) fn plugin(app: &mut App) {
    let set = (
        framing::cut,
        seascape::spawn,
        rock::spawn,
        reef::plant,
        distance::spawn,
        fish::spawn,
        flotsam::moor_buoys,
        ship::spawn,
    );
    let scenery = (
        seascape::update,
        water::update,
        water::paint_specks,
        rock::light,
        reef::sway,
        distance::swim,
        fish::swim,
    );
    let actors = (
        (machines::cast_pods, machines::tow, machines::rig_nets, machines::inhale),
        (flotsam::bob, flotsam::show_pickups, flotsam::paint_currents),
        (signals::paint_sonar, signals::paint_trail, signals::paint_sanctuary),
        (signals::paint_arrivals, signals::paint_breach_line),
        ship::swim,
    );
    app.add_plugins((
        Material2dPlugin::<seascape::SeascapeMaterial>::default(),
        Material2dPlugin::<rock::RockMaterial>::default(),
    ))
    .init_resource::<framing::Framing>()
    .add_systems(SetStage, set.run_if(resource_exists::<Dive>))
    .add_systems(
        Update,
        (
            framing::follow.in_set(Draw::Frame),
            (scenery, actors.after(Placed)).chain().in_set(Draw::Scene),
        )
            .run_if(resource_exists::<Dive>),
    );
}
