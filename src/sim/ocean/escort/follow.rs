//! Moving each escort on by a tick, and losing the fish that blows and loud shots knock loose.

use bevy::prelude::*;
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;
use tidewell_math::train::Formation;

use super::{Escort, Stance};
use crate::combat::EscortShield;
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::ocean::{Dive, Leap, Schools, SwimState, Swimmer};
use crate::ship::ShipDamage;
use crate::tick::SimTick;
use crate::{BodyMotion, FlownBy, Modifiers, OrderedQuery, SimEventKind, Vitals};

/// How fast the fish that stop a blow are flung off, in sea units a second.
const BLOW_SCATTER_SPEED: f32 = 520.0;
/// How fast fish flee from the noise of a shot, in sea units a second.
const NOISE_SCATTER_SPEED: f32 = 300.0;
/// Fish follow a leap for this many seconds.
const LONGEST_LEAP: f32 = 2.6;
/// During a longer leap they wait this many sea units down.
const WAITING_DEPTH: f32 = 130.0;
/// An escort as large as one ping's mends the hull at this share of the rate of a wild school.
const MENDING_SHARE: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    let systems = (let_heavy_blows_through, lose_fish, move_escorts, shield_and_mend_ships).chain();
    app.add_systems(SimTick, systems.in_set(OceanSystems::MoveEscorts));
}

/// An escort with fewer fish than a blow knocks loose turns only that share of it.
fn let_heavy_blows_through(escorts: OrderedQuery<(&Modifiers, &Escort)>, mut hull: ShipDamage) {
    let passing = hull.events.iter().filter_map(|event| {
        let SimEventKind::Turned { damage } = event.kind else { return None };
        let (modifiers, escort) = escorts.get(event.player?).ok()?;
        let cost = modifiers.escort.shield.cost(damage, modifiers.tuning.ship.frailty);
        let unpaid = cost.checked_sub(escort.count())?;
        Some((event.player?, damage * unpaid as f32 / cost.max(1) as f32, event.at))
    });
    for (player, damage, at) in passing.collect::<Vec<_>>() {
        hull.strike(player, damage, at);
    }
}

fn lose_fish(events: Res<TickEvents>, mut players: OrderedQuery<(&Modifiers, &mut Escort)>) {
    for event in events.iter() {
        let Some((modifiers, mut escort)) = event.player.and_then(|it| players.get_mut(it).ok())
        else {
            continue;
        };
        let (fish, speed) = match event.kind {
            SimEventKind::Turned { damage } => (
                modifiers.escort.shield.cost(damage, modifiers.tuning.ship.frailty),
                BLOW_SCATTER_SPEED,
            ),
            // Those that are away in a torrent do not hear it.
            SimEventKind::Fired { weapon, .. }
                if !modifiers.weapons[weapon.0].silent && !escort.is_surging() =>
            {
                (
                    (modifiers.weapons[weapon.0].reload * modifiers.escort.startled).round() as u32,
                    NOISE_SCATTER_SPEED,
                )
            }
            _ => continue,
        };
        escort.lose(event.at.position, fish, speed, &modifiers.escort);
    }
}

fn move_escorts(
    dive: Res<Dive>,
    ships: OrderedQuery<(&FlownBy, &Swimmer, &Leap, BodyMotion)>,
    mut players: OrderedQuery<(&Modifiers, &mut Escort)>,
    mut schools: ResMut<Schools>,
) -> Result {
    let medium = dive.medium();
    for (FlownBy(player), swimmer, leap, body) in &ships {
        let (modifiers, escort) = players.get_mut(*player)?;
        let (escort, ship) = (escort.into_inner(), body.motion());
        let leader = if swimmer.state == SwimState::Swimming && leap.seconds < LONGEST_LEAP {
            ship
        } else {
            let below = dive.nearest_water(ship.position.with_y(dive.level - WAITING_DEPTH));
            Motion { position: below, velocity: ship.velocity.with_y(0.0) }
        };
        let formation = match &escort.stance {
            Stance::Following => Formation::Follow,
            Stance::Winding(windup) => Formation::Wind(windup.ball),
            Stance::Surging(surge) => Formation::Pour(surge.torrent),
        };
        escort.train.step(leader, formation, &medium);
        schools.release(escort.train.take_strays(&medium), modifiers.escort.deaf_seconds);
        escort.recount();
    }
    Ok(())
}

fn shield_and_mend_ships(
    mut players: OrderedQuery<(&Escort, &Modifiers, &mut EscortShield, &mut Vitals)>,
) {
    for (escort, modifiers, mut guard, mut vitals) in &mut players {
        let tuning = &modifiers.escort;
        let is_guarding = escort.count() >= tuning.shield.least && !escort.is_surging();
        guard.radius = if is_guarding { tuning.shield.radius } else { 0.0 };
        if is_guarding && vitals.hull > 0.0 {
            let size = (escort.room() as f32 / tuning.surge.fish_for_force).min(1.0);
            vitals.hull =
                (vitals.hull + modifiers.tuning.cover.mending * MENDING_SHARE * size * DT).min(1.0);
        }
    }
}
