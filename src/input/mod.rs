//! Devices and bindings, read through leafwing and turned into the simulation's commands.

mod action;
mod binding;
mod bindings;
mod controls;
mod devices;
mod helm;
mod script;
mod taps;

use bevy::input::InputPlugin;
use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;
use leafwing_input_manager::prelude::*;

pub use action::{Action, Context};
pub use binding::{Binding, Device};
pub use bindings::Bindings;
pub use controls::{Controls, InMenu};
pub use devices::{ActiveDevice, Interrupted};
pub use helm::{MouseAim, RetryHold};
pub use script::Script;

use crate::sim::{Helm, Steer};

/// After this set, [`Controls`] holds this frame's input.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReadControls;

pub fn plugin(app: &mut App) {
    if !app.is_plugin_added::<InputPlugin>() {
        app.add_plugins(InputPlugin);
    }
    app.add_plugins(InputManagerPlugin::<bindings::Bound>::default())
        .insert_resource(ClashStrategy::PressAll)
        .add_message::<bevy::window::WindowFocused>()
        .add_message::<Interrupted>()
        .init_resource::<Bindings>()
        .init_resource::<Controls>()
        .init_resource::<InMenu>()
        .init_resource::<ActiveDevice>()
        .init_resource::<MouseAim>()
        .init_resource::<RetryHold>()
        .init_resource::<Script>()
        .add_systems(
            PreUpdate,
            (
                script::feed.before(bevy::input::InputSystems),
                (devices::follow, bindings::apply, taps::spread)
                    .chain()
                    .after(InputManagerSystem::Unify)
                    .before(InputManagerSystem::Update),
                controls::read.in_set(ReadControls).after(InputManagerSystem::Update),
            ),
        )
        .configure_sets(PreUpdate, InputManagerSystem::Unify.after(InputManagerSystem::Tick))
        .add_systems(Steer, helm::steer.run_if(resource_equals(Helm::Player)));
}
