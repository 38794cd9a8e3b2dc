//! How sticks, triggers and held buttons are read.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use strum::{Display, VariantArray};
use tidewell_content::SettingEnum;

use super::TouchSettings;
use super::binding::Stick;

/// The player's settings for sticks, triggers, rumble and held buttons.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Handling {
    /// The share of a stick's full tilt that is ignored, from 0 to 1.
    pub stick_dead_zone: f32,
    /// The share of a trigger's full pull that is ignored, from 0 to 1.
    pub trigger_dead_zone: f32,
    /// The factor that a stick's tilt is multiplied by. The result never exceeds full tilt.
    pub sensitivity: f32,
    /// Whether the left stick is inverted sideways (`x`) and vertically (`y`).
    pub invert_left: BVec2,
    /// Whether the right stick is inverted sideways (`x`) and vertically (`y`).
    pub invert_right: BVec2,
    /// The strength of the pad's rumble, from 0 to 1.
    pub rumble: f32,
    /// Whether thrust is held or toggled.
    pub thrust: HoldMode,
    /// Whether fire is held or toggled.
    pub fire: HoldMode,
    /// Whether boost is held or toggled.
    pub boost: HoldMode,
    /// Whether the wind-up of a surge is held or toggled. As a toggle, a double tap of the sonar
    /// winds the escort up.
    pub surge: HoldMode,
    /// Whether retry must be held for a moment, so that a slip costs nothing.
    pub hold_to_retry: bool,
    /// Where the touch controls are.
    pub touch: TouchSettings,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            // A stick that rests 0.15 off centre both ways is still inside this.
            stick_dead_zone: 0.22,
            trigger_dead_zone: 0.07,
            sensitivity: 1.0,
            invert_left: BVec2::FALSE,
            invert_right: BVec2::FALSE,
            rumble: 0.7,
            thrust: HoldMode::Hold,
            fire: HoldMode::Hold,
            boost: HoldMode::Hold,
            surge: HoldMode::Hold,
            hold_to_retry: true,
            touch: default(),
        }
    }
}

impl Handling {
    /// A stick with leafwing's processors for these settings. Menus take it unshaped, so that no
    /// setting can make them hard to use.
    pub(super) fn stick(&self, stick: Stick, shaped: bool) -> GamepadStick {
        let (input, inverted) = match stick {
            Stick::Left => (GamepadStick::LEFT, self.invert_left),
            Stick::Right => (GamepadStick::RIGHT, self.invert_right),
        };
        let input = input.with_circle_deadzone(self.stick_dead_zone);
        if !shaped {
            return input;
        }
        let scale = Vec2::select(inverted, Vec2::NEG_ONE, Vec2::ONE) * self.sensitivity;
        input.sensitivity_x(scale.x).sensitivity_y(scale.y).with_circle_bounds(1.0)
    }
}

/// How a button keeps an action going.
#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
#[strum(serialize_all = "snake_case")]
pub enum HoldMode {
    /// The action lasts for as long as the button is held.
    Hold,
    /// One press starts the action and the next stops it.
    Toggle,
}

impl SettingEnum for HoldMode {}
