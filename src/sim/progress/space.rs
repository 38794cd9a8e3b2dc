//! What has become of the things in space. It is part of the mission's progress, so it outlasts a
//! dive, and a checkpoint keeps it.

use std::collections::{BTreeMap, BTreeSet};

use tidewell_content::{Mission, RingId, StrayId, StrayKind, TrailId};
use tidewell_math::clock::Tick;
use tidewell_math::kepler::{Ellipse, Motion};
use tidewell_math::rails::BodyId;

/// What has become of a mission's strays, salvage and ice.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct SpaceProgress {
    /// The fate of each stray. One that is not here is still on the orbit that its mission gave it.
    pub fates: BTreeMap<StrayId, StrayFate>,
    /// The stray that is on the ship's rope.
    pub towing: Option<StrayId>,
    /// The mass of that stray, once the rope has taken the strain. It is zero until then.
    pub load: f32,
    /// The moonlets that have earned their points by reaching an orbit that holds the tide.
    pub(crate) berthed: BTreeSet<StrayId>,
    /// The pieces of salvage that have been collected.
    pub salvaged: BTreeSet<SalvagePiece>,
    /// How much water has been taken from each ring and comet, in tanks.
    pub skimmed: BTreeMap<Ice, f32>,
}

/// What has happened to a stray that has left the orbit that its mission gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum StrayFate {
    /// It is falling freely, or is on the rope. It waits where it is through a dive.
    Moved {
        /// The body whose gravity matters most where the stray is.
        near: BodyId,
        /// The stray's position and velocity, relative to that body.
        motion: Motion,
    },
    /// It is a moonlet that was left on a safe orbit.
    Settled {
        /// The tick at which it was let go.
        since: Tick,
        /// Its position and velocity at that tick, relative to its planet.
        motion: Motion,
    },
    /// It is a pod that is in the carrier, or a freighter that has been stopped.
    Taken,
    /// It fell into this planet's sea.
    Splashed(BodyId),
    /// It crashed or burned up, or it is a freighter that escaped.
    Lost,
}

/// Names one piece of salvage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct SalvagePiece {
    /// The trail that the piece belongs to.
    pub trail: TrailId,
    /// Its place in that trail, from 0.
    pub index: u32,
}

/// Something in space that gives water to a ship that flies through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum Ice {
    /// A ring of ice round a body.
    Ring(RingId),
    /// A stray that is a comet.
    Comet(StrayId),
}

impl SpaceProgress {
    /// What has happened to `stray`, or `None` if it is still on its first orbit.
    pub fn fate(&self, stray: StrayId) -> Option<StrayFate> {
        self.fates.get(&stray).copied()
    }

    /// Whether `stray` is still in space, which it is while it is on the rope too.
    pub fn is_loose(&self, stray: StrayId) -> bool {
        !matches!(
            self.fate(stray),
            Some(StrayFate::Taken | StrayFate::Splashed(_) | StrayFate::Lost)
        )
    }

    /// The crew of each stray pod that the carrier has caught.
    pub fn caught_crews(&self, mission: &Mission) -> impl Iterator<Item = u32> {
        let taken = mission.each_stray().filter(|(id, _)| self.fate(*id) == Some(StrayFate::Taken));
        taken.map(|(_, plan)| plan.kind.crew()).filter(|crew| *crew > 0)
    }

    /// The pieces of `trail` that have not been collected.
    pub fn pieces_left(
        &self,
        mission: &Mission,
        trail: TrailId,
    ) -> impl Iterator<Item = SalvagePiece> {
        let all =
            (0..mission.salvage[trail.0].count).map(move |index| SalvagePiece { trail, index });
        all.filter(|piece| !self.salvaged.contains(piece))
    }

    /// How much water has been taken from `ice`, in tanks.
    pub fn water_from(&self, ice: Ice) -> f32 {
        self.skimmed.get(&ice).copied().unwrap_or(0.0)
    }

    /// Whether `stray` is a moonlet on an orbit near enough to hold the tide.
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
