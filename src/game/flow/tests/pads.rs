//! Gamepads: plugging, wear, taps and rumble.

use bevy::input::gamepad::GamepadRumbleRequest;
use bevy::prelude::*;
use tidewell_sim::PlayerAccess;
use tidewell_sim::combat::Weapons;

use super::{POND, Player, TWO_BODY};
use crate::input::{Action, Device, Scripted};

fn afloat(settings: &str) -> Player {
    let mut player = Player::with_settings(Device::Gamepad, settings, &[POND, "--checkpoint", "1"]);
    player.run_for(7.0);
    player
}

#[test]
fn a_hundred_taps_are_a_hundred_actions_at_20_and_240_fps() {
    let taps = [
        ("key Q down", "key Q up"),
        ("pad1 button North 1", "pad1 button North 0"),
        ("pad1 button LeftTrigger2 0.2", "pad1 button LeftTrigger2 0.04"),
    ];
    let file = "[gamepad]\nnext_weapon = [\"North\", \"LeftTrigger2\"]\nfine_thrust = []";
    for (fps, (down, up)) in ["20", "240"].into_iter().flat_map(|fps| taps.map(|tap| (fps, tap))) {
        let mut player = Player::with_settings(Device::Keyboard, file, &[TWO_BODY, "--fps", fps]);
        let tap = |tap: u32| {
            format!("{} {down}\n{} {up}\n", f64::from(tap) * 0.083, f64::from(tap) * 0.083 + 0.002)
        };
        player.feed(&(0..100).map(tap).collect::<String>()).unwrap();
        let (mut changes, mut last) = (0, 0);
        player.run_until(14.0, |world| {
            let weapon = world.primary::<Weapons>().weapon.0;
            changes += (weapon + 4 - std::mem::replace(&mut last, weapon)) % 4;
            false
        });
        assert_eq!(changes, 100, "{down} at {fps}");
    }
}

#[test]
fn a_tap_between_two_ticks_still_thrusts() {
    let mut player = Player::new(Device::Keyboard, &[TWO_BODY, "--fps", "240"]);
    for delay in 1..5 {
        assert!(player.burns(&format!("0.00{delay} key W down\n0.00{delay}1 key W up")));
    }
}

#[test]
fn a_worn_pad_moves_nothing_and_takes_no_prompts() {
    let worn = "0 pad1 axis LeftStickX 0.15\n0 pad1 axis LeftStickY -0.15\n0 pad1 button RightTrigger2 0.05";
    let mut player = Player::new(Device::Keyboard, &[TWO_BODY]);
    let heading = player.ship().heading;
    assert!(!player.burns(worn) && player.ship().heading == heading);
    assert_eq!(player.key_label(Action::Thrust), "W");
    player.button("North");
    assert!(!player.burns("") && player.ship().heading == heading, "nor once it is the pad in use");
}

#[test]
fn dead_zone_sensitivity_and_inversion_are_settings() {
    let speed = |setting: &str| {
        let mut player = afloat(&format!("[handling]\n{setting}"));
        player.play("0 pad1 axis LeftStickX -0.5", 1.0);
        player.ship().vx
    };
    let usual = speed("");
    assert!(usual < -80.0 && speed("stick_dead_zone = 0.55").abs() < 5.0);
    assert!(speed("sensitivity = 2") < usual * 1.8 && speed("invert_left_x = true") > 80.0);
    let mut player =
        Player::with_settings(Device::Gamepad, "[handling]\ntrigger_dead_zone = 0.4", &[TWO_BODY]);
    assert!(
        !player.burns("0 pad1 button RightTrigger2 0.3")
            && player.burns("0 pad1 button RightTrigger2 0.6")
    );
}

#[test]
fn any_pad_plays_whenever_it_is_plugged_in_and_only_losing_the_one_in_use_pauses() {
    let mut player = Player::new(Device::Gamepad, &[TWO_BODY]);
    assert!(player.button_burns("RightTrigger2"));
    assert!(player.burns("0 pad2 connect\n0.05 pad2 button RightTrigger2 1"));
    player.play("0 pad1 disconnect", 0.1);
    assert_eq!(player.summary().screen, "playing");
    player.play("0 pad2 disconnect", 0.1);
    player.play("0 pad2 connect", 1.0);
    assert_eq!(player.summary().screen, "paused");
    player.play("0 pad2 button Start 1\n0.05 pad2 button Start 0", 0.1);
    assert!(player.summary().screen == "playing" && !player.burns(""));
    assert!(player.burns("0 pad2 button RightTrigger2 0.9"));
}

#[test]
fn rumble_follows_its_setting_and_never_reaches_a_pad_that_has_no_motors() {
    let felt = |strength: f32, real: bool| {
        let mut player = Player::with_settings(
            Device::Gamepad,
            &format!("[handling]\nrumble = {strength}"),
            &[TWO_BODY],
        );
        let world = player.app.world_mut();
        let pad = world.query_filtered::<Entity, With<Scripted>>().single(world).unwrap();
        if real {
            world.entity_mut(pad).remove::<Scripted>();
        }
        player.feed("0 pad1 button RightTrigger 1").unwrap();
        let mut strongest = 0.0_f32;
        player.run_until(0.5, |world| {
            for request in
                world.resource::<Messages<GamepadRumbleRequest>>().iter_current_update_messages()
            {
                if let GamepadRumbleRequest::Add { intensity, .. } = request {
                    assert_eq!(intensity.weak_motor, 0.0, "it would drive the strong one again");
                    strongest = strongest.max(intensity.strong_motor);
                }
            }
            false
        });
        strongest
    };
    assert!(felt(0.5, true) > 0.0 && felt(1.0, true) == felt(0.5, true) * 2.0);
    assert_eq!((felt(0.0, true), felt(1.0, false)), (0.0, 0.0));
}
