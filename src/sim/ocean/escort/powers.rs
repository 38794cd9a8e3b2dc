//! What each ocean adds to its escort.

use bevy::prelude::*;
use tidewell_content::EscortPower;

use super::{Escort, EscortSystems, Stance};
use crate::combat::{Enemy, Health, JoltCause, Staggered, Tactics, Wrecked};
use crate::events::TickEvents;
use crate::ocean::{Dive, Hazard};
use crate::tick::SimTick;
use crate::{Clock, OrderedQuery, Session, ShipState, Ships, SimEventKind};

/// Harm that a cutting surge adds, for each 1 of force.
const CUT_DAMAGE_PER_FORCE: f32 = 0.35;
/// Frost holds a machine this many times as long as the surge alone would.
const FREEZE_TIME_SCALE: f32 = 1.8;
/// Seconds of fire, for each 1 of force.
const BURN_SECONDS_PER_FORCE: f32 = 3.5;
/// How far lightning leaps, in sea units.
const LIGHTNING_REACH: f32 = 430.0;
/// Hull that lightning takes from each machine that it leaps to.
const LIGHTNING_DAMAGE: f32 = 0.25;
/// Seconds for which lightning stuns a machine.
const LIGHTNING_STUN_SECONDS: f32 = 1.6;
/// An escort of this many clears a hazard by swimming past it.
const FISH_TO_CLEAR_HAZARD: u32 = 100;

pub(super) fn plugin(app: &mut App) {
    let systems = (cut_burn_or_freeze, chain_lightning, clear_hazards).chain();
    app.add_systems(SimTick, systems.in_set(EscortSystems::Powers));
}

fn cut_burn_or_freeze(
    dive: Res<Dive>,
    mut enemies: OrderedQuery<(&mut Enemy, &Tactics, &mut Staggered, &mut Health)>,
) {
    for (mut enemy, _, mut staggered, mut health) in
        enemies.iter_mut().filter(|it| it.1.blast_radius.is_none())
    {
        let Some(jolt) = staggered.jolt.filter(|it| it.cause == JoltCause::Surge) else { continue };
        match dive.escort().power {
            EscortPower::Cuts => health.take_hit(CUT_DAMAGE_PER_FORCE * jolt.force),
            EscortPower::Burns => {
                staggered.burning = staggered.burning.max(BURN_SECONDS_PER_FORCE * jolt.force)
            }
            EscortPower::Freezes if jolt.opens => {
                let added = staggered.open * (FREEZE_TIME_SCALE - 1.0);
                staggered.open += added;
                staggered.braced += added;
                staggered.frozen = staggered.open;
                enemy.stun(staggered.frozen);
            }
            _ => {}
        }
    }
}

/// Lightning leaps from each machine that a surge strikes to the nearest that is still awake, and
/// so on.
fn chain_lightning(
    (session, dive): (Res<Session>, Res<Dive>),
    mut enemies: OrderedQuery<(&mut Enemy, &Staggered, &mut Health, &Transform), Without<Wrecked>>,
    mut events: ResMut<TickEvents>,
) {
    if dive.escort().power != EscortPower::Lightning {
        return;
    }
    let struck = enemies.iter().filter_map(|(_, staggered, _, at)| {
        Some((staggered.jolt.filter(|it| it.cause == JoltCause::Surge)?, at.translation.xy()))
    });
    for (jolt, mut from) in struck.collect::<Vec<_>>() {
        for _ in 0..1 + jolt.force.ceil() as u32 {
            let gap = |at: &Transform| at.translation.xy().distance(from);
            let within = enemies.iter_mut().filter(|(enemy, staggered, _, at)| {
                let is_boss = session.catalog[enemy.kind].boss.is_some();
                enemy.is_awake()
                    && staggered.jolt.is_none()
                    && !is_boss
                    && gap(at) < LIGHTNING_REACH
            });
            let Some((mut enemy, _, mut health, at)) =
                within.min_by(|a, b| gap(a.3).total_cmp(&gap(b.3)))
            else {
                break;
            };
            enemy.stun(LIGHTNING_STUN_SECONDS);
            health.take_hit(LIGHTNING_DAMAGE);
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
                    escort.count() >= FISH_TO_CLEAR_HAZARD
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
