//! The one prompt that each player most needs just now.

mod dive;
mod errands;
mod flight;
mod pair;

use bevy::prelude::*;

use crate::input::Action;
use crate::sim::{Controller, Player};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, CurrentPrompt>().add_systems(
        RunFixedMainLoop,
        choose_prompt.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
    );
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prompt {
    /// Shown as the keys or buttons that they are bound to.
    pub actions: &'static [Action],
    pub text: &'static str,
}

#[derive(Component, Default, PartialEq)]
#[require(dive::Practice)]
pub struct CurrentPrompt(pub Option<Prompt>);

fn prompt(actions: &'static [Action], text: &'static str) -> Option<Prompt> {
    Some(Prompt { actions, text })
}

fn choose_prompt(
    time: Res<Time>,
    in_flight: flight::InFlight,
    (diving, pair): (Option<dive::Diving>, pair::Together),
    playing: Res<super::Playing>,
    mut players: Query<(Entity, &Controller, &mut dive::Practice, &mut CurrentPrompt)>,
) {
    let seconds = if playing.is_mission() && !playing.demo { time.delta_secs() } else { 0.0 };
    for (player, controller, mut practice, mut current) in &mut players {
        let is_lent =
            playing.is_mission() && playing.has_player() && *controller == Controller::Pilot;
        let lent = prompt(&[Action::Pause], "The pilot is flying. Pause to take the helm");
        let prompt = lent
            .filter(|_| is_lent)
            .or_else(|| in_flight.for_gunner(player, &mut practice, seconds))
            .or_else(|| in_flight.prompt(player))
            .or_else(|| pair.prompt(player, &mut practice, seconds))
            .or_else(|| diving.as_ref()?.prompt(player, &mut practice, seconds));
        current.set_if_neq(CurrentPrompt(prompt));
    }
}
