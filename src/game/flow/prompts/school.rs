//! Prompts about the escort: calling a shoal, winding up, and countering.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::combat::{Enemy, Guard, Tactics};
use tidewell_sim::ocean::{self, COUNTER_LEVERAGE, Escort, FISH_WORTH_SHELTERING, Stance, Windup};
use tidewell_sim::{Modifiers, RunStats, Session};

use super::{Prompt, prompt, prompt_or_gesture};
use crate::input::Action::Sonar;
use crate::input::{Handling, HoldMode};

/// A newcomer is told to go on pinging up to this many fish.
const ENOUGH_FISH: u32 = 550;
/// The prompt to release a surge is shown until the player has made this many.
const SURGES_TO_LEARN: u32 = 3;
/// The prompts about a brace are shown until the player has made this many counters.
const COUNTERS_TO_LEARN: u32 = 3;
/// A ping that nothing heard is remarked on for this many seconds.
const REMARK_SECONDS: f32 = 1.5;

/// Chooses the prompts that are about a player's fish.
#[derive(SystemParam)]
pub(super) struct SchoolPrompts<'w, 's> {
    session: Res<'w, Session>,
    stats: Res<'w, RunStats>,
    handling: Res<'w, Handling>,
    players: Query<'w, 's, (&'static Escort, &'static ocean::Sonar, &'static Modifiers)>,
    machines: Query<'w, 's, (&'static Enemy, &'static Tactics, Option<&'static Guard>)>,
}

impl SchoolPrompts<'_, '_> {
    pub fn how_to_wind(&self) -> Option<Prompt> {
        let text = match self.handling.surge {
            HoldMode::Hold => "Hold to wind your fish into a ball",
            HoldMode::Toggle => "Tap twice to wind your fish into a ball",
        };
        prompt_or_gesture(
            &[Sonar],
            text,
            "Hold the sonar to wind your fish into a ball. Drag to aim it",
        )
    }

    /// What to do with a ball that is wound up, if the player still needs telling.
    pub fn how_to_release(&self, windup: Windup, escort: &Escort) -> Option<Prompt> {
        let catalog = &self.session.catalog;
        let is_held = self.handling.surge == HoldMode::Hold;
        let release = prompt_or_gesture(
            &[Sonar],
            if is_held { "Let go to surge" } else { "Press to surge" },
            "Let go to surge",
        );
        let release = release.filter(|_| self.stats.surges < SURGES_TO_LEARN);
        let Some((enemy, tactics, guard)) = windup.target.and_then(|it| self.machines.get(it).ok())
        else {
            return release;
        };
        let Some(needed) = tactics.fish_to_open(&catalog[enemy.kind], catalog) else {
            return prompt(&[], "No surge will open this one").filter(|_| enemy.is_awake());
        };
        let guard = guard.filter(|_| !self.session.mission.no_bracing);
        let is_learning = self.stats.counters < COUNTERS_TO_LEARN;
        match guard {
            _ if escort.room() < needed / if guard.is_some() { COUNTER_LEVERAGE } else { 1 } => {
                prompt(&[], "Too few fish to open it. Gather more first")
            }
            Some(Guard { window: Some(window), .. }) if window.openness() < 1.0 => None,
            Some(Guard { window: Some(_), .. }) => {
                let text = if is_held { "Now! Let go to counter" } else { "Now! Press to counter" };
                prompt_or_gesture(&[Sonar], text, "Now! Let go to counter").filter(|_| is_learning)
            }
            Some(Guard { braced_for: Some(_), .. }) => {
                prompt(&[], "It is braced. Wait, within its reach, until it attacks")
                    .filter(|_| is_learning)
            }
            _ => release,
        }
    }

    /// A word about a wrong move with the sonar that `player` has just made.
    pub fn correction(&self, player: Entity) -> Option<Prompt> {
        let (escort, sonar, modifiers) = self.players.get(player).ok()?;
        let tuning = &modifiers.escort.surge;
        let has_just_pinged = sonar.echoing > ocean::Sonar::ECHO - REMARK_SECONDS;
        match &escort.stance {
            Stance::Surging(surge) if surge.has_met_brace() => {
                prompt(&[], "It braced, and scattered your fish. Surge as it attacks")
            }
            Stance::Following if sonar.held > tuning.hold && escort.room() < tuning.least => {
                prompt(&[Sonar], "No fish to surge with. A short tap calls a shoal")
            }
            Stance::Following
                if has_just_pinged && escort.count() == 0 && escort.next_call.is_none() =>
            {
                prompt(&[], "No shoal is near enough to hear you")
            }
            _ => None,
        }
    }

    /// The lessons about gathering and surging that suit this moment, most pressing first.
    pub fn lessons(&self, player: Entity) -> impl Iterator<Item = Prompt> + use<> {
        let Ok((escort, _, modifiers)) = self.players.get(player) else {
            return Vec::new().into_iter();
        };
        let shoal = escort.next_call.filter(|shoal| shoal.heads > FISH_WORTH_SHELTERING);
        let is_new = self.stats.surges == 0;
        let lessons = [
            prompt_or_gesture(
                &[Sonar],
                "Tap to ping, and the marked shoal will join you",
                "Tap the sonar, and the marked shoal will join you",
            )
            .filter(|_| {
                shoal.is_some() && (self.stats.pings == 0 || is_new && escort.count() == 0)
            }),
            prompt(&[Sonar], "Ping again. More fish hit harder, and multiply your points")
                .filter(|_| is_new && shoal.is_some() && (1..ENOUGH_FISH).contains(&escort.room())),
            self.how_to_wind().filter(|_| is_new && escort.room() >= modifiers.escort.surge.least),
            prompt(&[Sonar], "These will not all fit, so the fish marked to leave will make way")
                .filter(|_| shoal.is_some_and(|it| it.replaces.is_some())),
        ];
        lessons.into_iter().flatten().collect::<Vec<_>>().into_iter()
    }
}
