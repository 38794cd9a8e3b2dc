//! A boss is a chain of kinds: each phase's wreck gives way to the next.

use bevy::prelude::*;

use super::SwimAi;
use crate::math::clock::DT;
use crate::sim::combat::{Enemy, Wrecked};
use crate::sim::ocean::raid::Raider;
use crate::sim::physics::Drive;
use crate::sim::*;

/// Seconds that a flight from the sea takes.
const FLIGHT: f32 = 4.5;

/// With the seconds since it began.
#[derive(Component, Default)]
pub(super) struct Fleeing(f32);

pub(super) fn succeed(
    mut commands: Commands,
    session: Res<Session>,
    ship: Single<BodyMotion, With<Ship>>,
    wrecks: Query<(&Enemy, BodyMotion, Option<&Raider>), With<Wrecked>>,
) {
    for (enemy, body, raider) in &wrecks {
        let Some(next) = &session.catalog[enemy.kind].next else { continue };
        let (kind, placed, from, ship) = (next.id, enemy.placed, body.motion(), ship.position());
        let raider = raider.copied();
        commands.queue(move |world: &mut World| {
            let mut heir = super::spawn(world, kind, placed, from);
            if let Some(raider) = raider {
                heir.insert(raider);
            }
            if let Some(mut ai) = heir.get_mut::<SwimAi>() {
                ai.send_to(from.position, ship);
            }
        });
    }
}

pub(super) fn flee(
    mut commands: Commands,
    session: Res<Session>,
    mut fleeing: Query<(Entity, &Enemy, &mut Fleeing, &mut Heading, BodyMotion, Drive)>,
    mut progress: ResMut<Progress>,
    mut events: MessageWriter<SimEvent>,
) {
    for (entity, enemy, mut fleeing, mut heading, body, mut drive) in &mut fleeing {
        events.write_batch((fleeing.0 == 0.0).then(|| SimEventKind::ClimbBegan.at(body.motion())));
        fleeing.0 += DT;
        heading.0 = crate::math::ease::turn_toward(heading.0, Vec2::Y, DT);
        drive.accelerate(Vec2::Y * session.catalog[enemy.kind].flees.unwrap_or(0.0) * fleeing.0);
        if fleeing.0 > FLIGHT {
            progress.destroyed.extend(enemy.placed);
            commands.entity(entity).despawn();
        }
    }
}
