//! What is printed on the player's own keys and buttons.

use std::collections::BTreeMap;

use bevy::prelude::*;
use strum::{Display, VariantArray};
use tidewell_content::{AssetName, SettingEnum, icon};

use super::Binding;
use super::binding::StickDirection;

/// The most characters in a key's label. The picture of a key has no room for more.
pub const LONGEST_KEY_LABEL: usize = 3;

const AZERTY: &[(KeyCode, &str)] = &[
    (KeyCode::KeyQ, "A"),
    (KeyCode::KeyW, "Z"),
    (KeyCode::KeyA, "Q"),
    (KeyCode::KeyZ, "W"),
    (KeyCode::Semicolon, "M"),
    (KeyCode::KeyM, ","),
    (KeyCode::Comma, ";"),
    (KeyCode::Period, ":"),
    (KeyCode::Slash, "!"),
    (KeyCode::Minus, ")"),
];
const QWERTZ: &[(KeyCode, &str)] =
    &[(KeyCode::KeyY, "Z"), (KeyCode::KeyZ, "Y"), (KeyCode::Minus, "ß"), (KeyCode::Equal, "´")];

/// The keyboard layout whose letters the prompts show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Display, VariantArray)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Layout {
    /// The layout is taken from the system, and then corrected as keys are pressed.
    #[default]
    #[strum(to_string = "auto")]
    Auto,
    /// The usual English layout.
    #[strum(to_string = "QWERTY")]
    Qwerty,
    /// The French and Belgian layout.
    #[strum(to_string = "AZERTY")]
    Azerty,
    /// The German and Central European layout.
    #[strum(to_string = "QWERTZ")]
    Qwertz,
}

/// The make of gamepad whose buttons the prompts show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Display, VariantArray)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum PadMake {
    /// The make of the pad in use, or else Xbox.
    #[default]
    #[strum(to_string = "auto")]
    Auto,
    /// Microsoft's buttons, with A at the bottom.
    Xbox,
    /// Sony's buttons, with the cross at the bottom.
    PlayStation,
    /// Nintendo's buttons, with B at the bottom.
    Nintendo,
}

impl SettingEnum for Layout {}
impl SettingEnum for PadMake {}

impl PadMake {
    /// Returns the make for a USB vendor id. An unknown or missing id counts as Xbox.
    pub(super) fn of_vendor(usb_id: Option<u16>) -> Self {
        match usb_id {
            Some(0x054c) => Self::PlayStation,
            Some(0x057e) => Self::Nintendo,
            _ => Self::Xbox,
        }
    }
}

/// What is known of the labels on the player's keys and buttons.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct KeyLabels {
    /// The keyboard layout that the player has chosen.
    pub layout: Layout,
    /// The make of gamepad that the player has chosen.
    pub pad: PadMake,
    /// The labels that have been learned from what keys typed when they were pressed.
    pub learned: BTreeMap<KeyCode, String>,
    /// What the system says of its keyboard, which stands until a key is pressed. It is not saved.
    reported: BTreeMap<KeyCode, String>,
}

/// Compares only what is saved.
impl PartialEq for KeyLabels {
    fn eq(&self, other: &Self) -> bool {
        (self.layout, self.pad, &self.learned) == (other.layout, other.pad, &other.learned)
    }
}

/// One input as it is shown: by its picture under `assets/art/marks` if it has one.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyCap {
    pub text: String,
    pub icon: Option<&'static AssetName>,
}

impl KeyLabels {
    /// Takes what keys would type, as the system reports it.
    pub fn report(&mut self, letters: impl IntoIterator<Item = (KeyCode, char)>) {
        let labels = letters
            .into_iter()
            .filter_map(|(key, letter)| Some((key, Self::label_of(key, &letter.to_string())?)));
        self.reported = labels.collect();
    }

    /// What keys would type on the layout that is usual for a locale such as `fr-BE`.
    pub fn usual_in(locale: &str) -> Vec<(KeyCode, char)> {
        let moved = match locale.split(['-', '_', '.']).collect::<Vec<_>>()[..] {
            ["fr", "CA", ..] => &[],
            [_, "CH" | "LU", ..] | ["de" | "cs" | "sk" | "hu" | "sl" | "hr", ..] => &QWERTZ[..2],
            ["fr", ..] | [_, "BE", ..] => AZERTY,
            _ => &[],
        };
        moved.iter().filter_map(|(key, label)| Some((*key, label.chars().next()?))).collect()
    }

    /// The label to remember for a key that typed `letter`, if it differs from the one shown now.
    pub fn label_to_learn(&self, key: KeyCode, letter: &str) -> Option<String> {
        Self::label_of(key, letter)
            .filter(|label| self.layout == Layout::Auto && *label != self.key(key))
    }

    fn label_of(key: KeyCode, letter: &str) -> Option<String> {
        let name = format!("{key:?}");
        // An AZERTY digit types a sign, but is still known by its digit.
        let is_a_digit = name.starts_with("Digit") || name.starts_with("Numpad");
        let capital = letter.to_uppercase();
        let label = if capital.chars().count() == 1 { capital } else { letter.to_owned() };
        let fits = (1..=LONGEST_KEY_LABEL).contains(&label.trim().chars().count());
        (fits && !is_a_digit && can_show(&label)).then_some(label)
    }

