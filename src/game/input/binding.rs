//! One physical input, and its name in files.

use std::fmt::{self, Display};

use bevy::prelude::*;
use bevy::reflect::{TypeInfo, Typed};
use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};
use strum::{EnumIter, IntoEnumIterator};

/// A kind of input device. Each has its own bindings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Device {
    /// The keyboard together with the mouse.
    #[default]
    Keyboard,
    /// A gamepad of any make.
    Gamepad,
}

/// One of a gamepad's two sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect, EnumIter)]
pub enum Stick {
    Left,
    Right,
}

/// A direction in which a stick can be pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect, EnumIter, serde::Serialize)]
pub enum StickDirection {
    Up,
    Down,
    Left,
    Right,
}

impl StickDirection {
    /// Returns the unit vector for this direction, with up as positive `y`.
    pub fn vector(self) -> Vec2 {
        match self {
            Self::Up => Vec2::Y,
            Self::Down => Vec2::NEG_Y,
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
        }
    }
}

/// One physical input that an action can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub enum Binding {
    /// A key, known by its position on the keyboard and not by its letter.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// The mouse wheel, turned away from the player.
    WheelUp,
    /// The mouse wheel, turned toward the player.
    WheelDown,
    /// A gamepad's button or trigger.
    Button(GamepadButton),
    /// A stick pushed one way.
    Tilt(Stick, StickDirection),
    /// A whole stick, for pointing.
    Stick(Stick),
}

impl Binding {
    /// The kind of device that has this input.
    pub fn device(self) -> Device {
        match self {
            Self::Key(_) | Self::Mouse(_) | Self::WheelUp | Self::WheelDown => Device::Keyboard,
            Self::Button(_) | Self::Tilt(..) | Self::Stick(_) => Device::Gamepad,
        }
    }

    /// Whether using one can set off the other.
    pub(super) fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Stick(whole), Self::Tilt(part, _))
            | (Self::Tilt(part, _), Self::Stick(whole)) => whole == part,
            _ => self == other,
        }
    }

    /// Whether its name in a file reads back as itself. Some exotic keys and buttons have none.
    pub fn can_be_stored(self) -> bool {
        Self::parse(self.device(), &self.to_string()) == Some(self)
    }

    /// Whether a browser takes every key that is pressed while this one is held.
    pub fn starts_browser_shortcut(self) -> bool {
        use KeyCode::{AltLeft, AltRight, ControlLeft, ControlRight, SuperLeft, SuperRight};
        matches!(
            self,
            Self::Key(ControlLeft | ControlRight | AltLeft | AltRight | SuperLeft | SuperRight)
        )
    }

    /// Reads a name in any letter case.
    pub fn parse(device: Device, name: &str) -> Option<Self> {
        let name = name.trim();
        let is_named = |binding: &Self| binding.to_string().eq_ignore_ascii_case(name);
        match device {
            Device::Keyboard => {
                use MouseButton::{Back, Forward, Left, Middle, Right};
                let mouse = [Left, Right, Middle, Back, Forward].map(Self::Mouse).into_iter();
                let pointer = mouse.chain([Self::WheelUp, Self::WheelDown]).find(is_named);
                pointer.or_else(|| key_named(name).map(Self::Key))
            }
            Device::Gamepad => {
                let tilts = Stick::iter().flat_map(|stick| {
                    StickDirection::iter().map(move |way| Self::Tilt(stick, way))
                });
                let stick = tilts.chain(Stick::iter().map(Self::Stick)).find(is_named);
                stick.or_else(|| variant_named(name).map(Self::Button))
            }
        }
    }
}

impl Display for Binding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => write!(out, "{key:?}"),
            Self::Mouse(button) => write!(out, "Mouse{button:?}"),
            Self::WheelUp | Self::WheelDown => write!(out, "{self:?}"),
            Self::Button(button) => write!(out, "{button:?}"),
            Self::Tilt(stick, way) => write!(out, "{stick:?}Stick{way:?}"),
            Self::Stick(stick) => write!(out, "{stick:?}Stick"),
        }
    }
}

/// Bevy's name for a key, or what is printed on it: `w`, `1`, `up`.
pub fn key_named(name: &str) -> Option<KeyCode> {
    ["", "Key", "Digit", "Arrow"]
        .iter()
        .find_map(|prefix| variant_named(&format!("{prefix}{name}")))
}

/// The unit variant of one of Bevy's input enums that has this name, in any letter case.
pub(super) fn variant_named<T: Typed + DeserializeOwned>(name: &str) -> Option<T> {
    let TypeInfo::Enum(info) = T::type_info() else { return None };
    let exact = info.variant_names().iter().find(|variant| variant.eq_ignore_ascii_case(name))?;
    T::deserialize(StrDeserializer::<Error>::new(exact)).ok()
}
