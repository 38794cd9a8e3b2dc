//! `Destroy`: wreck one enemy, through all its phases.

use super::{GoalRules, GoalState};
use crate::content::goals::Destroy;
use crate::sim::combat::Origin;
use crate::sim::ocean::{Bearing, Surveyor, WORTH_LEADING};
use crate::sim::*;

impl GoalRules for Destroy {
    fn is_done(&self, state: &GoalState) -> bool {
        state.progress.destroyed.contains(&self.enemy.id)
    }

    fn skip(&self, progress: &mut Progress, _: &Session) {
        progress.destroyed.insert(self.enemy.id);
    }

    /// To the enemy, by way of a school if it has a mouth that must be fed.
    fn bearing(&self, sea: &Surveyor) -> Option<Bearing> {
        let origin = Origin::Placed(self.enemy.id);
        let baiting = sea.needs_bait(origin);
        let bait =
            (baiting && sea.followers < WORTH_LEADING).then(|| sea.nearest_school(WORTH_LEADING));
        let bearing = bait.flatten().or_else(|| sea.nearest_enemy(origin))?;
        Some(Bearing { baiting, ..bearing })
    }
}
