//! Gives the water effect this sea's surface, and fills the water with drifting specks.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_effects::Water;
use tidewell_effects::textures::Textures;
use tidewell_game::flow::Playing;
use tidewell_game::storage::Settings;
use tidewell_math::ease::smoothstep;
use tidewell_math::effect_params::WaterLook;
use tidewell_math::noise::unit;
use tidewell_math::waves::SPACING;
use tidewell_sim::combat::Enemy;
use tidewell_sim::ocean::Dive;
use tidewell_sim::{Session, in_space};

use super::lighting::{Lighting, clarity};
use crate::scene::BuildScene;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::{CameraView, DrawSystems, Interpolation, in_sea, light};

/// The depth of the reflecting band while the camera is under the sea, in sea units.
const BAND_DEPTH_FROM_BELOW: f32 = 46.0;
/// The depth of that band while the camera is above the sea, in sea units.
const BAND_DEPTH_FROM_ABOVE: f32 = 290.0;
/// The band stays thin within this many sea units of a boss, which it would hide.
const BOSS_RANGE: f32 = 1100.0;
/// How far the heaviest swell throws a speck, in sea units.
const SWELL_THROW: Vec2 = Vec2::new(170.0, 60.0);
/// The number of specks, before the quality setting scales it.
const SPECK_COUNT: f32 = 300.0;
/// The specks repeat over this many sea units.
const SPECK_TILE: Vec2 = Vec2::new(2600.0, 1500.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WaterOptions>();
    app.add_systems(BuildScene, remove_water.run_if(in_space)).add_systems(
        Update,
        (update_water, paint_specks).in_set(DrawSystems::Scenery).run_if(in_sea),
    );
}

/// What a mode may change about the water effect.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(crate) struct WaterOptions {
    /// A look to use in place of the ocean's own.
    pub look: Option<WaterLook>,
    /// Whether the ripples stand in for the usual distortion map.
    pub uses_ripple_map: bool,
}

fn update_water(
    dive: Res<Dive>,
    view: Res<CameraView>,
    interpolation: Res<Interpolation>,
    (playing, session): (Res<Playing>, Res<Session>),
    enemies: Query<(&Enemy, &Transform)>,
    options: Res<WaterOptions>,
    textures: Res<Textures>,
    mut water: Single<&mut Water>,
) {
    let (start, heights) = dive.waves.profile();
    heights.clone_into(&mut water.heights);
    water.heights_start = start;
    water.heights_spacing = SPACING;
    water.look = options.look.unwrap_or(dive.ocean().water);
    water.level = dive.level;
    water.look.absorption_depth *= clarity(&session, &dive);
    water.distortion_map = options.uses_ripple_map.then(|| textures.ripples.clone());
    // The camera leads a falling ship under water, but its reflection must still rise to meet it.
    let eye = view.centre.y.max(interpolation.ship.position.y + 70.0);
    let altitude = if playing.is_mission() { eye - dive.level } else { 10.0 };
    let bosses = enemies.iter().filter(|(enemy, _)| session.catalog[enemy.kind].boss.is_some());
    let nearness = |at: &Transform| {
        smoothstep(BOSS_RANGE * 1.5, BOSS_RANGE, interpolation.ship_distance(at.translation.xy()))
    };
    let fight = bosses.map(|(_, at)| nearness(at)).fold(0.0, f32::max);
    water.band_depth = BAND_DEPTH_FROM_BELOW
        .lerp(BAND_DEPTH_FROM_ABOVE, smoothstep(-170.0, 120.0, altitude) * (1.0 - fight))
        + dive.ocean().swell * 2.5;
    // It opens round a ship that is under water, and stays a whole mirror for one that is not.
    let clearing = |ship: Vec2| ship + Vec2::Y * smoothstep(-12.0, -50.0, dive.depth(ship)) * 300.0;
    let mut clearings = interpolation.ships().map(clearing);
    water.clearing = clearings.next();
    water.second_clearing = clearings.next();
}

fn remove_water(mut commands: Commands, mut water: Single<&mut Water>) {
    commands.remove_resource::<Lighting>();
    water.level = -1e9;
    water.heights = Vec::new();
}

fn paint_specks(
    dive: Res<Dive>,
    view: Res<CameraView>,
    interpolation: Res<Interpolation>,
    settings: Res<Settings>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let seconds = interpolation.seconds as f32;
    // A heavy swell is felt all the way down, and throws the specks to and fro.
    let heave = smoothstep(12.0, 36.0, dive.ocean().swell);
    for speck in 0..(SPECK_COUNT * settings.video.quality.scenery()) as u32 {
        let nearness = 0.55 + unit(speck, 1).powi(3) * 1.1;
        let sway = Vec2::new(
            ops::sin(seconds * 0.3 + speck as f32) * 18.0 + seconds * 5.0,
            -seconds * 4.0,
        );
        let (throw, rush) = ops::sin_cos(seconds * 1.1 + unit(speck, 3) * 4.0);
        let home = Vec2::new(unit(speck, 2), unit(speck, 3)) * SPECK_TILE
            + sway
            + SWELL_THROW * throw * heave;
        let at =
            view.centre + (home - view.centre * nearness).rem_euclid(SPECK_TILE) - SPECK_TILE / 2.0;
        let shown = smoothstep(30.0, 160.0, dive.depth(at));
        // The nearest are out of focus: larger and fainter.
        let (radius, brightness) = (2.0 + nearness.powi(3) * 3.0, 0.5 / nearness.powi(3).max(1.0));
        shapes.front.stroke(
            Shape::Glow,
            at - SWELL_THROW
                * rush
                * heave
                * 0.22
                * smoothstep(20.0, 70.0, dive.sea().terrain().field().distance(at)),
            at,
            radius,
            light(dive.ocean().water.light, brightness * shown),
        );
    }
}
