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

/// How fast each layer moves with the camera, which is also its scale, and how hazy it is.
const LAYERS: [(f32, f32); 3] = [(0.42, 0.985), (0.66, 0.955), (0.8, 0.72)];
/// The nearest layer has the animals with limbs to itself, so that these can be made out.
const BIG_ANIMALS: u32 = 2;
/// Half the width and height of a school's round, in sea units.
const ROUND: Vec2 = Vec2::new(900.0, 170.0);
/// A big animal goes this many sea units past each end of the sea.
const OFFSTAGE: f32 = 900.0;
/// Sea units of width for each stalk of a forest.
const STALK_SPACING: f32 = 190.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn, swim).chain().in_set(DrawSystems::Scenery).run_if(in_sea));
}

struct DistantSchool {
    species: SpeciesId,
    home: Vec2,
    /// Radians round the school's curve at time zero, and each second. A plant has no rate.
    phase: f32,
    rate: f32,
}

#[derive(Component)]
#[require(LegScoped)]
pub(super) struct ParallaxLayer {
    nearness: f32,
    haze: f32,
    quality: Quality,
    passers: Vec<DistantSchool>,
}

/// The two far layers take turns at the schools.
fn schools(
    ocean: &Ocean,
    sea: &Sea,
    catalog: &Catalog,
    layer: u32,
    share: f32,
) -> Vec<(DistantSchool, f32)> {
    let mut all = Vec::new();
    for (kind, scenery) in (0..).zip(&ocean.scenery) {
        let (species, fish) =
            (&catalog[scenery.species.id], (scenery.fish_each as f32 * share).ceil());
        let breadth = (fish - 1.0).max(0.0).sqrt() * species.temperament.spacing;
        let own_layer = |school| if species.limbs.is_empty() { school % 2 } else { BIG_ANIMALS };
        for school in (0..scenery.schools).filter(|school| own_layer(*school) == layer) {
            let rng = |salt| unit(kind * 100 + school, salt);
            let across = (school as f32 + rng(1)) / scenery.schools as f32 - 0.5;
            let home = Vec2::new(across * (sea.width + 1500.0), -420.0 - rng(2) * sea.depth * 0.75);
            let rate = species.temperament.cruise_speed / ROUND.x * (rng(3) - 0.5).signum();
            for _ in 0..fish as u32 {
                let own = |salt| unit(all.len() as u32, salt) - 0.5;
                let along = own(4) + own(5);
                let offset =
                    Vec2::new(own(6), own(7) + own(8)) * breadth * 0.55 * (1.0 - along * along);
                let phase = rng(4) * TAU + along * breadth * 2.2 / ROUND.x;
                let passer =
                    DistantSchool { species: scenery.species.id, home: home + offset, phase, rate };
                all.push((passer, species.length * (1.0 + own(9) * 0.3)));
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
) -> impl Iterator<Item = (DistantSchool, f32)> {
    let (width, root) = (sea.width + 2500.0, -sea.depth - 900.0);
    (0..(width / STALK_SPACING * share) as u32).map(move |stalk| {
        let rng = |salt| unit(stalk * 2 + layer, salt);
        let length = -root * (0.62 + 0.33 * rng(1));
        let home = Vec2::new((rng(2) - 0.5) * width, root + length / 2.0);
        (DistantSchool { species, home, phase: 0.0, rate: 0.0 }, length)
    })
}

/// Runs whenever there are no layers, or they are of another quality.
fn spawn(
    mut commands: Commands,
    (session, dive, settings, art): (Res<Session>, Res<Dive>, Res<Settings>, Res<Art>),
    layers: Query<(Entity, &ParallaxLayer)>,
) {
    let (sea, ocean, quality) = (dive.sea(), dive.ocean(), settings.video.quality);
    if layers.iter().any(|(_, layer)| layer.quality == quality) {
        return;
    }
    layers.iter().for_each(|(layer, _)| commands.entity(layer).despawn());
    for (index, (nearness, haze)) in (0..).zip(LAYERS) {
        let stalks = ocean
            .forest
            .iter()
            .filter(|_| index != BIG_ANIMALS)
            .flat_map(|plant| forest(plant.id, sea, index, quality.scenery() * 0.5));
        let all = stalks.chain(schools(ocean, sea, &session.catalog, index, quality.scenery()));
        let (passers, bodies) = (all.zip(0..))
            .map(|((passer, length), number)| {
                let body = Wobbler::new(passer.species.0 as u32, length, number);
                (passer, body)
            })
            .unzip();
        let transform = Transform::from_xyz(0.0, 0.0, depth::DISTANCE + nearness)
            .with_scale(Vec3::new(nearness, nearness, 1.0));
        commands.spawn((
            ParallaxLayer { nearness, haze, quality, passers },
            shoal(&session, &art, bodies),
            transform,
        ));
    }
}

fn swim(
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
        for (body, passer) in bodies.iter_mut().zip(&layer.passers) {
            let gait = &gaits[passer.species.0];
            body.light = daylight;
            if passer.rate == 0.0 {
                (body.position, body.direction) = (passer.home, Vec2::NEG_Y);
                body.beat_for(interpolation.step, gait, 0.6);
                continue;
            }
            let cruise = session.catalog[passer.species].temperament.cruise_speed;
            if !session.catalog[passer.species].limbs.is_empty() {
                // It crosses the whole sea, and so is never seen to turn.
                let (span, speed) =
                    (dive.sea().width + OFFSTAGE * 2.0, cruise.copysign(passer.rate));
                let travelled = f64::from(passer.home.x + passer.phase * ROUND.x)
                    + f64::from(speed) * interpolation.seconds;
                let x = travelled.rem_euclid(span.into()) as f32 - span / 2.0;
                let (rise, slope) = ops::sin_cos(x / ROUND.x);
                body.position = Vec2::new(x, passer.home.y + rise * ROUND.y);
                body.swim(
                    interpolation.step,
                    gait,
                    Vec2::new(1.0, slope * ROUND.y / ROUND.x) * speed,
                    cruise,
                );
                continue;
            }
            let round = direction(passer.phase + passer.rate * interpolation.seconds as f32);
            let twice = round.rotate(round);
            body.position = passer.home + ROUND * Vec2::new(round.x, round.y + 0.5 * twice.y);
            let velocity = ROUND * Vec2::new(-round.y, round.x + twice.x) * passer.rate;
            body.swim(interpolation.step, gait, velocity, cruise);
        }
    }
}
