//! The states of a dive that only a retry can mend. The prompts say so, and the pilot retries.

use super::{Dive, Guide, SwimState, Swimmer, climb_fuel};
use crate::goals::TaskRules;
use crate::{Progress, Vitals};

/// Why a dive can go no farther.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeadEnd {
    /// The tank is too low for the climb, and this sea does not fill it.
    Brine,
    /// The tank is too low for the climb, and ice or rock roofs the whole sea.
    NoOpenWater,
    /// The sea has been drained for good, and the ship is in a pool with no way to the sky.
    Drained,
    /// So many have been sheltered that the rest cannot make the escort that the goal needs.
    TooFewFish,
}

impl DeadEnd {
    /// The dead end that the ship with these `vitals` is in, if any.
    pub fn of(
        dive: &Dive,
        progress: &Progress,
        vitals: &Vitals,
        swimmer: &Swimmer,
        guide: &Guide,
    ) -> Option<Self> {
        let (session, planet) = (&dive.session, dive.planet);
        let task =
            progress.task(&session.mission).filter(|_| swimmer.state == SwimState::Swimming)?;
        if !progress.must_leave(&session.mission, planet) {
            let wild = super::escort::wild_fish_for(task, progress, session, planet);
            let is_short = progress.sheltered_on(planet) > 0
                && wild < task.rules().fish_needed(session) as f32;
            return is_short.then_some(Self::TooFewFish);
        }
        if swimmer.submerged && guide.awaits_tide && !dive.is_tidal(progress) {
            Some(Self::Drained)
        } else if vitals.fuel >= climb_fuel(progress, session, planet) {
            None
        } else if dive.sea().brine {
            Some(Self::Brine)
        } else {
            (!swimmer.submerged && !dive.has_open_water()).then_some(Self::NoOpenWater)
        }
    }
}
