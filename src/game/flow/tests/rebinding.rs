//! Changing bindings in the menu.

use bevy::prelude::*;

use super::{Player, TWO_BODY};
use crate::flow::{Cell, MenuPointer, PointerOnMenu};
use crate::input::{Action, Binding, Device, Table};
use crate::storage::Settings;

fn at_controls(device: Device) -> Player {
    let mut player = Player::new(device, &[TWO_BODY]);
    player.press("Pause");
    player.choose("Controls");
    player
}

fn resume(player: &mut Player) {
    (0..2).for_each(|_| player.press("Back"));
    assert_eq!(player.summary().screen, "playing");
}

fn bound(player: &Player, action: Action) -> Vec<String> {
    player.settings().bindings[Table::First]
        .of(action, player.device)
        .iter()
        .map(Binding::to_string)
        .collect()
}

#[test]
fn a_key_is_rebound_at_once_and_after_a_restart_and_the_old_one_is_dead() {
    let mut player = at_controls(Device::Keyboard);
    player.choose("Thrust");
    player.key("T");
    resume(&mut player);
    for _ in 0..2 {
        assert!(player.key_burns("T") && player.key_burns("Up") && !player.key_burns("W"));
        assert_eq!(player.key_label(Action::Thrust), "T");
        player.restart(&[TWO_BODY]);
    }
}

#[test]
fn a_pad_alone_binds_a_button_and_a_stick_direction_and_they_survive_a_restart() {
    let mut player = at_controls(Device::Gamepad);
    player.choose("Thrust");
    player.button("C");
    player.press("Right");
    player.press("Confirm");
    let stick = "0 pad1 axis RightStickY 0.9\n0.05 pad1 axis RightStickY 0";
    player.play(stick, 0.2);
    resume(&mut player);
    for _ in 0..2 {
        assert!(player.button_burns("C") && player.burns(stick));
        assert!(!player.button_burns("RightTrigger2"));
        player.restart(&[TWO_BODY]);
    }
}

#[test]
fn the_mouse_alone_binds_one_of_its_buttons_and_cancels() {
    let mut player = at_controls(Device::Keyboard);
    let row = player.menu().page.items.iter().position(|item| item.label == "Thrust").unwrap();
    for (on_cancel, wanted) in [(true, "ArrowUp"), (false, "MouseLeft")] {
        player.app.world_mut().write_message(MenuPointer::Click(Cell { row, column: 1 }));
        player.run_for(0.1);
        player.app.insert_resource(PointerOnMenu(on_cancel));
        player.play("0 mouse Left down\n0.05 mouse Left up", 0.2);
        assert_eq!(bound(&player, Action::Thrust), ["KeyW", wanted]);
    }
    resume(&mut player);
    assert!(player.burns("0 mouse Left down\n0.05 mouse Left up"));
}

#[test]
fn a_conflict_offers_a_swap_and_one_in_the_other_view_is_no_conflict() {
    let mut player = at_controls(Device::Keyboard);
    for (answer, thrust, fire) in [("Cancel", "KeyW", "Space"), ("Swap", "Space", "KeyW")] {
        player.choose("Thrust");
        player.key("Space");
        let page = &player.menu().page;
        assert_eq!((&*page.title, &*page.text), ("Space is taken", "Fire gets W instead."));
        player.choose(answer);
        assert_eq!(
            (&*bound(&player, Action::Thrust)[0], &*bound(&player, Action::Fire)[0]),
            (thrust, fire)
        );
        assert_eq!(player.menu().focused().unwrap().label, "Thrust", "the focus is where it was");
    }
    player.choose("Thrust");
    player.key("L");
    assert_eq!(
        (&*player.menu().page.title, &*bound(&player, Action::AimRight)[0]),
        ("Controls", "KeyL")
    );
}

#[test]
fn no_action_is_left_unbound_in_silence_and_pause_never_is() {
    let mut player = at_controls(Device::Keyboard);
    player.focus("Next target");
    player.press("Right");
    player.press("Confirm");
    player.key("E");
    assert_eq!(player.menu().page.text, "Hold heading will be left unbound.");
    player.choose("Take it");
    player.focus("Hold heading");
    assert_eq!(player.menu().focused().unwrap().hint, "It has no binding on this device.");

    player.press("Left");
    player.focus("Fire");
    player.press("Clear");
    assert_eq!(player.menu().page.title, "Unbind Fire?");
    player.press("Back");
    player.focus("Pause");
    player.press("Clear");
    assert_eq!(player.menu().page.items.len(), 1, "it can only be cancelled");
    player.press("Confirm");
    assert_eq!((bound(&player, Action::Fire).len(), bound(&player, Action::Pause).len()), (1, 1));
}