    fn key(&self, key: KeyCode) -> String {
        // One telltale key gives away the rest.
        let shows = |table: &[(KeyCode, &str)]| {
            table.iter().any(|(key, label)| self.learned.get(key).is_some_and(|it| it == label))
        };
        let moved = match self.layout {
            Layout::Auto if let Some(label) = self.learned.get(&key).filter(|it| can_show(it)) => {
                return label.clone();
            }
            Layout::Azerty => AZERTY,
            Layout::Qwertz => QWERTZ,
            Layout::Auto if shows(&AZERTY[..5]) => AZERTY,
            Layout::Auto if shows(&QWERTZ[..3]) => QWERTZ,
            Layout::Auto if let Some(label) = self.reported.get(&key) => return label.clone(),
            Layout::Auto | Layout::Qwerty => &[],
        };
        let moved = moved.iter().find(|(code, _)| *code == key);
        moved.map_or_else(|| usual_label(key), |(_, label)| (*label).to_owned())
    }

    /// How `binding` is shown to the player. `in_use` is the make of the pad last used.
    pub fn cap(&self, binding: Binding, in_use: PadMake) -> KeyCap {
        let text = match binding {
            Binding::Key(key) => self.key(key),
            Binding::Mouse(MouseButton::Left) => "Click".to_owned(),
            Binding::Mouse(MouseButton::Right) => "Right click".to_owned(),
            Binding::Mouse(button) => format!("Mouse {button:?}"),
            Binding::WheelUp => "Wheel ↑".to_owned(),
            Binding::WheelDown => "Wheel ↓".to_owned(),
            Binding::Tilt(stick, way) => format!("{stick:?} stick {}", arrow(way)),
            Binding::Stick(stick) => format!("{stick:?} stick"),
            Binding::Button(button) => {
                return button_cap(
                    button,
                    if self.pad == PadMake::Auto { in_use } else { self.pad },
                );
            }
        };
        KeyCap { text, icon: None }
    }
}

/// Keyboards in scripts that the font lacks have the Latin letters printed on them too.
fn can_show(label: &str) -> bool {
    tidewell_content::missing_letters(label).is_empty()
}

fn arrow(way: StickDirection) -> &'static str {
    ["↑", "↓", "←", "→"][way as usize]
}

fn usual_label(key: KeyCode) -> String {
    use KeyCode::{
        AltLeft, AltRight, ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backquote, Backslash,
        BracketLeft, BracketRight, Comma, ControlLeft, ControlRight, Delete, Equal, Escape, Minus,
        Period, Quote, Semicolon, ShiftLeft, ShiftRight, Slash,
    };
    let printed = match key {
        ArrowUp => "↑",
        ArrowDown => "↓",
        ArrowLeft => "←",
        ArrowRight => "→",
        Comma => ",",
        Period => ".",
        Minus => "-",
        Equal => "=",
        Slash => "/",
        Backslash => "\\",
        Semicolon => ";",
        Quote => "'",
        Backquote => "`",
        BracketLeft => "[",
        BracketRight => "]",
        Escape => "Esc",
        Delete => "Del",
        ShiftLeft => "Shift",
        ShiftRight => "R Shift",
        ControlLeft => "Ctrl",
        ControlRight => "R Ctrl",
        AltLeft => "Alt",
        AltRight => "R Alt",
        other => {
            let name = format!("{other:?}").replace("Numpad", "Num ");
            return name.trim_start_matches("Key").trim_start_matches("Digit").to_owned();
        }
    };
    printed.to_owned()
}

fn button_cap(button: GamepadButton, make: PadMake) -> KeyCap {
    use GamepadButton::{
        DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftThumb, LeftTrigger, LeftTrigger2, Mode,
        North, RightThumb, RightTrigger, RightTrigger2, Select, South, Start, West,
    };
    // For Xbox, PlayStation and Nintendo.
    let names = match button {
        South => ["A", "Cross", "B"],
        East => ["B", "Circle", "A"],
        West => ["X", "Square", "Y"],
        North => ["Y", "Triangle", "X"],
        LeftTrigger => ["LB", "L1", "L"],
        RightTrigger => ["RB", "R1", "R"],
        LeftTrigger2 => ["LT", "L2", "ZL"],
        RightTrigger2 => ["RT", "R2", "ZR"],
        LeftThumb => ["LS", "L3", "L press"],
        RightThumb => ["RS", "R3", "R press"],
        Select => ["View", "Share", "Minus"],
        Start => ["Menu", "Options", "Plus"],
        Mode => ["Guide", "PS", "Home"],
        DPadUp => ["D-pad ↑"; 3],
        DPadDown => ["D-pad ↓"; 3],
        DPadLeft => ["D-pad ←"; 3],
        DPadRight => ["D-pad →"; 3],
        other => return KeyCap { text: format!("{other:?}"), icon: None },
    };
    let name = names[(make as usize).saturating_sub(1)];
    let icon = match (button, make) {
        (South, PadMake::PlayStation) => Some(icon!("pad-cross")),
        (East, PadMake::PlayStation) => Some(icon!("pad-circle")),
        (West, PadMake::PlayStation) => Some(icon!("pad-square")),
        (North, PadMake::PlayStation) => Some(icon!("pad-triangle")),
        (Select, PadMake::Auto | PadMake::Xbox) => Some(icon!("pad-view")),
        (Select, PadMake::Nintendo) => Some(icon!("pad-minus")),
        (Start, PadMake::Nintendo) => Some(icon!("pad-plus")),
        (Start, _) => Some(icon!("pad-menu")),
        (DPadUp, _) => Some(icon!("pad-up")),
        (DPadDown, _) => Some(icon!("pad-down")),
        (DPadLeft, _) => Some(icon!("pad-left")),
        (DPadRight, _) => Some(icon!("pad-right")),
        _ => None,
    };
    KeyCap { text: name.to_owned(), icon }
}
