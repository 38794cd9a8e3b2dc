//! `Collect`: gather pieces of a trail of salvage.

use super::{GoalRules, GoalState};
use crate::content::Mission;
use crate::content::goals::Collect;
use crate::sim::space::Errand;
use crate::sim::*;

impl GoalRules for Collect {
    fn is_done(&self, state: &GoalState) -> bool {
        self.collected(state.progress) >= self.pieces
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress
            .adrift
            .salvaged
            .extend((0..self.pieces).map(|index| Piece { trail: self.trail.id, index }));
    }

    fn count(&self, progress: &Progress, _: &Session, _: Option<&ocean::Raids>) -> Option<String> {
        Some(format!("{} of {}", self.collected(progress), self.pieces))
    }

    fn errand(&self, _: &Progress, _: &Mission) -> Option<Errand> {
        Some(Errand::Trail(self.trail.id))
    }
}

impl Collect {
    fn collected(&self, progress: &Progress) -> u32 {
        progress.adrift.salvaged.iter().filter(|piece| piece.trail == self.trail.id).count() as u32
    }
}
