//! `Capsize`: slam so many of the boats in a sea. One that is sunk some other way counts too, or it could be lost.

use bevy::prelude::*;
use tidewell_content::SeaIndex;
use tidewell_content::goals::Capsize;

use super::{GoalRules, GoalState};
use crate::ocean::{Bearing, BearingFinder, Raids};
use crate::{Progress, Session};

impl GoalRules for Capsize {
    fn is_done(&self, state: &GoalState) -> bool {
        upset(self, state.progress, state.session) >= self.boats
    }

    fn skip(&self, progress: &mut Progress, session: &Session) {
        progress.destroyed.extend(fleet(self, session).take(self.boats as usize));
    }

    fn count(&self, progress: &Progress, session: &Session, _: Option<&Raids>) -> Option<String> {
        Some(format!("{} of {}", upset(self, progress, session), self.boats))
    }

    fn bearing(&self, sea: &BearingFinder) -> Option<Bearing> {
        let is_upright = |boat| !sea.progress().ledger.slammed.contains(&boat);
        sea.nearest_enemy_where(|_, it| {
            sea.catalog()[it.kind].is_boat() && it.placed().is_some_and(is_upright)
        })
    }
}

fn fleet(goal: &Capsize, session: &Session) -> impl Iterator<Item = SeaIndex> {
    let planet = goal.planet.id;
    let enemies = session.mission.sea(planet).enemies.iter().enumerate();
    enemies
        .filter(|(_, it)| session.catalog[it.kind.id].is_boat())
        .map(move |(index, _)| SeaIndex { planet, index })
}

fn upset(goal: &Capsize, progress: &Progress, session: &Session) -> u32 {
    let is_upset = |boat: &SeaIndex| {
        progress.ledger.slammed.contains(boat) || progress.destroyed.contains(boat)
    };
    fleet(goal, session).filter(is_upset).count() as u32
}
