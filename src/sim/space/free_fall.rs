//! Everything besides the ship that falls freely: asteroids, enemies and their wreckage.

use std::f32::consts::TAU;

use bevy::math::FloatPow;
use bevy::prelude::*;
use rand::RngExt;
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;
use tidewell_math::noise::unit;

use super::bodies::SpaceWorld;
use super::{CoastingShip, Ephemeris, lob, mooring};
use crate::combat::{Origin, Shot, SpawnEnemy, Wrecked};
use crate::physics::{self, Drive, Lifetime};
use crate::session::SimRng;
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{BodyMotion, BodyPositions, Clock, OrderedQuery, Progress, Session};

/// An asteroid's mass for each square unit of its radius.
const DENSITY: f32 = 8.0;

/// A wreck's pieces: their number, radius, mass and greatest speed.
const SHARDS: (usize, f32, f32, f32) = (4, 1.6, 0.5, 14.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (
            (pull_shots, lob::burst, fall, mooring::hold)
                .chain()
                .in_set(SpaceSystems::PullLooseThings),
            break_up.in_set(SpaceSystems::BreakUpDebris),
        ),
    );
}

/// Falls with gravity, plus `thrust`.
#[derive(Component, Default)]
pub struct FreeFall {
    pub(crate) thrust: Vec2,
}

#[derive(Component, Clone, Copy)]
#[require(FreeFall)]
pub enum Debris {
    Asteroid { radius: f32 },
    Shard,
}

impl Debris {
    pub fn radius(self) -> f32 {
        match self {
            Self::Asteroid { radius } => radius,
            Self::Shard => SHARDS.1,
        }
    }

    fn bundle(self, space: Entity, motion: Motion) -> impl Bundle {
        let (mass, group) = match self {
            Self::Asteroid { radius } => (radius * radius * DENSITY, physics::ROCK),
            Self::Shard => (SHARDS.2, physics::CARGO),
        };
        let body = physics::ball(space, motion.velocity, self.radius(), mass, group);
        (self, Name::new("Debris"), Lifetime::Leg, physics::placed(motion.position, Vec2::X), body)
    }
}

/// Puts the belts and patrols where their orbits have brought them by now. They are the same on
/// every seed, so that a crossing can be learned.
pub(super) fn populate(world: &mut World, space: Entity) {
    let session = world.resource::<Session>().clone();
    let seconds = world.resource::<Clock>().now.seconds();
    for belt in &session.mission.belts {
        for index in 0..belt.count {
            let phase = (index as f32 + unit(index, 1) * 0.6) / belt.count as f32 * 360.0;
            let motion =
                session.system().on_orbit(&belt.orbit(unit(index, 2) - 0.5, phase), seconds);
            let radius = belt.size * (0.4 + 0.6 * unit(index, 3).squared());
            world.spawn(Debris::Asteroid { radius }.bundle(space, motion));
        }
    }
    let destroyed = world.resource::<Progress>().patrols_destroyed.clone();
    for (index, patrol) in
        session.mission.patrols.iter().enumerate().filter(|(it, _)| !destroyed.contains(it))
    {
        let mut motion = session.system().on_orbit(&patrol.orbit, seconds);
        let sky = world.resource::<BodyPositions>();
        if let Some(position) =
            mooring::mooring(&session.mission, Origin::Patrol(index), |it| sky[it].position)
        {
            motion = Motion { position, ..sky[patrol.orbit.around.id] };
        }
        SpawnEnemy::new(patrol.kind.id, Origin::Patrol(index), motion).spawn(world);
    }
}

fn pull_shots(
    clock: Res<Clock>,
    ephemeris: Res<Ephemeris>,
    mut shots: OrderedQuery<(&mut Shot, &Transform)>,
) {
    for (mut shot, transform) in &mut shots {
        let motion = Motion { position: transform.translation.xy(), velocity: shot.velocity };
        shot.velocity += ephemeris.acceleration(clock.now, motion) * DT;
    }
}

/// Whatever meets a sea's air or the ground is gone.
fn fall(
    mut commands: Commands,
    clock: Res<Clock>,
    ephemeris: Res<Ephemeris>,
    mut things: OrderedQuery<(Entity, &FreeFall, BodyMotion, Drive)>,
) {
    for (entity, free_fall, body, mut drive) in &mut things {
        drive.accelerate(ephemeris.acceleration(clock.now, body.motion()) + free_fall.thrust);
        if ephemeris.ending(CoastingShip { tick: clock.now, motion: body.motion() }).is_some() {
            commands.entity(entity).despawn();
        }
    }
}

fn break_up(
    mut commands: Commands,
    space: Res<SpaceWorld>,
    wrecks: OrderedQuery<BodyMotion, With<Wrecked>>,
    mut rng: ResMut<SimRng>,
) {
    for wreck in &wrecks {
        for piece in 0..SHARDS.0 {
            let outward = Vec2::from_angle(
                (piece as f32 + rng.random_range(0.0..0.5)) / SHARDS.0 as f32 * TAU,
            );
            let flung = Motion {
                position: outward * SHARDS.1 * 3.0,
                velocity: outward * SHARDS.3 * rng.random_range(0.4..1.0),
            };
            commands.spawn(Debris::Shard.bundle(space.0, wreck.motion() + flung));
        }
    }
}
