//! `Reach`, `Find` and `Sneak` each name a spot in any of the seas.

use super::obstacles::out_of_reach;
use super::{Find, GoalContext, GoalDef, Reach, Site, Sneak};
use crate::SeaList;
use crate::check::Checker;
use crate::warnings::Explorer;

macro_rules! names_a_spot {
    ($($kind:ty),+) => {$(
        impl GoalDef for $kind {
            fn site(&self) -> Site {
                Site::Sea(self.spot.id.planet)
            }

            fn check(&mut self, context: &GoalContext, checker: &mut Checker) {
                context.find_in_seas(&mut self.spot, "spot", SeaList::Spots, checker);
            }

            fn obstacle(&self, explorer: &mut Explorer) -> Option<String> {
                let spot = explorer.mission.spot(self.spot.id);
                let is_reached = explorer.ship(self.spot.id.planet).comes_within(spot.at, spot.radius);
                (!is_reached).then(|| out_of_reach(&spot.name))
            }
        }
    )+};
}

names_a_spot!(Reach, Find, Sneak);
