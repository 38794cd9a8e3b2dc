//! The part of a saved checkpoint that is about space.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};
use tidewell_content::{Mission, RingId, StableId, StrayId, TrailId};
use tidewell_math::clock::Tick;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use crate::{
    Ice, LastingState, SalvagePiece, SavedCheckpoint, SpaceProgress, StableIds, StrayFate,
};

/// No place or speed in a mission is larger.
const LARGEST: f32 = 1e6;

/// A position and a velocity, as `[x, y, vx, vy]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub(crate) struct SavedMotion([f32; 4]);

impl SavedMotion {
    pub fn new(Motion { position, velocity }: Motion) -> Self {
        Self([position.x, position.y, velocity.x, velocity.y])
    }

    /// Returns the saved motion, or `None` if any of its numbers is NaN or as big as `LARGEST`.
    pub fn restore(self) -> Option<Motion> {
        let [x, y, vx, vy] = self.0;
        let motion = Motion { position: Vec2::new(x, y), velocity: Vec2::new(vx, vy) };
        self.0.iter().all(|it| it.abs() < LARGEST).then_some(motion)
    }
}

/// A [`SpaceProgress`] with stable ids in place of indexes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(default)]
pub(crate) struct SavedSpaceProgress {
    /// Each stray with the body that it is near.
    moved: Vec<(StableId, StableId, SavedMotion)>,
    /// Each settled moonlet, with the tick at which it was let go.
    settled: Vec<(StableId, u32, SavedMotion)>,
    pub(super) taken: Vec<StableId>,
    splashed: Vec<(StableId, StableId)>,
    lost: Vec<StableId>,
    towing: Option<StableId>,
    berthed: Vec<StableId>,
    salvaged: Vec<(StableId, u32)>,
    rings: Vec<(StableId, f32)>,
    comets: Vec<(StableId, f32)>,
}

impl SavedSpaceProgress {
    pub fn new(adrift: &SpaceProgress, mission: &Mission) -> Self {
        let (stray, body) = (|id| mission.stray(id).id(), |id: BodyId| mission.system[id].id());
        let trail = |piece: &SalvagePiece| StableId::new(&mission.salvage[piece.trail.0].name);
        let salvaged = adrift.salvaged.iter().map(|piece| (trail(piece), piece.index)).collect();
        let berthed = adrift.berthed.iter().copied().map(stray).collect();
        let mut saved =
            Self { towing: adrift.towing.map(stray), berthed, salvaged, ..Self::default() };
        for (id, fate) in adrift.fates.iter().map(|(id, fate)| (stray(*id), *fate)) {
            match fate {
                StrayFate::Moved { near, motion } => {
                    saved.moved.push((id, body(near), SavedMotion::new(motion)))
                }
                StrayFate::Settled { since, motion } => {
                    saved.settled.push((id, since.0, SavedMotion::new(motion)))
                }
                StrayFate::Taken => saved.taken.push(id),
                StrayFate::Splashed(planet) => saved.splashed.push((id, body(planet))),
                StrayFate::Lost => saved.lost.push(id),
            }
        }
        for (ice, tanks) in &adrift.skimmed {
            match *ice {
                Ice::Ring(ring) => {
                    saved.rings.push((StableId::new(&mission.rings[ring.0].name), *tanks))
                }
                Ice::Comet(comet) => saved.comets.push((stray(comet), *tanks)),
            }
        }
        saved
    }

    /// Returns whether every field is at its default, so that there is nothing to restore.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The progress that was saved. Whatever `mission` no longer has, or has numbers out of range,
    /// is left out, and so is back as it began.
    pub fn restore(&self, mission: &Mission) -> SpaceProgress {
        let stray = |id| place(id, mission.strays.iter().map(|it| &it.name)).map(StrayId);
        let body =
            |id: &StableId| mission.system.iter().find(|(_, it)| it.id() == *id).map(|it| it.0);
        let moved = self.moved.iter().map(|(id, near, motion)| {
            Some((stray(id)?, StrayFate::Moved { near: body(near)?, motion: motion.restore()? }))
        });
        let settled = self.settled.iter().map(|(id, since, motion)| {
            let (id, since, motion) = (stray(id)?, Tick(*since), motion.restore()?);
            crate::settled_orbit(mission, id, motion, since)
                .map(|_| (id, StrayFate::Settled { since, motion }))
        });
        let taken = self.taken.iter().map(|id| Some((stray(id)?, StrayFate::Taken)));
        let splashed = self
            .splashed
            .iter()
            .map(|(id, sea)| Some((stray(id)?, StrayFate::Splashed(body(sea)?))));
        let lost = self.lost.iter().map(|id| Some((stray(id)?, StrayFate::Lost)));

        let salvaged = self.salvaged.iter().filter_map(|(id, index)| {
            let trail = place(id, mission.salvage.iter().map(|it| &it.name))?;
            (*index < mission.salvage[trail].count)
                .then_some(SalvagePiece { trail: TrailId(trail), index: *index })
        });
        let ring = |id| place(id, mission.rings.iter().map(|it| &it.name)).map(RingId);
        let rings = self.rings.iter().map(|(id, tanks)| Some((Ice::Ring(ring(id)?), *tanks)));
        let comets = self.comets.iter().map(|(id, tanks)| Some((Ice::Comet(stray(id)?), *tanks)));
        SpaceProgress {
            fates: moved
                .chain(settled)
                .chain(taken)
                .chain(splashed)
                .chain(lost)
                .flatten()
                .collect(),
            towing: self.towing.as_ref().and_then(stray),
            load: 0.0,
            berthed: self.berthed.iter().filter_map(stray).collect(),
            salvaged: salvaged.collect(),
            skimmed: rings
                .chain(comets)
                .flatten()
                .filter(|(_, it)| (0.0..LARGEST).contains(it))
                .collect(),
        }
    }
}

fn place<'a>(id: &StableId, mut names: impl Iterator<Item = &'a String>) -> Option<usize> {
    names.position(|name| StableId::new(name) == *id)
}

impl LastingState for SpaceProgress {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        saved.adrift = SavedSpaceProgress::new(self, ids.mission);
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        Some(saved.adrift.restore(ids.mission))
    }
}
