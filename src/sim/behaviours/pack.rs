//! When lungers attack, and where. They read the ship's course, wait for each other, and come from
//! where its gun is not.

use bevy::prelude::*;
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::dash::SPEED_UP_SECONDS;
use super::dodge::Nimble;
use super::{Dash, SwimAi};
use crate::combat::{Enemy, Weapons, Wrecked};
use crate::events::TickEvents;
use crate::ocean::{Dive, Foresight};
use crate::{BodyMotion, OrderedQuery, SimEventKind};

/// The most that lunge together.
const MAX_PACK_SIZE: usize = 3;
/// Seconds between one pack and the next.
const SECONDS_BETWEEN_PACKS: f32 = 0.75;
/// Seconds for which one that is ready waits for company, if there is any to be had.
const WAIT_FOR_PACK_SECONDS: f32 = 0.8;
/// Seconds for which it waits for a held gun to turn away.
const WAIT_FOR_GUN_SECONDS: f32 = 1.0;
/// A gun within this many radians of a lunger would hit it.
const GUN_HIT_ANGLE: f32 = 0.2;
/// The share of a straight lunge's length that it counts on.
const STRAIGHT_REACH_SHARE: f32 = 0.8;
/// The same share for a lunge that weaves, and so lasts longer.
const WEAVING_REACH_SHARE: f32 = 1.3;

/// A chance to lunge.
struct Opening {
    lunger: Entity,
    /// The place that the lunge would go through.
    mark: Vec2,
    /// Seconds for which the lunger has had a chance, and held back.
    waited: f32,
}

/// Winds up the lunges of ready enemies that have a clear run at their mark, and announces each.
/// Nimble ones go in packs, and weave if their ship is looping.
pub(super) fn start_lunges(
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
        !nimble || dash.attacking_for().is_none_or(|it| it > SECONDS_BETWEEN_PACKS)
    });
    let (mut pack, mut loners) = (Vec::new(), Vec::new());
    for (lunger, enemy, mut dash, ai, nimble, body) in &mut dashers {
        let (at, spec) = (body.position(), dash.spec);
        let course = ai.sighting.and_then(|it| courses.get(it.ship?).ok());
        let looping = course.filter(|it| nimble && it.is_looping);
        dash.weave(looping.map(|it| move |delay| it.meeting(at, delay, spec.speed)));

        let sighting = ai.sighting.filter(|it| it.locked && enemy.is_awake() && dash.is_ready());
        let Some(sighting) = sighting else { continue };
        let mark = course
            .map_or(sighting.at, |it| it.meeting(at, spec.warning + SPEED_UP_SECONDS, spec.speed));
        let share = if looping.is_some() { WEAVING_REACH_SHARE } else { STRAIGHT_REACH_SHARE };
        let reach = if nimble { spec.speed * spec.seconds * share } else { spec.range };
        if mark.distance(at) > reach || !rock.is_clear(at, mark, 0.0) {
            continue;
        }
        dash.poised += DT;
        let waited = dash.poised;
        let is_exposed = |course: &Foresight| {
            let (way, run) = (mark - at).normalize_and_length();
            let lunge = |seconds: f32| match seconds - spec.warning - SPEED_UP_SECONDS {
                ..0.0 => Motion { position: at, ..default() },
                under_way => Motion {
                    position: at + way * spec.speed * under_way,
                    velocity: way * spec.speed,
                },
            };
            players.iter().any(|it| it.lock == Some(lunger))
                || course.will_sight(spec.warning + run / spec.speed, GUN_HIT_ANGLE, lunge)
        };
        let hangs_back = || {
            looping.is_none()
                && waited < WAIT_FOR_GUN_SECONDS
                && course.is_some_and(|it| it.is_predictable && is_exposed(it))
        };
        if !nimble {
            loners.push(Opening { lunger, mark, waited });
        } else if is_relay_due && !hangs_back() {
            pack.push(Opening { lunger, mark, waited });
        }
    }
    pack.sort_by(|a, b| b.waited.total_cmp(&a.waited));
    let hunting = dashers.iter().filter(|(_, enemy, _, ai, nimble, _)| {
        *nimble && enemy.is_awake() && ai.sighting.is_some()
    });
    let sets_out = pack.len() >= hunting.count().min(2)
        || pack.first().is_some_and(|it| it.waited > WAIT_FOR_PACK_SECONDS);
    pack.truncate(if sets_out { MAX_PACK_SIZE } else { 0 });
    for Opening { lunger, mark, .. } in pack.into_iter().chain(loners) {
        let Ok((_, _, mut dash, _, _, body)) = dashers.get_mut(lunger) else { continue };
        dash.wind_up(mark);
        events
            .write(SimEventKind::EnemyWindingUp { heavy: dash.spec.dazed > 0.0 }.at(body.motion()));
    }
}
