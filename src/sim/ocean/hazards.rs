//! The ocean's own hazards, and the upgrades that turn the ship's moves into weapons.

use bevy::prelude::*;

use super::{Dive, Sonar, Swimmer};
use crate::math::clock::DT;
use crate::sim::combat::{Enemy, Health, Hit, Hits};
use crate::sim::*;

/// Seconds between hits of the prow on one enemy, and for which it guards the ship.
const RAMMING_PAUSE: f32 = 0.5;

pub(super) fn endanger(
    (session, clock, dive): (Res<Session>, Res<Clock>, Res<Dive>),
    ship: Single<(Entity, &mut Swimmer, &Transform)>,
    vitals: Res<Vitals>,
    mut commands: Commands,
) {
    let ((entity, mut swimmer, at), spec) = (ship.into_inner(), &dive.ocean().hazard);
    let offsets =
        dive.hazards(clock.now.seconds()).filter_map(|zone| zone.offset(at.translation.xy()));
    for offset in
        offsets.filter(|offset| offset.length() < spec.radius + session.tuning().swim.radius)
    {
        swimmer.freedom = swimmer.freedom.min(spec.snare.unwrap_or(1.0));
        if spec.damage > 0.0 && vitals.invulnerable <= 0.0 {
            let knock = offset.normalize_or(Vec2::Y) * spec.knock;
            commands.run_system_cached_with(
                land,
                (entity, Hit { damage: spec.damage, knock, point: None }),
            );
        }
    }
}

fn land(In((target, hit)): In<(Entity, Hit)>, mut hits: Hits) {
    hits.land(target, hit);
}

pub(super) fn ram(
    mut commands: Commands,
    session: Res<Session>,
    ship: Single<(&Swimmer, BodyMotion)>,
    enemies: Query<(Entity, &Enemy, &Health, &Transform)>,
    mut vitals: ResMut<Vitals>,
    mut events: MessageWriter<SimEvent>,
) {
    let (tuning, ship, boosting) = (&session.tuning().swim, ship.1.motion(), ship.0.boosting);
    if tuning.ramming == 0.0 || !boosting || ship.velocity.length() < tuning.speed {
        return;
    }
    let prow = ship.position + ship.velocity * DT * 2.0;
    for (entity, enemy, health, at) in &enemies {
        let gap = at.translation.xy().distance(prow) - session.catalog[enemy.kind].radius;
        if gap < tuning.radius && health.since_hit > RAMMING_PAUSE {
            let hit = Hit { damage: tuning.ramming, knock: ship.velocity, point: None };
            commands.run_system_cached_with(land, (entity, hit));
            vitals.invulnerable = vitals.invulnerable.max(RAMMING_PAUSE);
            events.write(SimEventKind::EnemyCrashed.at_rest(prow));
        }
    }
}

pub(super) fn shock(
    session: Res<Session>,
    sonar: Res<Sonar>,
    mut enemies: Query<(&mut Enemy, &Transform)>,
) {
    let tuning = &session.tuning().sonar;
    let Some((centre, radius)) = sonar.ring.filter(|(_, radius)| *radius < tuning.reach / 2.0)
    else {
        return;
    };
    for (mut enemy, at) in &mut enemies {
        let passing = (at.translation.xy().distance(centre) - radius).abs() < tuning.speed * DT;
        if passing && session.catalog[enemy.kind].boss.is_none() {
            enemy.stun(tuning.stun);
        }
    }
}
