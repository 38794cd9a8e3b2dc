//! The upgrades that turn a boost and a ping into weapons.

use bevy::prelude::*;
use tidewell_math::clock::DT;

use super::{Sonar, Swimmer};
use crate::combat::{Enemy, Health, Hit};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{BodyMotion, FlownBy, Modifiers, OrderedQuery, Session, SimEventKind, Vitals};

/// Seconds between hits of the prow on one enemy, and for which it guards the ship.
const RAMMING_PAUSE: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (ram_enemies, stun_with_pings).chain().in_set(OceanSystems::ApplyUpgrades),
    );
}

fn ram_enemies(
    mut commands: Commands,
    session: Res<Session>,
    ships: OrderedQuery<(&FlownBy, &Swimmer, BodyMotion)>,
    enemies: OrderedQuery<(Entity, &Enemy, &Health, &Transform)>,
    mut players: OrderedQuery<(&Modifiers, &mut Vitals)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (&FlownBy(player), swimmer, body) in &ships {
        let (modifiers, mut vitals) = players.get_mut(player)?;
        let (ship, tuning) = (body.motion(), &modifiers.tuning.swim);
        if tuning.ramming == 0.0 || !swimmer.boosting || ship.velocity.length() < tuning.speed {
            continue;
        }
        let prow = ship.position + ship.velocity * DT * 2.0;
        for (target, enemy, health, at) in &enemies {
            let gap = at.translation.xy().distance(prow) - session.catalog[enemy.kind].radius;
            if gap < tuning.radius && health.since_hit > RAMMING_PAUSE {
                commands.trigger(Hit {
                    target,
                    damage: tuning.ramming,
                    knock: ship.velocity,
                    point: None,
                });
                vitals.invulnerable = vitals.invulnerable.max(RAMMING_PAUSE);
                events.write(SimEventKind::EnemyCrashed.at_rest(prow).concerning(player));
            }
        }
    }
    Ok(())
}

fn stun_with_pings(
    session: Res<Session>,
    sonars: OrderedQuery<(&Sonar, &Modifiers)>,
    mut enemies: OrderedQuery<(&mut Enemy, &Transform)>,
) {
    for (sonar, modifiers) in &sonars {
        let tuning = &modifiers.tuning.sonar;
        let ring = sonar.ring.filter(|(_, radius)| *radius < tuning.reach / 2.0);
        let Some((centre, radius)) = ring else { continue };
        for (mut enemy, at) in &mut enemies {
            let passing = (at.translation.xy().distance(centre) - radius).abs() < tuning.speed * DT;
            if passing && session.catalog[enemy.kind].boss.is_none() {
                enemy.stun(tuning.stun);
            }
        }
    }
}
