//! What each ocean adds to its escort.

use bevy::prelude::*;
use tidewell_content::Power;

use super::{Escort, EscortSystems, Stance};
use crate::combat::{Enemy, Health, JoltCause, Staggered, Tactics, Wrecked};
use crate::events::TickEvents;
use crate::ocean::{Dive, Hazard};
use crate::tick::SimTick;
use crate::{Clock, OrderedQuery, Session, ShipState, Ships, SimEventKind};

/// Harm that a cutting surge adds, for each 1 of force.
const CUTTING: f32 = 0.35;
/// Frost holds a machine this many times as long as the surge alone would.
const FREEZING: f32 = 1.8;
/// Seconds of fire, for each 1 of force.
const BURNING: f32 = 3.5;
/// How far lightning leaps in sea units, the harm that it does, and the seconds for which it stuns.
const ARC: (f32, f32, f32) = (430.0, 0.25, 1.6);
/// An escort of this many clears a hazard by swimming past it.
const CLEARING: u32 = 100;

pub(super) fn plugin(app: &mut App) {
    let systems = (afflict, arc, clear_hazards).chain();
    app.add_systems(SimTick, systems.in_set(EscortSystems::Powers));
}

fn afflict(
    dive: Res<Dive>,
    mut enemies: OrderedQuery<(&mut Enemy, &Tactics, &mut Staggered, &mut Health)>,
) {
    for (mut enemy, _, mut reeling, mut health) in
        enemies.iter_mut().filter(|it| it.1.blast_radius.is_none())
    {
        let Some(jolt) = reeling.jolt.filter(|it| it.cause == JoltCause::Surge) else { continue };
        match dive.escort().power {
            Power::Cuts => health.take(CUTTING * jolt.force),
            Power::Burns => reeling.burning = reeling.burning.max(BURNING * jolt.force),
            Power::Freezes if jolt.opens => {
                let added = reeling.open * (FREEZING - 1.0);
                (reeling.open, reeling.braced) = (reeling.open + added, reeling.braced + added);
                reeling.frozen = reeling.open;
                enemy.stun(reeling.frozen);
            }
            _ => {}
        }
    }
}

/// From each machine that a surge strikes, to the nearest that is still awake, and so on.
fn arc(
    (session, dive): (Res<Session>, Res<Dive>),
    mut enemies: OrderedQuery<(&mut Enemy, &Staggered, &mut Health, &Transform), Without<Wrecked>>,
    mut events: ResMut<TickEvents>,
) {
    if dive.escort().power != Power::Lightning {
        return;
    }
    let (reach, damage, stun) = ARC;
    let struck = enemies.iter().filter_map(|(_, reeling, _, at)| {
        Some((reeling.jolt.filter(|it| it.cause == JoltCause::Surge)?, at.translation.xy()))
    });
    for (jolt, mut from) in struck.collect::<Vec<_>>() {
        for _ in 0..1 + jolt.force.ceil() as u32 {
            let gap = |at: &Transform| at.translation.xy().distance(from);
            let within = enemies.iter_mut().filter(|(enemy, reeling, _, at)| {
                let is_boss = session.catalog[enemy.kind].boss.is_some();
                enemy.is_awake() && reeling.jolt.is_none() && !is_boss && gap(at) < reach
            });
            let Some((mut enemy, _, mut health, at)) =
                within.min_by(|a, b| gap(a.3).total_cmp(&gap(b.3)))
            else {
                break;
            };
            enemy.stun(stun);
            health.take(damage);
            let to = at.translation.xy();
            events.write(SimEventKind::Arced { to }.at_rest(from).concerning(jolt.player));
            from = to;
        }
    }
}

fn clear_hazards(
    mut commands: Commands,
    (session, dive, clock): (Res<Session>, Res<Dive>, Res<Clock>),
    ships: Ships,
    players: OrderedQuery<&Escort>,
    hazards: OrderedQuery<(Entity, &Hazard)>,
    mut events: ResMut<TickEvents>,
) {
    let catalog = &session.catalog;
    for (entity, hazard) in
        hazards.iter().filter(|(_, it)| dive.escort().clears(&catalog[it.kind].name))
    {
        let (at, radius) =
            (hazard.zone(catalog, &dive, clock.now.seconds()).from, catalog[hazard.kind].radius);
        let reaches = |ship: &ShipState| {
            players.get(ship.player).is_ok_and(|escort| match &escort.stance {
                Stance::Surging(surge) => surge.torrent.touch(at, radius).is_some(),
                _ => {
                    escort.count() >= CLEARING
                        && ship.motion.position.distance(at) < ship.guard + radius
                }
            })
        };
        if let Some(ship) = ships.iter().find(reaches) {
            commands.entity(entity).despawn();
            events.write(SimEventKind::HazardCleared.at_rest(at).concerning(ship.player));
        }
    }
}
