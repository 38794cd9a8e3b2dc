//! Pickups. Those that a wreck leaves float up, and ride the waves.

use std::collections::BTreeSet;

use bevy::prelude::*;
use rand::RngExt;
use tidewell_content::{PickupKind, SeaIndex, SeaList};
use tidewell_math::clock::DT;

use super::Dive;
use crate::assists::AssistSystems;
use crate::combat::{Enemy, Weapons, Wrecked};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::physics::{self, EndsWithLeg};
use crate::player::RecoverSystems;
use crate::session::SimRng;
use crate::tick::{SimTick, TickPhase};
use crate::{
    BodyMotion, LastingState, OrderedQuery, Progress, SavedCheckpoint, SceneCameraHold, Session,
    Ship, Ships, SimEventKind, StableIds, Vitals,
};

/// A pickup's radius, in sea units.
const RADIUS: f32 = 24.0;
/// How fast a loose pickup floats up, in sea units a second.
const RISING_SPEED: f32 = 38.0;
/// About the fastest that a pickup is drawn to a nearby ship, in sea units a second.
const HOMING_SPEED: f32 = 620.0;
/// Below this much hull, every wreck's pickup is a repair.
const LOW_HULL: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (drop_loot, move_and_collect_pickups).chain().in_set(OceanSystems::MovePickups),
    );
    // It lasts through a breach, so it runs down in space too, beside the players' other timers.
    let wear_off_aegis = wear_off_aegis.after(RecoverSystems).before(AssistSystems);
    app.add_systems(SimTick, wear_off_aegis.in_set(TickPhase::Recover));
}

/// An item in the sea that a ship collects by touching it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Pickup {
    /// What it gives the ship that collects it.
    pub kind: PickupKind,
    /// Seconds until it is gone. One that is moored stays for good.
    pub left: Option<f32>,
}

/// Marks a pickup that the mission placed, which stays taken. It holds the pickup's entry in its
/// sea's list.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct PlacedPickup(pub SeaIndex);

impl Pickup {
    /// Returns the components that place this pickup at `position`, in sea units, for the leg.
    pub(super) fn at(self, position: Vec2) -> impl Bundle {
        (self, Name::new("Pickup"), EndsWithLeg, physics::placed(position, Vec2::X))
    }
}

fn drop_loot(
    mut commands: Commands,
    session: Res<Session>,
    players: OrderedQuery<&Vitals>,
    wrecks: OrderedQuery<(&Enemy, BodyMotion), With<Wrecked>>,
    mut rng: ResMut<SimRng>,
) {
    let hull = players.iter().map(|vitals| vitals.hull).fold(1.0, f32::min);
    for (enemy, body) in &wrecks {
        if rng.random::<f32>() < session.catalog[enemy.kind].loot {
            let kind = match rng.random_range(0..3) {
                _ if hull < LOW_HULL => PickupKind::Repair,
                0 if hull < 1.0 => PickupKind::Repair,
                1 => PickupKind::Aegis,
                _ => PickupKind::Overdrive,
            };
            let left = Some(session.tuning().pickups.lasts);
            commands.spawn(Pickup { kind, left }.at(body.position()));
        }
    }
}

fn move_and_collect_pickups(
    mut commands: Commands,
    session: Res<Session>,
    (dive, camera_hold): (Res<Dive>, Res<SceneCameraHold>),
    ships: Ships,
    mut pickups: OrderedQuery<
        (Entity, &mut Pickup, Option<&PlacedPickup>, &mut Transform),
        Without<Ship>,
    >,
    mut players: OrderedQuery<(&mut Vitals, &mut Weapons)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let (tuning, rock) = (&session.tuning().pickups, dive.sea().terrain().field());
    for (entity, mut pickup, moored, mut transform) in &mut pickups {
        let mut at = transform.translation.xy();
        let Some(ship) = ships.nearest(at) else { break };
        let distance = at.distance(ship.motion.position);
        if distance < RADIUS + session.tuning().swim.radius {
            let (mut vitals, mut weapons) = players.get_mut(ship.player)?;
            match pickup.kind {
                PickupKind::Repair => vitals.hull = (vitals.hull + tuning.repair).min(1.0),
                PickupKind::Overdrive => weapons.overdrive = tuning.overdrive_seconds,
                PickupKind::Aegis => vitals.aegis = tuning.aegis_seconds,
            }
            progress.taken.extend(moored.map(|it| it.0));
            events.write(SimEventKind::PickedUp(pickup.kind).at_rest(at).concerning(ship.player));
            commands.entity(entity).despawn();
        } else if distance < tuning.magnet && rock.is_clear(at, ship.motion.position, 0.0) {
            at = at.move_towards(
                ship.motion.position,
                HOMING_SPEED * (1.2 - distance / tuning.magnet) * DT,
            );
        } else if let Some(left) = &mut pickup.left {
            if !camera_hold.holds_ships() {
                *left -= DT;
            }
            at += (dive.sea().flow(at) + Vec2::Y * RISING_SPEED) * DT;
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
    Ok(())
}

fn wear_off_aegis(camera_hold: Res<SceneCameraHold>, mut players: OrderedQuery<&mut Vitals>) {
    for mut vitals in players.iter_mut().filter(|_| !camera_hold.holds_ships()) {
        vitals.aegis = (vitals.aegis - DT).max(0.0);
    }
}

/// The pickups that the mission placed and that have been collected.
#[derive(Clone, Debug, Default, Deref, DerefMut)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct TakenPickups(BTreeSet<SeaIndex>);

impl LastingState for TakenPickups {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        saved.taken = ids.of_things(SeaList::Pickups, self);
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        ids.find_things(SeaList::Pickups, &saved.taken).map(Self)
    }
}
