//! `Plunge`: be in a planet's sea.

use tidewell_content::goals::Plunge;

use super::{GoalRules, GoalState};
use crate::Place;

impl GoalRules for Plunge {
    fn is_done(&self, state: &GoalState) -> bool {
        state.place == Place::Ocean(self.planet.id)
    }
}
