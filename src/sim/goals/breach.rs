//! `Breach`: be in space.

use tidewell_content::goals::Breach;

use super::{GoalRules, GoalState};
use crate::Place;

impl GoalRules for Breach {
    fn is_done(&self, state: &GoalState) -> bool {
        state.place == Place::Space
    }
}
