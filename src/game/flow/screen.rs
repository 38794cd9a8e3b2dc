//! Which screen is up, and the changes of screen that no menu makes.

use bevy::prelude::*;
use tidewell_sim::{Controller, Paused, Players, Primary, Progress};

use super::rebind::RebindState;
use super::replay::{Playback, Viewer};
use super::{MenuFeedback, Notices, OnInput, OnScreen, Playing};
use crate::input::{Action, Controls, InputMode, Interrupted};
use crate::storage::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        pause_resume_or_debrief.in_set(OnInput::Screen).run_if(not(resource_exists::<Viewer>)),
    )
    .add_systems(StateTransition, apply_screen.in_set(OnScreen::Controls));
}

/// The screen that is showing.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Screen {
    /// The title and the main menu.
    Title,
    /// The pilot plays, until any input brings the title back.
    Demo,
    /// The carrier's star map, where a mission is chosen.
    Missions,
    /// The carrier's hangar, where upgrades and the difficulty are chosen.
    Hangar,
    /// The carrier's mess, with the crews that have been brought home.
    Crews,
    /// The carrier's tank, with its field guide.
    Guide,
    /// The field guide's list of the pairs of traits that have been found.
    Pairs,
    /// The list of the player's own missions.
    Custom,
    /// The page on which something is chosen to open in the workshop.
    WorkshopStart,
    /// A mission is being edited.
    Workshop,
    /// The card of a mission that came in a link.
    SharedMission,
    /// The list of replays.
    Replays,
    /// The page on which an Expedition is started or continued.
    Expedition,
    /// The page on which the next voyage's seed is chosen.
    Seed,
    /// The list of past voyages.
    Log,
    /// The fittings, meetings and places that voyages have found.
    Catalogue,
    /// A choice of fittings, in the middle of a voyage.
    Offer,
    /// The credits, which follow the campaign's last mission.
    Credits,
    /// The settings menu.
    Settings,
    /// The page on which bindings are changed.
    Controls,
    /// The page on which a second player joins, and either player leaves.
    Players,
    /// A mission is being played, with no menu open.
    Playing,
    /// The pause menu.
    Paused,
    /// The Aquarium's panel, behind which the sea lives on.
    Tank,
    /// The page that follows a win or a loss.
    Debrief,
    /// Asks before something of the player's is replaced or removed.
    Question,
}

impl Screen {
    /// Whether the screen is one of the carrier's rooms.
    pub fn is_room(self) -> bool {
        matches!(self, Self::Missions | Self::Hangar | Self::Crews | Self::Guide | Self::Pairs)
    }
}

fn pause_resume_or_debrief(
    screen: Res<State<Screen>>,
    controls: Controls,
    playing: Res<Playing>,
    (progress, players): (Res<Progress>, Res<Players>),
    controller: Primary<&Controller>,
    mut interruptions: MessageReader<Interrupted>,
    mut next: ResMut<NextState<Screen>>,
    mut notices: ResMut<Notices>,
    mut feedback: MessageWriter<MenuFeedback>,
) {
    let interruption = interruptions.read().last().filter(|_| playing.has_player());
    let pause = controls.just_pressed(Action::Pause);
    let must_choose = progress.voyage.open_offer().is_some() && **controller == Controller::Human;
    match (**screen, progress.outcome) {
        (Screen::Playing, Some(_)) => next.set(Screen::Debrief),
        (Screen::Playing, None) if pause && playing.is_draft() => next.set(Screen::Workshop),
        (Screen::Playing, None) if pause || interruption.is_some() => {
            if interruption == Some(&Interrupted::PadUnplugged) {
                notices.show(match players.is_pair() {
                    true => "A gamepad was unplugged. Press a button on any free pad to come back, or leave from Two players.",
                    false => "The gamepad was unplugged.",
                });
            }
            feedback.write(MenuFeedback::Confirmed);
            next.set(playing.hub_screen());
        }
        (Screen::Playing, None) if must_choose => next.set(Screen::Offer),
        (Screen::Offer, _) if !must_choose => next.set(Screen::Playing),
        (Screen::Offer, _) if pause => next.set(Screen::Paused),
        (Screen::Paused | Screen::Tank, _) if pause => next.set(Screen::Playing),
        (Screen::Debrief, None) => next.set(Screen::Playing),
        _ => {}
    }
}

/// Sets the input mode, the pause and the game's speed to suit the screen.
fn apply_screen(
    screen: Res<State<Screen>>,
    playing: Res<Playing>,
    rebinding: Option<Res<State<RebindState>>>,
    settings: Res<Settings>,
    (viewer, playback): (Option<Res<Viewer>>, Option<Res<Playback>>),
    mut mode: ResMut<InputMode>,
    mut paused: ResMut<Paused>,
    mut time: ResMut<Time<Virtual>>,
) {
    if let Some((viewer, playback)) = viewer.zip(playback) {
        mode.set_if_neq(InputMode::Menu);
        paused.set_if_neq(Paused(!viewer.is_running(&playback) || **screen != Screen::Playing));
        return time.set_relative_speed(if paused.0 { 1.0 } else { viewer.speed });
    }
    mode.set_if_neq(match (**screen, rebinding.map(|state| **state)) {
        (Screen::Playing, _) => InputMode::Play,
        (Screen::Demo | Screen::Workshop, _) | (_, Some(RebindState::Listening)) => {
            InputMode::Listening
        }
        _ => InputMode::Menu,
    });
    // The sea behind the title lives on, and the debrief still listens for a held retry.
    let runs = matches!(**screen, Screen::Playing | Screen::Debrief | Screen::Tank | Screen::Demo);
    paused.set_if_neq(Paused(playing.is_mission() && !runs));
    let speed = if **screen == Screen::Playing { settings.assists.game_speed } else { 1.0 };
    time.set_relative_speed(speed);
}
