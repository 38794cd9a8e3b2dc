//! The pilot's use of fish: when to gather them, and when to let them go.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::ocean::{Dive, Escort, Schools, Sonar, Stance};
use tidewell_sim::{Modifiers, Primary, Session, ShipCommand};

use super::fight::Target;

/// It pings for no fewer fish than this.
const WORTH_A_PING: usize = 60;
/// It goes this many sea units out of its way for fish that raise its multiplier.
const FORAGE_RANGE: f32 = 1100.0;
/// It goes this many sea units out of its way for the fish to open a boss.
const RESTOCK_RANGE: f32 = 2600.0;
/// From afar it looks at one fish in this many.
const SAMPLE_STRIDE: usize = 25;
/// It takes fish within this many sea units of each other for one school.
const SCHOOL_RADIUS: f32 = 200.0;
/// It lets a ball wind for this many seconds.
const WINDUP_SECONDS: f32 = 0.45;
/// This many small machines in its line are worth a surge.
const WORTH_SWEEPING: usize = 3;

/// A tenth more than `needed`, since a few fish are lost while a ball winds.
fn with_spare(needed: u32) -> u32 {
    needed * 11 / 10
}

/// Decides when the pilot gathers fish, and when it surges.
#[derive(SystemParam)]
pub(super) struct FishTactics<'w, 's> {
    modifiers: Primary<'w, 's, &'static Modifiers>,
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    schools: Res<'w, Schools>,
}

impl FishTactics<'_, '_> {
    /// A sample of the fish that would answer a ping, each standing for `stride`.
    fn wild(&self, ship: Vec2, reach: f32, stride: usize) -> impl Iterator<Item = Vec2> {
        let prey = self.schools.iter().filter(|it| self.session.catalog[it.species].is_prey());
        let near = prey.flat_map(move |it| it.free.near(ship, reach)).step_by(stride);
        let rock = self.dive.sea().terrain().field();
        near.filter(move |it| it.deaf <= 0.0 && rock.is_clear(ship, it.position, 0.0))
            .map(|it| it.position)
    }

    fn has_room(&self, escort: &Escort) -> bool {
        escort.count() + WORTH_A_PING as u32 <= self.dive.escort().most
    }

    /// Whether a ping from here would bring more.
    pub fn can_gather(&self, ship: Vec2, escort: &Escort) -> bool {
        let reach = self.modifiers.tuning.sonar.call_reach * 0.9;
        self.has_room(escort) && self.wild(ship, reach, 10).nth(WORTH_A_PING / 10).is_some()
    }

    /// Returns whether the sonar has recharged and there are fish to gather from `ship`'s position.
    pub fn should_ping(&self, ship: Vec2, escort: &Escort, sonar: &Sonar) -> bool {
        sonar.recharging <= 0.0 && self.can_gather(ship, escort)
    }

    /// Where to wait or to swim for more fish, until the multiplier is as high as it goes.
    pub fn forage(&self, ship: Vec2, escort: &Escort) -> Option<Vec2> {
        let tuning = &self.session.catalog.escort;
        if !self.has_room(escort)
            || tuning.multiplier(escort.count()) == tuning.multiplier(u32::MAX)
        {
            return None;
        }
        self.seek(ship, escort, FORAGE_RANGE)
    }

    /// Where to wait or to swim for more fish, until it has `needed` and a few to spare.
    pub fn restock(&self, ship: Vec2, escort: &Escort, needed: u32) -> Option<Vec2> {
        let is_short =
            matches!(escort.stance, Stance::Following) && escort.count() < with_spare(needed);
        (is_short && self.has_room(escort)).then(|| self.seek(ship, escort, RESTOCK_RANGE))?
    }

    fn seek(&self, ship: Vec2, escort: &Escort, reach: f32) -> Option<Vec2> {
        if self.can_gather(ship, escort) {
            return Some(ship);
        }
        let mut seen: Vec<_> = self.wild(ship, reach, SAMPLE_STRIDE).collect();
        seen.sort_by(|a, b| a.distance_squared(ship).total_cmp(&b.distance_squared(ship)));
        // It could chase stragglers for ever, and never have enough of them in reach.
        let is_in_company = |fish: &&Vec2| {
            let beside = seen
                .iter()
                .filter(|it| it.distance_squared(**fish) < SCHOOL_RADIUS * SCHOOL_RADIUS);
            beside.count() * SAMPLE_STRIDE > WORTH_A_PING * 2
        };
        let nearest = seen.iter().find(is_in_company).copied();
        nearest.filter(|it| {
            seen.len() * SAMPLE_STRIDE > WORTH_A_PING * 3 && it.distance(ship) > SCHOOL_RADIUS
        })
    }

    /// Holds the sonar at a foe that is worth a surge, and lets go once the ball is on it.
    pub fn surge(&self, foe: &Target, escort: &Escort, command: &mut ShipCommand) {
        let tuning = &self.session.catalog.escort;
        let is_worth_it =
            !foe.is_open && !foe.is_braced && (foe.is_sturdy || foe.company >= WORTH_SWEEPING);
        // The guide sends it for no more fish than a seal takes.
        let enough = |needed| if foe.seal.is_some() { needed } else { with_spare(needed) };
        let is_ready = is_worth_it
            && foe
                .fish_to_open
                .is_some_and(|it| escort.count() >= enough(it.max(tuning.surge.least)))
            && foe.gap < tuning.surge.range * 0.85;
        command.sonar_held = match escort.stance {
            Stance::Following => is_ready,
            Stance::Winding(windup) => windup.seconds < WINDUP_SECONDS,
            Stance::Surging(_) => false,
        };
        // Shots would frighten off the fish that it is about to need.
        command.firing &= !is_ready || escort.is_surging();
    }
}
