//! The pilot's use of fish: when to gather them, and when to let them go.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_math::clock::DT;
use tidewell_sim::ocean::{COUNTER_LEVERAGE, CallableShoal, Dive, Escort, Schools, Sonar, Stance};
use tidewell_sim::{Modifiers, Session, ShipCommand};

use super::HumanLimits;
use super::fight::Target;
use super::shoals::ShoalTaste;

/// It pings for no fewer fish than this.
const WORTH_A_PING: u32 = 60;
/// A species of this worth or more is worth letting other fish go for.
const WORTH_A_SWAP: f32 = 0.25;
/// It goes this many sea units out of its way for fish that raise its multiplier.
const FORAGE_RANGE: f32 = 1100.0;
/// It goes this many sea units out of its way for the fish to open a boss.
const RESTOCK_RANGE: f32 = 2600.0;
/// It goes this many sea units farther for each 1 of a species' worth.
pub(super) const DETOUR_PER_WORTH: f32 = 1200.0;
/// It swims no nearer than this many sea units to the middle of a shoal.
const NEAREST_APPROACH: f32 = 150.0;
/// It waits no longer than this many seconds for a braced machine to attack.
const LONGEST_BAIT_SECONDS: f32 = 6.0;
/// It lets go only this early in a counter's window, in seconds, since its hands may be slow.
const LATEST_COUNTER_SECONDS: f32 = 0.55 - HumanLimits::LAG;
/// It surges only at what is within this share of a surge's range.
pub(super) const SURE_SHARE_OF_RANGE: f32 = 0.85;
/// It lets a ball wind for this many seconds.
const WINDUP_SECONDS: f32 = 0.45;
/// This many small machines in its line are worth a surge.
const WORTH_SWEEPING: usize = 3;

/// It gives up going after a shoal after this many seconds with no ping.
const LONGEST_FORAGE_SECONDS: f32 = 12.0;

/// How long a pilot has gone after fish since it last pinged. A shoal at the edge of its sight could
/// otherwise draw it to and fro for ever.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct Foraging {
    fruitless_seconds: f32,
}

impl Foraging {
    /// Counts one more tick of going after fish, and returns whether that is still worthwhile.
    pub fn persists(&mut self) -> bool {
        self.fruitless_seconds += DT;
        self.fruitless_seconds < LONGEST_FORAGE_SECONDS
    }
}

/// A tenth more than `needed`, since a few fish are lost while a ball winds.
fn with_spare(needed: u32) -> u32 {
    needed * 11 / 10
}

/// A ship and its fish, as its pilot knows them.
#[derive(Clone, Copy)]
pub(super) struct School<'a> {
    /// Where the ship is, in sea units.
    pub ship: Vec2,
    pub escort: &'a Escort,
    pub sonar: &'a Sonar,
    pub modifiers: &'a Modifiers,
}

/// Decides when the pilot gathers fish, and when it surges.
#[derive(SystemParam)]
pub(super) struct FishTactics<'w, 's> {
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    schools: Res<'w, Schools>,
    taste: ShoalTaste<'w, 's>,
}

impl FishTactics<'_, '_> {
    /// The worth of `shoal`, if it is worth calling at all.
    fn worth(&self, own: School, shoal: &CallableShoal) -> Option<f32> {
        let (escort, tuning) = (own.escort, &own.modifiers.escort);
        let worth = self.taste.worth(shoal.species, own);
        // Any fish are better than too few to open a machine.
        let is_welcome = worth >= 0.0 || (escort.room() as f32) < tuning.gather * 2.0;
        let fits = escort.free_room(tuning) >= WORTH_A_PING as f32;
        let would_swap = worth >= WORTH_A_SWAP && self.session.makes_way_for(shoal.species);
        (shoal.heads >= WORTH_A_PING && (fits && is_welcome || would_swap)).then_some(worth)
    }

