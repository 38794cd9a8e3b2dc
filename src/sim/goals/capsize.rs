//! `Capsize`: slam so many of the boats in a sea. One that is sunk in some other way counts too,
//! since otherwise the goal could become impossible.

use bevy::prelude::*;
use tidewell_content::SeaIndex;
use tidewell_content::goals::Capsize;

use super::{GoalRules, GoalState};
use crate::ocean::{DestinationFinder, GuideDestination, Raids};
use crate::{Progress, Session};

impl GoalRules for Capsize {
    fn is_done(&self, state: &GoalState) -> bool {
        capsized_count(self, state.progress, state.session) >= self.boats
    }

    fn skip(&self, progress: &mut Progress, session: &Session) {
        progress.wrecks.destroyed.extend(boats_in_sea(self, session).take(self.boats as usize));
    }

    fn count(&self, progress: &Progress, session: &Session, _: Option<&Raids>) -> Option<String> {
        Some(format!("{} of {}", capsized_count(self, progress, session), self.boats))
    }

    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        let is_upright = |boat| !finder.progress().ledger.slammed.contains(&boat);
        finder.nearest_enemy_where(|_, it| {
            finder.catalog()[it.kind].is_boat() && it.placed().is_some_and(is_upright)
        })
    }
}

fn boats_in_sea(goal: &Capsize, session: &Session) -> impl Iterator<Item = SeaIndex> {
    let planet = goal.planet.id;
    let enemies = session.mission.sea(planet).enemies.iter().enumerate();
    enemies
        .filter(|(_, it)| session.catalog[it.kind.id].is_boat())
        .map(move |(index, _)| SeaIndex { planet, index })
}

fn capsized_count(goal: &Capsize, progress: &Progress, session: &Session) -> u32 {
    let is_capsized = |boat: &SeaIndex| {
        progress.ledger.slammed.contains(boat) || progress.wrecks.destroyed.contains(boat)
    };
    boats_in_sea(goal, session).filter(is_capsized).count() as u32
}
