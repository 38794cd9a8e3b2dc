//! Screens and menus, starting and ending missions, and what the player is told along the way.

mod aquarium;
mod career;
mod demo;
mod expedition;
mod finds;

mod greetings;
mod hints;
mod launch;
mod menu;
mod mission_list;
mod next_run;
mod notices;
mod opening;
mod preferences;
mod prompts;
mod radio;
mod rebind;
mod records;
pub mod replay;
mod rumble;
mod saving;
mod screen;
mod seating;
#[cfg(test)]
mod tests;
mod touch_buttons;
mod transfer;
pub mod workshop;

pub use aquarium::{Aquarium, Tab, TakePhoto};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::state::state::StateTransitionSystems;
pub use expedition::{Expedition, score};

pub use hints::Hints;
pub use launch::{FirstPage, Launch, Playing, reload, start};
pub use menu::{
    Card, Cell, Control, Fact, Item, MedalState, Menu, MenuFeedback, MenuPointer, OpenMenu, Page,
    PointerOnMenu, SLOTS, SharedMission, Shelf, Tone,
};
pub use mission_list::{Listing, MissionList};
pub use notices::{InfoNotice, Notices, report_failed_saves};
pub use opening::OPENING_LENGTH;
pub use prompts::{CurrentPrompt, Prompt};
pub use radio::{Radio, RadioCall};
pub use records::PreviousBestPoints;
pub use saving::{ActiveSave, LastMomentSave, SaveSlot, continue_paused, save_clock};
pub use screen::Screen;
pub use transfer::{AskForFile, AskForPastedLink, FileOpened, LinkOpened};

use crate::input::ControlSystems;

/// The sets that act on a frame's input, in order. They run in `PreUpdate`, before the state
/// changes and the steps of the same frame, so a pause is instant.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum OnInput {
    KeyLabels,
    Controller,
    Rebind,
    /// Comes before the menu, so that the press that opens the viewer does not also pause it.
    Viewer,
    Screen,
    Seed,
    Menu,
    Seating,
    Hotkeys,
    Opening,
    Demo,
    Files,
    Seek,
    OtherCopies,
}

/// The sets that follow a change of screen, in order. They run in `StateTransition`, once the
/// screen is settled.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum OnScreen {
    Settings,
    Controls,
    Menu,
}

/// The sets that run after each step, in order. They are in `FixedPostUpdate`, so that none of them
/// depends on the frame rate.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum AfterStep {
    Playback,
    Controller,
    Recorder,
    Records,
    Career,
    Demo,
    Expedition,
    Finds,
    Clock,
    Greetings,
    Hints,
    Radio,
}

/// The sets that save files at the end of a frame, in order. They run in `Last`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Saving {
    Settings,
    Career,
    /// Comes after the career, which matters more if there is not room for both.
    Replays,
    /// Waits for the disk if the game is about to exit.
    Finish,
    Report,
}

/// Adds the screens, menus, prompts and saving, and starts the mission that `Launch` names.
pub fn plugin(app: &mut App) {
    if !app.is_plugin_added::<StatesPlugin>() {
        app.add_plugins(StatesPlugin);
    }
    let on_input = (
        OnInput::KeyLabels,
        OnInput::Controller,
        OnInput::Rebind,
        OnInput::Viewer,
        OnInput::Screen,
        OnInput::Seed,
        OnInput::Menu,
        OnInput::Seating,
        OnInput::Hotkeys,
        OnInput::Opening,
        OnInput::Demo,
        OnInput::Files,
        OnInput::Seek,
        OnInput::OtherCopies,
    );
    let on_screen = (OnScreen::Settings, OnScreen::Controls, OnScreen::Menu);
    let after_step = (
        AfterStep::Playback,
        AfterStep::Controller,
        AfterStep::Recorder,
        AfterStep::Records,
        AfterStep::Career,
        AfterStep::Demo,
        AfterStep::Expedition,
        AfterStep::Finds,
        AfterStep::Clock,
        AfterStep::Greetings,
        AfterStep::Hints,
        AfterStep::Radio,
    );
    let saving =
        (Saving::Settings, Saving::Career, Saving::Replays, Saving::Finish, Saving::Report);
    // A replay is not the player's run, so it changes none of their records.
    let of_own_runs = (
        AfterStep::Controller,
        AfterStep::Records,
        AfterStep::Career,
        AfterStep::Expedition,
        AfterStep::Finds,
        AfterStep::Clock,
        AfterStep::Hints,
    );
    app.configure_sets(
        FixedPostUpdate,
        of_own_runs.run_if(not(resource_exists::<replay::Playback>)),
    );
    app.configure_sets(PreUpdate, on_input.chain().after(ControlSystems::Presses))
        .configure_sets(
            StateTransition,
            on_screen.chain().after(StateTransitionSystems::EnterSchedules),
        )
        .configure_sets(
            FixedPostUpdate,
            after_step.chain().before(bevy::ecs::message::signal_message_update_system),
        )
        .configure_sets(Last, saving.chain().after(bevy::window::ExitSystems))
        .add_plugins((
            notices::plugin,
            prompts::plugin,
            launch::plugin,
            screen::plugin,
            rebind::plugin,
        ))
        .add_plugins((
            menu::plugin,
            preferences::plugin,
            career::plugin,
            records::plugin,
            saving::plugin,
            replay::plugin,
            demo::plugin,
        ))
        .add_plugins((
            expedition::plugin,
            aquarium::plugin,
            rumble::plugin,
            opening::plugin,
            radio::plugin,
            transfer::plugin,
            seating::plugin,
            hints::plugin,
            finds::plugin,
            greetings::plugin,
            workshop::plugin,
            touch_buttons::plugin,
        ));
}
