//! The slam: a boost down out of a leap, and the shockwave and the rollers that it raises.

use bevy::prelude::*;
use bevy_rapier2d::prelude::{AdditionalMassProperties, Velocity};
use tidewell_math::clock::DT;

use super::jolts::{Jolts, MAX_LIGHT_MASS};
use super::{Dive, SwimState, Swimmer};
use crate::combat::{Enemy, Jolt, JoltCause, Staggered};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::physics::{Drive, EndsWithLeg, mass_of};
use crate::tick::SimTick;
use crate::{
    BodyMotion, FlownBy, Impact, OrderedQuery, RunStats, Session, Ship, ShipCommand, SimEvent,
    SimEventKind,
};

/// The stick counts as held down below this.
const STICK_DOWN_THRESHOLD: f32 = -0.5;
/// The velocity of a boost down with the stick to one side, in sea units a second.
const PLUMMET_VELOCITY: Vec2 = Vec2::new(380.0, -1150.0);
/// How fast the ship takes up that velocity, per second.
const PLUMMET_RESPONSE: f32 = 9.0;
/// The lowest leap that can slam, in sea units.
const MIN_SLAM_HEIGHT: f32 = 70.0;
/// The height of the leap that slams hardest, in sea units.
const FULL_POWER_HEIGHT: f32 = 520.0;
/// How far the shockwave spreads, in sea units.
const SHOCKWAVE_REACH: ScaledBySlamPower = ScaledBySlamPower { weakest: 340.0, strongest: 900.0 };
/// The height of the rollers, in sea units.
const ROLLER_HEIGHT: ScaledBySlamPower = ScaledBySlamPower { weakest: 34.0, strongest: 115.0 };
/// Seconds for which the shockwave stuns a machine.
const STUN_SECONDS: ScaledBySlamPower = ScaledBySlamPower { weakest: 1.8, strongest: 4.5 };
/// How fast a slam's shockwave spreads, in sea units a second.
pub const SHOCK_SPEED: f32 = 1200.0;
/// Harm to each machine, at the most power.
const DAMAGE: f32 = 0.4;
/// The water takes this share of the ship's speed, so that a slam does not drive it into the floor.
const BRAKING_SHARE: f32 = 0.6;
/// A roller carries machines only if it is higher than this, in sea units.
const MIN_CARRYING_HEIGHT: f32 = 22.0;
/// It carries what lies within this many sea units of its crest.
const CARRYING_REACH: f32 = 90.0;
/// A shockwave lifts a light machine that is within this many sea units of the surface.
const LIFT_DEPTH: f32 = 130.0;
/// A lifted machine rises at this share of a fling's speed.
const LIFT_SHARE: f32 = 0.2;
/// How fast the shore stops a machine that is left on it, per second.
const SHORE_FRICTION: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (
            (plummet, spread_shockwaves, carry_on_rollers).chain().in_set(OceanSystems::Slam),
            land_slams.in_set(OceanSystems::LandSlam),
        ),
    );
}

/// A ship's time out of the water. It is all zero under water.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Leap {
    /// Seconds since the ship left the water.
    pub seconds: f32,
    /// Its greatest height above the sea, in sea units.
    peak: f32,
    /// It is boosting down, from high enough to slam.
    pub plummeting: bool,
}

impl Leap {
    /// Whether the leap has gone high enough for a slam.
    pub fn can_slam(&self) -> bool {
        self.peak > MIN_SLAM_HEIGHT
    }
}

/// The ring that spreads from a slam, and jolts each enemy that it reaches once.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(EndsWithLeg, Name::new("Shockwave"))]
struct Shockwave {
    player: Entity,
    centre: Vec2,
    impact: Impact,
    radius: f32,
    struck: Vec<Entity>,
}

impl Impact {
    /// The shockwave of a slam of this `power`, from 0 to 1.
    pub(super) fn of_slam(power: f32) -> Self {
        Self { power, damage: DAMAGE * power }
    }

    /// How far its shockwave spreads, in sea units.
    pub fn reach(self) -> f32 {
        SHOCKWAVE_REACH.at(self.power)
    }

    /// Raises the shockwave and the rollers.
    pub(super) fn strike(
        self,
        player: Entity,
        centre: Vec2,
        commands: &mut Commands,
        dive: &mut Dive,
    ) -> SimEvent {
        dive.waves.raise_rollers(centre.x, ROLLER_HEIGHT.at(self.power));
        commands.spawn(Shockwave { player, centre, impact: self, radius: 0.0, struck: Vec::new() });
        SimEventKind::Slammed { reach: self.reach(), power: self.power.min(1.0) }
            .at_rest(centre)
            .concerning(player)
    }
}

/// A number that grows with the power of a slam.
#[derive(Clone, Copy)]
struct ScaledBySlamPower {
    /// Its value at a power of 0.
    weakest: f32,
    /// Its value at a power of 1.
    strongest: f32,
}

impl ScaledBySlamPower {
    fn at(self, power: f32) -> f32 {
        self.weakest.lerp(self.strongest, power)
    }
}

