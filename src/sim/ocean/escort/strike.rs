//! What a torrent does to the machines, shots and pods in its way.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;

use super::{Escort, EscortSystems, Stance};
use crate::combat::{Jolt, JoltCause, Shot};
use crate::events::TickEvents;
use crate::ocean::jolts::Jolts;
use crate::ocean::{Dive, Pod};
use crate::tick::SimTick;
use crate::{Heading, OrderedQuery, Session, SimEventKind, TowedBy};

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
    mut players: OrderedQuery<(Entity, &mut Escort)>,
    mut jolts: Jolts,
    mut events: ResMut<TickEvents>,
) {
    let (tuning, rock) = (&session.catalog.escort, dive.sea().terrain().field());
    for (player, mut escort) in &mut players {
        let Stance::Surging(surge) = &mut escort.stance else { continue };
        let force = surge.fish as f32 / tuning.surge.fish_for_force;
        for target in jolts.targets() {
            let (kind, torrent) = (&session.catalog[target.kind], &mut surge.torrent);
            let Some(point) = torrent.touch(target.at, kind.radius) else { continue };
            let flank = target.at.move_towards(point, kind.radius);
            if surge.struck.contains(&target.entity) || !rock.is_clear(point, flank, 0.0) {
                continue;
            }
            surge.struck.push(target.entity);
            let opens = surge.fish >= tuning.fish_to_open(kind);
            let jolt = Jolt {
                cause: JoltCause::Surge,
                player,
                direction: torrent.direction,
                force,
                opens,
            };
            let seconds = tuning.surge.open_seconds * (1.0 + force / 4.0);
            let opened = jolts.deal(target.entity, jolt, tuning.surge.damage * force, seconds);

            let offset = target.at - torrent.origin;
            let is_head_on =
                offset.perp_dot(torrent.direction).abs() < kind.radius + torrent.radius * 0.3;
            if target.is_wall && is_head_on {
                let face = offset.dot(torrent.direction) - kind.radius * 0.7;
                torrent.end = face.max(torrent.head()).min(torrent.end);
                torrent.blocked = true;
            }
            // A small one is only swept along.
            let force = if target.is_wall { force } else { force.min(1.0) * 0.3 };
            events.write(
                SimEventKind::SurgeLanded { force, opened }.at_rest(flank).concerning(player),
            );
        }
    }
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
