//! Asks what is printed on the keys, so that the first prompts are right before any is pressed.

use bevy::prelude::*;
use tidewell_game::input::KeyLabels;
use tidewell_game::storage::Settings;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut settings: ResMut<Settings>| {
        // Only X11, or XWayland beside Wayland, can be asked. Elsewhere the language is a good
        // guess.
        let guess = || KeyLabels::usual_in(&sys_locale::get_locale().unwrap_or_default());
        settings.key_labels.report(keyboard_map().unwrap_or_else(guess));
    });
}

#[cfg(not(target_os = "linux"))]
fn keyboard_map() -> Option<Vec<(KeyCode, char)>> {
    None
}

#[cfg(target_os = "linux")]
fn keyboard_map() -> Option<Vec<(KeyCode, char)>> {
    use bevy::winit::converters::convert_physical_key_code;
    use winit::keyboard::PhysicalKey;
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;

    /// The four rows of keys that type letters, by their scancodes.
    const ROWS: std::ops::Range<u8> = 2..54;
    /// X11 numbers a key this much higher.
    const OFFSET: u8 = 8;

    let (server, _) = x11rb::connect(None).ok()?;
    let map =
        server.get_keyboard_mapping(ROWS.start + OFFSET, ROWS.len() as u8).ok()?.reply().ok()?;
    let letters = ROWS.zip(map.keysyms.chunks(map.keysyms_per_keycode.max(1).into()));
    let letters = letters.filter_map(|(scancode, symbols)| {
        // Symbols below 256 are Latin-1. Others are learned as they are pressed.
        let letter = u8::try_from(symbols[0]).ok().filter(|it| *it > b' ')?;
        Some((
            convert_physical_key_code(PhysicalKey::from_scancode(scancode.into())),
            letter.into(),
        ))
    });
    Some(letters.collect())
}
