//! `Collect`: gather pieces of a trail of salvage.

use tidewell_content::Mission;
use tidewell_content::goals::Collect;

use super::{GoalRules, GoalState};
use crate::space::SpaceObjective;
use crate::{Progress, SalvagePiece, Session, ocean};

impl GoalRules for Collect {
    fn is_done(&self, state: &GoalState) -> bool {
        collected(self, state.progress) >= self.pieces
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress
            .adrift
            .salvaged
            .extend((0..self.pieces).map(|index| SalvagePiece { trail: self.trail.id, index }));
    }

    fn count(&self, progress: &Progress, _: &Session, _: Option<&ocean::Raids>) -> Option<String> {
        Some(format!("{} of {}", collected(self, progress), self.pieces))
    }

    fn objective(&self, _: &Progress, _: &Mission) -> Option<SpaceObjective> {
        Some(SpaceObjective::Trail(self.trail.id))
    }
}

fn collected(goal: &Collect, progress: &Progress) -> u32 {
    progress.adrift.salvaged.iter().filter(|piece| piece.trail == goal.trail.id).count() as u32
}
