//! Schools and forests in the distance. They only follow curves, and play no part in the game.

use std::f32::consts::TAU;

use bevy::prelude::*;
use tidewell_content::{Catalog, Ocean, Sea, SpeciesId};
use tidewell_effects::{Shoal, Wobbler};
use tidewell_game::storage::{Quality, Settings};
use tidewell_math::noise::unit;
use tidewell_math::quick::direction;
use tidewell_sim::Session;
use tidewell_sim::ocean::Dive;

use super::fish::shoal;
use super::lighting::{Lighting, water_colour};
use crate::scene::{LegScoped, depth};
use crate::{Art, CameraView, DrawSystems, Interpolation, in_sea};

/// The layers, from the farthest to the nearest.
const LAYERS: [LayerSpec; 3] = [
    LayerSpec { nearness: 0.42, haze: 0.985 },
    LayerSpec { nearness: 0.66, haze: 0.955 },
    LayerSpec { nearness: 0.8, haze: 0.72 },
];
/// The index of the nearest layer. It holds only the animals with limbs, so that these can be made
/// out.
const BIG_ANIMAL_LAYER: u32 = 2;
/// Half the width and height of the loop that a school swims, in sea units.
const LOOP_HALF_SIZE: Vec2 = Vec2::new(900.0, 170.0);
/// A big animal goes this many sea units past each end of the sea.
const BIG_ANIMAL_OVERRUN: f32 = 900.0;
/// Sea units of width for each stalk of a forest.
const STALK_SPACING: f32 = 190.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn, move_layers).chain().in_set(DrawSystems::Scenery).run_if(in_sea),
    );
}

/// The fixed numbers of a `ParallaxLayer`, whose fields of the same names explain them.
struct LayerSpec {
    nearness: f32,
    haze: f32,
}

/// The track that one fish or big animal follows in a distant layer, or where a stalk stands.
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct DistantTrack {
    species: SpeciesId,
    /// The middle of the loop that it swims, or of the stalk, in sea units.
    home: Vec2,
    /// How far round its loop it is at time zero, in radians.
    phase: f32,
    /// How fast it goes round its loop, in radians a second. It is 0 for a plant.
    rate: f32,
}

/// A shoal of distant life, which slides past more slowly than the action does.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Parallax layer"))]
pub(super) struct ParallaxLayer {
    /// How fast it slides past, as a share of the action's speed. This is also its scale.
    nearness: f32,
    /// How much the water's colour covers it, from 0 to 1.
    haze: f32,
    /// The quality setting that it was built for.
    quality: Quality,
    /// The track of each body of the shoal, in the same order.
    tracks: Vec<DistantTrack>,
}

/// The animals of one layer, each with its length in sea units. The two far layers take turns at
/// the schools. `share` scales the number of fish.
fn schools(
    ocean: &Ocean,
    sea: &Sea,
    catalog: &Catalog,
    layer: u32,
    share: f32,
) -> Vec<(DistantTrack, f32)> {
    let mut all = Vec::new();
    for (kind, scenery) in (0..).zip(&ocean.scenery) {
        let (species, fish) =
            (&catalog[scenery.species.id], (scenery.fish_each as f32 * share).ceil());
        let breadth = (fish - 1.0).max(0.0).sqrt() * species.temperament.spacing;
        let own_layer =
            |school| if species.limbs.is_empty() { school % 2 } else { BIG_ANIMAL_LAYER };
        for school in (0..scenery.schools).filter(|school| own_layer(*school) == layer) {
            let rng = |salt| unit(kind * 100 + school, salt);
            let across = (school as f32 + rng(1)) / scenery.schools as f32 - 0.5;
            let home = Vec2::new(across * (sea.width + 1500.0), -420.0 - rng(2) * sea.depth * 0.75);
            let rate =
                species.temperament.cruise_speed / LOOP_HALF_SIZE.x * (rng(3) - 0.5).signum();
            for _ in 0..fish as u32 {
                let own = |salt| unit(all.len() as u32, salt) - 0.5;
                let along = own(4) + own(5);
                let offset =
                    Vec2::new(own(6), own(7) + own(8)) * breadth * 0.55 * (1.0 - along * along);
                let phase = rng(4) * TAU + along * breadth * 2.2 / LOOP_HALF_SIZE.x;
                let track =
                    DistantTrack { species: scenery.species.id, home: home + offset, phase, rate };
                all.push((track, species.length * (1.0 + own(9) * 0.3)));
            }
        }
    }
    all
}

