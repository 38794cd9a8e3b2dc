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
use crate::physics::{self, Drive, EndsWithLeg};
use crate::session::SimRng;
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{BodyMotion, BodyPositions, Clock, OrderedQuery, Progress, Session};

/// An asteroid's mass for each square unit of its radius.
const DENSITY: f32 = 8.0;

/// How many shards a wreck breaks into.
const SHARD_COUNT: usize = 4;
/// The radius of a shard, in space units.
const SHARD_RADIUS: f32 = 1.6;
/// The mass of a shard, in the same units as the ship's.
const SHARD_MASS: f32 = 0.5;
/// The greatest speed at which a shard leaves its wreck, in space units a second.
const SHARD_SPEED: f32 = 14.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (
            (pull_shots, lob::burst, apply_gravity, mooring::hold_moored)
                .chain()
                .in_set(SpaceSystems::PullLooseThings),
            break_up_wrecks.in_set(SpaceSystems::BreakUpDebris),
        ),
    );
}

/// Makes something in space fall with gravity.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct FreeFall {
    /// An acceleration that is added to gravity, in space units a second, each second.
    pub(crate) thrust: Vec2,
}

/// Something solid that falls freely in space, and has no will of its own.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(FreeFall)]
pub enum Debris {
    /// A rock in a belt.
    Asteroid {
        /// Its radius, in space units.
        radius: f32,
    },
    /// A piece of a wrecked enemy.
    Shard,
}

impl Debris {
    /// Its radius, in space units.
    pub fn radius(self) -> f32 {
        match self {
            Self::Asteroid { radius } => radius,
            Self::Shard => SHARD_RADIUS,
        }
    }

    fn bundle(self, space: Entity, motion: Motion) -> impl Bundle {
        let (mass, group) = match self {
            Self::Asteroid { radius } => (radius * radius * DENSITY, physics::ROCK),
            Self::Shard => (SHARD_MASS, physics::CARGO),
        };
        let body = physics::ball(space, motion.velocity, self.radius(), mass, group);
        (self, Name::new("Debris"), EndsWithLeg, physics::placed(motion.position, Vec2::X), body)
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
    let destroyed = world.resource::<Progress>().wrecks.patrols.clone();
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

/// Pulls on everything that falls freely, and removes whatever meets a sea's air or the ground.
fn apply_gravity(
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

fn break_up_wrecks(
    mut commands: Commands,
    space: Res<SpaceWorld>,
    wrecks: OrderedQuery<BodyMotion, With<Wrecked>>,
    mut rng: ResMut<SimRng>,
) {
    for wreck in &wrecks {
        for piece in 0..SHARD_COUNT {
            let outward = Vec2::from_angle(
                (piece as f32 + rng.random_range(0.0..0.5)) / SHARD_COUNT as f32 * TAU,
            );
            let flung = Motion {
                position: outward * SHARD_RADIUS * 3.0,
                velocity: outward * SHARD_SPEED * rng.random_range(0.4..1.0),
            };
            commands.spawn(Debris::Shard.bundle(space.0, wreck.motion() + flung));
        }
    }
}