#[test]
fn listening_times_out_and_is_cancelled_by_a_hold_or_the_other_device() {
    for (device, script, seconds) in [
        (Device::Keyboard, "", 6.5),
        (Device::Keyboard, "0 key Escape down\n1 key Escape up", 1.2),
        (Device::Keyboard, "0 pad1 button East 1\n0.1 pad1 button East 0", 0.3),
        (Device::Gamepad, "0 pad1 button East 1\n1 pad1 button East 0", 1.2),
        (Device::Gamepad, "0 pad1 axis LeftStickX 0.15\n0.1 key Escape down", 0.3),
    ] {
        let mut player = at_controls(device);
        player.choose("Thrust");
        assert_eq!(player.menu().page.title, "Thrust");
        player.play(script, seconds);
        assert_eq!(player.menu().page.title, "Controls", "{script}");
        assert_eq!(*player.settings(), Settings::default());
    }
}

#[test]
fn any_key_is_taken_and_the_press_does_nothing_else() {
    for key in ["Enter", "ArrowDown", "Delete", "F11", "Escape", "KeyR"] {
        let mut player = at_controls(Device::Keyboard);
        player.choose("Sonar");
        // Held on past the delay after which a menu's direction repeats.
        player.play(&format!("0 key {key} down\n0.6 key {key} up"), 1.0);
        if player.menu().page.title.ends_with("is taken") {
            assert_eq!(player.menu().focus.row, 0, "{key}");
            player.press("Confirm");
        }
        assert_eq!(bound(&player, Action::Sonar).first().map(String::as_str), Some(key), "{key}");
        assert_eq!(player.menu().focused().unwrap().label, "Sonar", "{key}");
        assert_eq!(player.summary().retries, Some(0));
    }
    let mut player = at_controls(Device::Keyboard);
    player.choose("Pause");
    player.key("P");
    player.choose("Thrust");
    player.key("Escape");
    resume(&mut player);
    assert!(player.key_burns("Escape") && player.summary().screen == "playing");
    player.key("P");
    assert_eq!(player.summary().screen, "paused");
}

#[test]
fn one_binding_or_all_are_reset_and_a_one_handed_preset_flies() {
    let mut player = at_controls(Device::Keyboard);
    player.choose("Thrust");
    player.key("T");
    (0..2).for_each(|_| player.press("Right"));
    player.press("Confirm");
    assert_eq!(*player.settings(), Settings::default());

    player.choose("Right hand only");
    assert!(player.menu().page.text.contains("Left unbound: Aim up"));
    player.choose("Use it");
    resume(&mut player);
    assert!(player.key_burns("I") && !player.key_burns("W"));
    player.key("P");
    player.choose("Controls/Reset all/Use it");
    player.restart(&[TWO_BODY]);
    assert_eq!(*player.settings(), Settings::default());
}

#[test]
fn no_bindings_in_the_file_lock_the_player_out_of_the_pause_or_the_menus() {
    for (file, pause) in [
        ("[keyboard]\npause = [\"F24\"]", "Escape"),
        ("[keyboard]\npause = [\"F24\"]\nthrust = [\"Escape\"]", "Backspace"),
        ("[keyboard]\npause = [\"Down\", \"Enter\"]\nretry = [\"Up\"]", "Enter"),
        ("[keyboard]\npause = []\n[handling]\ninvert_left_y = true", "Escape"),
    ] {
        let mut player = Player::with_settings(Device::Keyboard, file, &[TWO_BODY]);
        player.key(pause);
        player.choose("Controls/Reset all/Use it");
        assert_eq!(player.settings().bindings, default(), "{file}");
    }
    let mut player =
        Player::with_settings(Device::Gamepad, "[gamepad]\npause = [\"South\"]", &[TWO_BODY]);
    player.press("Pause");
    player.choose("Quit to title");
    assert_eq!(player.summary().screen, "title");
}

#[test]
fn prompts_follow_the_device_last_used_and_its_make() {
    let mut player = Player::new(Device::Keyboard, &[TWO_BODY]);
    player.feed("0 pad2 connect 054c\n0 pad3 connect 057e").unwrap();
    for (pad, grab) in [(1, "A"), (2, "Cross"), (3, "B")] {
        player.play(&format!("0.1 pad{pad} button South 1"), 0.2);
        assert_eq!(player.key_label(Action::Grab), grab);
    }
    player.key("F");
    assert_eq!(player.key_label(Action::Grab), "F");
}

#[test]
fn one_azerty_key_puts_the_right_letters_on_all_and_they_are_remembered() {
    let mut player = Player::new(Device::Keyboard, &[TWO_BODY]);
    player.play(
        "0 key ShiftLeft down\n0 key Comma down ?\n0.1 key ShiftLeft up\n0.3 key KeyW down z",
        0.4,
    );
    for _ in 0..2 {
        let key_labels = [Action::Thrust, Action::TurnLeft, Action::TurnRight, Action::WarpDown];
        assert_eq!(key_labels.map(|action| player.key_label(action)), ["Z", "Q", "D", ";"]);
        player.restart(&[TWO_BODY]);
    }
}
