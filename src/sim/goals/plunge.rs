//! `Plunge`: be in a planet's sea.

use super::{GoalRules, GoalState};
use crate::content::goals::Plunge;
use crate::sim::*;

impl GoalRules for Plunge {
    fn is_done(&self, state: &GoalState) -> bool {
        state.place == Place::Ocean(self.planet.id)
    }
}
