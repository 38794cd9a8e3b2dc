//! `Refuel`: fill the tank.

use tidewell_content::goals::Refuel;

use super::{GoalRules, GoalState};
use crate::Place;

impl GoalRules for Refuel {
    fn is_done(&self, state: &GoalState) -> bool {
        // Leaving on less than a full tank is the player's own gamble.
        state.fuel >= 1.0 || state.place == Place::Space
    }
}
