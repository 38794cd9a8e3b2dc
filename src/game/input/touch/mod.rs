//! A touch screen, as the first player's device.
//!
//! `layout` says where the controls are. `fingers` gives each finger a role as it lands, and turns
//! its moves into a [`Gesture`]. `in_flight` and `in_sea` add those to the ship's command, and a
//! button on the screen presses its action as a key would. Lengths are in points, which are logical
//! pixels, from the top left of the screen.

mod fingers;
mod in_flight;
mod in_sea;
mod layout;

use bevy::prelude::*;
pub use fingers::{Finger, FingerRole, Fingers, Gesture};
pub use in_flight::{SpaceTarget, TouchTargets};
pub use in_sea::HoldsFire;
pub use layout::{
    ButtonSlot, LEAST_TARGET, RAIL_PITCH, ScreenInsets, TouchButton, TouchButtons, TouchLayout,
    TouchScreen, TouchSettings,
};
use tidewell_sim::{CommandSystems, Controller, Primary, WriteCommands};

use super::ActiveDevice;
use super::ship_command::write_ship_commands;
use crate::pilot::PilotSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TouchScreen>()
        .init_resource::<TouchButtons>()
        .configure_sets(
            WriteCommands,
            (TouchCommandSystems::InFlight, TouchCommandSystems::InSea)
                .chain()
                .in_set(CommandSystems::Write)
                .after(write_ship_commands)
                .before(PilotSystems::PlanDetour)
                .run_if(is_steered_by_touch),
        )
        .add_plugins((fingers::plugin, in_flight::plugin, in_sea::plugin));
}

/// Adds the fingers' part to the first player's command.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum TouchCommandSystems {
    InFlight,
    InSea,
}

fn is_steered_by_touch(player: Primary<(&ActiveDevice, &Controller)>) -> bool {
    let (device, controller) = *player;
    device.uses_touch && *controller == Controller::Human
}
