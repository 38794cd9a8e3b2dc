//! Lobbed shots, which are slow enough for gravity to bend round a moon.

use bevy::prelude::*;
use tidewell_content::Volley;

use crate::combat::{Enemy, Hit, Origin, Shot, Wrecked};
use crate::points::{Award, PointsAwarder};
use crate::{OrderedQuery, Session};

/// A shot whose velocity has changed by this share of its muzzle speed has been bent.
const BENT_SHARE: f32 = 0.25;

/// Marks an enemy that a rock or a bent shot has hit.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct TrickHit;

/// Marks a lobbed shot, and holds the velocity that it began with.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct Lobbed(Vec2);

/// Whether `volley` is lobbed in space, which it is if it sinks in water and has a blast.
pub fn is_lobbed(volley: &Volley) -> bool {
    volley.sinking > 0.0 && volley.blast.is_some()
}

/// A lob bursts as it passes an enemy.
pub(super) fn burst(
    mut commands: Commands,
    session: Res<Session>,
    mut shots: OrderedQuery<(Entity, &mut Shot, &Transform, Option<&Lobbed>)>,
    enemies: OrderedQuery<(Entity, &Enemy, &Transform), Without<Wrecked>>,
) {
    let tuning = &session.catalog.space.lob;
    for (entity, mut shot, at, lobbed) in &mut shots {
        if shot.is_hostile() || shot.volley.blast.is_none() {
            continue;
        }
        let Some(Lobbed(first)) = lobbed else {
            commands.entity(entity).insert(Lobbed(shot.velocity));
            continue;
        };
        let is_near = |enemy: &Enemy, other: &Transform| {
            other.translation.distance(at.translation)
                < tuning.fuse + session.catalog[enemy.kind].radius
        };
        if let Some((target, ..)) = enemies.iter().find(|(_, enemy, other)| is_near(enemy, other)) {
            shot.life = 0.0;
            commands.trigger(Hit { target, damage: tuning.damage, knock: Vec2::ZERO, point: None });
            if shot.velocity.distance(*first) > tuning.speed * BENT_SHARE {
                commands.entity(target).insert(TrickHit);
            }
        }
    }
}

/// Awards trick points for each patrol enemy that was wrecked with a trick hit.
pub(super) fn pay_tricks(
    wrecks: OrderedQuery<(&Enemy, &Transform), (With<Wrecked>, With<TrickHit>)>,
    mut awarder: PointsAwarder,
) {
    for (_, at) in wrecks.iter().filter(|(it, _)| matches!(it.origin, Origin::Patrol(_))) {
        awarder.pay(Award::Trick, awarder.session.catalog.points.trick, at.translation.xy());
    }
}
