//! The two styles of fighting that good play is measured against: `blind` and `metronome`.

use bevy::prelude::*;
use tidewell_content::Seal;
use tidewell_math::clock::Tick;
use tidewell_sim::ShipCommand;
use tidewell_sim::ocean::GuideTarget;

use super::{CREEP_SPEED, DivePilot, PilotedPlayerItem, SLAM_APPROACH_DEPTH, ShipState};
use crate::pilot::fight::IN_VIEW;
use crate::pilot::{metronome, surface};

impl DivePilot<'_, '_> {
    /// Holds fire, and keeps its nose on whatever the guide points at.
    pub(super) fn play_blindly(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        command: &mut ShipCommand,
    ) {
        if let Some((GuideTarget::Enemy(_), at)) = seat.guide.goal.filter(|_| seat.guide.arrived) {
            command.swim = craft.toward(at) * CREEP_SPEED;
        }
        command.next_weapon = seat.weapons.weapon != default();
        command.firing = true;
        command.boosting = self.is_against_current(craft, command);
    }

    /// Plays blindly, but with a timer for its fish. Where a goal or a seal has one key, it uses that.
    pub(super) fn play_by_timer(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        now: Tick,
        command: &mut ShipCommand,
    ) {
        let target = seat.guide.goal.map(|(target, _)| target);
        let needs_key = self.targeting.is_shut(seat.guide)
            || matches!(target, Some(GuideTarget::School | GuideTarget::Sanctuary));
        if needs_key {
            return self.use_key(seat, craft, command);
        }
        self.play_blindly(seat, craft, command);
        metronome::keep_time(now, self.options.metronome_seconds, command);
    }

    /// Slams or surges at a seal that opens to that. The guide leads it to the other keys.
    fn use_key(&self, seat: &PilotedPlayerItem, craft: &ShipState, command: &mut ShipCommand) {
        let ship = craft.motion.position;
        let Some(foe) = self.targeting.choose(ship, seat.guide, seat.escort.room(), IN_VIEW, None)
        else {
            return;
        };
        match foe.seal {
            Some(Seal::Slam)
                if !surface::slam(&self.dive, craft.motion, craft.leap, &foe, command) =>
            {
                command.swim = craft.toward(foe.at.with_y(self.dive.level - SLAM_APPROACH_DEPTH));
            }
            Some(Seal::Surge(_)) => {
                command.aim = (foe.at - ship).normalize_or_zero();
                self.fish_tactics.surge(&foe, seat.school(ship), false, command);
            }
            _ => {}
        }
    }
}
