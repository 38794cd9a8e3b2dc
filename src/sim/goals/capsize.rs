//! `Capsize`: slam so many of the boats in a sea. One that is sunk some other way counts too, or it could be lost.

use super::*;
use crate::content::goals::Capsize;

impl GoalRules for Capsize {
    fn is_done(&self, state: &GoalState) -> bool {
        self.upset(state.progress, state.session) >= self.boats
    }

    fn skip(&self, progress: &mut Progress, session: &Session) {
        progress.destroyed.extend(self.fleet(session).take(self.boats as usize));
    }

    fn count(&self, progress: &Progress, session: &Session, _: Option<&Raids>) -> Option<String> {
        Some(format!("{} of {}", self.upset(progress, session), self.boats))
    }

    fn bearing(&self, sea: &Surveyor) -> Option<Bearing> {
        let is_upright = |boat| !sea.progress().ledger.slammed.contains(&boat);
        sea.nearest_enemy_where(|_, it| {
            sea.catalog()[it.kind].is_boat() && it.placed().is_some_and(is_upright)
        })
    }
}

impl Capsize {
    fn fleet(&self, session: &Session) -> impl Iterator<Item = SeaIndex> {
        let planet = self.planet.id;
        let enemies = session.mission.sea(planet).enemies.iter().enumerate();
        enemies
            .filter(|(_, it)| session.catalog[it.kind.id].is_boat())
            .map(move |(index, _)| SeaIndex { planet, index })
    }

    fn upset(&self, progress: &Progress, session: &Session) -> u32 {
        let is_upset = |boat: &SeaIndex| {
            progress.ledger.slammed.contains(boat) || progress.destroyed.contains(boat)
        };
        self.fleet(session).filter(is_upset).count() as u32
    }
}
