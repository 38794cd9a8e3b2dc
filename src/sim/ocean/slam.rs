//! The slam: a boost down out of a leap, and the shockwave and the rollers that it raises.

use bevy::prelude::*;
use bevy_rapier2d::prelude::{AdditionalMassProperties, Velocity};
use tidewell_math::clock::DT;

use super::jolts::{Jolts, LIGHT};
use super::{Dive, SwimState, Swimmer};
use crate::combat::{Enemy, Jolt, JoltCause, Staggered};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::physics::{Drive, Lifetime, mass_of};
use crate::tick::SimTick;
use crate::{
    BodyMotion, FlownBy, Impact, OrderedQuery, RunStats, Session, Ship, ShipCommand, SimEvent,
    SimEventKind,
};

/// The stick counts as held down below this.
const DOWNWARD: f32 = -0.5;
/// The velocity of a dive with the stick to one side, and how fast it is taken up, per second.
const PLUMMET: (Vec2, f32) = (Vec2::new(380.0, -1150.0), 9.0);
/// The lowest leap that can slam, and the one that slams hardest, in sea units.
const HEIGHTS: (f32, f32) = (70.0, 520.0);
/// At the least power and at the most: the shockwave's reach, the rollers' height, and seconds of stun.
const REACH: (f32, f32) = (340.0, 900.0);
const ROLLER: (f32, f32) = (34.0, 115.0);
const STUN: (f32, f32) = (1.8, 4.5);
/// In sea units a second.
pub const SHOCK_SPEED: f32 = 1200.0;
/// Harm to each machine, at the most power.
const DAMAGE: f32 = 0.4;
/// The water takes this share of the ship's speed, so that a slam does not drive it into the floor.
const BRAKING: f32 = 0.6;
/// A roller this high carries what lies within this many sea units of its crest.
const CARRYING: (f32, f32) = (22.0, 90.0);
/// A light machine within this many sea units of the surface rises at this share of a fling's speed.
const SHALLOW: f32 = 130.0;
const LIFT: f32 = 0.2;
/// How fast the shore stops one that is left on it, per second.
const GROUNDING: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (
            (plummet, spread, carry).chain().in_set(OceanSystems::Slam),
            land.in_set(OceanSystems::LandSlam),
        ),
    );
}

/// A ship's time out of the water. It is all zero under water.
#[derive(Component, Default)]
pub struct Leap {
    pub seconds: f32,
    /// Its greatest height above the sea.
    peak: f32,
    /// It is boosting down, from high enough to slam.
    pub plummeting: bool,
}

impl Leap {
    pub fn can_slam(&self) -> bool {
        self.peak > HEIGHTS.0
    }
}

#[derive(Component)]
#[require(Lifetime::Leg)]
struct Shockwave {
    player: Entity,
    centre: Vec2,
    impact: Impact,
    radius: f32,
    struck: Vec<Entity>,
}

impl Impact {
    /// How far its shockwave spreads, in sea units.
    pub fn reach(self) -> f32 {
        at_power(REACH, self.power)
    }

    /// Raises the shockwave and the rollers.
    pub(super) fn strike(
        self,
        player: Entity,
        centre: Vec2,
        commands: &mut Commands,
        dive: &mut Dive,
    ) -> SimEvent {
        dive.waves.raise_rollers(centre.x, at_power(ROLLER, self.power));
        commands.spawn(Shockwave { player, centre, impact: self, radius: 0.0, struck: Vec::new() });
        SimEventKind::Slammed { reach: self.reach(), power: self.power.min(1.0) }
            .at_rest(centre)
            .concerning(player)
    }
}

fn at_power((least, most): (f32, f32), power: f32) -> f32 {
    least.lerp(most, power)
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
            && (command.boosting && command.swim.y < DOWNWARD
                || leap.plummeting && body.motion().velocity.y < PLUMMET.0.y / 3.0);
        if leap.plummeting {
            ship.throttle = 1.0;
            drive.accelerate(
                (PLUMMET.0 * Vec2::new(command.swim.x, 1.0) - body.motion().velocity) * PLUMMET.1,
            );
        }
    }
    Ok(())
}

fn land(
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
        let (centre, power) =
            (at.translation.xy(), f32::inverse_lerp(HEIGHTS.0, HEIGHTS.1, peak).min(1.0));
        velocity.linear *= 1.0 - BRAKING;
        stats.slams += 1;
        events.write(Impact { power, damage: DAMAGE * power }.strike(
            player,
            centre,
            &mut commands,
            &mut dive,
        ));
    }
}

fn spread(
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
                let is_lifted = target.is_light && dive.depth(target.at) < SHALLOW;
                let outward = (target.at - wave.centre).normalize_or(Vec2::NEG_Y);
                let jolt = Jolt {
                    cause: JoltCause::Slam,
                    player: wave.player,
                    direction: if is_lifted { Vec2::Y * LIFT } else { outward },
                    force: 1.0 + wave.impact.power * 2.0,
                    opens: kind.boss.is_none(),
                };
                jolts.deal(
                    target.entity,
                    jolt,
                    wave.impact.damage,
                    at_power(STUN, wave.impact.power),
                );
            }
        }
    }
}

/// A roller takes light machines along with it, and leaves them on any shore that it meets.
fn carry(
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
            velocity.linear.x *= 1.0 - GROUNDING * DT;
        }
    }
    for roller in dive.waves.rollers().iter().filter(|it| it.height() > CARRYING.0) {
        let crest = Vec2::new(roller.x, dive.level + roller.height() / 2.0);
        for (mut enemy, mut reeling, at, mut velocity, mass) in &mut enemies {
            let offset = crest - at.translation.xy();
            if mass_of(mass) <= LIGHT && offset.length() < CARRYING.1 + roller.height() / 2.0 {
                velocity.linear = Vec2::new(roller.speed, (offset.y + roller.height() / 2.0) * 6.0);
                enemy.stun(1.0);
                reeling.adrift = true;
            }
        }
    }
}
