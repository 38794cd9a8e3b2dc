//! `Shelter`: lead fish to a planet's sanctuary.

use tidewell_content::SeaIndex;
use tidewell_content::goals::Shelter;

use super::{GoalRules, GoalState};
use crate::ocean::{
    DestinationFinder, FISH_WORTH_SHELTERING, GuideDestination, GuideTarget, Raids,
};
use crate::{Progress, Session};

impl GoalRules for Shelter {
    fn is_done(&self, state: &GoalState) -> bool {
        still_wanted(self, state.progress) == 0
    }

    fn skip(&self, progress: &mut Progress, session: &Session) {
        let planet = self.planet.id;
        for (index, school) in session.mission.sea(planet).schools.iter().enumerate() {
            let wanted = still_wanted(self, progress);
            if wanted > 0 && session.catalog[school.species.id].is_prey() {
                let saved = progress.fish.sheltered.entry(SeaIndex { planet, index }).or_default();
                *saved = (*saved + wanted).min(school.count);
            }
        }
    }

    fn count(&self, progress: &Progress, _: &Session, _: Option<&Raids>) -> Option<String> {
        Some(format!("{} of {}", progress.sheltered_on(self.planet.id), self.fish))
    }

    /// To a school, and once enough of it follows, to the sanctuary.
    fn guide_destination(&self, finder: &DestinationFinder) -> Option<GuideDestination> {
        let wanted = still_wanted(self, finder.progress()).min(FISH_WORTH_SHELTERING);
        let sanctuary = finder.mission().sea(self.planet.id).sanctuary;
        (sanctuary.filter(|_| finder.followers >= wanted))
            .map(|reef| GuideDestination::to(GuideTarget::Sanctuary, reef.at))
            .or_else(|| finder.nearest_school(wanted))
            .or_else(|| finder.nearest_school(1))
    }
}

fn still_wanted(goal: &Shelter, progress: &Progress) -> u32 {
    goal.fish.saturating_sub(progress.sheltered_on(goal.planet.id))
}
