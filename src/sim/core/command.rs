//! All that the simulation knows of whoever is playing.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

/// What a player asks of their ship for one tick. Flags named for an act are true on one tick only.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct ShipCommand {
    /// How hard to turn in flight, from -1 (clockwise) to 1 (anticlockwise).
    pub turn: f32,
    /// Where the nose should point in flight, or zero.
    pub point: Vec2,
    /// The throttle of the main engine, from 0 to 1.
    pub thrust: f32,
    /// The throttle of the fine thrusters, from 0 to 1.
    pub fine_thrust: f32,
    /// The direction and the effort of swimming, as a vector no longer than 1.
    pub swim: Vec2,
    /// The direction in which to shoot. Zero aims along the heading.
    pub aim: Vec2,
    /// How far the pointer has dragged since the last command, in pixels, with y up.
    pub drag: Vec2,
    /// The warp controls as they are held, from -1 to 1. They slide a drafted burn along the path.
    pub slide: f32,
    /// The gun's trigger is held.
    pub firing: bool,
    /// The boost is held, for swimming faster.
    pub boosting: bool,
    /// Steps through holding prograde, holding retrograde and no hold. While a burn is drafted, it
    /// copies the navigator's advice instead.
    pub hold_heading: bool,
    /// Starts or stops matching the target's velocity. If there is a planned burn, it drops that.
    pub match_velocity: bool,
    /// Opens a draft of a burn, or commits the one that is open.
    pub plan_burn: bool,
    /// Turns the navigator's advice on or off. While a burn is drafted, it copies the advice too.
    pub advise: bool,
    /// Selects the next target in space.
    pub next_target: bool,
    /// Selects the next weapon.
    pub next_weapon: bool,
    /// The sonar control has been pressed. If it is not also held, that is a ping at once.
    pub sonar: bool,
    /// The sonar control is held. Letting go soon is a ping. Holding on winds the escort up, and
    /// letting go is then the surge.
    pub sonar_held: bool,
    /// The sonar's hold was broken off by a pause or a scene, and was not let go.
    pub interrupted: bool,
    /// Latches or releases the rope, docks with the carrier, or skips a scene's look.
    pub grab: bool,
    /// Doubles the time warp.
    pub warp_up: bool,
    /// Halves the time warp.
    pub warp_down: bool,
    /// Returns to the latest checkpoint.
    pub retry: bool,
}

impl ShipCommand {
    /// Whether it steers or fires.
    pub(crate) fn is_busy(&self) -> bool {
        self.firing
            || self.sonar_held
            || (self.swim, self.point) != (Vec2::ZERO, Vec2::ZERO)
            || (self.turn, self.thrust, self.fine_thrust) != (0.0, 0.0, 0.0)
    }
}

/// Runs before each tick, for each player's [`Controller`] to write their [`ShipCommand`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WriteCommands;

/// The parts of [`WriteCommands`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CommandSystems {
    /// People and the pilot write their commands.
    Write,
    /// Each command is rounded to what a replay can hold.
    Round,
    /// The commands are final, and can be recorded.
    Record,
}

/// Who writes a player's commands.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub enum Controller {
    /// A person, through keys, a mouse or a pad.
    #[default]
    Human,
    /// The built-in player.
    Pilot,
}
