//! From the top of the air into the water, and every later crossing of the surface.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::dive::{build, launch};
use super::{Dive, SwimState, Swimmer};
use crate::combat::Enemy;
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{
    Entry, EntryKind, FlownBy, OrderedQuery, Place, PlayerAccess, Session, SimEventKind, Vitals,
};

/// Where the fall begins, in sea units above the water.
const FALL_HEIGHT: f32 = 1350.0;
/// The slowest that the ship meets the water, in sea units a second.
const MIN_SPLASH_DOWN_SPEED: f32 = 750.0;
/// The fastest that it meets the water, unless the plunge is deep, in sea units a second.
const MAX_SPLASH_DOWN_SPEED: f32 = 1250.0;
/// A deep plunge is this much faster again.
const DEEP_SPEED_SCALE: f32 = 1.45;
/// The angle at which a skip meets the water in the side view, in degrees.
const SKIP_ANGLE: f32 = 17.0;
/// The angle at which the shallowest dive meets the water in the side view, in degrees.
const DIVE_ANGLE: f32 = 34.0;
/// How many times a skipping ship bounces.
const SKIPS: u8 = 2;
/// The share of velocity that a skip keeps, each way.
const REBOUND: Vec2 = Vec2::new(0.66, -0.85);
/// Seconds after the splash in which the ship cannot be hurt.
const GRACE_SECONDS: f32 = 2.0;
/// Slower crossings than this only ripple, in sea units a second.
const MIN_SPLASH_SPEED: f32 = 70.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, cross_surface.in_set(OceanSystems::CrossSurface));
}

impl Entry {
    /// How steeply it meets the water in the side view, in degrees.
    pub fn slope(self, session: &Session) -> f32 {
        match self.kind(session) {
            EntryKind::Skip => SKIP_ANGLE,
            _ => self.angle.remap(session.tuning().entry.skip_angle, 90.0, DIVE_ANGLE, 90.0),
        }
    }
}

/// The ship swoops: it falls steeply, and flares to meet the water as it met the air.
pub(crate) fn begin_falling(world: &mut World, planet: BodyId, entry: Entry) -> Place {
    let session = world.resource::<Session>().clone();
    let (tuning, sea, kind) =
        (&session.tuning().entry, session.mission.sea(planet), entry.kind(&session));
    build(world, planet);

    world.change_players(|_, vitals: &mut Vitals| {
        let survivable = (vitals.hull - 0.05).max(0.0);
        vitals.wear(entry.damage(&session).min(survivable));
        vitals.invulnerable = tuning.fall_seconds + GRACE_SECONDS;
    });

    let speed =
        (entry.speed * tuning.speed_scale).clamp(MIN_SPLASH_DOWN_SPEED, MAX_SPLASH_DOWN_SPEED);
    let speed = if kind == EntryKind::Deep { speed * DEEP_SPEED_SCALE } else { speed };
    let last = Vec2::from_angle(-entry.slope(&session).to_radians()) * speed;
    let level = world.resource::<Dive>().level;
    let splash = Vec2::new(entry.touchdown(sea, level), level);
    let room = splash.x - sea.area().min.x - 100.0;
    // Near the west end it comes in more steeply, or its swoop would begin by backing into that.
    let fastest = if entry.across.is_some() { 2.0 * room / tuning.fall_seconds } else { f32::MAX };
    let last = last.with_x(last.x.min(fastest));
    let drop = Vec2::new((last.x * tuning.fall_seconds * 0.7).min(room), -FALL_HEIGHT);
    let first = drop * 2.0 / tuning.fall_seconds - last;

    let state = SwimState::Falling {
        kind,
        acceleration: (last - first) / tuning.fall_seconds,
        left: tuning.fall_seconds + 0.5,
    };
    world.resource_mut::<Dive>().entry_impact = entry.impact(&session);
    launch(world, Motion { position: splash - drop, velocity: first }, state)
}

fn cross_surface(
    mut commands: Commands,
    session: Res<Session>,
    mut ships: OrderedQuery<(&FlownBy, &mut Swimmer, &Transform, &mut Velocity)>,
    mut enemies: OrderedQuery<(&mut Enemy, &Transform)>,
    mut dive: ResMut<Dive>,
    mut events: ResMut<TickEvents>,
) {
    for (&FlownBy(player), mut swimmer, transform, mut velocity) in &mut ships {
        let position = transform.translation.xy();
        let submerged = dive.depth(position) > 0.0;
        if submerged == swimmer.submerged {
            continue;
        }
        swimmer.submerged = submerged;
        let crossing = velocity.linear;
        dive.waves.strike(position.x, 38.0, (crossing.y * 0.55).clamp(-520.0, 300.0));
        if crossing.y.abs() > MIN_SPLASH_SPEED {
            let position = Vec2::new(position.x, dive.waves.height(position.x));
            events.write(
                SimEventKind::Splashed
                    .at(Motion { position, velocity: crossing })
                    .concerning(player),
            );
        }
        if !submerged {
            continue;
        }

        let is_entering =
            matches!(swimmer.state, SwimState::Falling { .. } | SwimState::Skipping(_));
        if let Some(impact) = dive.entry_impact.filter(|_| is_entering) {
            events.write(impact.strike(player, position, &mut commands, &mut dive));
        }
        let tuning = &session.tuning().entry;
        let skips = match swimmer.state {
            SwimState::Falling { kind: EntryKind::Skip, .. } => SKIPS,
            SwimState::Skipping(left) => left,
            SwimState::Falling { kind: EntryKind::Deep, .. } => {
                for (mut enemy, at) in &mut enemies {
                    if at.translation.xy().distance(position) < tuning.stun_radius {
                        enemy.stun(tuning.stun_seconds);
                    }
                }
                events.write(
                    SimEventKind::Shockwave { radius: tuning.stun_radius }
                        .at_rest(position)
                        .concerning(player),
                );
                0
            }
            _ => 0,
        };
        swimmer.state = match skips.checked_sub(1) {
            Some(left) => {
                velocity.linear *= REBOUND;
                SwimState::Skipping(left)
            }
            None => SwimState::Swimming,
        };
    }
}
