//! All that the simulation knows of whoever is playing.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

/// What a player asks of their ship for one tick. Flags named for an act are true on one tick only.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct ShipCommand {
    /// Anticlockwise, from -1 to 1.
    pub turn: f32,
    /// Where the nose should point in flight, or zero.
    pub point: Vec2,
    /// From 0 to 1.
    pub thrust: f32,
    /// From 0 to 1 of the fine thrusters.
    pub fine_thrust: f32,
    /// No longer than 1.
    pub swim: Vec2,
    /// Zero aims along the heading.
    pub aim: Vec2,
    /// How far the pointer has dragged since the last command, in pixels, with y up.
    pub drag: Vec2,
    /// The warp controls as they are held, from -1 to 1.
    pub slide: f32,
    pub firing: bool,
    pub boosting: bool,
    pub hold_heading: bool,
    pub match_velocity: bool,
    pub plan_burn: bool,
    pub advise: bool,
    pub next_target: bool,
    pub next_weapon: bool,
    pub sonar: bool,
    /// Holding it winds the escort up, and letting go is the surge.
    pub sonar_held: bool,
    /// The hold was broken off by a pause, and not let go.
    pub interrupted: bool,
    pub grab: bool,
    pub warp_up: bool,
    pub warp_down: bool,
    pub retry: bool,
}

impl ShipCommand {
    /// Whether it steers or fires.
    pub(super) fn is_busy(&self) -> bool {
        self.firing
            || self.sonar_held
            || (self.swim, self.point) != (Vec2::ZERO, Vec2::ZERO)
            || (self.turn, self.thrust, self.fine_thrust) != (0.0, 0.0, 0.0)
    }
}

/// Runs before each tick, for each player's [`Controller`] to write their [`ShipCommand`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WriteCommands;

/// Who writes a player's commands.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Controller {
    #[default]
    Human,
    Pilot,
}
