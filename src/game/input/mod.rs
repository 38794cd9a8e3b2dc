//! Devices and bindings. Each player has one leafwing `InputMap` and `ActionState`, which become
//! their ship's commands.

mod action;
mod analogue;
mod binding;
mod bindings;
mod controls;
mod devices;
mod echoes;
mod handling;
mod handover;
mod join_request;
mod key_labels;
mod maps;
mod presets;
mod presses;
mod quirks;
mod raw_input;
mod script;
mod ship_command;
mod tables;
mod taps;
mod touch;

pub use action::{Action, Context};
use bevy::input::{InputPlugin, InputSystems};
use bevy::prelude::*;
pub use binding::{Binding, Device, key_named};
pub use bindings::{Bindings, Displaced};
pub use controls::{Controls, InputMode};
pub use devices::{ActiveDevice, HasFocus, Interrupted};
pub use handling::{Handling, HoldMode};
pub use join_request::JoinRequest;
pub use key_labels::{KeyLabels, LONGEST_KEY_LABEL, Layout, PadMake};
use leafwing_input_manager::plugin::InputManagerSystem;
pub use presets::Preset;
pub use raw_input::{RawInput, RawInputs};
pub use script::{Script, Scripted, ScriptedHandover};
pub use ship_command::{MouseAim, RetryHold};
pub use tables::{Keys, Table, Tables};
pub use touch::{
    ButtonSlot, Finger, FingerRole, Fingers, Gesture, HoldsFire, LEAST_TARGET, RAIL_PITCH,
    ScreenInsets, SpaceTarget, TouchButton, TouchButtons, TouchLayout, TouchScreen, TouchSettings,
    TouchTargets,
};

/// The parts of reading a frame's input, in order, all in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum ControlSystems {
    /// Makes odd hardware report as usual hardware does.
    Quirks,
    /// Works out which device each player is using.
    Devices,
    /// Gives each finger on the screen its role.
    Touch,
    /// Notices a free pad that asks to join the game.
    JoinRequest,
    /// Spreads quick taps over several frames, so that none is lost.
    Taps,
    /// Keeps what the previous pad holds held, after a player has changed pads.
    Handover,
    /// Brings each player's `InputMap` up to date.
    Maps,
    /// Finds each action's presses. After this, [`Controls`] holds this frame's input.
    Presses,
}

/// Adds the systems that read devices and scripts, and turn their input into ships' commands.
pub fn plugin(app: &mut App) {
    use ControlSystems::{Devices, Handover, JoinRequest, Maps, Presses, Quirks, Taps, Touch};
    if !app.is_plugin_added::<InputPlugin>() {
        app.add_plugins(InputPlugin);
    }
    let (unify, update) = (InputManagerSystem::Unify, InputManagerSystem::Update);
    app.configure_sets(
        PreUpdate,
        (
            Quirks,
            InputSystems,
            unify,
            Devices,
            Touch,
            JoinRequest,
            Taps,
            Handover,
            Maps,
            update,
            Presses,
        )
            .chain(),
    )
    .init_resource::<InputMode>()
    .init_resource::<Handling>()
    .add_plugins((
        script::plugin,
        devices::plugin,
        join_request::plugin,
        taps::plugin,
        maps::plugin,
    ))
    .add_plugins((
        quirks::plugin,
        handover::plugin,
        presses::plugin,
        ship_command::plugin,
        touch::plugin,
    ));
}
