//! What grows on the rock, and what drifts above it.

use bevy::math::ops;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::fish::shoal;
use crate::effects::{Shoal, Wobbler};
use crate::math::noise;
use crate::sim::Session;
use crate::sim::ocean::Dive;
use crate::view::actors::facing;
use crate::view::stage::{Scenery, depth};
use crate::view::{Art, Moment, linear};

/// Sea units of width for each drifter.
const DRIFTER_SPACING: f32 = 330.0;

/// Each body's gait, and for a drifter the point that it bobs round.
#[derive(Component)]
#[require(Scenery)]
pub(super) struct Swaying(Vec<(usize, Option<Vec2>)>);

pub(super) fn plant(mut commands: Commands, session: Res<Session>, dive: Res<Dive>, art: Res<Art>) {
    let (sea, ocean) = (dive.sea(), dive.ocean());
    let (field, highest) = (&sea.terrain().field, -sea.tide - 60.0);
    // The same reef on every visit and every seed.
    let mut luck = Pcg32::seed_from_u64(dive.planet.0 as u64);
    let (mut bodies, mut roles) = (Vec::new(), Vec::new());

    for root in sea.terrain().outlines.iter().flatten().copied() {
        let (distance, slope) = field.sample(root);
        let headroom = highest - root.y;
        if distance < -4.0
            || slope.y < 0.35
            || headroom < 60.0
            || !sea.area().inflate(200.0).contains(root)
        {
            continue;
        }
        let up = (slope.normalize() * 0.55 + Vec2::Y).normalize();
        let sheltering =
            sea.sanctuary.is_some_and(|reef| reef.at.distance(root) < reef.radius * 2.2);
        let lushness = if sheltering { 1.0 } else { 0.5 + noise::smooth(root / 420.0, 64, 5) };
        let water = linear(ocean.palette.shallows)
            .lerp(linear(ocean.palette.depths), (-root.y / 900.0).min(1.0));

        if let Some(coral) =
            ocean.corals.choose(&mut luck).filter(|_| luck.random::<f32>() < lushness * 0.85)
        {
            let behind = luck.random_bool(0.6);
            let size =
                luck.random_range(if behind { 70.0..150.0_f32 } else { 36.0..80.0 }).min(headroom);
            let dimness = (if behind { luck.random_range(0.1..0.6) } else { 0.05 }
                - root.y / 4500.0)
                .min(0.8);
            let colour = LinearRgba::from_vec4(Vec4::ONE.lerp(water * 1.6, dimness).with_w(1.0));
            let (sunk, z) = if behind {
                (10.0, depth::BEHIND_ROCK - dimness)
            } else {
                (luck.random_range(12.0..44.0), depth::ON_ROCK)
            };
            commands.spawn((
                Scenery,
                Sprite {
                    image: art.get(coral),
                    custom_size: Some(Vec2::splat(size)),
                    color: colour.into(),
                    flip_x: luck.random(),
                    ..default()
                },
                Anchor::BOTTOM_CENTER,
                Transform::from_translation(
                    (root - up * sunk).extend(z + luck.random::<f32>() * 0.01),
                )
                .with_rotation(facing(-up.perp())),
            ));
        }
        let thicket = 0.22 + 0.8 * noise::smooth(root / 300.0, 64, 9);
        if let Some(plant) =
            ocean.plants.choose(&mut luck).filter(|_| luck.random::<f32>() < thicket)
        {
            let length =
                (session.catalog[plant.id].length * luck.random_range(0.6..1.25)).min(headroom);
            let mut body = Wobbler::new(plant.id.0 as u32, length, luck.random());
            body.direction = -(up + Vec2::Y * 2.0).normalize();
            body.position = root - body.direction * (length / 2.0 - 10.0);
            body.light = luck.random_range(0.45..0.95) * (1.0 + root.y / 3200.0).max(0.3);
            bodies.push(body);
            roles.push((plant.id.0, None));
        }
    }
    for _ in 0..(sea.width / DRIFTER_SPACING) as u32 {
        let home = Vec2::new(
            luck.random_range(-0.5..0.5) * sea.width,
            luck.random_range(-sea.depth..highest - 140.0),
        );
        if let Some(drifter) =
            ocean.drifters.choose(&mut luck).filter(|_| field.distance(home) > 130.0)
        {
            let length = session.catalog[drifter.id].length * luck.random_range(0.55..1.1);
            bodies.push(Wobbler::new(drifter.id.0 as u32, length, luck.random()));
            roles.push((drifter.id.0, Some(home)));
        }
    }
    commands.spawn((
        Swaying(roles),
        shoal(&session, &art, bodies),
        Transform::from_xyz(0.0, 0.0, depth::BEHIND_ROCK - 1.5),
    ));
}

pub(super) fn sway(
    session: Res<Session>,
    moment: Res<Moment>,
    reef: Single<(&Swaying, &mut Shoal)>,
) {
    let (Swaying(roles), mut shoal) = reef.into_inner();
    for (body, (species, home)) in shoal.bodies.iter_mut().zip(roles) {
        body.beat_for(moment.step, &session.catalog.species[*species].gait, 1.0);
        if let Some(home) = home {
            let phase = moment.seconds as f32 * 0.11 + home.x;
            body.position = *home
                + Vec2::new(
                    ops::sin(phase) * 70.0,
                    ops::sin(phase * 1.7) * 45.0 + ops::sin(body.beat) * 4.0,
                );
            body.direction = Vec2::new(ops::cos(phase) * 0.35, 1.0).normalize();
        }
    }
}
