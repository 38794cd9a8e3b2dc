//! A machine that sees a ball winding braces against it, except while it is committed to an attack.

use bevy::prelude::*;
use tidewell_math::clock::DT;

use super::{Dive, Escort, Stance};
use crate::combat::{Enemy, Guard, Staggered, Threats};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{OrderedQuery, Session, ShipState, Ships, SimEventKind, SurgeOutcome};

/// A machine sees a ball wind from this many sea units off its hull. A usual surge reaches less far.
pub const BRACING_SIGHT: f32 = 880.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, update_guards.in_set(OceanSystems::UpdateGuards));
}

fn update_guards(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    escorts: OrderedQuery<&Escort>,
    mut machines: OrderedQuery<(Entity, &Enemy, &Threats, &Staggered, &mut Guard, &Transform)>,
    mut events: ResMut<TickEvents>,
) {
    let rock = dive.sea().terrain().field();
    for (entity, enemy, threats, staggered, mut guard, transform) in &mut machines {
        let (kind, at) = (&session.catalog[enemy.kind], transform.translation.xy());
        if !enemy.is_awake() {
            *guard = default();
            continue;
        }
        guard.hits_back = events.iter().any(|event| {
            matches!(event.kind, SimEventKind::SurgeLanded { target, outcome: SurgeOutcome::Braced, .. } if target == entity)
        });
        let stance_of = |ship: &ShipState| escorts.get(ship.player).ok().map(|it| &it.stance);
        let is_winding_in_sight = |ship: &ShipState| {
            let from = ship.motion.position;
            matches!(stance_of(ship), Some(Stance::Winding(_)))
                && from.distance(at) - kind.radius < BRACING_SIGHT
                && rock.is_clear(from, at.move_towards(from, kind.radius), 0.0)
        };
        let could_be_countered = guard.window.is_some();
        // A boss that cannot be opened yet offers no chance that a surge could not take.
        let is_recovering = kind.boss.is_some() && staggered.recovering > 0.0;
        guard.advance_window(threats.is_committed && !is_recovering);
        if guard.window.is_some() && !could_be_countered {
            let ready = ships.iter().filter(is_winding_in_sight);
            events.write_batch(
                ready.map(|it| SimEventKind::CounterOffered.at_rest(at).concerning(it.player)),
            );
        }

        let sees_ball = ships.iter().any(|ship| !ship.hidden && is_winding_in_sight(&ship));
        let awaits_torrent = ships.iter().any(|ship| {
            matches!(stance_of(&ship), Some(Stance::Surging(surge)) if surge.is_awaited_by(entity))
        });
        let is_braced =
            !session.mission.no_bracing && (awaits_torrent || sees_ball && guard.window.is_none());
        if is_braced && guard.braced_for.is_none() {
            events.write(SimEventKind::EnemyBraced.at_rest(at));
        }
        guard.braced_for = is_braced.then(|| guard.braced_for.map_or(0.0, |it| it + DT));
        // What it shows is what the torrent will meet.
        guard.window = guard.window.filter(|_| !awaits_torrent);
    }
}
