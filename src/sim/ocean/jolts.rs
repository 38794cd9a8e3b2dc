//! Dealing a surge's or a slam's blow to a machine, and dashing a flung one on rock.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier2d::prelude::{AdditionalMassProperties, Velocity};
use tidewell_content::{EnemyKindId, Seal};
use tidewell_math::clock::DT;

use super::Dive;
use crate::combat::{Enemy, Health, Jolt, JoltCause, Staggered, Tactics, Wrecked};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::physics::mass_of;
use crate::tick::SimTick;
use crate::{BodyMotion, OrderedQuery, Session, SimEventKind};

/// The greatest mass of a light machine. Anything heavier stands up to a torrent and to a wave.
pub(super) const MAX_LIGHT_MASS: f32 = 600.0;
/// How fast the lightest things are flung, in sea units a second.
const FLING_SPEED: f32 = 1050.0;
/// Seconds for which a machine stays flung.
const FLING_SECONDS: f32 = 0.75;
/// The share of its hull that a torrent of force 1 tears from the lightest machine that it flings.
const SHREDDED_SHARE: f32 = 0.35;
/// A flung machine loses this much hull on rock, for each 1,000 sea units a second.
const CRASH_DAMAGE: f32 = 2.4;
/// Seconds for which a seal stays open.
const UNSEALED_SECONDS: f32 = 7.0;
/// A flung machine that meets rock slower than this, in sea units a second, only bumps.
const HARMLESS_SPEED: f32 = 200.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, crash_flung_enemies.in_set(OceanSystems::CrashJoltedEnemies));
}

/// An enemy that a surge or a slam could hit.
pub(super) struct Target {
    pub entity: Entity,
    pub kind: EnemyKindId,
    pub at: Vec2,
    /// It is solid, and too heavy to be swept along.
    pub is_wall: bool,
    /// Whether it is light enough to be flung.
    pub is_light: bool,
    /// Whether it can act, which it cannot while it is stunned.
    pub is_awake: bool,
}

/// The system parameter that lists the enemies which can be jolted, and deals the jolts.
#[derive(SystemParam)]
pub(super) struct Jolts<'w, 's> {
    session: Res<'w, Session>,
    enemies: OrderedQuery<
        'w,
        's,
        (
            (
                Entity,
                &'static Tactics,
                &'static Transform,
                Option<&'static AdditionalMassProperties>,
            ),
            (
                &'static mut Enemy,
                &'static mut Staggered,
                &'static mut Health,
                &'static mut Velocity,
            ),
        ),
        Without<Wrecked>,
    >,
}

impl Jolts<'_, '_> {
    /// Lists the enemies that count as targets, with their positions and whether each is light or
    /// acts as a wall.
    pub fn targets(&self) -> Vec<Target> {
        let in_play = self.enemies.iter().filter(|((_, tactics, ..), _)| tactics.is_target);
        in_play
            .map(|((entity, tactics, at, mass), (enemy, ..))| Target {
                entity,
                kind: enemy.kind,
                is_awake: enemy.is_awake(),
                at: at.translation.xy(),
                is_light: mass.is_some_and(|it| mass_of(it) <= MAX_LIGHT_MASS),
                is_wall: tactics.fright.is_some()
                    && mass.is_none_or(|it| mass_of(it) > MAX_LIGHT_MASS),
            })
            .collect()
    }

    /// `damage` passes shields and plates. Returns whether the machine is laid open, for `seconds`.
    pub fn deal(&mut self, target: Entity, mut jolt: Jolt, damage: f32, seconds: f32) -> bool {
        let Ok(((_, tactics, _, mass), (mut enemy, mut staggered, mut health, mut velocity))) =
            self.enemies.get_mut(target)
        else {
            return false;
        };
        let kind = &self.session.catalog[enemy.kind];
        let is_boss = kind.boss.is_some();
        let fish = (jolt.force * self.session.catalog.escort.surge.fish_for_force).round() as u32;
        jolt.opens = match (tactics.seal, jolt.cause) {
            (None, _) => jolt.opens && (!is_boss || staggered.recovering <= 0.0),
            (Some(Seal::Slam), JoltCause::Slam) => true,
            (Some(Seal::Surge(least)), JoltCause::Surge) => fish >= least,
            (Some(_), _) => false,
        };
        health.is_sealed &= !jolt.opens;
        let lightness = mass.map_or(0.0, |it| (1.0 - mass_of(it) / MAX_LIGHT_MASS).max(0.0));
        let shredded = match jolt.cause {
            JoltCause::Surge if jolt.opens => kind.hull * SHREDDED_SHARE * jolt.force * lightness,
            _ => 0.0,
        };
        // A mine is to be carried off, and not set off where it lies.
        health.take_hit(if tactics.blast_radius.is_some() { 0.0 } else { damage + shredded });
        if jolt.opens {
            let seconds = match tactics.seal {
                Some(_) => UNSEALED_SECONDS,
                None if is_boss => seconds / 2.0,
                None => seconds,
            };
            staggered.lay_open(&mut enemy, seconds);
        }
        match mass.map(mass_of) {
            Some(mass @ ..=MAX_LIGHT_MASS) if jolt.opens => {
                velocity.linear =
                    jolt.direction * FLING_SPEED * (1.0 - mass / MAX_LIGHT_MASS * 0.45);
                staggered.flung = FLING_SECONDS;
                staggered.adrift = true;
            }
            Some(mass) => velocity.linear += jolt.direction * (jolt.force * 2e5 / mass).min(250.0),
            None => {}
        }
        staggered.jolt = Some(jolt);
        jolt.opens
    }
}

fn crash_flung_enemies(
    (session, dive): (Res<Session>, Res<Dive>),
    mut enemies: OrderedQuery<(&Enemy, &mut Staggered, &mut Health, BodyMotion), Without<Wrecked>>,
    mut events: ResMut<TickEvents>,
) {
    for (enemy, mut staggered, mut health, body) in
        enemies.iter_mut().filter(|(_, it, ..)| it.flung > 0.0)
    {
        let (motion, radius) = (body.motion(), session.catalog[enemy.kind].radius);
        // It looks a step ahead, or the collision would stop it first.
        let (room, away) =
            dive.sea().terrain().field().sample(motion.position + motion.velocity * DT * 1.5);
        let closing = -motion.velocity.dot(away.normalize_or_zero());
        if room < radius && closing > HARMLESS_SPEED {
            health.take_hit(closing / 1000.0 * CRASH_DAMAGE);
            staggered.flung = 0.0;
            events.write_batch(
                (health.share() > 0.0).then(|| SimEventKind::EnemyCrashed.at_rest(motion.position)),
            );
        }
    }
}
