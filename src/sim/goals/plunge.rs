//! `Plunge`: be in a planet's sea.

use super::{GoalRules, GoalState};
use crate::*;
use tidewell_content::goals::Plunge;

impl GoalRules for Plunge {
    fn is_done(&self, state: &GoalState) -> bool {
        state.place == Place::Ocean(self.planet.id)
    }
}
