//! The things besides a sea or a dock that a ship may be flying to, and how far a course misses
//! one.

use bevy::prelude::*;
use tidewell_content::{Mission, PatrolId, RingId, StrayId, StrayKind, TrailId};
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::kepler::{Motion, near_point};
use tidewell_math::rails::BodyId;

use super::glean::piece_motion;
use super::{Ephemeris, Path, Stray};
use crate::{Progress, SalvagePiece, Session};

/// A sea is in range of a sling from this many space units above its air.
const SLING_RANGE: f32 = 520.0;
/// A gun is in range of a lob from this many space units away.
const LOB_RANGE: f32 = 600.0;
/// A moonlet should pass this many space units clear of the air.
const BERTH_CLEARANCE: f32 = 70.0;
/// A path is searched this many seconds ahead.
const SEARCH_SECONDS: f32 = 120.0;
/// A path is searched at intervals of this many ticks.
const SEARCH_STRIDE: u32 = 8;
/// A course must come within this share of the reach, so that a rounding does not spoil it.
const SURE_REACH_SHARE: f32 = 0.85;

/// Something to fly to in space, other than a sea or a dock.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum SpaceObjective {
    /// Come within a rope's reach of this stray.
    Stray(StrayId),
    /// Bring the pod on the rope to the carrier.
    Net,
    /// Bring the missile on the rope within range of this planet.
    Mark(BodyId),
    /// Bring the moonlet on the rope to an orbit that holds the tide.
    Berth(StrayId),
    /// Fly through this ring of ice.
    Ring(RingId),
    /// Fly through a piece of this trail of salvage.
    Trail(TrailId),
    /// Come within a lob's range of this patrol.
    Gun(PatrolId),
}

impl SpaceObjective {
    /// The body that the objective is at, or circles.
    pub fn hub(self, mission: &Mission) -> BodyId {
        match self {
            Self::Stray(id) | Self::Berth(id) => mission.stray(id).orbit.around.id,
            Self::Net => mission.system.carrier().unwrap_or_default(),
            Self::Mark(planet) => planet,
            Self::Ring(id) => mission.rings[id.0].around.id,
            Self::Trail(id) => mission.salvage[id.0].orbit.around.id,
            Self::Gun(id) => mission.patrols[id.0].orbit.around.id,
        }
    }

    /// What the player is told that the objective is called.
    pub fn name(self, mission: &Mission) -> &str {
        match self {
            Self::Stray(id) => &mission.stray(id).name,
            Self::Net | Self::Mark(_) => &mission.system[self.hub(mission)].name,
            Self::Berth(_) => "a low orbit",
            Self::Ring(id) => &mission.rings[id.0].name,
            Self::Trail(id) => &mission.salvage[id.0].name,
            Self::Gun(id) => &mission.patrols[id.0].name,
        }
    }
}

/// Where a path first has a stray in reach of the rope, or else where it comes nearest.
pub struct Meeting {
    /// The tick of the meeting.
    pub tick: Tick,
    /// Where the stray is then.
    pub stray: Vec2,
    /// Whether the rope could catch the stray then.
    pub kind: MeetingKind,
}

/// Whether the rope could catch a stray at a [`Meeting`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeetingKind {
    /// The ship comes near enough, and slowly enough, to catch it.
    InReach,
    /// The ship comes near enough, but passes too fast.
    TooFast,
    /// The ship never comes near enough.
    Misses {
        /// The least distance between them, in space units.
        gap: f32,
    },
}

/// Scores a trajectory by how far it misses a [`SpaceObjective`].
#[derive(Clone, Copy)]
pub struct ObjectiveScorer<'a> {
    /// The objective that is scored.
    pub objective: SpaceObjective,
    session: &'a Session,
    progress: &'a Progress,
    stray: Option<&'a Stray>,
}

impl<'a> ObjectiveScorer<'a> {
    /// A scorer for `objective`. If that is a stray, it is looked up among `strays`.
    pub fn new(
        objective: SpaceObjective,
        session: &'a Session,
        progress: &'a Progress,
        strays: impl IntoIterator<Item = &'a Stray>,
    ) -> Self {
        let stray = strays.into_iter().find(|it| objective == SpaceObjective::Stray(it.id));
        Self { objective, session, progress, stray }
    }

    /// Where the stray or the gun will be, if that is what is sought and it lasts that long.
    pub fn quarry(&self, ephemeris: &Ephemeris, tick: Tick) -> Option<Motion> {
        let mission = &self.session.mission;
        let SpaceObjective::Gun(id) = self.objective else {
            return self.stray?.at(&mission.system, ephemeris, tick);
        };
        let (patrol, hub) = (&mission.patrols[id.0], self.objective.hub(mission));
        let circling = || patrol.orbit.ellipse().motion(mission.system.mu(hub), tick.seconds());
        Some(ephemeris.motion(hub, tick) + if patrol.moored { default() } else { circling() })
    }

