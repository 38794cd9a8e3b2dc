//! Getting past searchlights: it waits where they never fall until its way will stay dark.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::behaviours::Watch;
use tidewell_sim::ocean::{Dive, Guide};
use tidewell_sim::{Clock, OrderedQuery, Session};

/// It makes no noise within this many times a sentry's hearing.
const HUSH: f32 = 1.2;
/// It decides this many waypoints short of the light, and looks this many beyond.
const LOOKAHEAD: (usize, usize) = (6, 70);
/// It thinks of setting out now, and at so many later moments this many seconds apart.
const DEPARTURES: (u32, f32) = (26, 0.3);
/// Each departure must be as good if it is this many seconds late.
const SLACK: [f32; 3] = [0.2, 0.5, 0.8];
/// The share of its speed that it keeps with a pod on the rope.
const LADEN: f32 = 0.8;

#[derive(SystemParam)]
pub(super) struct Sentries<'w, 's> {
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    clock: Res<'w, Clock>,
    all: OrderedQuery<'w, 's, (&'static Watch, &'static Transform)>,
}

impl Sentries<'_, '_> {
    pub fn are_listening(&self, ship: Vec2) -> bool {
        self.all
            .iter()
            .any(|(watch, at)| at.translation.xy().distance(ship) < watch.spec.hearing * HUSH)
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
        let Some(first) =
            way.iter().take(LOOKAHEAD.0).position(|it| is_swept(*it)).filter(|_| !is_swept(ship))
        else {
            return false;
        };
        let speed = self.session.tuning().swim.speed * if is_towing { LADEN } else { 1.0 };
        // Each sentry that overlooks a point of the stretch, with when the ship would be there.
        let (mut passes, mut seconds, mut from) = (Vec::new(), 0.0, ship);
        for (index, point) in way.iter().enumerate().take(LOOKAHEAD.1) {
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
            SLACK.iter().map(lit).sum::<usize>()
        };
        let now = exposure(0.0);
        passes.iter().any(|(watch, ..)| watch.is_roused())
            || (1..=DEPARTURES.0).any(|later| exposure(later as f32 * DEPARTURES.1) + 1 < now)
    }
}