    /// The shoal within `reach` that is best for its distance.
    fn best_within(&self, own: School, reach: f32) -> Option<CallableShoal> {
        let shoals = self.schools.within_call(own.ship, reach, &self.dive);
        let costs = shoals.filter_map(|shoal| {
            let cost =
                shoal.centre.distance(own.ship) - self.worth(own, &shoal)? * DETOUR_PER_WORTH;
            Some((cost, shoal))
        });
        costs.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, shoal)| shoal)
    }

    /// Whether a ping from here would bring more that it wants.
    pub fn can_gather(&self, own: School) -> bool {
        own.escort.next_call.is_some_and(|shoal| self.worth(own, &shoal).is_some())
    }

    /// Pings if that would bring fish that it wants. With nothing else to aim at, it points at the
    /// best shoal in reach.
    pub fn gather(&self, own: School, command: &mut ShipCommand) {
        let is_following = matches!(own.escort.stance, Stance::Following);
        if command.aim == Vec2::ZERO
            && own.escort.next_call.is_some()
            && let Some(best) = self.best_within(own, own.modifiers.tuning.sonar.call_reach)
        {
            command.aim = (best.centre - own.ship).normalize_or_zero();
        }
        command.sonar |= is_following && own.sonar.recharging <= 0.0 && self.can_gather(own);
    }

    /// Where to wait or to swim for more fish, until the multiplier is as high as it goes and it has
    /// the traits that it wants.
    pub fn forage(&self, own: School) -> Option<Vec2> {
        let tuning = &own.modifiers.escort;
        let is_top = tuning.multiplier(own.escort.room()) == tuning.multiplier(u32::MAX);
        let best = self.best_within(own, FORAGE_RANGE)?;
        (!is_top || self.worth(own, &best) >= Some(WORTH_A_SWAP))
            .then(|| self.approach(own, best))?
    }

    /// Where to wait or to swim for more fish, until it has `needed` and a few to spare.
    pub fn restock(&self, own: School, needed: u32) -> Option<Vec2> {
        let is_short = matches!(own.escort.stance, Stance::Following)
            && own.escort.room() < with_spare(needed);
        is_short.then(|| self.approach(own, self.best_within(own, RESTOCK_RANGE)?))?
    }

    /// The ship's own place if `shoal` would hear it from there, and otherwise the shoal's.
    fn approach(&self, own: School, shoal: CallableShoal) -> Option<Vec2> {
        let is_chosen = own.escort.next_call.is_some_and(|it| it.school == shoal.school);
        if is_chosen && self.can_gather(own) {
            return Some(own.ship);
        }
        // A few fish that are scattered all round have their middle at the ship, or in rock.
        let is_compact = shoal.centre.distance(own.ship) > NEAREST_APPROACH
            && self.dive.sea().terrain().field().is_clear(own.ship, shoal.centre, 0.0);
        is_compact.then_some(shoal.centre)
    }

    /// Holds the sonar at a foe that is worth a surge. It lets go once the ball is on that, or if the
    /// foe braces, as soon as it commits to an attack.
    pub fn surge(&self, foe: &Target, own: School, is_silent: bool, command: &mut ShipCommand) {
        let (escort, tuning) = (own.escort, &own.modifiers.escort.surge);
        let is_worth_it =
            !foe.is_open && !foe.is_recovering && (foe.is_sturdy || foe.company >= WORTH_SWEEPING);
        // The guide sends it for no more fish than a seal takes.
        let enough = |needed: u32| match (foe.seal, foe.will_brace) {
            (Some(_), _) => needed,
            (None, true) => with_spare(needed / COUNTER_LEVERAGE),
            (None, false) => with_spare(needed),
        };
        let is_ready = is_worth_it
            && foe.fish_to_open.is_some_and(|it| escort.room() >= enough(it).max(tuning.least))
            && foe.gap < tuning.range * SURE_SHARE_OF_RANGE;
        command.sonar_held = match escort.stance {
            Stance::Following => is_ready,
            Stance::Winding(windup) => match foe.counter_window {
                Some(age) => age > LATEST_COUNTER_SECONDS,
                None if foe.is_braced => windup.seconds < LONGEST_BAIT_SECONDS,
                None => windup.seconds < WINDUP_SECONDS,
            },
            Stance::Surging(_) => false,
        };
        // Shots would frighten off the fish that it is about to need.
        command.firing &= !is_ready || escort.is_surging() || is_silent;
    }
}
