//! What a torrent does to the machines, shots and pods in its way.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use tidewell_content::{Catalog, EnemyKind, SpeciesId};
use tidewell_math::train::Torrent;

use super::{COUNTER_LEVERAGE, Escort, EscortSystems, Stance, Surge};
use crate::combat::{Jolt, JoltCause, Shot};
use crate::events::TickEvents;
use crate::ocean::jolts::{Jolts, Target};
use crate::ocean::traits::WEAKNESS_FACTOR;
use crate::ocean::{Dive, Pod};
use crate::tick::SimTick;
use crate::{
    Heading, Modifiers, OrderedQuery, RunStats, Session, SimEventKind, SurgeOutcome, TowedBy,
};

/// A shot that is carried back does this many times the harm.
const RETURNED_HARM: f32 = 3.0;
/// The share of a torrent's speed that a pod in it takes up.
const POD_SHOVE: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    let systems = (strike_machines, carry_shots, shove_pods).chain();
    app.add_systems(SimTick, systems.in_set(EscortSystems::Strike));
}

fn strike_machines(
    (session, dive): (Res<Session>, Res<Dive>),
    mut players: OrderedQuery<(Entity, &Modifiers, &mut Escort)>,
    mut jolts: Jolts,
    mut stats: ResMut<RunStats>,
    mut events: ResMut<TickEvents>,
) {
    let (catalog, rock) = (&*session.catalog, dive.sea().terrain().field());
    for (player, modifiers, mut escort) in &mut players {
        let Stance::Surging(surge) = &mut escort.stance else { continue };
        let struck_before = surge.struck.len();
        for target in jolts.targets() {
            let kind = &catalog[target.kind];
            let Some(point) = surge.torrent.touch(target.at, kind.radius) else { continue };
            let flank = target.at.move_towards(point, kind.radius);
            if surge.struck.contains(&target.entity) || !rock.is_clear(point, flank, 0.0) {
                continue;
            }
            let Torrent { origin, direction, radius, .. } = surge.torrent;
            let is_head_on =
                Torrent::is_head_on(direction, radius, target.at - origin, kind.radius);
            // A surge at something else slides past a brace, at no cost.
            if surge.braced.contains(&target.entity) && !is_head_on {
                continue;
            }
            surge.struck.push(target.entity);
            surge.punished.extend(punished_species(kind, modifiers, catalog));
            let outcome = land(surge, &target, kind, (player, modifiers), &mut jolts);
            match outcome {
                SurgeOutcome::Braced => {
                    surge.spent = modifiers.escort.surge.spent_on_brace;
                    surge.torrent.reeling = modifiers.escort.surge.reeling_seconds;
                }
                SurgeOutcome::Countered if surge.countered_at.is_none() => {
                    surge.countered_at = Some(surge.torrent.age);
                    stats.counters += 1;
                }
                _ => {}
            }
            if is_head_on && (target.is_wall || outcome == SurgeOutcome::Braced) {
                stop_at_face(&mut surge.torrent, target.at, kind.radius);
            }
            // A small one is only swept along.
            let force = surge.room as f32 / catalog.escort.surge.fish_for_force;
            let force = if target.is_wall { force } else { force.min(1.0) * 0.3 };
            let landed = SimEventKind::SurgeLanded { force, target: target.entity, outcome };
            events.write(landed.at_rest(flank).concerning(player));
        }
        if surge.struck.len() > struck_before {
            escort.settle_surge(&modifiers.escort);
        }
    }
}

/// Deals a surge's blow to one machine, unless that is braced.
fn land(
    surge: &Surge,
    target: &Target,
    kind: &EnemyKind,
    (player, modifiers): (Entity, &Modifiers),
    jolts: &mut Jolts,
) -> SurgeOutcome {
    if surge.braced.contains(&target.entity) && target.is_awake {
        return SurgeOutcome::Braced;
    }
    let (tuning, is_counter) = (&modifiers.escort.surge, surge.committed.contains(&target.entity));
    let force = surge.room as f32 / tuning.fish_for_force;
    let needed =
        modifiers.escort.fish_to_open(kind) / if is_counter { COUNTER_LEVERAGE } else { 1 };
    let jolt = Jolt {
        cause: JoltCause::Surge,
        player,
        direction: surge.torrent.direction,
        force,
        opens: surge.room >= needed,
    };
    let opening = if is_counter { tuning.counter_opening } else { 1.0 };
    let seconds = tuning.open_seconds * (1.0 + force / 4.0) * opening;
    let has_answer = kind.weak_to.iter().any(|it| modifiers.strength(it.id) > 0.0);
    let damage = tuning.damage * force * if has_answer { WEAKNESS_FACTOR } else { 1.0 };
    match jolts.deal(target.entity, jolt, damage, seconds) {
        _ if is_counter => SurgeOutcome::Countered,
        true => SurgeOutcome::Opened,
        false => SurgeOutcome::Glanced,
    }
}

/// The species whose traits are awake, and are punished by this `kind` of machine.
fn punished_species<'a>(
    kind: &'a EnemyKind,
    modifiers: &'a Modifiers,
    catalog: &'a Catalog,
) -> impl Iterator<Item = SpeciesId> + 'a {
    (0..catalog.species.len()).map(SpeciesId).filter(move |species| {
        catalog.trait_of(*species).is_some_and(|own| {
            modifiers.strength(own) > 0.0 && kind.punishes.iter().any(|it| it.id == own)
        })
    })
}

/// Ends a torrent at the face of a disc.
fn stop_at_face(torrent: &mut Torrent, centre: Vec2, radius: f32) {
    let face = (centre - torrent.origin).dot(torrent.direction) - radius * 0.7;
    torrent.end = face.max(torrent.head()).min(torrent.end);
    torrent.blocked = true;
}

fn carry_shots(
    players: OrderedQuery<(Entity, &Escort)>,
    mut shots: OrderedQuery<(&mut Shot, &Transform, &mut Heading)>,
) {
    for (player, escort) in &players {
        let Stance::Surging(surge) = &escort.stance else { continue };
        for (mut shot, at, mut heading) in &mut shots {
            if shot.is_hostile() && surge.torrent.touch(at.translation.xy(), 0.0).is_some() {
                heading.0 = surge.torrent.direction;
                shot.send_back(player, heading.0 * surge.torrent.speed, RETURNED_HARM);
            }
        }
    }
}

fn shove_pods(
    session: Res<Session>,
    players: OrderedQuery<&Escort>,
    mut pods: OrderedQuery<(&Transform, &mut Velocity), (With<Pod>, Without<TowedBy>)>,
) {
    for escort in &players {
        let Stance::Surging(surge) = &escort.stance else { continue };
        for (at, mut velocity) in &mut pods {
            if surge.torrent.touch(at.translation.xy(), session.tuning().tow.pod_radius).is_some() {
                velocity.linear = surge.torrent.direction * surge.torrent.speed * POD_SHOVE;
            }
        }
    }
}
