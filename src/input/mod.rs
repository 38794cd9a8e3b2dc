//! Devices and bindings, read through leafwing and turned into the simulation's commands.

mod action;
mod binding;
mod bindings;
mod controls;
mod devices;
mod handling;
mod helm;
mod legends;
mod maps;
mod presets;
mod script;
mod taps;
mod touch;

use bevy::input::InputPlugin;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

pub use action::{Action, Context};
pub use binding::{Binding, Device, key_named};
pub use bindings::{Bindings, Displaced};
pub use controls::{Attention, Controls};
pub use devices::{ActiveDevice, Interrupted};
pub use handling::{Grip, Handling};
pub use helm::{MouseAim, RetryHold};
pub use legends::{LONGEST_LEGEND, Layout, Legends, PadMake};
pub use presets::Preset;
pub use script::{Script, Scripted};
pub use touch::{EveryInput, Touch};

use crate::sim::{Helm, Steer};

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
        .init_resource::<Attention>()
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
        .add_systems(Steer, helm::steer.run_if(resource_equals(Helm::Player)));
}
