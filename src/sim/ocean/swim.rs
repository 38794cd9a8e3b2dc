//! Handling in the side view: swimming, leaping and climbing.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use tidewell_content::SwimTuning;
use tidewell_math::clock::DT;
use tidewell_math::ease::{smoothstep, turn_toward};
use tidewell_math::kepler::Motion;

use super::breach::is_lifting;
use super::{Dive, Foresight, Leap};
use crate::ocean::schedule::OceanSystems;
use crate::physics::Drive;
use crate::tick::SimTick;
use crate::{
    BodyMotion, EntryKind, FlownBy, Heading, Modifiers, OrderedQuery, Progress, Session, Ship,
    ShipCommand, Vitals,
};

/// How fast a ship that is held above the line comes to a hover, per second.
const HOVER_RESPONSE: f32 = 3.2;
/// The assisted climb's acceleration, in sea units a second squared.
const CLIMB_ACCELERATION: f32 = 900.0;
/// An idle ship within this many sea units of the surface bobs up and rides the waves.
const FLOATING_DEPTH: f32 = 50.0;
/// Nothing shoves a swimming ship faster than this, in sea units a second.
const FASTEST_SHOVED: f32 = 2400.0;

/// Seconds between the flops of a beached ship toward the water.
const FLOP_INTERVAL: f32 = 0.45;
/// The velocity of a flop, toward the water and upward, in sea units a second.
const FLOP_VELOCITY: Vec2 = Vec2::new(230.0, 250.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, steer_ships.in_set(OceanSystems::Swim))
        .add_systems(SimTick, limit_ship_speed.in_set(OceanSystems::LimitShipSpeed));
}

/// The state of a ship during a dive, whether it is in the water or above it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Leap, Foresight)]
pub struct Swimmer {
    /// Whether it is arriving, under the player's control, or leaving.
    pub state: SwimState,
    /// Whether its centre is under the surface.
    pub submerged: bool,
    /// Whether it is boosting under water, or lifting toward a breach in the air.
    pub boosting: bool,
    /// To leave a sea with a goal still to do, the player must hold the lift for longer. This is
    /// how much of that hold is done, from 0 to 1.
    pub insisting: Option<f32>,
    /// The share of its speed that nets and weed leave it for its next stroke.
    freedom: f32,
    /// Seconds for which it has lain on land.
    beached: f32,
}

/// The part of a dive that a ship is in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum SwimState {
    /// It is swooping down from the top of the air, out of the player's control.
    Falling {
        /// The kind of entry, which decides what happens when it meets the water.
        kind: EntryKind,
        /// The steady acceleration that shapes the swoop, in sea units a second squared.
        acceleration: Vec2,
        /// Seconds until the swoop is given up, should it meet an island.
        left: f32,
    },
    /// It is skipping over the water, with this many bounces to come.
    Skipping(u8),
    /// It is under the player's control, in the water or leaping out of it.
    Swimming,
    /// It is climbing to orbit, with this many seconds to go.
    Climbing(f32),
}

impl Swimmer {
    pub(super) fn new(state: SwimState, submerged: bool) -> Self {
        Self { state, submerged, boosting: false, insisting: None, freedom: 1.0, beached: 0.0 }
    }

    /// Limits the next stroke to `share` of the ship's speed, unless it is already slowed more.
    pub(crate) fn slow_to(&mut self, share: f32) {
        self.freedom = self.freedom.min(share);
    }
}

