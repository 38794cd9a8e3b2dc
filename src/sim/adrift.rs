//! What has become of the things in space. It is part of the mission's progress, so it outlasts a
//! dive, and a checkpoint keeps it.

use std::collections::{BTreeMap, BTreeSet};

use tidewell_content::{Mission, RingId, StrayId, StrayKind, TrailId};
use tidewell_math::clock::Tick;
use tidewell_math::kepler::{Ellipse, Motion};
use tidewell_math::rails::BodyId;

#[derive(Clone, Debug, Default)]
pub struct SpaceProgress {
    /// A stray that is not here is still on the orbit that its mission gave it.
    pub fates: BTreeMap<StrayId, StrayFate>,
    /// The one on the rope.
    pub towing: Option<StrayId>,
    /// Its mass, once the rope has taken the strain.
    pub load: f32,
    /// Moonlets that have been paid for.
    pub(super) berthed: BTreeSet<StrayId>,
    pub salvaged: BTreeSet<Piece>,
    /// In tanks.
    pub skimmed: BTreeMap<Ice, f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StrayFate {
    /// With its `motion` relative to the body that it is `near`. It waits there through a dive.
    Moved {
        near: BodyId,
        motion: Motion,
    },
    /// A moonlet that was left on a safe orbit, with its `motion` relative to its planet then.
    Settled {
        since: Tick,
        motion: Motion,
    },
    /// A pod in the carrier, or a freighter that has been stopped.
    Taken,
    /// It fell into this planet's sea.
    Splashed(BodyId),
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub trail: TrailId,
    pub index: u32,
}

/// Something that gives water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ice {
    Ring(RingId),
    Comet(StrayId),
}

impl SpaceProgress {
    pub fn fate(&self, stray: StrayId) -> Option<StrayFate> {
        self.fates.get(&stray).copied()
    }

    /// Whether it is still out there.
    pub fn is_loose(&self, stray: StrayId) -> bool {
        !matches!(
            self.fate(stray),
            Some(StrayFate::Taken | StrayFate::Splashed(_) | StrayFate::Lost)
        )
    }

    /// The crew of each stray pod that the carrier has caught.
    pub fn crews_home(&self, mission: &Mission) -> impl Iterator<Item = u32> {
        let taken = mission.each_stray().filter(|(id, _)| self.fate(*id) == Some(StrayFate::Taken));
        taken.map(|(_, plan)| plan.kind.crew()).filter(|crew| *crew > 0)
    }

    pub fn pieces_left(&self, mission: &Mission, trail: TrailId) -> impl Iterator<Item = Piece> {
        let all = (0..mission.salvage[trail.0].count).map(move |index| Piece { trail, index });
        all.filter(|piece| !self.salvaged.contains(piece))
    }

    pub fn water_from(&self, ice: Ice) -> f32 {
        self.skimmed.get(&ice).copied().unwrap_or(0.0)
    }

    /// Whether it is a moonlet on an orbit near enough to hold the tide.
    pub fn holds_tide(&self, mission: &Mission, stray: StrayId) -> bool {
        self.ellipse(mission, stray).is_some_and(|it| mission.stray(stray).holds_tide_from(&it))
    }

    /// The ellipse that a stray keeps to round the body that its mission names, if it keeps to one.
    pub fn ellipse(&self, mission: &Mission, stray: StrayId) -> Option<Ellipse> {
        match self.fate(stray) {
            None => Some(mission.stray(stray).orbit.ellipse()),
            Some(StrayFate::Settled { since, motion }) => {
                settled_orbit(mission, stray, motion, since)
            }
            Some(_) => None,
        }
    }
}

/// The orbit that a moonlet keeps if it is left with `motion` relative to its planet. It keeps none
/// that would take it into the air, or out of the planet's hold.
pub fn settled_orbit(
    mission: &Mission,
    stray: StrayId,
    motion: Motion,
    tick: Tick,
) -> Option<Ellipse> {
    let (plan, system) = (mission.stray(stray), &mission.system);
    let (StrayKind::Moonlet { .. }, planet) = (plan.kind, plan.orbit.around.id) else {
        return None;
    };
    Ellipse::through(motion, system.mu(planet).into(), tick.seconds()).filter(|orbit| {
        orbit.nearest() > system[planet].air_radius() + plan.kind.radius()
            && orbit.farthest() < system.rails.hill_radius(planet)
    })
}
