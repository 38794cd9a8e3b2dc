//! The workshop's keys. One table both reads them and lists them.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use tidewell_game::flow::Screen;

use super::{EditingSystems, Popup, WorkshopCommand};

/// The keys that pick the first ten tools.
const DIGITS: [KeyCode; 10] = {
    use KeyCode::{Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0]
};

/// A key, with the modifiers that must be held, and what it does.
pub struct Shortcut {
    /// The keys as they are listed, joined by `+`. `Ctrl` stands for Command too.
    pub keys: &'static str,
    /// What the list says of it. One with no words is another key for the row before.
    pub words: &'static str,
    pub command: WorkshopCommand,
}

const fn shortcut(keys: &'static str, words: &'static str, command: WorkshopCommand) -> Shortcut {
    Shortcut { keys, words, command }
}

pub static SHORTCUTS: [Shortcut; 20] = [
    shortcut("Enter", "Play from the pointer", WorkshopCommand::PlayFromPointer),
    shortcut("Shift+Enter", "Play from the start", WorkshopCommand::PlayFromStart),
    shortcut("Ctrl+Z", "Undo", WorkshopCommand::Undo),
    shortcut("Ctrl+Y", "Redo", WorkshopCommand::Redo),
    shortcut("Ctrl+Shift+Z", "", WorkshopCommand::Redo),
    shortcut("Ctrl+C", "Copy", WorkshopCommand::Copy),
    shortcut("Ctrl+X", "Cut", WorkshopCommand::Cut),
    shortcut("Ctrl+V", "Paste at the pointer", WorkshopCommand::Paste),
    shortcut("Ctrl+D", "Duplicate", WorkshopCommand::Duplicate),
    shortcut("Delete", "Delete", WorkshopCommand::DeleteSelection),
    shortcut("Backspace", "", WorkshopCommand::DeleteSelection),
    shortcut("Escape", "Put the tool down", WorkshopCommand::Escape),
    shortcut("Tab", "Sea, Space, Story", WorkshopCommand::NextTab),
    shortcut("F", "Show the whole map", WorkshopCommand::FrameAll),
    shortcut("E", "Zoom in", WorkshopCommand::Zoom(-2.0)),
    shortcut("Q", "Zoom out", WorkshopCommand::Zoom(2.0)),
    shortcut("S", "Smaller brush", WorkshopCommand::ScaleBrush(0.8)),
    shortcut("W", "Larger brush", WorkshopCommand::ScaleBrush(1.25)),
    shortcut("Ctrl+S", "Save now", WorkshopCommand::Save),
    shortcut("H", "This list", WorkshopCommand::TogglePopup(Popup::Shortcuts)),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IsTyping>().add_systems(
        RunFixedMainLoop,
        (read_keys, leave_by_pad)
            .in_set(EditingSystems::Input)
            .before(super::gestures::MouseSystems)
            .chain(),
    );
}

/// Whether the keys go to a text field, and so are no shortcuts.
#[derive(Resource, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct IsTyping(pub bool);

/// The name of a key in [`SHORTCUTS`]. A letter goes by what is printed on its key, or on a keyboard with
/// no Latin letters by the key's place.
fn key_name(input: &KeyboardInput) -> String {
    match (&input.logical_key, input.key_code) {
        (Key::Character(letter), _) if letter.is_ascii() => letter.to_uppercase(),
        (_, KeyCode::NumpadEnter) => "Enter".to_owned(),
        (_, place) => format!("{place:?}").trim_start_matches("Key").to_owned(),
    }
}

fn read_keys(
    (held, is_typing, screen): (Res<ButtonInput<KeyCode>>, Res<IsTyping>, Res<State<Screen>>),
    mut inputs: MessageReader<KeyboardInput>,
    mut commands: MessageWriter<WorkshopCommand>,
) {
    use KeyCode::{ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    // In a slow frame, a modifier may have been pressed and let go with its key.
    let prefix = |keys: &[KeyCode], name| {
        let is_held =
            held.any_pressed(keys.iter().copied()) || held.any_just_released(keys.iter().copied());
        if is_held { name } else { "" }
    };
    let control = prefix(&[ControlLeft, ControlRight, SuperLeft, SuperRight], "Ctrl+");
    let shift = prefix(&[ShiftLeft, ShiftRight], "Shift+");
    // The key that opened the workshop is not meant for it.
    for input in inputs.read().filter(|it| it.state.is_pressed() && !screen.is_changed()) {
        let keys = format!("{control}{shift}{}", key_name(input));
        let tool =
            DIGITS.iter().position(|it| *it == input.key_code).map(WorkshopCommand::PickToolNumber);
        let command =
            SHORTCUTS.iter().find(|it| it.keys == keys).map(|it| it.command.clone()).or(tool);
        let is_heeded = |command: &WorkshopCommand| match command {
            WorkshopCommand::Undo | WorkshopCommand::Redo | WorkshopCommand::Save => true,
            WorkshopCommand::Zoom(_) | WorkshopCommand::ScaleBrush(_) => !is_typing.0,
            _ => !is_typing.0 && !input.repeat,
        };
        commands.write_batch(command.filter(is_heeded));
    }
}

/// A pad cannot work the workshop, but whoever came in with one must be able to leave.
fn leave_by_pad(
    pads: Query<&Gamepad>,
    screen: Res<State<Screen>>,
    mut commands: MessageWriter<WorkshopCommand>,
) {
    if pads.iter().any(|pad| pad.just_pressed(GamepadButton::East)) && !screen.is_changed() {
        commands.write(WorkshopCommand::Close);
    }
}
