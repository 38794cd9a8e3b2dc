//! What a reaction can ask of its player before it acts.

use crate::ocean::{Escort, Stance, SwimState, Swimmer};
use tidewell_content::Condition;

/// A player as the conditions see them.
pub(super) struct Situation<'a> {
    /// How far the ship is under the waves, in sea units.
    pub depth: f32,
    pub swimmer: &'a Swimmer,
    pub escort: &'a Escort,
    pub is_towing: bool,
    pub is_hidden: bool,
    /// How many traits are awake, without counting pairs.
    pub traits: u32,
}

impl Situation<'_> {
    /// Whether `condition` holds, while so many `charges` are stored.
    pub fn meets(&self, condition: Condition, charges: u32) -> bool {
        match condition {
            Condition::Shallow => (0.0..=Condition::SHALLOWS).contains(&self.depth),
            Condition::Deep => self.depth > Condition::SHALLOWS,
            Condition::Airborne => self.depth < 0.0 && self.swimmer.state == SwimState::Swimming,
            Condition::Boosting => self.depth > 0.0 && self.swimmer.boosting,
            Condition::Towing => self.is_towing,
            Condition::Winding => matches!(self.escort.stance, Stance::Winding(_)),
            Condition::Surging => self.escort.is_surging(),
            Condition::Hidden => self.is_hidden,
            Condition::SmallSchool => self.escort.room() < Condition::BIG_SCHOOL,
            Condition::BigSchool => self.escort.room() >= Condition::BIG_SCHOOL,
            Condition::Traits(least) => self.traits >= least,
            Condition::Charged => charges > 0,
        }
    }
}
