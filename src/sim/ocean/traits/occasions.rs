//! Which triggers a tick's events set off.

use crate::core::HitOutcome;
use crate::{SimEvent, SimEventKind, SurgeOutcome};
use bevy::prelude::*;
use tidewell_content::Trigger;

/// One time that a trigger happened.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub trigger: Trigger,
    /// Where it happened, in sea units.
    pub at: Vec2,
    /// The machine that a surge struck, if that is what happened.
    pub struck: Option<Entity>,
}

impl Occasion {
    /// An occasion that struck no machine.
    pub fn new(trigger: Trigger, at: Vec2) -> Self {
        Self { trigger, at, struck: None }
    }

    /// The occasions that `event` is for `player`, whose ship may have been falling from orbit.
    pub fn all_of(
        event: &SimEvent,
        player: Entity,
        was_falling: bool,
    ) -> impl Iterator<Item = Self> + use<> {
        let mut struck = None;
        let triggers: &[Trigger] = match event.kind {
            // A rescue is both players' doing.
            SimEventKind::Rescued { .. } => &[Trigger::Rescued],
            _ if event.player != Some(player) => &[],
            SimEventKind::Pinged => &[Trigger::Ping],
            SimEventKind::Gathered => &[Trigger::Gathered],
            SimEventKind::Surged { .. } => &[Trigger::SurgeLeaves],
            SimEventKind::Turned { .. } => &[Trigger::ShieldHit],
            SimEventKind::Hurt { .. } => &[Trigger::Hurt],
            SimEventKind::Slammed { .. } => &[Trigger::Slam],
            SimEventKind::Latched => &[Trigger::Latched],
            SimEventKind::ShotLanded { landing, .. } if landing != HitOutcome::Rock => {
                &[Trigger::ShotHits]
            }
            SimEventKind::Splashed if was_falling => &[Trigger::Plunge],
            SimEventKind::Splashed if event.at.velocity.y > 0.0 => &[Trigger::Leap],
            SimEventKind::Splashed => &[Trigger::Splash],
            SimEventKind::SurgeLanded { target, outcome, .. } => {
                struck = Some(target);
                match outcome {
                    SurgeOutcome::Braced => &[Trigger::SurgeBraced],
                    SurgeOutcome::Countered => &[Trigger::SurgeHits, Trigger::Counter],
                    SurgeOutcome::Opened | SurgeOutcome::Glanced => &[Trigger::SurgeHits],
                }
            }
            _ => &[],
        };
        let at = event.at.position;
        triggers.iter().map(move |&trigger| Self { trigger, at, struck })
    }
}
