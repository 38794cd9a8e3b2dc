//! Makes the picture follow the Aquarium's panel. It sets the options that the rest of the picture
//! reads, and puts their defaults back when the Aquarium closes.

use bevy::prelude::*;
use tidewell_effects::Shoal;
use tidewell_game::flow::{Aquarium, Screen, Tab};
use tidewell_math::kepler::Motion;

use super::distortions::{DisplacementOptions, Distortions};
use super::ocean::{SeaCameraOptions, WaterOptions, WholeSeaZoom};
use super::particles::Particles;
use super::{DrawSystems, Interpolation, in_sea};

/// The player can zoom in on one fish, or out until the whole tank shows.
const ZOOM: WholeSeaZoom = WholeSeaZoom { min_zoom: -1.4, sky_height: 1100.0 };
/// The panel covers the left of the picture, so while it is open the camera looks this many picture
/// heights to the left.
const PANEL_SHIFT: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            set_options.run_if(resource_exists::<Aquarium>),
            reset_options.run_if(resource_removed::<Aquarium>),
        )
            .before(DrawSystems::Prepare),
    )
    .add_systems(
        Update,
        (
            // The shoals exist once the scene is built, and their gaits are read with the scenery.
            set_gaits.after(DrawSystems::Prepare).before(DrawSystems::Scenery),
            demonstrate_displacement.after(DrawSystems::Ships).before(DrawSystems::Finish),
        )
            .run_if(resource_exists::<Aquarium>)
            .run_if(in_sea),
    );
}

fn set_options(
    aquarium: Res<Aquarium>,
    screen: Res<State<Screen>>,
    mut camera: ResMut<SeaCameraOptions>,
    mut water: ResMut<WaterOptions>,
    mut displacement: ResMut<DisplacementOptions>,
) {
    let is_panel_open = **screen == Screen::Tank;
    *camera = SeaCameraOptions {
        whole_sea_zoom: Some(ZOOM),
        left_shift: if is_panel_open { PANEL_SHIFT } else { 0.0 },
        // Most of the water's sliders change only what is at the surface.
        looks_at_surface: is_panel_open && aquarium.tab == Tab::Water,
    };
    *water = WaterOptions { look: Some(aquarium.water), uses_ripple_map: aquarium.ripple_map };
    *displacement =
        DisplacementOptions { params: aquarium.distortion, show_map: aquarium.show_map };
}

fn reset_options(
    mut camera: ResMut<SeaCameraOptions>,
    mut water: ResMut<WaterOptions>,
    mut displacement: ResMut<DisplacementOptions>,
) {
    *camera = default();
    *water = default();
    *displacement = default();
}

/// Gives every shoal the panel's gaits. They need no reset, because each scene has new shoals.
fn set_gaits(aquarium: Res<Aquarium>, mut shoals: Query<&mut Shoal>) {
    for mut shoal in &mut shoals {
        shoal.gaits.iter_mut().zip(&aquarium.gaits).for_each(|(gait, tuned)| *gait = *tuned);
        shoal.phase = aquarium.phase;
    }
}

/// Gives the Aquarium's displacement sliders something to act on.
fn demonstrate_displacement(
    (aquarium, screen, interpolation): (Res<Aquarium>, Res<State<Screen>>, Res<Interpolation>),
    mut wait: Local<f32>,
    mut particles: ResMut<Particles>,
    mut distortions: Distortions,
) {
    if **screen == Screen::Tank && aquarium.tab == Tab::Displacement {
        let from = Motion { velocity: Vec2::ZERO, ..interpolation.ship };
        distortions.haze(
            &mut particles,
            Motion { velocity: -interpolation.heading * 200.0, ..from },
            110.0,
            30.0 * interpolation.step,
        );
        *wait -= interpolation.step;
        if *wait <= 0.0 {
            *wait = 1.5;
            distortions.ring(from, 700.0, 1.5, 22.0);
        }
    }
}
