//! Hardware as it really is: several devices at once, odd drivers, and other windows.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use tidewell_sim::PlayerAccess;
use tidewell_sim::combat::Weapons;

use super::{Player, TWO_BODY};
use crate::input::{Action, Device, KeyLabels};
use crate::storage::Settings;

/// The fuel that the first pad burns by holding its trigger for a second, while `meanwhile` happens.
fn burned(meanwhile: &str) -> f32 {
    let mut player = Player::new(Device::Gamepad, &[TWO_BODY]);
    let held = "0 pad2 connect\n0.5 pad1 button RightTrigger2 1\n1.5 pad1 button RightTrigger2 0";
    player.play(&format!("{held}\n{meanwhile}"), 2.0);
    player.summary().fuel_burned.unwrap()
}

#[test]
fn a_second_pad_never_drops_what_the_first_holds() {
    let alone = burned("");
    assert!((alone - 0.0625).abs() < 1e-4, "{alone}");
    for other in [
        "0.7 pad2 axis LeftStickX -0.24\n0.8 pad2 axis LeftStickX 0",
        "0.7 pad2 button LeftTrigger2 0.2\n0.8 pad2 button LeftTrigger2 0",
        "0.7 pad2 button North 1\n0.8 pad2 button North 0",
        "0.7 pad2 disconnect",
    ] {
        assert_eq!(burned(other), alone, "{other}");
    }
}

#[test]
fn a_twitch_does_not_change_the_pad_that_prompts_are_for() {
    let mut player = Player::new(Device::Gamepad, &[TWO_BODY]);
    player.button("North");
    player.play("0 pad2 connect 054c\n0.1 pad2 axis RightStickY 0.3", 0.2);
    assert_eq!(player.key_label(Action::Thrust), "RT");
    player.play("0 pad2 axis RightStickY 0.9", 0.1);
    assert_eq!(player.key_label(Action::Thrust), "R2");
}

#[test]
fn a_pad_is_not_heard_while_the_window_has_no_focus() {
    let mut player = Player::new(Device::Gamepad, &[TWO_BODY]);
    player.button("North");
    player.play("0 window unfocus", 0.1);
    ["Down", "Confirm", "Pause", "Back"].into_iter().for_each(|what| player.press(what));
    assert_eq!((player.summary().screen, player.menu().focus.row), ("paused", 0));
    player.play("0 window focus", 0.1);
    player.press("Confirm");
    assert_eq!(player.summary().screen, "playing");
}

#[test]
fn one_press_from_two_devices_counts_once_and_two_presses_count_twice() {
    let tap = |at: f64, input: &str| match input.strip_prefix("key ") {
        Some(_) => format!("{at} {input} down\n{} {input} up\n", at + 0.08),
        None => format!("{at} {input} 1\n{} {input} 0\n", at + 0.08),
    };
    for (first, second) in [
        ("pad1 button North", "pad2 button North"),
        ("pad1 button North", "key Q"),
        ("key Q", "pad1 button North"),
    ] {
        for (delay, changes) in [(0.0, 1), (0.017, 1), (0.034, 1), (0.2, 2)] {
            let mut player = Player::new(Device::Gamepad, &[TWO_BODY]);
            player.play("0 pad2 connect", 0.1);
            player.play(&(tap(0.1, first) + &tap(0.1 + delay, second)), 0.6);
            let weapon = player.app.world().primary::<Weapons>().weapon.0;
            assert_eq!(weapon, changes, "{first}, then {second} {delay} s later");
        }
    }

    let mut player = Player::new(Device::Gamepad, &[TWO_BODY]);
    player.play(&(tap(0.1, "pad1 button Start") + &tap(0.125, "key Escape")), 0.4);
    player.play(&(tap(0.1, "key Down") + &tap(0.125, "pad1 button DPadDown")), 0.4);
    assert_eq!((player.summary().screen, player.menu().focus.row), ("paused", 1));
}

#[test]
fn a_pad_with_no_mapping_thrusts_by_its_z_axis_and_its_resting_d_pad_does_nothing() {
    for rest in [-1, 0] {
        let mut player = Player::new(Device::Gamepad, &[TWO_BODY]);
        assert!(!player.burns(&format!("0 pad1 axis RightZ {rest}")));
        assert!(player.burns(&format!("0 pad1 axis RightZ 1\n0.1 pad1 axis RightZ {rest}")));
        assert!(!player.burns(""));
    }
    let mut player = Player::new(Device::Gamepad, &[]);
    player.play("0 pad1 button DPadDown 0.5", 1.0);
    assert_eq!(player.menu().focus.row, 0);
    player.play("0 pad1 button DPadDown 1\n0.05 pad1 button DPadDown 0.5", 1.0);
    assert_eq!(player.menu().focus.row, 1);
}

#[test]
fn a_touchpads_pixels_add_up_to_notches() {
    let mut player = Player::new(Device::Keyboard, &[TWO_BODY]);
    let mut notches = 0.0;
    for _ in 0..9 {
        let (unit, window, phase) =
            (MouseScrollUnit::Pixel, Entity::PLACEHOLDER, TouchPhase::Moved);
        player.app.world_mut().write_message(MouseWheel { unit, x: 0.0, y: 10.0, window, phase });
        player.app.update();
        notches += player.app.world().resource::<AccumulatedMouseScroll>().delta.y;
    }
    assert_eq!(notches, 2.0);
}

#[test]
fn the_first_prompts_name_the_keys_that_the_system_reports() {
    for (locale, thrust, left) in [("fr-FR", "Z", "Q"), ("fr-CA", "W", "A"), ("en-GB", "W", "A")] {
        let mut player = Player::new(Device::Keyboard, &[TWO_BODY]);
        let mut settings = player.app.world_mut().resource_mut::<Settings>();
        settings.key_labels.report(KeyLabels::usual_in(locale));
        let labels = [Action::Thrust, Action::TurnLeft].map(|action| player.key_label(action));
        assert_eq!(labels, [thrust, left], "{locale}");
    }
}

#[test]
fn a_key_whose_letter_the_font_lacks_keeps_its_latin_label() {
    for letter in ["ש", "ص", "ไ"] {
        let mut player = Player::new(Device::Keyboard, &[TWO_BODY]);
        player.play(&format!("0 key W down {letter}\n0.05 key W up"), 0.1);
        assert_eq!(player.key_label(Action::Thrust), "W");
    }
}

#[test]
fn nothing_looks_chosen_while_a_rebinding_listens() {
    let mut player = Player::new(Device::Keyboard, &[TWO_BODY]);
    player.press("Pause");
    player.choose("Controls/Thrust");
    assert!(player.menu().hides_focus);
    player.key("T");
    assert!(!player.menu().hides_focus);
}
