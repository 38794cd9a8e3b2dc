//! `Tow`: leave a moonlet on an orbit near enough to hold the tide.

use super::{GoalRules, GoalState};
use crate::content::Mission;
use crate::content::goals::Tow;
use crate::content::{Orbit, StrayKind};
use crate::math::clock::Tick;
use crate::sim::space::Errand;
use crate::sim::*;

impl GoalRules for Tow {
    fn is_done(&self, state: &GoalState) -> bool {
        let orbit = state.progress.adrift.ellipse(&state.session.mission, self.moonlet.id);
        orbit.is_some_and(|it| state.session.mission.stray(self.moonlet.id).holds_tide_from(&it))
    }

    fn has_failed(&self, progress: &Progress, _: &Mission) -> bool {
        !progress.adrift.is_loose(self.moonlet.id)
    }

    fn failure(&self) -> &'static str {
        "The moonlet was lost"
    }

    fn skip(&self, progress: &mut Progress, session: &Session) {
        let plan = session.mission.stray(self.moonlet.id);
        if let StrayKind::Moonlet { within, .. } = plan.kind {
            let orbit = Orbit { distance: within * 0.99, eccentricity: 0.0, ..plan.orbit.clone() };
            let motion = orbit.ellipse().motion(session.system().mu(orbit.around.id), 0.0);
            progress.adrift.fates.insert(self.moonlet.id, Fate::Settled { since: Tick(0), motion });
        }
    }

    fn errand(&self, progress: &Progress, _: &Mission) -> Option<Errand> {
        let is_held = progress.adrift.towing == Some(self.moonlet.id);
        Some(if is_held { Errand::Berth(self.moonlet.id) } else { Errand::Stray(self.moonlet.id) })
    }
}
