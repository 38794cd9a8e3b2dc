//! Which screen is up, and the changes of screen that no menu makes.

use bevy::prelude::*;

use super::{MenuFeedback, Notices, Playing};
use crate::input::{Action, Controls, InMenu, Interrupted};
use crate::sim::{Helm, Paused, Progress};

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Title,
    Missions,
    Controls,
    Playing,
    Paused,
    Debrief,
}

pub(super) fn follow_game(
    screen: Res<State<Screen>>,
    controls: Res<Controls>,
    helm: Res<Helm>,
    progress: Res<Progress>,
    mut interruptions: MessageReader<Interrupted>,
    mut next: ResMut<NextState<Screen>>,
    mut notices: ResMut<Notices>,
    mut feedback: MessageWriter<MenuFeedback>,
) {
    let interruption = interruptions.read().last().filter(|_| *helm == Helm::Player);
    let pause = controls.just_pressed(Action::Pause);
    match (**screen, progress.outcome) {
        (Screen::Playing, Some(_)) => next.set(Screen::Debrief),
        (Screen::Playing, None) if pause || interruption.is_some() => {
            if interruption == Some(&Interrupted::PadUnplugged) {
                notices.show("The gamepad was unplugged.");
            }
            feedback.write(MenuFeedback::Confirmed);
            next.set(Screen::Paused);
        }
        (Screen::Paused, _) if pause => next.set(Screen::Playing),
        (Screen::Debrief, None) => next.set(Screen::Playing),
        _ => {}
    }
}

pub(super) fn hand_over_controls(
    screen: Res<State<Screen>>,
    playing: Res<Playing>,
    mut in_menu: ResMut<InMenu>,
    mut paused: ResMut<Paused>,
) {
    in_menu.0 = **screen != Screen::Playing;
    // The sea behind the title lives on, and the debrief still listens for a held retry.
    paused.0 = playing.is_mission() && !matches!(**screen, Screen::Playing | Screen::Debrief);
}
