//! Where the stick and the buttons are on the screen.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::AssetName;

use crate::input::{Action, Handling};

/// The least width and height of anything that is tapped, in points.
pub const LEAST_TARGET: f32 = 44.0;
/// The distance from one button along the top of the screen to the next, in points.
pub const RAIL_PITCH: f32 = LEAST_TARGET + GAP;
/// The gap between two buttons, and between a button and the edge, in points.
const GAP: f32 = 5.0;
/// The side of a button under the thumb at the usual size, in points.
const THUMB_BUTTON_SIDE: f32 = 55.0;
/// The rows of buttons under the thumb.
const THUMB_ROWS: f32 = 3.0;
/// The radius of the stick's rim at the usual size, in points.
const STICK_RADIUS: f32 = 60.0;
/// The gap between the stick's rim and the edges of the screen, in points.
const STICK_MARGIN: f32 = 18.0;
/// The farthest that a control can be moved from its corner, as a share of the screen's width and height.
const FARTHEST_SHIFT: Vec2 = Vec2::new(0.15, 0.25);

/// The size and the shape of the screen. Whoever draws on it keeps this up to date.
#[derive(Resource, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct TouchScreen {
    /// Its width and height, in points.
    pub size: Vec2,
    /// What a notch or a rounded corner takes from each side.
    pub insets: ScreenInsets,
}

/// The points at each side of a screen that may be hidden, or that the system's own gestures use.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
#[expect(missing_docs, reason = "each is named for its side")]
pub struct ScreenInsets {
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
    pub left: f32,
}

impl Default for TouchScreen {
    fn default() -> Self {
        Self { size: Vec2::new(1280.0, 720.0), insets: default() }
    }
}

impl TouchScreen {
    /// The part of the screen that can be seen and touched.
    pub fn safe_area(&self) -> Rect {
        let ScreenInsets { top, right, bottom, left } = self.insets;
        Rect::new(left, top, self.size.x - right, self.size.y - bottom)
    }

    /// Whether it is taller than it is wide. The game cannot be played by touch that way.
    pub fn is_upright(&self) -> bool {
        self.size.y > self.size.x
    }
}

/// How the player has arranged the touch controls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct TouchSettings {
    /// The size of the stick and of the buttons under the thumb, as a share of the usual.
    pub size: f32,
    /// Whether the stick is on the right and the buttons are on the left.
    pub is_mirrored: bool,
    /// How far the stick is moved inward (`x`) and upward (`y`), from 0 to 1.
    pub stick_shift: Vec2,
    /// The same for the buttons under the thumb.
    pub button_shift: Vec2,
}

impl Default for TouchSettings {
    fn default() -> Self {
        Self { size: 1.0, is_mirrored: false, stick_shift: Vec2::ZERO, button_shift: Vec2::ZERO }
    }
}

/// A place for a button. Each counts from the side of the screen that the stick is not on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum ButtonSlot {
    /// In the row along the top of the screen, this many places from the corner.
    Rail(u8),
    /// In the grid under the thumb.
    Thumb {
        /// The number of places from the side.
        column: u8,
        /// The number of places from the bottom.
        row: u8,
    },
}

/// A button on the screen.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct TouchButton {
    /// The action that it presses. `SwimFire` instead tells the guns to hold, or to fire again.
    pub action: Action,
    /// Where it is.
    pub slot: ButtonSlot,
    /// Its picture.
    pub icon: AssetName,
    /// The word or two under the picture.
    pub label: String,
}

/// The buttons that are on the screen. Whoever knows what the player can do keeps this up to date.
#[derive(Resource, Default, PartialEq, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct TouchButtons(pub Vec<TouchButton>);

/// Works out where each control is.
#[derive(SystemParam)]
pub struct TouchLayout<'w> {
    /// The screen that they are on.
    pub screen: Res<'w, TouchScreen>,
    handling: Res<'w, Handling>,
}

impl TouchLayout<'_> {
    /// Whether any control may have moved since the system last ran.
    pub fn is_changed(&self) -> bool {
        self.screen.is_changed() || self.handling.is_changed()
    }

    /// The distance from the stick's middle to its rim.
    pub fn stick_radius(&self) -> f32 {
        STICK_RADIUS * self.handling.touch.size
    }

    /// Where the stick's middle is while no finger holds it.
    pub fn stick_home(&self) -> Vec2 {
        let area = self.screen.safe_area();
        let shift = self.handling.touch.stick_shift * FARTHEST_SHIFT * area.size();
        let offset = shift + self.stick_radius() + STICK_MARGIN;
        self.mirrored(Vec2::new(area.min.x + offset.x, area.max.y - offset.y))
    }

    /// Where the other thumb rests in a sea, across the screen from the stick.
    pub fn surge_home(&self) -> Vec2 {
        let stick = self.stick_home();
        stick.with_x(self.screen.safe_area().center().x * 2.0 - stick.x)
    }

    /// Whether `point` is on the stick's half of the screen.
    pub(super) fn is_on_stick_side(&self, point: Vec2) -> bool {
        self.mirrored(point).x < self.screen.safe_area().center().x
    }

    /// The square of the button in `slot`.
    pub fn button_area(&self, slot: ButtonSlot) -> Rect {
        let area = self.screen.safe_area().inflate(-GAP);
        let (corner, side) = match slot {
            ButtonSlot::Rail(place) => {
                let right = area.max.x - RAIL_PITCH * f32::from(place);
                (Vec2::new(right, area.min.y + LEAST_TARGET), LEAST_TARGET)
            }
            ButtonSlot::Thumb { column, row } => {
                // However they are sized and moved, they stay under the rail.
                let room = area.height() - RAIL_PITCH;
                let side = (THUMB_BUTTON_SIDE * self.handling.touch.size)
                    .min(room / THUMB_ROWS - GAP)
                    .max(LEAST_TARGET);
                let spare = (room - (side + GAP) * THUMB_ROWS).max(0.0);
                let shift = self.handling.touch.button_shift * FARTHEST_SHIFT * area.size();
                let place = Vec2::new(column.into(), row.into()) * (side + GAP);
                (area.max - shift.with_y(shift.y.min(spare)) - place, side)
            }
        };
        Rect::from_center_size(self.mirrored(corner - side / 2.0), Vec2::splat(side))
    }

    /// The button that a finger at `point` presses. The gaps between buttons count as the nearest one.
    pub(super) fn button_at<'a>(
        &self,
        buttons: &'a [TouchButton],
        point: Vec2,
    ) -> Option<&'a TouchButton> {
        buttons.iter().find(|it| self.button_area(it.slot).inflate(GAP / 2.0).contains(point))
    }

    fn mirrored(&self, point: Vec2) -> Vec2 {
        match self.handling.touch.is_mirrored {
            true => point.with_x(self.screen.safe_area().center().x * 2.0 - point.x),
            false => point,
        }
    }
}
