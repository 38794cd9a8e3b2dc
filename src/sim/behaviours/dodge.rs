//! A light hunter slips out of the way. At rest it sees a slow shot coming. From a ship that holds
//! fire or swims in a loop it foresees everything, and dodges even as it winds up.

use bevy::prelude::*;
use tidewell_math::clock::DT;

use super::{Dash, SwimAi};
use crate::combat::{Enemy, Shot};
use crate::ocean::{Dive, Escort, Foresight, Stance, Windup};
use crate::physics::Drive;
use crate::{BodyMotion, OrderedQuery, Session};

/// It notices a shot that will arrive within this range of seconds.
const NOTICE_SECONDS: std::ops::Range<f32> = 0.12..0.5;
/// The room that it gives a shot, in sea units.
const SHOT_CLEARANCE: f32 = 20.0;
/// The room that it gives an escort's wound-up ball, in sea units. Nothing nearer has time to dodge
/// the torrent.
const BALL_CLEARANCE: f32 = 120.0;
/// Its fastest sidestep when it is surprised, in sea units a second.
const SURPRISED_DODGE_SPEED: f32 = 200.0;
/// Its fastest sidestep from a ship that holds fire, in sea units a second.
const FOREWARNED_DODGE_SPEED: f32 = 950.0;
/// Its fastest sidestep from a ship that swims in a loop, in sea units a second. This outruns a
/// shot, and so shakes off a lock-on.
const LOOP_DODGE_SPEED: f32 = 1200.0;

/// Marks a lunging enemy that dodges shots and attacks in a pack.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct Nimble;

/// A way out of something's path.
struct Escape {
    /// The seconds that it has in which to get clear.
    seconds: f32,
    /// Whether the danger is a single shot, which a step to either side would avoid.
    is_gunfire: bool,
    /// The direction and the distance that it must go, in sea units.
    way: Vec2,
}

fn escape_shot(at: Vec2, radius: f32, shot: &Shot, from: Vec2) -> Option<Escape> {
    let (offset, (along, speed)) = (at - from, shot.velocity.normalize_and_length());
    let seconds = offset.dot(along) / speed;
    if let Some(blast) = shot.volley.blast {
        // A charge is worst at the end of its flight.
        let (away, gap) = (offset - shot.velocity * shot.life).normalize_and_length();
        let room = blast.radius + radius + SHOT_CLEARANCE;
        if gap < room {
            return Some(Escape {
                is_gunfire: false,
                seconds: shot.life * 0.3,
                way: away * (room - gap),
            });
        }
    }
    let (miss, room) = (offset.reject_from_normalized(along), radius + SHOT_CLEARANCE);
    if !(0.0..NOTICE_SECONDS.end.min(shot.life + room / speed)).contains(&seconds)
        || miss.length() > room
    {
        return None;
    }
    let way = match shot.volley.pellets {
        // There is no gap in a wide fan, so it outruns that.
        4.. => along * (room + (shot.life - seconds) * speed),
        _ => miss.normalize_or(along.perp()) * (room - miss.length()),
    };
    Some(Escape { seconds, is_gunfire: shot.volley.pellets < 4, way })
}

fn escape_torrent(at: Vec2, radius: f32, escort: &Escort) -> Option<Escape> {
    if let Stance::Winding(Windup { ball, .. }) = &escort.stance {
        let (away, gap) = (at - ball.centre.position).normalize_and_length();
        let room = ball.radius + radius + BALL_CLEARANCE;
        return (gap < room).then_some(Escape {
            seconds: 0.05,
            is_gunfire: false,
            way: away * (room - gap),
        });
    }
    let Stance::Surging(surge) = &escort.stance else { return None };
    let (torrent, offset) = (&surge.torrent, at - surge.torrent.origin);
    let (along, miss) =
        (offset.dot(torrent.direction), offset.reject_from_normalized(torrent.direction));
    let room = torrent.radius + radius + SHOT_CLEARANCE;
    (torrent.is_flowing() && along > 0.0 && miss.length() < room).then(|| Escape {
        is_gunfire: false,
        seconds: (along - radius - torrent.head()) / torrent.speed * 0.7,
        way: miss.normalize_or(torrent.direction.perp()) * (room - miss.length()) * 2.0,
    })
}

/// Swerves nimble enemies away from the soonest threat among the players' shots. Those that can
/// predict their ship dodge torrents too.
pub(super) fn dodge(
    (session, dive): (Res<Session>, Res<Dive>),
    shots: OrderedQuery<(&Shot, &Transform)>,
    (courses, escorts): (OrderedQuery<&Foresight>, OrderedQuery<&Escort>),
    mut dodgers: OrderedQuery<(&Enemy, &Dash, &SwimAi, BodyMotion, Drive), With<Nimble>>,
) {
    let shots: Vec<_> = shots.iter().filter(|(it, _)| !it.is_hostile()).collect();
    for (enemy, dash, ai, body, mut drive) in &mut dodgers {
        let course = ai.sighting.and_then(|it| courses.get(it.ship?).ok());
        let is_forewarned = course.is_some_and(|it| it.is_predictable);
        if !enemy.is_awake()
            || (dash.is_dashing() && !dash.weaves)
            || !(is_forewarned || dash.is_resting())
        {
            continue;
        }
        let (here, radius) = (body.motion(), session.catalog[enemy.kind].radius);
        let from_shots = shots.iter().filter(|(shot, _)| {
            is_forewarned || shot.volley.blast.is_none() && shot.volley.pellets < 4
        });
        let from_shots = from_shots.filter_map(|(shot, from)| {
            // A gun leads it, so what matters is where it would be.
            let (from, flight) = (
                from.translation.xy(),
                here.position.distance(from.translation.xy()) / shot.velocity.length(),
            );
            escape_shot(
                here.position + here.velocity * flight.min(NOTICE_SECONDS.end),
                radius,
                shot,
                from,
            )
        });
        let from_torrents = escorts
            .iter()
            .filter(|_| is_forewarned)
            .filter_map(|it| escape_torrent(here.position, radius, it));
        let seen = from_shots
            .chain(from_torrents)
            .filter(|it| is_forewarned || NOTICE_SECONDS.contains(&it.seconds));
        if let Some(Escape { seconds, way, is_gunfire }) =
            seen.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
        {
            let fastest = match course {
                Some(course) if course.is_looping => LOOP_DODGE_SPEED,
                _ if is_forewarned => FOREWARNED_DODGE_SPEED,
                _ => SURPRISED_DODGE_SPEED,
            };

            let (fastest, swerve) =
                (here.velocity.length().max(fastest), way * 1.2 / seconds.max(DT));
            // One that is already flat out that way doubles back instead.
            let is_flat_out =
                here.velocity.dot(way.normalize_or_zero()) > fastest * 0.7 && is_gunfire;
            let wanted = if is_flat_out {
                -here.velocity
            } else {
                (here.velocity + swerve).clamp_length_max(fastest)
            };
            // In the air it would be helpless.
            let wanted =
                wanted.with_y(wanted.y.min((dive.depth(here.position) - radius * 2.0) * 3.0));
            drive.accelerate((wanted - here.velocity) / DT);
        }
    }
}
