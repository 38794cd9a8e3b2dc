//! `Breach`: be in space.

use super::{GoalRules, GoalState};
use crate::content::goals::Breach;
use crate::sim::*;

impl GoalRules for Breach {
    fn is_done(&self, state: &GoalState) -> bool {
        state.place == Place::Space
    }
}
