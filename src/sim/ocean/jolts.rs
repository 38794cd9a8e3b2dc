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

/// Anything heavier stands up to a torrent and to a wave.
pub(super) const LIGHT: f32 = 600.0;
/// How fast the lightest things are flung, in sea units a second, and for how many seconds.
const FLING: (f32, f32) = (1050.0, 0.75);
/// The share of its hull that a torrent of force 1 tears from the lightest machine that it flings.
const SHREDDING: f32 = 0.35;
/// Seconds after a boss has closed in which it cannot be opened again.
const BRACING: f32 = 3.5;
/// A flung machine loses this much hull on rock, for each 1,000 sea units a second.
const DASHING: f32 = 2.4;
/// Seconds for which a seal stays open.
const UNSEALED: f32 = 7.0;
/// Slower than this, it only bumps.
const HARMLESS_SPEED: f32 = 200.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, dash_on_rock.in_set(OceanSystems::CrashJoltedEnemies));
}

pub(super) struct Target {
    pub entity: Entity,
    pub kind: EnemyKindId,
    pub at: Vec2,
    /// It is solid, and too heavy to be swept along.
    pub is_wall: bool,
    pub is_light: bool,
}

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
    pub fn targets(&self) -> Vec<Target> {
        let in_play = self.enemies.iter().filter(|((_, tactics, ..), _)| tactics.is_target);
        in_play
            .map(|((entity, tactics, at, mass), (enemy, ..))| Target {
                entity,
                kind: enemy.kind,
                at: at.translation.xy(),
                is_light: mass.is_some_and(|it| mass_of(it) <= LIGHT),
                is_wall: tactics.fright.is_some() && mass.is_none_or(|it| mass_of(it) > LIGHT),
            })
            .collect()
    }

    /// `damage` passes shields and plates. Returns whether the machine is laid open, for `seconds`.
    pub fn deal(&mut self, target: Entity, mut jolt: Jolt, damage: f32, seconds: f32) -> bool {
        let Ok(((_, tactics, _, mass), (mut enemy, mut reeling, mut health, mut velocity))) =
            self.enemies.get_mut(target)
        else {
            return false;
        };
        let kind = &self.session.catalog[enemy.kind];
        let is_boss = kind.boss.is_some();
        let fish = (jolt.force * self.session.catalog.escort.surge.fish_for_force).round() as u32;
        jolt.opens = match (tactics.seal, jolt.cause) {
            (None, _) => jolt.opens && (!is_boss || reeling.braced <= 0.0),
            (Some(Seal::Slam), JoltCause::Slam) => true,
            (Some(Seal::Surge(least)), JoltCause::Surge) => fish >= least,
            (Some(_), _) => false,
        };
        health.is_sealed &= !jolt.opens;
        let lightness = mass.map_or(0.0, |it| (1.0 - mass_of(it) / LIGHT).max(0.0));
        let shredded = match jolt.cause {
            JoltCause::Surge if jolt.opens => kind.hull * SHREDDING * jolt.force * lightness,
            _ => 0.0,
        };
        // A mine is to be carried off, and not set off where it lies.
        health.take(if tactics.blast_radius.is_some() { 0.0 } else { damage + shredded });
        if jolt.opens {
            let seconds = match tactics.seal {
                Some(_) => UNSEALED,
                None if is_boss => seconds / 2.0,
                None => seconds,
            };
            enemy.stun(seconds);
            reeling.open = reeling.open.max(seconds);
            reeling.braced = reeling.open + BRACING;
        }
        match mass.map(mass_of) {
            Some(mass @ ..=LIGHT) if jolt.opens => {
                velocity.linear = jolt.direction * FLING.0 * (1.0 - mass / LIGHT * 0.45);
                (reeling.flung, reeling.adrift) = (FLING.1, true);
            }
            Some(mass) => velocity.linear += jolt.direction * (jolt.force * 2e5 / mass).min(250.0),
            None => {}
        }
        reeling.jolt = Some(jolt);
        jolt.opens
    }
}

fn dash_on_rock(
    (session, dive): (Res<Session>, Res<Dive>),
    mut enemies: OrderedQuery<(&Enemy, &mut Staggered, &mut Health, BodyMotion), Without<Wrecked>>,
    mut events: ResMut<TickEvents>,
) {
    for (enemy, mut reeling, mut health, body) in
        enemies.iter_mut().filter(|(_, it, ..)| it.flung > 0.0)
    {
        let (motion, radius) = (body.motion(), session.catalog[enemy.kind].radius);
        // It looks a step ahead, or the collision would stop it first.
        let (room, away) =
            dive.sea().terrain().field().sample(motion.position + motion.velocity * DT * 1.5);
        let closing = -motion.velocity.dot(away.normalize_or_zero());
        if room < radius && closing > HARMLESS_SPEED {
            health.take(closing / 1000.0 * DASHING);
            reeling.flung = 0.0;
            events.write_batch(
                (health.share() > 0.0).then(|| SimEventKind::EnemyCrashed.at_rest(motion.position)),
            );
        }
    }
}
