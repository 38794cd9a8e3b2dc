//! When lungers attack, and where. They read the ship's course, wait for each other, and come from
//! where its gun is not.

use bevy::prelude::*;

use super::dodge::Nimble;
use super::{Dash, SwimAi};
use crate::sim::combat::{Enemy, Weapons, Wrecked};
use crate::sim::ocean::{Dive, Foresight};
use crate::sim::*;

/// The most that lunge together.
const PACK: usize = 3;
/// Seconds between one pack and the next.
const RELAY: f32 = 0.75;
/// Seconds for which one that is ready waits for company, and for the gun to turn away.
const PATIENCE: (f32, f32) = (0.6, 2.5);
/// Seconds that a lunge takes to get up to speed.
const SPRING: f32 = 0.05;

pub(super) fn attack(
    dive: Res<Dive>,
    courses: OrderedQuery<&Foresight>,
    players: OrderedQuery<&Weapons>,
    mut dashers: OrderedQuery<
        (Entity, &Enemy, &mut Dash, &SwimAi, Has<Nimble>, BodyMotion),
        Without<Wrecked>,
    >,
    mut events: ResMut<TickEvents>,
) {
    let rock = dive.sea().terrain().field();
    let is_relay_due = dashers.iter().all(|(_, _, dash, _, nimble, _)| {
        !nimble || dash.attacking_for().is_none_or(|it| it > RELAY)
    });
    let openings = dashers.iter().filter_map(|(entity, enemy, dash, ai, nimble, body)| {
        let (at, spec, waited) =
            (body.position(), dash.spec, dash.ready_for().filter(|_| enemy.is_awake())?);
        let sighting = ai.sighting.filter(|it| it.locked)?;
        let course = sighting.ship.and_then(|ship| courses.get(ship).ok());
        let mark =
            course.map_or(sighting.at, |it| it.meeting(at, spec.warning + SPRING, spec.speed));
        let is_under_fire = course.is_some_and(|it| it.covers(at))
            || players.iter().any(|it| it.lock == Some(entity));
        let holds_back = nimble && (!is_relay_due || is_under_fire && waited < PATIENCE.1);
        let reach = if nimble { spec.speed * spec.seconds * 0.9 } else { spec.range };
        (!holds_back && mark.distance(at) < reach && rock.is_clear(at, mark, 0.0))
            .then_some((entity, mark, nimble, waited))
    });
    let (mut pack, loners): (Vec<_>, Vec<_>) = openings.partition(|(_, _, nimble, _)| *nimble);
    pack.sort_by(|a, b| b.3.total_cmp(&a.3));
    let sets_out = pack.len() > 1 || pack.first().is_some_and(|(.., waited)| *waited > PATIENCE.0);
    pack.truncate(if sets_out { PACK } else { 0 });
    for (entity, mark, ..) in pack.into_iter().chain(loners) {
        let Ok((_, _, mut dash, _, _, body)) = dashers.get_mut(entity) else { continue };
        dash.wind_up(mark - body.position());
        events
            .write(SimEventKind::EnemyWindingUp { heavy: dash.spec.dazed > 0.0 }.at(body.motion()));
    }
}