fn steer_ships(
    (session, dive, progress): (Res<Session>, Res<Dive>, Res<Progress>),
    mut ships: OrderedQuery<(&FlownBy, &mut Ship, &mut Swimmer, &mut Heading, BodyMotion, Drive)>,
    players: OrderedQuery<(&ShipCommand, &Vitals, &Modifiers)>,
) -> Result {
    for (flown_by, mut ship, mut swimmer, mut heading, body, mut drive) in &mut ships {
        let (command, vitals, modifiers) = players.get(flown_by.0)?;
        let (tuning, motion) = (&modifiers.tuning.swim, body.motion());
        let weight = Vec2::NEG_Y * tuning.gravity;
        let mut facing = motion.velocity;
        swimmer.boosting = false;

        let (acceleration, throttle) = match &mut swimmer.state {
            SwimState::Falling { left, .. } if *left <= 0.0 => {
                swimmer.state = SwimState::Swimming;
                (weight, 0.0)
            }
            SwimState::Falling { acceleration, left, .. } => {
                *left -= DT;
                (*acceleration, 0.0)
            }
            // A skip that lands on an island has nowhere to bounce to.
            SwimState::Skipping(_) if motion.velocity.x < tuning.speed / 2.0 => {
                swimmer.state = SwimState::Swimming;
                (weight, 0.0)
            }
            SwimState::Skipping(_) => (weight, 0.0),
            SwimState::Climbing(_) => {
                (Vec2::new(-motion.velocity.x * 2.0, CLIMB_ACCELERATION), 1.0)
            }
            SwimState::Swimming => {
                let lifting = is_lifting(command, vitals, &progress, &session, dive.planet);
                let lift = if lifting { session.tuning().breach.lift } else { 0.0 };
                let hover = Vec2::NEG_Y * motion.velocity.y * HOVER_RESPONSE;
                let in_air =
                    if swimmer.insisting.is_some() { hover } else { weight + Vec2::Y * lift };
                let in_air =
                    in_air + steer_in_air(&mut swimmer, motion, command.swim.x, &dive, tuning);
                let wish = match command.swim.try_normalize() {
                    _ if !command.boosting => command.swim.clamp_length_max(1.0) * tuning.speed,
                    direction => direction.unwrap_or(heading.0) * tuning.boost_speed,
                };
                let depth = dive.depth(motion.position);
                let wet = smoothstep(-tuning.radius, tuning.radius, depth);
                if wet > 0.1 {
                    facing = if wish == Vec2::ZERO { command.aim } else { wish };
                }
                swimmer.boosting = if swimmer.submerged { command.boosting } else { lifting };
                let throttle = if swimmer.submerged {
                    wish.length() / tuning.boost_speed
                } else {
                    f32::from(lifting)
                };
                let flow = dive.sea().flow(motion.position);
                let in_water =
                    in_water(motion.velocity - flow, wish * swimmer.freedom, depth, tuning);
                (in_air.lerp(in_water, wet), throttle)
            }
        };
        ship.throttle = throttle;
        swimmer.freedom = 1.0;
        heading.0 = turn_toward(heading.0, facing, tuning.turn_rate * DT);
        drive.accelerate(acceleration);
    }
    Ok(())
}

/// Heavy machines that close on a ship would shoot it out from between them like a pip.
fn limit_ship_speed(mut ships: OrderedQuery<(&Swimmer, &mut Velocity)>) {
    for (swimmer, mut velocity) in &mut ships {
        if swimmer.state == SwimState::Swimming && velocity.linear.length() > FASTEST_SHOVED {
            velocity.linear = velocity.linear.clamp_length_max(FASTEST_SHOVED);
        }
    }
}

/// A leap can be steered. On land the ship only flops back to the nearest water, so a dry passage
/// is shut, and nowhere is a trap.
fn steer_in_air(
    swimmer: &mut Swimmer,
    motion: Motion,
    stick: f32,
    dive: &Dive,
    tuning: &SwimTuning,
) -> Vec2 {
    let room = dive.sea().terrain().field().distance(motion.position);
    if swimmer.submerged || room > tuning.radius * 5.0 {
        swimmer.beached = 0.0;
    } else if room < tuning.radius * 1.3 || swimmer.beached > 0.0 {
        swimmer.beached += DT;
    }
    if swimmer.beached == 0.0 {
        Vec2::X * stick * tuning.air_control
    } else if swimmer.beached > FLOP_INTERVAL && room < tuning.radius * 1.3 {
        swimmer.beached = DT;
        let way = (dive.nearest_water(motion.position).x - motion.position.x).signum();
        (FLOP_VELOCITY * Vec2::new(way, 1.0) - motion.velocity) / DT
    } else {
        Vec2::NEG_X * motion.velocity.x * tuning.glide / 2.0
    }
}

/// A ship's acceleration under water. `velocity` is relative to the water.
fn in_water(velocity: Vec2, wish: Vec2, depth: f32, tuning: &SwimTuning) -> Vec2 {
    if wish != Vec2::ZERO {
        return (wish - velocity) * tuning.response;
    }
    let buoyancy = tuning.gravity * smoothstep(FLOATING_DEPTH, 0.0, depth);
    Vec2::Y * buoyancy - velocity * tuning.glide * (1.0 + buoyancy / tuning.gravity * 2.0)
}
