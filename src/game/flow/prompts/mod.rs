//! The one prompt that each player most needs just now.

mod dive;
mod flight;
mod pair;
mod rope;
mod school;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_sim::{Checkpoint, Controller, Place, Player, QuickSetbacks, RunStats, Session};

use crate::input::{Action, ActiveDevice};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, CurrentPrompt>().add_systems(
        RunFixedMainLoop,
        choose_prompt.in_set(PromptSystems).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    );
}

/// Chooses each player's prompt.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PromptSystems;

/// A line of advice on the HUD, with the controls that it is about.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Prompt {
    /// The actions to use. They are shown as the keys or buttons that they are bound to.
    #[cfg_attr(feature = "inspect", reflect(ignore))]
    pub actions: &'static [Action],
    /// The words of the advice.
    pub text: &'static str,
    /// The words that take their place on a touch screen, if any must.
    pub touch_text: Option<&'static str>,
}

/// The prompt that this player is shown just now, if any.
#[derive(Component, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component, Default))]
#[require(dive::LessonProgress)]
pub struct CurrentPrompt(pub Option<Prompt>);

fn prompt(actions: &'static [Action], text: &'static str) -> Option<Prompt> {
    Some(Prompt { actions, text, touch_text: None })
}

/// A prompt that is worded in another way on a touch screen.
fn prompt_or_gesture(
    actions: &'static [Action],
    text: &'static str,
    touch_text: &'static str,
) -> Option<Prompt> {
    Some(Prompt { actions, text, touch_text: Some(touch_text) })
}

/// What a retry would come to just now.
#[derive(SystemParam)]
struct RetryAdvice<'w> {
    session: Res<'w, Session>,
    stats: Res<'w, RunStats>,
    checkpoint: Res<'w, Checkpoint>,
    setbacks: Res<'w, QuickSetbacks>,
    place: Res<'w, Place>,
}

impl RetryAdvice<'_> {
    /// Replaces advice to retry when there is no retry left, or when the last one did not help.
    fn make_workable(&self, advice: Prompt) -> Prompt {
        let text = if advice.actions != [Action::Retry] {
            return advice;
        } else if self.session.mission.is_voyage() && *self.place == Place::Space {
            return Prompt { text: "No way there on this fuel. Hold to call the tug", ..advice };
        } else if !self.session.allows_retry(&self.stats) {
            "Stranded, with no retries left. Pause to start again"
        } else if self.setbacks.suggests_going_back(&self.stats)
            && !self.checkpoint.is_start()
            && !self.session.mission.is_voyage()
        {
            "Stuck again? Pause, and go back a checkpoint"
        } else {
            return advice;
        };
        Prompt { actions: &[Action::Pause], text, touch_text: None }
    }
}

fn choose_prompt(
    time: Res<Time>,
    in_flight: flight::FlightPrompts,
    (diving, pair): (Option<dive::DivePrompts>, pair::PairPrompts),
    playing: Res<super::Playing>,
    retries: RetryAdvice,
    mut players: Query<(
        Entity,
        &Controller,
        &ActiveDevice,
        &mut dive::LessonProgress,
        &mut CurrentPrompt,
    )>,
) {
    let seconds = if playing.is_mission() && !playing.demo { time.delta_secs() } else { 0.0 };
    for (player, controller, device, mut practice, mut current) in &mut players {
        let is_lent =
            playing.is_mission() && playing.has_player() && *controller == Controller::Pilot;
        let lent = prompt(&[Action::Pause], "The pilot is flying. Pause to take the helm");
        let prompt = lent
            .filter(|_| is_lent)
            .or_else(|| in_flight.for_gunner(player, &mut practice, seconds))
            .or_else(|| in_flight.prompt(player, device.uses_touch))
            .or_else(|| pair.prompt(player, &mut practice, seconds))
            .or_else(|| diving.as_ref()?.prompt(player, &mut practice, seconds));
        let worded = |it: Prompt| Prompt {
            text: it.touch_text.filter(|_| device.uses_touch).unwrap_or(it.text),
            ..it
        };
        let prompt = prompt.filter(|_| !playing.is_replay).map(worded);
        current.set_if_neq(CurrentPrompt(prompt.map(|it| retries.make_workable(it))));
    }
}
