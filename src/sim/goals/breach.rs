//! `Breach`: be in space.

use super::{GoalRules, GoalState};
use crate::*;
use tidewell_content::goals::Breach;

impl GoalRules for Breach {
    fn is_done(&self, state: &GoalState) -> bool {
        state.place == Place::Space
    }
}