fn plummet(
    dive: Res<Dive>,
    mut ships: OrderedQuery<(&FlownBy, &mut Ship, &Swimmer, &mut Leap, BodyMotion, Drive)>,
    players: OrderedQuery<&ShipCommand>,
) -> Result {
    for (FlownBy(player), mut ship, swimmer, mut leap, body, mut drive) in &mut ships {
        if swimmer.submerged || swimmer.state != SwimState::Swimming {
            continue;
        }
        let command = players.get(*player)?;
        leap.seconds += DT;
        leap.peak = leap.peak.max(body.position().y - dive.level);
        // Once begun it carries on, so that letting go a moment early does not waste it.
        leap.plummeting = leap.can_slam()
            && (command.boosting && command.swim.y < STICK_DOWN_THRESHOLD
                || leap.plummeting && body.motion().velocity.y < PLUMMET_VELOCITY.y / 3.0);
        if leap.plummeting {
            ship.throttle = 1.0;
            drive.accelerate(
                (PLUMMET_VELOCITY * Vec2::new(command.swim.x, 1.0) - body.motion().velocity)
                    * PLUMMET_RESPONSE,
            );
        }
    }
    Ok(())
}

fn land_slams(
    mut commands: Commands,
    mut ships: OrderedQuery<(&FlownBy, &Swimmer, &mut Leap, &Transform, &mut Velocity)>,
    mut dive: ResMut<Dive>,
    mut stats: ResMut<RunStats>,
    mut events: ResMut<TickEvents>,
) {
    for (&FlownBy(player), _, mut leap, at, mut velocity) in
        ships.iter_mut().filter(|it| it.1.submerged)
    {
        let Leap { peak, plummeting: true, .. } = std::mem::take(&mut *leap) else { continue };
        let (centre, power) = (
            at.translation.xy(),
            f32::inverse_lerp(MIN_SLAM_HEIGHT, FULL_POWER_HEIGHT, peak).min(1.0),
        );
        velocity.linear *= 1.0 - BRAKING_SHARE;
        stats.slams += 1;
        events.write(Impact::of_slam(power).strike(player, centre, &mut commands, &mut dive));
    }
}

fn spread_shockwaves(
    mut commands: Commands,
    (session, dive): (Res<Session>, Res<Dive>),
    mut waves: OrderedQuery<(Entity, &mut Shockwave)>,
    mut jolts: Jolts,
) {
    for (entity, mut wave) in &mut waves {
        wave.radius += SHOCK_SPEED * DT;
        if wave.radius > wave.impact.reach() {
            commands.entity(entity).despawn();
            continue;
        }
        for target in jolts.targets() {
            let kind = &session.catalog[target.kind];
            let flank = target.at.move_towards(wave.centre, kind.radius);
            if flank.distance(wave.centre) < wave.radius
                && !wave.struck.contains(&target.entity)
                && dive.sea().terrain().field().is_clear(wave.centre, flank, 0.0)
            {
                wave.struck.push(target.entity);
                // What is light and near the surface is only lifted, for the roller to take.
                let is_lifted = target.is_light && dive.depth(target.at) < LIFT_DEPTH;
                let outward = (target.at - wave.centre).normalize_or(Vec2::NEG_Y);
                let jolt = Jolt {
                    cause: JoltCause::Slam,
                    player: wave.player,
                    direction: if is_lifted { Vec2::Y * LIFT_SHARE } else { outward },
                    force: 1.0 + wave.impact.power * 2.0,
                    opens: kind.boss.is_none(),
                };
                jolts.deal(
                    target.entity,
                    jolt,
                    wave.impact.damage,
                    STUN_SECONDS.at(wave.impact.power),
                );
            }
        }
    }
}

/// A roller takes light machines along with it, and leaves them on any shore that it meets.
fn carry_on_rollers(
    (session, dive): (Res<Session>, Res<Dive>),
    mut enemies: OrderedQuery<(
        &mut Enemy,
        &mut Staggered,
        &Transform,
        &mut Velocity,
        &AdditionalMassProperties,
    )>,
) {
    for (enemy, _, at, mut velocity, _) in
        enemies.iter_mut().filter(|it| it.1.adrift && it.2.translation.y > dive.level)
    {
        if dive.sea().terrain().field().distance(at.translation.xy())
            < session.catalog[enemy.kind].radius * 1.2
        {
            velocity.linear.x *= 1.0 - SHORE_FRICTION * DT;
        }
    }
    for roller in dive.waves.rollers().iter().filter(|it| it.height() > MIN_CARRYING_HEIGHT) {
        let crest = Vec2::new(roller.x, dive.level + roller.height() / 2.0);
        for (mut enemy, mut staggered, at, mut velocity, mass) in &mut enemies {
            let offset = crest - at.translation.xy();
            if mass_of(mass) <= MAX_LIGHT_MASS
                && offset.length() < CARRYING_REACH + roller.height() / 2.0
            {
                velocity.linear = Vec2::new(roller.speed, (offset.y + roller.height() / 2.0) * 6.0);
                enemy.stun(1.0);
                staggered.adrift = true;
            }
        }
    }
}
