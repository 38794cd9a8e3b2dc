//! Devices and bindings, read through leafwing and turned into the simulation's commands.

mod action;
mod binding;
mod bindings;
mod controls;
mod devices;
mod handling;
mod key_labels;
mod maps;
mod presets;
mod raw_input;
mod script;
mod ship_command;
mod taps;

use bevy::input::InputPlugin;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

pub use action::{Action, Context};
pub use binding::{Binding, Device, key_named};
pub use bindings::{Bindings, Displaced};
pub use controls::{Controls, InputMode};
pub use devices::{ActiveDevice, Interrupted};
pub use handling::{Handling, HoldMode};
pub use key_labels::{KeyLabels, LONGEST_KEY_LABEL, Layout, PadMake};
pub use presets::Preset;
pub use raw_input::{RawInput, RawInputs};
pub use script::{Script, Scripted};
pub use ship_command::{MouseAim, RetryHold};

use crate::sim::{Controller, WriteCommands};

/// After this set, [`Controls`] holds this frame's input.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReadControls;

pub fn plugin(app: &mut App) {
    if !app.is_plugin_added::<InputPlugin>() {
        app.add_plugins(InputPlugin);
    }
    app.add_plugins(InputManagerPlugin::<maps::Bound>::default())
        .insert_resource(ClashStrategy::PressAll)
        .add_message::<bevy::window::WindowFocused>()
        .add_message::<Interrupted>()
        .init_resource::<Bindings>()
        .init_resource::<Controls>()
        .init_resource::<InputMode>()
        .init_resource::<Handling>()
        .init_resource::<ActiveDevice>()
        .init_resource::<MouseAim>()
        .init_resource::<RetryHold>()
        .init_resource::<Script>()
        .add_systems(
            PreUpdate,
            (
                script::feed.before(bevy::input::InputSystems),
                (devices::follow, maps::apply, taps::spread)
                    .chain()
                    .after(InputManagerSystem::Unify)
                    .before(InputManagerSystem::Update),
                controls::read.in_set(ReadControls).after(InputManagerSystem::Update),
            ),
        )
        .configure_sets(PreUpdate, InputManagerSystem::Unify.after(InputManagerSystem::Tick))
        .add_systems(
            WriteCommands,
            ship_command::steer.run_if(resource_equals(Controller::Player)),
        );
}
