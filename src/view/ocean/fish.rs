//! The simulated schools, all in one shoal.

use bevy::prelude::*;

use super::lighting::Lighting;
use crate::effects::{Shoal, Wobbler};
use crate::flow::Aquarium;
use crate::math::noise::unit;
use crate::sim::ocean::{Intake, Schools, Towed};
use crate::sim::{Clock, Heading, Session};
use crate::view::stage::{Scenery, depth};
use crate::view::{Art, Moment};

/// A fish keeps its place among the bodies, and so its place in the drawing order, for life.
#[derive(Component)]
#[require(Scenery)]
pub(super) struct SimulatedFish;

/// Each species is the kind with its own number.
pub(super) fn shoal(session: &Session, art: &Art, bodies: Vec<Wobbler>) -> Shoal {
    let gaits: Vec<_> = session.catalog.species.iter().map(|species| species.gait).collect();
    Shoal::new(art.species.clone(), gaits, bodies)
}

pub(super) fn spawn(
    mut commands: Commands,
    session: Res<Session>,
    art: Res<Art>,
    schools: Res<Schools>,
) {
    let mut bodies = Vec::new();
    for school in schools.iter() {
        let first = bodies.len();
        bodies.extend(
            (0..school.count)
                .map(|id| Wobbler::new(school.species.0 as u32, 0.0, first as u32 + id)),
        );
        for fish in school.visible() {
            bodies[first + fish.id.0 as usize].direction = fish.velocity.normalize_or(Vec2::X);
        }
    }
    commands.spawn((
        SimulatedFish,
        shoal(&session, &art, bodies),
        Transform::from_xyz(0.0, 0.0, depth::FISH),
    ));
}

pub(super) fn swim(
    session: Res<Session>,
    clock: Res<Clock>,
    moment: Res<Moment>,
    lighting: Res<Lighting>,
    schools: Res<Schools>,
    nets: Query<(&Intake, &Transform, &Heading), With<Towed>>,
    mut shoal: Single<&mut Shoal, With<SimulatedFish>>,
) {
    let (lag, Shoal { bodies, gaits, .. }) = (moment.lag(&clock), &mut **shoal);
    let mut bodies = &mut bodies[..];
    for (index, school) in schools.iter().enumerate() {
        let (species, gait) = (&session.catalog[school.species], &gaits[school.species.0]);
        let Some(own) = bodies.split_off_mut(..school.count as usize) else { return };
        own.iter_mut().for_each(|body| body.length = 0.0);
        for fish in school.visible() {
            let body = &mut own[fish.id.0 as usize];
            // Those drawn first are smaller and dimmer, which gives the school depth.
            let nearness = (fish.id.0 + 1) as f32 / school.count as f32;
            body.length = species.length * (0.66 + 0.36 * nearness + 0.16 * unit(fish.id.0, 7));
            body.position = fish.position - fish.velocity * lag;
            body.light = (0.42 + 0.68 * nearness)
                * (lighting.at(fish.position) + 0.1 * fish.called.min(1.0));
            body.swim(moment.step, gait, fish.velocity, species.temperament.cruise_speed);
        }
        for (net, at, heading) in &nets {
            let caught = (0..).zip(net.caught()).filter(|(_, (school, _))| *school == index);
            for (place, (_, id)) in caught {
                let body = &mut own[id.0 as usize];
                // The first are pressed into the closed end.
                let deep = (place as f32 / net.spec.capacity as f32).sqrt();
                let within =
                    Vec2::new(deep * 1.9 - 1.1, (unit(id.0, 3) - 0.5) * (0.2 + deep * 1.4));
                let spot = at.translation.xy() + heading.rotate(within) * net.spec.gullet;
                body.length = species.length * 0.9;
                body.position.smooth_nudge(&spot, 9.0, moment.step);
                let thrash = Vec2::from_angle(unit(id.0, 4) * 2.0 - 1.0).rotate(**heading);
                body.swim(moment.step, gait, thrash * 2.0, 1.0);
            }
        }
    }
}

pub(super) fn follow_sliders(aquarium: Res<Aquarium>, mut shoals: Query<&mut Shoal>) {
    for mut shoal in &mut shoals {
        (shoal.gaits, shoal.phase) = (aquarium.gaits.as_slice().into(), aquarium.phase);
    }
}
