//! Pickups. Those that a wreck leaves float up, and ride the waves.

use bevy::prelude::*;
use rand::RngExt;

use super::Dive;
use crate::content::Boon;
use crate::math::clock::DT;
use crate::sim::combat::{Armament, Enemy, Wrecked};
use crate::sim::physics::{self, Lifetime};
use crate::sim::session::Dice;
use crate::sim::*;

// In sea units, and sea units a second.
const RADIUS: f32 = 24.0;
const RISING: f32 = 38.0;
const HOMING: f32 = 620.0;
/// Below this much hull, every wreck's pickup is a repair.
const BATTERED: f32 = 0.5;

#[derive(Component)]
pub struct Pickup {
    pub boon: Boon,
    /// Seconds until it is gone. One that is moored stays for good.
    pub left: Option<f32>,
}

impl Pickup {
    pub(super) fn at(self, position: Vec2) -> impl Bundle {
        (self, Lifetime::Leg, physics::placed(position, Vec2::X))
    }
}

pub(super) fn drop_loot(
    mut commands: Commands,
    session: Res<Session>,
    vitals: Res<Vitals>,
    wrecks: Query<(&Enemy, Kinetics), With<Wrecked>>,
    mut dice: ResMut<Dice>,
) {
    for (enemy, body) in &wrecks {
        if dice.random::<f32>() < session.catalog[enemy.kind].loot {
            let boon = match dice.random_range(0..3) {
                _ if vitals.hull < BATTERED => Boon::Repair,
                0 if vitals.hull < 1.0 => Boon::Repair,
                1 => Boon::Aegis,
                _ => Boon::Overdrive,
            };
            let left = Some(session.tuning().pickups.lasts);
            commands.spawn(Pickup { boon, left }.at(body.position()));
        }
    }
}

pub(super) fn drift(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    ship: Single<Kinetics, With<Ship>>,
    mut pickups: Query<(Entity, &mut Pickup, &mut Transform), Without<Ship>>,
    mut vitals: ResMut<Vitals>,
    mut armament: ResMut<Armament>,
    mut cues: MessageWriter<Cue>,
) {
    let (tuning, rock) = (&session.tuning().pickups, &dive.sea().terrain().field);
    for (entity, mut pickup, mut transform) in &mut pickups {
        let mut at = transform.translation.xy();
        let distance = at.distance(ship.position());
        if distance < RADIUS + session.tuning().swim.radius {
            match pickup.boon {
                Boon::Repair => vitals.hull = (vitals.hull + tuning.repair).min(1.0),
                Boon::Overdrive => armament.overdrive = tuning.overdrive_seconds,
                Boon::Aegis => vitals.aegis = tuning.aegis_seconds,
            }
            cues.write(Happening::PickedUp(pickup.boon).at_rest(at));
            commands.entity(entity).despawn();
        } else if distance < tuning.magnet && rock.is_clear(at, ship.position(), 0.0) {
            at = at.move_towards(ship.position(), HOMING * (1.2 - distance / tuning.magnet) * DT);
        } else if let Some(left) = &mut pickup.left {
            *left -= DT;
            at += (dive.sea().flow(at) + Vec2::Y * RISING) * DT;
            at = rock.push_clear(at.with_y(at.y.min(dive.waves.height(at.x))), RADIUS);
            // Once afloat it stays on the surface, which can rise faster than it does.
            if dive.depth(at).abs() < RADIUS / 2.0 {
                at.y = dive.waves.height(at.x);
            }
            if *left <= 0.0 {
                commands.entity(entity).despawn();
            }
        }
        transform.translation = at.extend(0.0);
    }
}
