//! Getting past searchlights: it waits where they never fall until its way will stay dark.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::behaviours::Watch;
use tidewell_sim::ocean::{Dive, Guide};
use tidewell_sim::{Clock, OrderedQuery, Session};

/// It makes no noise within this many times a sentry's hearing.
const QUIET_RANGE_FACTOR: f32 = 1.2;
/// It decides whether to wait when a searchlight sweeps one of this many next waypoints.
const DECISION_WAYPOINTS: usize = 6;
/// It looks at most this many waypoints ahead.
const LOOKAHEAD_WAYPOINTS: usize = 70;
/// It compares setting out now with this many later moments.
const LATER_DEPARTURES: u32 = 26;
/// Seconds between two of those moments.
const DEPARTURE_INTERVAL: f32 = 0.3;
/// Each departure must be as good if it is this many seconds late.
const LATE_MARGINS: [f32; 3] = [0.2, 0.5, 0.8];
/// The share of its speed that it keeps with a pod on the rope.
const TOWING_SPEED_SHARE: f32 = 0.8;

/// Decides how the pilot gets past sentries unseen and unheard.
#[derive(SystemParam)]
pub(super) struct Sentries<'w, 's> {
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    clock: Res<'w, Clock>,
    all: OrderedQuery<'w, 's, (&'static Watch, &'static Transform)>,
}

impl Sentries<'_, '_> {
    /// Returns whether `ship` is within any sentry's hearing range, scaled by `QUIET_RANGE_FACTOR`.
    pub fn are_listening(&self, ship: Vec2) -> bool {
        self.all.iter().any(|(watch, at)| {
            at.translation.xy().distance(ship) < watch.spec.hearing * QUIET_RANGE_FACTOR
        })
    }

    /// Whether a later start would be darker than this one.
    pub fn should_wait(&self, ship: Vec2, guide: &Guide, is_towing: bool) -> bool {
        let rock = self.dive.sea().terrain().field();
        let sentries: Vec<_> =
            self.all.iter().map(|(watch, at)| (watch, at.translation.xy())).collect();
        let watchers = |point: Vec2| {
            sentries.iter().filter(move |(watch, at)| watch.overlooks(*at, point, rock))
        };
        let is_swept = |point: Vec2| watchers(point).next().is_some();
        let way = guide.route.ahead(ship);
        let Some(first) = way
            .iter()
            .take(DECISION_WAYPOINTS)
            .position(|it| is_swept(*it))
            .filter(|_| !is_swept(ship))
        else {
            return false;
        };
        let speed =
            self.session.tuning().swim.speed * if is_towing { TOWING_SPEED_SHARE } else { 1.0 };
        // Each sentry that overlooks a point of the stretch, with when the ship would be there.
        let (mut passes, mut seconds, mut from) = (Vec::new(), 0.0, ship);
        for (index, point) in way.iter().enumerate().take(LOOKAHEAD_WAYPOINTS) {
            if index > first && !is_swept(*point) {
                break;
            }
            seconds += std::mem::replace(&mut from, *point).distance(*point) / speed;
            passes.extend(watchers(*point).map(|(watch, at)| (*watch, *point - *at, seconds)));
        }
        let exposure = |delay: f32| {
            let lit = |late: &f32| {
                let is_lit = |(watch, offset, seconds): &&(&Watch, Vec2, f32)| {
                    watch.is_in_beam(
                        watch.round(self.clock.now.seconds() + f64::from(delay + late + seconds)),
                        *offset,
                    )
                };
                passes.iter().filter(is_lit).count()
            };
            LATE_MARGINS.iter().map(lit).sum::<usize>()
        };
        let now = exposure(0.0);
        passes.iter().any(|(watch, ..)| watch.is_roused())
            || (1..=LATER_DEPARTURES)
                .any(|later| exposure(later as f32 * DEPARTURE_INTERVAL) + 1 < now)
    }
}
