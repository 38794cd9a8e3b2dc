//! The look of a dive.

mod escort;
mod fish;
mod flotsam;
mod framing;
mod guards;
mod hazards;
mod herd;
mod landmarks;
mod lighting;
mod limbs;
mod next_call;
mod pair;
mod parallax;
mod pods;
mod reef;
mod regrowth;
mod rock;
mod rubble;
mod sanctuary;
mod seascape;
mod secret;
mod ship;
mod signals;
mod silhouettes;
mod skyhook;
mod splash;
mod surface;
mod traits;
mod volume;
mod water;
mod weather;

use bevy::prelude::*;
pub(super) use escort::escort_colour;
pub use fish::SimulatedFish;
pub(super) use flotsam::pickup_look;
pub(super) use framing::{SeaCameraOptions, WholeSeaZoom};
pub(super) use lighting::Lighting;
pub use next_call::{SHOAL_MARK_RADIUS, ShoalMark};
pub(super) use sanctuary::SANCTUARY_ART;
pub(super) use water::WaterOptions;
pub use weather::Thunder;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        pair::plugin,
        guards::plugin,
        next_call::plugin,
        secret::plugin,
        traits::plugin,
    ));
    app.add_plugins((framing::plugin, lighting::plugin, seascape::plugin, water::plugin))
        .add_plugins((rock::plugin, reef::plugin, weather::plugin, parallax::plugin))
        .add_plugins((fish::plugin, hazards::plugin, pods::plugin, flotsam::plugin))
        .add_plugins((signals::plugin, ship::plugin, escort::plugin, surface::plugin))
        .add_plugins((regrowth::plugin, skyhook::plugin, landmarks::plugin, sanctuary::plugin))
        .add_plugins((
            silhouettes::plugin,
            limbs::plugin,
            splash::plugin,
            herd::plugin,
            rubble::plugin,
        ));
}