    /// By how many space units a `ship` misses in the `seconds` from `tick`, if it must come within
    /// `share` of the reach. `None` if there is nothing to find by then.
    pub(super) fn miss(
        &self,
        ephemeris: &Ephemeris,
        tick: Tick,
        ship: Motion,
        seconds: f32,
        share: f32,
    ) -> Option<f32> {
        let (mission, tuning) = (&*self.session.mission, &self.session.catalog.space);
        let hub = self.objective.hub(mission);
        let (relative, air) =
            (ship - ephemeris.motion(hub, tick), mission.system[hub].air_radius());
        let miss = match self.objective {
            SpaceObjective::Stray(_) => {
                let passing = ship - self.quarry(ephemeris, tick)?;
                let excess_speed =
                    (passing.velocity.length() - tuning.rope.fastest_catch * share).max(0.0);
                (passing.nearest_within(seconds) - tuning.rope.reach * share).max(0.0)
                    + excess_speed
            }
            SpaceObjective::Net => relative.nearest_within(seconds) - tuning.net * share,
            SpaceObjective::Mark(_) => relative.position.length() - air - SLING_RANGE * share,
            SpaceObjective::Gun(_) => {
                (ship - self.quarry(ephemeris, tick)?).position.length() - LOB_RANGE * share
            }
            SpaceObjective::Ring(id) => {
                let ring = &mission.rings[id.0];
                ring.gap(relative.position.length()) + ring.width / 2.0 * (1.0 - share)
            }
            SpaceObjective::Trail(id) => {
                let (trail, far) = (&mission.salvage[id.0], tuning.scoop * 3.0);
                let gap = trail.orbit.ellipse().outline().gap(relative.position);
                // Placing a piece is slow, so that is done only near their line, and for those at
                // hand.
                if gap > tuning.scoop {
                    return Some(far + gap - tuning.scoop * share);
                }
                let near =
                    trail.either_side(relative.position, mission.system.mu(hub), tick.seconds());
                let pieces = near
                    .map(|index| SalvagePiece { trail: id, index })
                    .into_iter()
                    .filter(|it| !self.progress.adrift.salvaged.contains(it));
                let passes = pieces.map(|it| {
                    (relative - piece_motion(mission, it, tick.seconds())).nearest_within(seconds)
                });
                passes.fold(far, f32::min) - tuning.scoop * share
            }
            SpaceObjective::Berth(id) => {
                let StrayKind::Moonlet { within, .. } = mission.stray(id).kind else { return None };
                let mu = mission.system.mu(hub);
                let binding =
                    2.0 / relative.position.length() - relative.velocity.length_squared() / mu;
                let too_wide = 1.0 / binding.max(1e-4) - within * 0.9.lerp(1.0, share);
                let too_low = air + BERTH_CLEARANCE * (1.5 - share) - near_point(relative, mu);
                too_wide.max(0.0) + too_low.max(0.0)
            }
        };
        Some(miss.max(0.0))
    }

    /// When coasting on `path` meets the objective with room to spare, from `earliest` on. The
    /// advice aims for this.
    pub fn sure_arrival(&self, path: &Path, ephemeris: &Ephemeris, earliest: Tick) -> Option<Tick> {
        self.arrival_within(SURE_REACH_SHARE, path, ephemeris, earliest)
    }

    /// When coasting on `path` meets the objective at all, from `earliest` on. The HUD reports
    /// this.
    pub fn arrival(&self, path: &Path, ephemeris: &Ephemeris, earliest: Tick) -> Option<Tick> {
        self.arrival_within(1.0, path, ephemeris, earliest)
    }

    fn arrival_within(
        &self,
        share: f32,
        path: &Path,
        ephemeris: &Ephemeris,
        earliest: Tick,
    ) -> Option<Tick> {
        if let Some(due) = self.stray.and_then(|it| it.due) {
            return Some(due);
        }
        // An orbit is the same all the way round.
        let span =
            if matches!(self.objective, SpaceObjective::Berth(_)) { 0.0 } else { SEARCH_SECONDS };
        let first = path.start().max(earliest);
        let mut ahead = (first.0..=path.last().tick.min(first + ticks(span)).0)
            .step_by(SEARCH_STRIDE as usize)
            .map(Tick);
        ahead.find(|tick| {
            self.miss(ephemeris, *tick, path.at(*tick), SEARCH_STRIDE as f32 * DT, share)
                == Some(0.0)
        })
    }

    /// How `path` meets the stray that is sought. It is in reach exactly when [`Self::arrival`]
    /// says so.
    pub fn meeting(&self, path: &Path, ephemeris: &Ephemeris) -> Option<Meeting> {
        if let Some(tick) = self.arrival(path, ephemeris, path.start()) {
            let stray = self.quarry(ephemeris, tick)?.position;
            return Some(Meeting { tick, stray, kind: MeetingKind::InReach });
        }
        let (tick, stray) = self.closest(path, ephemeris)?;
        let gap = stray.distance(path.at(tick).position);
        let kind = match gap < self.session.catalog.space.rope.reach {
            true => MeetingKind::TooFast,
            false => MeetingKind::Misses { gap },
        };
        Some(Meeting { tick, stray, kind })
    }

    /// When `path` is nearest to the stray or the gun, and where that is then.
    fn closest(&self, path: &Path, ephemeris: &Ephemeris) -> Option<(Tick, Vec2)> {
        let ahead = (path.start().0..path.last().tick.min(path.start() + ticks(SEARCH_SECONDS)).0)
            .step_by(SEARCH_STRIDE as usize)
            .map(Tick);
        let places = ahead.map_while(|tick| Some((tick, self.quarry(ephemeris, tick)?.position)));
        let gap = |(tick, at): &(Tick, Vec2)| path.at(*tick).position.distance_squared(*at);
        places.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}
