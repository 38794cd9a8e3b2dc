//! The pilot under water, on its way to what the guide points at.

use bevy::prelude::*;
use tidewell_sim::ShipCommand;
use tidewell_sim::ocean::{CallableShoal, GuideTarget};

use super::{DivePilot, FreedomToFight, PilotedPlayerItem, ShipState};
use crate::pilot::{Style, surface};

/// A mouth inhales an escort from this many sea units.
const FEEDING_DISTANCE: f32 = 420.0;
/// It goes this many sea units to revive a wreck that it can see.
const REVIVE_RANGE: f32 = 1500.0;
/// A ship that rises faster than this, in sea units a second, has begun its run at the surface.
const RISING_SPEED: f32 = 330.0;

impl DivePilot<'_, '_> {
    /// Does what the guide says, as if there were no enemies.
    pub(super) fn follow_guide(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        command: &mut ShipCommand,
    ) -> FreedomToFight {
        let (dive, guide, ship) = (&*self.dive, seat.guide, craft.motion.position);
        let wants_fish = *seat.style != Style::Blind;
        command.swim = guide.next(dive, ship).map_or(Vec2::ZERO, |next| craft.toward(next));
        let mut wrecks = self.wrecks.iter().map(|it| it.position());
        let wreck = wrecks.find(|at| {
            at.distance(ship) < REVIVE_RANGE
                && dive.sea().terrain().field().is_clear(ship, *at, 20.0)
        });
        match guide.goal {
            _ if let Some(at) = wreck.filter(|_| craft.towed.is_none() && !guide.is_racing) => {
                command.swim = craft.toward(at)
            }
            // It has come down on ice, and can only climb again.
            Some((GuideTarget::Surface, _)) if dive.depth(ship) < 0.0 && !dive.has_open_water() => {
                command.swim = Vec2::Y;
                command.boosting = true;
                return FreedomToFight::Committed;
            }
            // A breach would take the other ship from its pod.
            Some((GuideTarget::Surface, _))
                if craft.towed.is_none() && self.loads.iter().len() > 0 => {}
            _ if guide.awaits_tide && !guide.is_racing && guide.route.ahead(ship).len() < 5 => {
                command.swim = Vec2::ZERO;
                command.warp_up = true;
            }
            Some((GuideTarget::Pod, at)) if craft.towed.is_some() && guide.arrived => {
                command.swim = craft.toward(at)
            }
            Some((GuideTarget::Echo, _)) => {
                command.sonar = wants_fish && seat.sonar.recharging <= 0.0
            }
            Some((GuideTarget::Pod, _)) => {
                command.grab = craft.can_latch && self.pods.iter().all(|(pod, _)| pod.thrown == 0.0)
            }
            Some((GuideTarget::School, at)) if guide.errand.is_some() => {
                let is_prized =
                    |shoal: CallableShoal| self.session.catalog[shoal.species].is_prized();
                command.aim = (at - ship).normalize_or_zero();
                command.sonar =
                    seat.escort.next_call.is_some_and(is_prized) && seat.sonar.recharging <= 0.0;
            }
            Some((GuideTarget::Sanctuary, _)) if guide.errand.is_some() => {}
            Some((GuideTarget::School, _)) => {
                command.sonar = wants_fish && guide.arrived && seat.sonar.recharging <= 0.0
            }

            Some((GuideTarget::Sanctuary, _))
                if wants_fish && self.fish_tactics.can_gather(seat.school(ship)) =>
            {
                // It fills up before it sets out, and goes on pinging if it is there already.
                command.swim = Vec2::ZERO;
                command.sonar = seat.sonar.recharging <= 0.0;
            }
            Some((GuideTarget::Enemy(_), mouth)) if guide.baiting && wants_fish => {
                self.fish_tactics.gather(seat.school(ship), command);
                if guide.arrived && ship.distance(mouth) > FEEDING_DISTANCE {
                    command.swim = craft.toward(mouth);
                }
            }
            Some((GuideTarget::Hatch, hatch))
                if let Some(pod) = craft.towed
                    && surface::throw_at(dive, craft.motion, pod, hatch, command) =>
            {
                return FreedomToFight::Committed;
            }
            Some((GuideTarget::Surface, _)) if guide.arrived && craft.towed.is_some() => {
                command.swim = Vec2::Y
            }
            // Once it is on its way up, it sees the breach through.
            Some((GuideTarget::Surface, _))
                if guide.arrived
                    && seat.crossing.awaits_heading
                    && craft.motion.velocity.y < RISING_SPEED
                    && dive.depth(ship) > 0.0 => {}
            Some((GuideTarget::Surface, _))
                if guide.arrived && (seat.vitals.fuel >= 1.0 || dive.sea().brine) =>
            {
                command.swim = Vec2::Y;
                command.boosting = true;
                return FreedomToFight::Committed;
            }
            Some((GuideTarget::Surface, _)) if guide.arrived => command.warp_up = true,
            _ => {}
        }
        if matches!(guide.goal, Some((GuideTarget::Echo, _))) && seat.sonar.echoing <= 0.0 {
            command.swim = Vec2::ZERO;
        }
        FreedomToFight::Ongoing
    }
}