/// Stalks that rise from below anything that the camera can see.
fn forest(
    species: SpeciesId,
    sea: &Sea,
    layer: u32,
    share: f32,
) -> impl Iterator<Item = (DistantTrack, f32)> {
    let (width, root) = (sea.width + 2500.0, -sea.depth - 900.0);
    (0..(width / STALK_SPACING * share) as u32).map(move |stalk| {
        let rng = |salt| unit(stalk * 2 + layer, salt);
        let length = -root * (0.62 + 0.33 * rng(1));
        let home = Vec2::new((rng(2) - 0.5) * width, root + length / 2.0);
        (DistantTrack { species, home, phase: 0.0, rate: 0.0 }, length)
    })
}

/// Builds the layers whenever there are none, or they were built for another quality.
fn spawn(
    mut commands: Commands,
    (session, dive, settings, art): (Res<Session>, Res<Dive>, Res<Settings>, Res<Art>),
    interpolation: Res<Interpolation>,
    layers: Query<(Entity, &ParallaxLayer)>,
) {
    let (sea, ocean, quality) = (dive.sea(), dive.ocean(), settings.video.quality);
    if layers.iter().any(|(_, layer)| layer.quality == quality) {
        return;
    }
    layers.iter().for_each(|(layer, _)| commands.entity(layer).despawn());
    for (index, LayerSpec { nearness, haze }) in (0..).zip(LAYERS) {
        let stalks = ocean
            .forest
            .iter()
            .filter(|_| index != BIG_ANIMAL_LAYER)
            .flat_map(|plant| forest(plant.id, sea, index, quality.scenery() * 0.5));
        let all = stalks.chain(schools(ocean, sea, &session.catalog, index, quality.scenery()));
        let (tracks, bodies) = (all.zip(0..))
            .map(|((track, length), number)| {
                let body = Wobbler::new(track.species.0 as u32, length, number);
                (track, body)
            })
            .unzip();
        let transform = Transform::from_xyz(0.0, 0.0, depth::DISTANCE + nearness)
            .with_scale(Vec3::new(nearness, nearness, 1.0));
        commands.spawn((
            ParallaxLayer { nearness, haze, quality, tracks },
            shoal(&session, &art, bodies, interpolation.seconds),
            transform,
        ));
    }
}

fn move_layers(
    session: Res<Session>,
    dive: Res<Dive>,
    view: Res<CameraView>,
    (interpolation, lighting): (Res<Interpolation>, Res<Lighting>),
    mut layers: Query<(&ParallaxLayer, &mut Shoal, &mut Transform)>,
) {
    let water = water_colour(&dive, (view.centre.y - 200.0).min(dive.level - 600.0));
    let daylight = lighting.day(view.centre.y);
    for (layer, mut shoal, mut transform) in &mut layers {
        transform.translation =
            (view.centre * (1.0 - layer.nearness)).extend(transform.translation.z);
        shoal.haze = LinearRgba::from_vec4((water * 0.55).with_w(layer.haze));
        shoal.ceiling = dive.level - 60.0 - dive.ocean().swell;
        let Shoal { bodies, gaits, .. } = &mut *shoal;
        for (body, track) in bodies.iter_mut().zip(&layer.tracks) {
            let gait = &gaits[track.species.0];
            body.light = daylight;
            if track.rate == 0.0 {
                body.position = track.home;
                body.direction = Vec2::NEG_Y;
                body.beat_for(interpolation.step, gait, 0.6);
                continue;
            }
            let cruise = session.catalog[track.species].temperament.cruise_speed;
            if !session.catalog[track.species].limbs.is_empty() {
                // It crosses the whole sea, and so is never seen to turn.
                let (span, speed) =
                    (dive.sea().width + BIG_ANIMAL_OVERRUN * 2.0, cruise.copysign(track.rate));
                let travelled = f64::from(track.home.x + track.phase * LOOP_HALF_SIZE.x)
                    + f64::from(speed) * interpolation.seconds;
                let x = travelled.rem_euclid(span.into()) as f32 - span / 2.0;
                let (rise, slope) = ops::sin_cos(x / LOOP_HALF_SIZE.x);
                body.position = Vec2::new(x, track.home.y + rise * LOOP_HALF_SIZE.y);
                body.swim(
                    interpolation.step,
                    gait,
                    Vec2::new(1.0, slope * LOOP_HALF_SIZE.y / LOOP_HALF_SIZE.x) * speed,
                    cruise,
                );
                continue;
            }
            let round = direction(track.phase + track.rate * interpolation.seconds as f32);
            let twice = round.rotate(round);
            body.position =
                track.home + LOOP_HALF_SIZE * Vec2::new(round.x, round.y + 0.5 * twice.y);
            let velocity = LOOP_HALF_SIZE * Vec2::new(-round.y, round.x + twice.x) * track.rate;
            body.swim(interpolation.step, gait, velocity, cruise);
        }
    }
}
