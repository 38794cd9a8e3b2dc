//! The page on which a seed is typed, or set digit by digit.

use crate::flow::{Control, Item, Menu, OnInput, Page, Screen};
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use std::sync::Arc;
use tidewell_content::SettingRange;
use tidewell_platform as platform;

use super::front::chosen_voyage;
use crate::flow::expedition::SEEDS;

/// The two keys of each digit, from 0.
const DIGIT_KEYS: [[KeyCode; 2]; 10] = {
    use KeyCode as Key;
    [
        [Key::Digit0, Key::Numpad0],
        [Key::Digit1, Key::Numpad1],
        [Key::Digit2, Key::Numpad2],
        [Key::Digit3, Key::Numpad3],
        [Key::Digit4, Key::Numpad4],
        [Key::Digit5, Key::Numpad5],
        [Key::Digit6, Key::Numpad6],
        [Key::Digit7, Key::Numpad7],
        [Key::Digit8, Key::Numpad8],
        [Key::Digit9, Key::Numpad9],
    ]
};

pub(in crate::flow::menu) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, type_digits.in_set(OnInput::Seed));
}

/// A digit that is typed goes in at the right, as on a calculator.
fn type_digits(
    screen: Res<State<Screen>>,
    mut keys: MessageReader<KeyboardInput>,
    mut menu: ResMut<Menu>,
) {
    let is_listening = matches!(**screen, Screen::Expedition | Screen::Seed);
    for key in keys.read().filter(|key| is_listening && key.state.is_pressed() && !key.repeat) {
        if let Some(digit) = DIGIT_KEYS.iter().position(|keys| keys.contains(&key.key_code)) {
            menu.voyage.seed = Some((menu.voyage.seed.unwrap_or(0) * 10 + digit as u32) % SEEDS);
            menu.mark_outdated();
        }
    }
}

/// The page with a dial for each digit.
pub(in crate::flow::menu) fn seed_page(world: &World) -> Page {
    let seed = chosen_voyage(world).seed as u32;
    let digits = (1..=SEEDS.ilog10()).map(|place| {
        let unit = SEEDS / 10_u32.pow(place);
        let set = Arc::new(move |world: &mut World, digit: f32| {
            world.resource_mut::<Menu>().voyage.seed =
                Some(seed - seed / unit % 10 * unit + digit as u32 * unit);
        });
        let scale = SettingRange::Choice((0..10).map(|digit| digit.to_string()).collect());
        Item::new(
            format!("Digit {place}"),
            Control::Dial { scale, value: (seed / unit % 10) as f32, set },
        )
    });
    let shuffle = Item::button("Another seed", |world| {
        world.resource_mut::<Menu>().voyage.seed =
            Some(platform::unix_time().subsec_micros() % SEEDS);
    });
    Page {
        text: "Type it, or turn its digits.".to_owned(),
        ..Page::list(
            &format!("Seed {seed:04}"),
            digits.chain([shuffle]).collect(),
            Item::screen_button("Back", Screen::Expedition),
        )
    }
}
