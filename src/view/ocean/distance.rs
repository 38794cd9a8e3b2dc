//! Schools in the distance. They only follow curves, and play no part in the game.

use std::f32::consts::TAU;

use bevy::math::ops;
use bevy::prelude::*;

use super::fish::shoal;
use crate::content::SpeciesId;
use crate::effects::{Shoal, Wobbler};
use crate::math::noise::unit;
use crate::sim::Session;
use crate::sim::ocean::Dive;
use crate::view::stage::{Scenery, depth};
use crate::view::{Art, Lens, Moment, linear};

/// How fast each layer moves with the camera, which is also its scale, and how hazy it is.
const LAYERS: [(f32, f32); 2] = [(0.42, 0.985), (0.66, 0.955)];
/// Half the width and height of a school's round, in sea units.
const ROUND: Vec2 = Vec2::new(900.0, 170.0);

struct Passer {
    species: SpeciesId,
    home: Vec2,
    /// Radians round the school's curve at time zero, and each second.
    phase: f32,
    rate: f32,
}

#[derive(Component)]
#[require(Scenery)]
pub(super) struct Layer {
    nearness: f32,
    haze: f32,
    passers: Vec<Passer>,
}

pub(super) fn spawn(mut commands: Commands, session: Res<Session>, dive: Res<Dive>, art: Res<Art>) {
    let sea = dive.sea();
    for (index, (nearness, haze)) in (0..).zip(LAYERS) {
        let (mut passers, mut bodies) = (Vec::new(), Vec::new());
        for (kind, scenery) in (0..).zip(&dive.ocean().scenery) {
            let species = &session.catalog[scenery.species.id];
            let breadth = (scenery.fish_each as f32 - 1.0).sqrt() * species.temperament.spacing;
            for school in (0..scenery.schools).filter(|school| school % 2 == index) {
                let luck = |salt| unit(kind * 100 + school, salt);
                let across = (school as f32 + luck(1)) / scenery.schools as f32 - 0.5;
                let home =
                    Vec2::new(across * (sea.width + 1500.0), -420.0 - luck(2) * sea.depth * 0.75);
                let rate = species.temperament.cruise_speed / ROUND.x * (luck(3) - 0.5).signum();
                for _ in 0..scenery.fish_each {
                    let own = |salt| unit(bodies.len() as u32, salt) - 0.5;
                    let along = own(4) + own(5);
                    let offset =
                        Vec2::new(own(6), own(7) + own(8)) * breadth * 0.55 * (1.0 - along * along);
                    let phase = luck(4) * TAU + along * breadth * 2.2 / ROUND.x;
                    passers.push(Passer {
                        species: scenery.species.id,
                        home: home + offset,
                        phase,
                        rate,
                    });
                    bodies.push(Wobbler::new(
                        scenery.species.id.0 as u32,
                        species.length * (1.0 + own(9) * 0.3),
                        bodies.len() as u32,
                    ));
                }
            }
        }
        let transform = Transform::from_xyz(0.0, 0.0, depth::DISTANCE + nearness)
            .with_scale(Vec3::new(nearness, nearness, 1.0));
        commands.spawn((
            Layer { nearness, haze, passers },
            shoal(&session, &art, bodies),
            transform,
        ));
    }
}

pub(super) fn swim(
    session: Res<Session>,
    dive: Res<Dive>,
    lens: Res<Lens>,
    moment: Res<Moment>,
    mut layers: Query<(&Layer, &mut Shoal, &mut Transform)>,
) {
    let palette = dive.ocean().palette;
    let sinking = 1.0 - ops::exp(-((dive.level - lens.centre.y + 200.0).max(600.0)) / 640.0);
    let water = linear(palette.shallows)
        .map(f32::sqrt)
        .lerp(linear(palette.depths).map(f32::sqrt), sinking)
        .powf(2.0);
    for (layer, mut shoal, mut transform) in &mut layers {
        transform.translation =
            (lens.centre * (1.0 - layer.nearness)).extend(transform.translation.z);
        shoal.haze = LinearRgba::from_vec4((water * 0.55).with_w(layer.haze));
        shoal.ceiling = dive.level - 90.0;
        for (body, passer) in shoal.bodies.iter_mut().zip(&layer.passers) {
            let species = &session.catalog[passer.species];
            let round = Vec2::from_angle(passer.phase + passer.rate * moment.seconds as f32);
            let twice = round.rotate(round);
            body.position = passer.home + ROUND * Vec2::new(round.x, round.y + 0.5 * twice.y);
            let velocity = ROUND * Vec2::new(-round.y, round.x + twice.x) * passer.rate;
            body.swim(moment.step, &species.gait, velocity, species.temperament.cruise_speed);
        }
    }
}
