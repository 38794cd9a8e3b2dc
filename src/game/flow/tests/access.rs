//! The settings that change play, each set through the menu.

use bevy::prelude::*;
use tidewell_sim::{Controller, PlayerAccess};

use super::{POND, Player, TWO_BODY};
use crate::flow::{Cell, MenuPointer};
use crate::input::Device;
use crate::storage::Settings;

fn set(device: Device, arguments: &[&str], page: &str, label: &str, value: &str) -> Player {
    let mut player = Player::new(device, arguments);
    player.press("Pause");
    player.choose("Settings");
    player.set("Page", page);
    player.set(label, value);
    (0..2).for_each(|_| player.press("Back"));
    player
}

const DIVING: &[&str] = &[POND, "--checkpoint", "1"];

/// Sits beside the pond's harvester, facing it.
fn face_harvester(player: &mut Player, seconds: f64) {
    player.run_for(4.0);
    for step in 0.. {
        if player.ship().x >= 950.0 {
            break;
        }
        assert!(step < 600, "it never reached the harvester");
        let dive = (-520.0 - player.ship().y).clamp(-90.0, 90.0) / 200.0;
        player.play(&format!("0 pad1 axis LeftStickX 0.8\n0 pad1 axis LeftStickY {dive}"), 0.1);
    }
    player.play("0 pad1 axis LeftStickX 0\n0 pad1 axis LeftStickY 0", seconds);
}

#[test]
fn every_setting_moves_by_keyboard_pad_and_mouse_and_survives_a_restart() {
    for device in [Some(Device::Keyboard), Some(Device::Gamepad), None] {
        let mut player = Player::new(device.unwrap_or_default(), &[TWO_BODY]);
        player.press("Pause");
        player.choose("Settings");
        let point = |player: &mut Player, event| {
            player.app.world_mut().write_message(event);
            player.run_for(0.05);
        };
        for (_, defs) in Settings::sections() {
            for (row, setting) in (1..).zip(defs) {
                let before = (setting.get)(player.settings());
                let high = setting.scale.share(before) > 0.5;
                match device {
                    Some(_) => ["Down", if high { "Left" } else { "Right" }]
                        .iter()
                        .for_each(|it| player.press(it)),
                    None if setting.scale.slides() => {
                        point(&mut player, MenuPointer::Slide(row, f32::from(!high)))
                    }
                    None => point(&mut player, MenuPointer::Step(row, 1)),
                }
                assert_ne!(
                    (setting.get)(player.settings()),
                    before,
                    "{} by {device:?}",
                    setting.key
                );
            }
            point(&mut player, MenuPointer::Click(Cell::default()));
        }
        let changed = player.settings().clone();
        player.restart(&[]);
        assert_eq!((player.settings(), player.summary().notices), (&changed, vec![]));
    }
}

#[test]
fn a_held_direction_slides_and_a_page_can_be_reset() {
    let mut player = Player::new(Device::Keyboard, &[]);
    player.choose("Settings");
    player.focus("Shake");
    player.play("0 key Left down\n2.5 key Left up", 2.6);
    assert_eq!(player.settings().video.shake, 0.0);
    player.choose("Reset this page");
    assert_eq!(*player.settings(), Settings::default());
}

#[test]
fn half_speed_runs_half_the_ticks() {
    let mut player = set(Device::Gamepad, &[TWO_BODY], "Assists", "Game speed", "50%");
    let before = player.summary().tick.unwrap();
    player.run_for(2.0);
    assert!((59..=61).contains(&(player.summary().tick.unwrap() - before)));
}

#[test]
fn a_toggle_burns_until_the_next_press_or_a_pause() {
    let mut player = set(Device::Keyboard, &[TWO_BODY], "Handling", "Thrust", "Toggle");
    for stop in ["0 key W down\n0.02 key W up", "0 window unfocus\n0.1 key Enter down"] {
        player.key("W");
        assert!(player.burns(""));
        player.play(stop, 0.2);
        assert!(player.summary().screen == "playing" && !player.burns(""), "{stop}");
    }
    let mut player = set(Device::Keyboard, &[TWO_BODY], "Handling", "Hold to retry", "Off");
    player.key("R");
    assert_eq!(player.summary().retries, Some(1));
}

#[test]
fn endless_fuel_and_no_damage_do_as_they_say() {
    let mut player = set(Device::Keyboard, &[TWO_BODY], "Assists", "Endless fuel", "On");
    player.play("0 key W down", 2.0);
    assert_eq!(player.ship().fuel, 1.0);
    for (value, harmed) in [("Off", true), ("On", false)] {
        let mut player = set(Device::Gamepad, DIVING, "Assists", "No damage", value);
        face_harvester(&mut player, 8.0);
        assert_eq!(player.ship().hull < 1.0, harmed);
    }
}

#[test]
fn auto_fire_shoots_only_at_an_enemy_and_aim_assist_widens_what_counts() {
    let mut player = set(Device::Gamepad, DIVING, "Assists", "Auto fire", "On");
    player.run_for(5.0);
    assert_eq!(player.summary().shots_fired, Some(0));
    face_harvester(&mut player, 1.0);
    assert!(player.summary().shots_fired > Some(3));

    for (assist, fires) in [(0.0, false), (2.0, true)] {
        let file = format!("[assists]\nauto_fire = true\naim_assist = {assist}");
        let mut player = Player::with_settings(Device::Gamepad, &file, DIVING);
        player.feed("0 pad1 axis RightStickX 0.9\n0 pad1 axis RightStickY 0.25").unwrap();
        face_harvester(&mut player, 0.5);
        assert_eq!(player.summary().shots_fired > Some(0), fires);
    }
}

#[test]
fn the_pilot_flies_one_crossing_and_hands_back() {
    let mut player = Player::new(Device::Gamepad, &["first-splash"]);
    player.press("Pause");
    player.choose("Let the pilot fly");
    player.run_for(20.0);
    assert_eq!((player.summary().view, player.summary().shots_fired), (Some("ocean"), Some(0)));
    assert_eq!(*player.app.world().primary::<Controller>(), Controller::Human);
}

#[test]
fn skipping_a_mission_opens_the_next_for_good() {
    let mut player = Player::new(Device::Keyboard, &[]);
    player.choose("Missions/Three Strays");
    assert_eq!(player.summary().screen, "menu", "it is locked");
    player.choose("First Splash");
    player.press("Pause");
    player.choose("Skip this mission");
    player.restart(&[]);
    player.choose("Missions/Three Strays");
    assert_eq!(player.summary().goal.as_deref(), Some("Sling the cook home"));
}
