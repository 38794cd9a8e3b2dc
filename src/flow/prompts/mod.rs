//! The one prompt that the player most needs just now.

mod dive;
mod flight;

use bevy::prelude::*;

use crate::input::Action;
use crate::sim::Controller;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prompt {
    /// Shown as the keys or buttons that they are bound to.
    pub actions: &'static [Action],
    pub text: &'static str,
}

#[derive(Resource, Default, PartialEq)]
pub struct CurrentPrompt(pub Option<Prompt>);

fn prompt(actions: &'static [Action], text: &'static str) -> Option<Prompt> {
    Some(Prompt { actions, text })
}

pub(super) fn choose_prompt(
    time: Res<Time>,
    in_flight: Option<flight::InFlight>,
    diving: Option<dive::Diving>,
    playing: Res<super::Playing>,
    controller: Res<Controller>,
    mut practice: Local<dive::Practice>,
    mut current_prompt: ResMut<CurrentPrompt>,
) {
    let seconds = if playing.is_mission() && !playing.demo { time.delta_secs() } else { 0.0 };
    let lent = prompt(&[Action::Pause], "The pilot is flying. Pause to take the helm");
    let prompt = (lent.filter(|_| {
        playing.is_mission() && playing.has_player() && *controller == Controller::Pilot
    }))
    .or_else(|| in_flight?.prompt())
    .or_else(|| diving?.prompt(&mut practice, seconds));
    current_prompt.set_if_neq(CurrentPrompt(prompt));
}
