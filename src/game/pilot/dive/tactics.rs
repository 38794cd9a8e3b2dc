//! How the pilot fights under water, with guns, slams and fish, and how it keeps from being heard.

use bevy::prelude::*;
use tidewell_content::{PickupKind, Seal};
use tidewell_sim::ShipCommand;
use tidewell_sim::ocean::{GuideTarget, Stance};

use super::{CREEP_SPEED, DivePilot, PilotedPlayerItem, SLAM_APPROACH_DEPTH, ShipState};
use crate::pilot::escort::{Foraging, SURE_SHARE_OF_RANGE};
use crate::pilot::fight::{IN_VIEW, Target};
use crate::pilot::{Style, surface};

/// It goes this many sea units out of its way for a pickup.
const PICKUP_RANGE: f32 = 420.0;
/// With more fish than this, it does not mind frightening a few.
const PLENTY_OF_FISH: u32 = 700;
/// To bait a machine, it comes within this share of the reach of its attack.
const BAITING_SHARE: f32 = 0.9;
/// The length of a burst of fire at an enemy that dodges, in seconds.
const BURST_SECONDS: f32 = 0.3;

impl DivePilot<'_, '_> {
    pub(super) fn fight(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        foraging: &mut Foraging,
        command: &mut ShipCommand,
    ) {
        let (ship, is_full, is_towing) =
            (craft.motion.position, *seat.style == Style::Full, craft.towed.is_some());
        // Even the plain pilot turns the key that its goal is sealed with.
        let seal = self.targeting.seal_of(seat.guide);
        let uses_fish = is_full || matches!(seal, Some(Seal::Surge(_)));
        let fish = if uses_fish { seat.escort.room() } else { 0 };
        let aimed_at = match seat.escort.stance {
            Stance::Winding(windup) => windup.target,
            _ => None,
        };
        let surge_reach = seat.modifiers.escort.surge.range * SURE_SHARE_OF_RANGE;
        let reach = if fish > 0 { surge_reach.max(IN_VIEW) } else { IN_VIEW };
        let foe = self.targeting.choose(ship, seat.guide, fish, reach, aimed_at);
        if let Some(foe) = &foe {
            // A mouth that must be fed needs every fish.
            // A large escort can spare a few, while a boss cannot be opened anyway.
            let can_spare = foe.is_recovering && !seat.guide.baiting && fish > PLENTY_OF_FISH;
            let quiet = (fish > 0 || seat.guide.baiting) && !seat.escort.is_surging() && !can_spare;
            let closer = self.targeting.engage(
                ship,
                foe,
                quiet,
                seat.guide,
                seat.weapons,
                seat.modifiers,
                command,
            );
            // A swarm learns the beat of held fire, so it shoots at one in bursts.
            command.firing &= !foe.can_dodge
                || craft.held_fire < BURST_SECONDS && seat.weapons.reloading < BURST_SECONDS;
            command.swim = closer.filter(|_| !is_towing).unwrap_or(command.swim);
            command.firing &= foe.seal.is_none();
            let must_slam = foe.seal == Some(Seal::Slam);
            let likes_to_slam = is_full || self.herds.iter().any(|it| !it.hunters.is_empty());
            if (likes_to_slam && foe.can_capsize || must_slam)
                && !is_towing
                && surface::slam(&self.dive, craft.motion, craft.leap, foe, command)
            {
                return;
            }
            if must_slam && seat.guide.arrived {
                command.swim = craft.toward(foe.at.with_y(self.dive.level - SLAM_APPROACH_DEPTH));
            }
        }
        if uses_fish {
            self.use_fish(seat, craft, foe.as_ref(), foraging, command);
        }
        let rock = self.dive.sea().terrain().field();
        let wanted = self
            .pickups
            .iter()
            .filter(|(it, _)| it.kind != PickupKind::Repair || seat.vitals.hull < 0.85);
        let handy = wanted.map(|(_, at)| at.translation.xy()).find(|at| {
            !is_towing
                && !self.sentries.are_listening(ship)
                && at.distance(ship) < PICKUP_RANGE
                && rock.is_clear(ship, *at, 20.0)
        });
        command.swim = self.dangers.evade(
            craft.motion,
            handy.map_or(command.swim, |at| craft.toward(at)),
            seat.limited,
        );
        command.boosting =
            self.is_against_current(craft, command) || seat.guide.is_racing && is_towing;
        let is_surfacing = matches!(seat.guide.goal, Some((GuideTarget::Surface, _)));
        if let Some(pod) = craft.towed.filter(|_| is_full && is_surfacing) {
            surface::throw(&self.dive, ship, pod, command);
        }
    }

    /// Within a sentry's hearing it only swims, and only when its way is dark.
    pub(super) fn keep_quiet(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        command: &mut ShipCommand,
    ) {
        let ship = craft.motion.position;
        if !self.sentries.are_listening(ship) {
            return;
        }
        command.sonar = false;
        command.sonar_held = false;
        command.boosting = false;
        command.firing &= self.targeting.is_silent(seat.weapons);
        if let Some(next) = seat.guide.next(&self.dive, ship) {
            let waits = self.sentries.should_wait(ship, seat.guide, craft.towed.is_some());
            let wish = if waits { Vec2::ZERO } else { craft.toward(next) };
            command.swim = self.dangers.evade(craft.motion, wish, seat.limited);
        }
    }

    fn use_fish(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        foe: Option<&Target>,
        foraging: &mut Foraging,
        command: &mut ShipCommand,
    ) {
        let (ship, target) = (craft.motion.position, seat.guide.goal.map(|(target, _)| target));
        let own = seat.school(ship);
        self.fish_tactics.gather(own, command);
        let needed = self.targeting.fish_for_boss(seat.guide);
        if let Some(fish) = needed.and_then(|it| self.fish_tactics.restock(own, it)) {
            // Shots would frighten off the fish that it has come for.
            command.swim = craft.toward(fish);
            command.firing = false;
        } else if let Some(foe) = foe {
            self.fish_tactics.surge(foe, own, self.targeting.is_silent(seat.weapons), command);
            // A braced machine has to be given something to attack.
            let is_out_of_reach =
                foe.attack_reach > 0.0 && foe.gap + foe.radius > foe.attack_reach * BAITING_SHARE;
            if foe.is_braced && is_out_of_reach && craft.towed.is_none() {
                command.swim = craft.toward(foe.at);
            }
        } else if craft.towed.is_none()
            && !seat.guide.is_racing
            && matches!(
                target,
                Some(
                    GuideTarget::Enemy(_)
                        | GuideTarget::Pod
                        | GuideTarget::Raid
                        | GuideTarget::Spot(_)
                        | GuideTarget::Echo
                        | GuideTarget::Herd
                )
            )
            && let Some(fish) = self.fish_tactics.forage(own)
            && foraging.persists()
        {
            // It drifts on toward its goal while it pings.
            command.swim =
                if fish == ship { command.swim * CREEP_SPEED } else { craft.toward(fish) };
        }
    }
}
