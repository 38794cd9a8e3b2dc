//! A ship's command in whole numbers. Every command is rounded to one of these before a tick sees
//! it, so that a replay is small and still holds exactly what was obeyed.

use bevy::prelude::*;

use super::{CommandSystems, Controller, OrderedQuery, Player, ShipCommand, WriteCommands};

/// Steps from no tilt of a stick to its full tilt. It is a power of two, so that rounding a command
/// twice changes nothing.
const STEPS_PER_TILT: f32 = 1024.0;
/// Steps in one pixel of a drag.
const STEPS_PER_PIXEL: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    use CommandSystems::{Record, Round, Write};
    app.register_required_components::<Player, PackedCommand>()
        .configure_sets(WriteCommands, (Write, Round, Record).chain())
        .add_systems(WriteCommands, round_commands.in_set(Round));
}

/// A player's latest [`ShipCommand`] and their [`Controller`], as a replay holds them. The first
/// number has a bit for each button, and the rest are the axes.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct PackedCommand(pub [i16; PackedCommand::LENGTH]);

impl ShipCommand {
    fn buttons(&mut self) -> [&mut bool; 15] {
        [
            &mut self.firing,
            &mut self.boosting,
            &mut self.hold_heading,
            &mut self.match_velocity,
            &mut self.plan_burn,
            &mut self.advise,
            &mut self.next_target,
            &mut self.next_weapon,
            &mut self.sonar,
            &mut self.sonar_held,
            &mut self.interrupted,
            &mut self.grab,
            &mut self.warp_up,
            &mut self.warp_down,
            &mut self.retry,
        ]
    }

    /// Each axis, with the number of steps in 1 of it.
    fn axes(&mut self) -> [(&mut f32, f32); PackedCommand::LENGTH - 1] {
        [
            (&mut self.turn, STEPS_PER_TILT),
            (&mut self.point.x, STEPS_PER_TILT),
            (&mut self.point.y, STEPS_PER_TILT),
            (&mut self.thrust, STEPS_PER_TILT),
            (&mut self.fine_thrust, STEPS_PER_TILT),
            (&mut self.swim.x, STEPS_PER_TILT),
            (&mut self.swim.y, STEPS_PER_TILT),
            (&mut self.aim.x, STEPS_PER_TILT),
            (&mut self.aim.y, STEPS_PER_TILT),
            (&mut self.slide, STEPS_PER_TILT),
            (&mut self.drag.x, STEPS_PER_PIXEL),
            (&mut self.drag.y, STEPS_PER_PIXEL),
        ]
    }

    /// No file can then ask more of a ship than a player could.
    fn within_range(self) -> Self {
        Self {
            turn: self.turn.clamp(-1.0, 1.0),
            point: self.point.clamp_length_max(1.0),
            thrust: self.thrust.clamp(0.0, 1.0),
            fine_thrust: self.fine_thrust.clamp(0.0, 1.0),
            swim: self.swim.clamp_length_max(1.0),
            aim: self.aim / self.aim.abs().max_element().max(1.0),
            slide: self.slide.clamp(-1.0, 1.0),
            ..self
        }
    }
}

impl PackedCommand {
    /// How many numbers it has.
    pub const LENGTH: usize = 13;

    /// Packs `command`, and rounds each of its axes toward zero.
    pub fn new(command: ShipCommand, controller: Controller) -> Self {
        let (mut command, mut numbers) = (command.within_range(), [0; Self::LENGTH]);
        let buttons = command.buttons().map(|it| *it).into_iter();
        let bits = buttons.chain([controller == Controller::Pilot]).enumerate();
        numbers[0] =
            bits.map(|(place, is_set)| i16::from(is_set) << place).fold(0, |all, it| all | it);
        for (number, (axis, steps)) in numbers[1..].iter_mut().zip(command.axes()) {
            *number = (*axis * steps) as i16;
        }
        Self(numbers)
    }

    /// The command that a tick is given.
    pub fn command(self) -> ShipCommand {
        let mut command = ShipCommand::default();
        for (place, button) in command.buttons().into_iter().enumerate() {
            *button = self.0[0] >> place & 1 == 1;
        }
        for (number, (axis, steps)) in self.0[1..].iter().zip(command.axes()) {
            *axis = f32::from(*number) / steps;
        }
        command.within_range()
    }

    /// Who wrote the command. It has the bit after the buttons, which is the sign.
    pub fn controller(self) -> Controller {
        if self.0[0] < 0 { Controller::Pilot } else { Controller::Human }
    }
}

fn round_commands(mut players: OrderedQuery<(&Controller, &mut ShipCommand, &mut PackedCommand)>) {
    for (controller, mut command, mut packed) in &mut players {
        *packed = PackedCommand::new(*command, *controller);
        *command = packed.command();
    }
}
