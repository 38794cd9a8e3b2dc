//! Prompts for two ships in one sea.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::combat::Threats;
use tidewell_sim::ocean::{Escort, Winch};
use tidewell_sim::{Down, FlownBy, RunStats};

use super::dive::LessonProgress;
use super::{Prompt, prompt};
use crate::input::Action::{Grab, Sonar};

/// An escort of this many fish is large enough for a prompt about sharing it.
const LARGE_ESCORT: u32 = 250;

/// Chooses the prompt about the other player's ship, when two share a sea.
#[derive(SystemParam)]
pub struct PairPrompts<'w, 's> {
    ships: Query<'w, 's, (&'static FlownBy, &'static Winch, Option<&'static Down>)>,
    escorts: Query<'w, 's, &'static Escort>,
    enemies: Query<'w, 's, &'static Threats>,
    stats: Res<'w, RunStats>,
}

impl PairPrompts<'_, '_> {
    /// Returns a prompt about reviving, helping or sharing fish with the other ship, if one
    /// applies. Showing a lesson advances `practice` by `seconds`.
    pub fn prompt(
        &self,
        player: Entity,
        practice: &mut LessonProgress,
        seconds: f32,
    ) -> Option<Prompt> {
        let (_, winch, own_wreck) = self.ships.iter().find(|(it, ..)| it.0 == player)?;
        let (other, _, their_wreck) = self.ships.iter().find(|(it, ..)| it.0 != player)?;
        let (own, theirs) =
            (self.escorts.get(player).ok()?.count(), self.escorts.get(other.0).ok()?.count());
        let lessons = [
            prompt(&[Sonar], "Ping beside the other ship to share its fish")
                .filter(|_| theirs > own * 3 + LARGE_ESCORT),
            prompt(&[Sonar], "Surge together. Torrents that meet have the force of both").filter(
                |_| {
                    own.min(theirs) > LARGE_ESCORT
                        && self.stats.surges > 0
                        && !self.enemies.is_empty()
                },
            ),
        ];
        match (own_wreck, their_wreck) {
            (Some(_), _) => prompt(&[], "Wrecked. The other ship can revive you"),
            (_, Some(wreck)) if wreck.revived > 0.0 => prompt(&[], "Stay beside it"),
            (_, Some(_)) => prompt(&[], "Go to the wreck, and stay beside it to revive it"),
            _ if winch.can_help => prompt(&[Grab], "Add your rope. Two lift it faster"),
            _ if winch.helping.is_some() => prompt(&[], "Keep up, or your rope will part"),
            _ => practice.show_next(lessons.into_iter().flatten(), seconds),
        }
    }
}
