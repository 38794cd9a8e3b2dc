//! How sticks, triggers and held buttons are read.

use bevy::prelude::*;
use strum::{Display, VariantArray};

use super::binding::Stick;
use crate::content::SettingEnum;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Handling {
    pub stick_dead_zone: f32,
    pub trigger_dead_zone: f32,
    /// Scales a stick's tilt, up to full.
    pub sensitivity: f32,
    /// Sideways and vertically.
    pub invert_left: BVec2,
    pub invert_right: BVec2,
    pub rumble: f32,
    pub thrust: HoldMode,
    pub fire: HoldMode,
    pub boost: HoldMode,
    /// Whether retry must be held for a moment, so that a slip costs nothing.
    pub hold_to_retry: bool,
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
            hold_to_retry: true,
        }
    }
}

impl Handling {
    pub(super) fn shape(&self, stick: Stick, tilt: Vec2) -> Vec2 {
        let inverted = if stick == Stick::Left { self.invert_left } else { self.invert_right };
        (Vec2::select(inverted, -tilt, tilt) * self.sensitivity).clamp_length_max(1.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum HoldMode {
    Hold,
    /// One press starts it and the next stops it.
    Toggle,
}

impl SettingEnum for HoldMode {}
