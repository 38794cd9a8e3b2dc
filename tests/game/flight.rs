//! From a key or a pad to the ship's motion in space.

use bevy::math::Vec2;

use crate::{POND, Play, TWO_BODY, start};

/// How the velocity after half a second of `script` differs from coasting, and the fuel burned.
fn effect_of(script: &str) -> (Vec2, f32) {
    let [mut coasting, mut steered] = [start(&[POND]), start(&[POND])];
    coasting.run_for(0.5);
    steered.play(script, 0.5);
    (steered.velocity() - coasting.velocity(), coasting.ship().fuel - steered.ship().fuel)
}

#[test]
fn either_thrust_key_pushes_along_the_nose_and_both_push_no_harder() {
    let (push, fuel) = effect_of("0 key KeyW down");
    assert!(push.y > 6.0 && push.x.abs() < 0.1 && fuel > 0.02, "{push} {fuel}");
    assert_eq!(effect_of("0 key ArrowUp down"), (push, fuel));
    assert_eq!(effect_of("0 key ArrowUp down\n0 key KeyW down"), (push, fuel));
    assert!((effect_of("0 key KeyX down").0.y / push.y - 0.2).abs() < 0.01);
}

#[test]
fn the_trigger_is_analogue_on_any_pad() {
    let full = effect_of("0 key KeyW down").0.y;
    let pulled = |pad, depth| {
        effect_of(&format!("0 pad1 connect\n0 pad2 connect\n0 {pad} button RightTrigger2 {depth}"))
            .0
            .y
            / full
    };
    assert!((pulled("pad1", 1.0) - 1.0).abs() < 0.01);
    assert!((pulled("pad2", 1.0) - 1.0).abs() < 0.01);
    assert!((pulled("pad1", 0.5) - 0.5).abs() < 0.06);
}

#[test]
fn a_worn_pad_at_rest_moves_nothing() {
    let [mut untouched, mut worn] = [start(&[TWO_BODY]), start(&[TWO_BODY])];
    untouched.run_for(1.0);
    let drift = "0 pad1 connect\n0 pad1 button DPadUp 1\n0 pad1 axis LeftStickX 0.15\n0 pad1 axis LeftStickY 0.15";
    worn.play(&format!("{drift}\n0 pad1 button RightTrigger2 0.05"), 1.0);
    assert_eq!(worn.summary().checksum, untouched.summary().checksum);
}

#[test]
fn keys_turn_the_nose_and_the_stick_points_it() {
    let heading_after = |script| {
        let mut game = start(&[TWO_BODY]);
        game.play(script, 0.5);
        game.ship().heading
    };
    assert!(heading_after("0 key KeyA down") > 60.0);
    assert!(heading_after("0 key ArrowRight down") < -60.0);
    assert!((heading_after("0 pad1 connect\n0 pad1 axis LeftStickY -0.8") + 90.0).abs() < 0.1);
}

#[test]
fn holding_heading_goes_prograde_then_retrograde_then_off() {
    let mut game = start(&[POND]);
    let mut press = || {
        game.tap("KeyE");
        game.run_for(4.0);
        Vec2::from_angle(game.ship().heading.to_radians()).dot(game.velocity().normalize())
    };
    assert!(press() > 0.999);
    assert!(press() < -0.999);
    assert!(press() > -0.9);
}

#[test]
fn a_tap_inside_one_frame_still_counts_at_any_frame_rate() {
    for fps in ["10", "240"] {
        let mut game = start(&[TWO_BODY, "--fps", fps]);
        game.feed("0 pad1 connect").unwrap();
        for second in 1..=5 {
            let (down, up) = (format!("{second}.01"), format!("{second}.011"));
            game.feed(&format!("{down} key Space down\n{up} key Space up")).unwrap();
            game.feed(&format!(
                "1{down} pad1 button RightTrigger 1\n1{up} pad1 button RightTrigger 0"
            ))
            .unwrap();
        }
        game.run_for(17.0);
        assert_eq!(game.summary().shots_fired, Some(10), "at {fps} fps");
    }
}

#[test]
fn a_warped_coast_ends_exactly_where_the_same_ticks_do_unwarped() {
    let mut warped = start(&[TWO_BODY]);
    (0..5).for_each(|_| warped.tap("Period"));
    let before = warped.summary().tick.unwrap();
    warped.run_for(1.0);
    let ticks = warped.summary().tick.unwrap();
    assert_eq!(ticks - before, 32 * 60);

    let mut plain = start(&[TWO_BODY]);
    plain.run_for(f64::from(ticks) / 60.0);
    assert_eq!(plain.summary().checksum, warped.summary().checksum);
}

#[test]
fn a_ship_that_is_leaving_the_system_is_told_so() {
    let mut game = start(&[TWO_BODY, "--fps", "10"]);
    game.feed("0 key KeyE down").unwrap();
    game.hold(&["KeyW"], 6.0);
    game.run_for(45.0);
    assert_eq!(game.summary().notices, ["You are leaving the system."]);
}

#[test]
fn an_empty_tank_gives_no_thrust_and_a_stranded_ship_is_told_so() {
    let mut game = start(&[POND]);
    game.tap("KeyE");
    game.hold(&["KeyW"], 9.0);
    let (summary, speed) = (game.summary(), game.velocity().length());
    assert_eq!(game.ship().fuel, 0.0);
    assert!(summary.notices.iter().any(|notice| notice.contains("Stranded")), "{summary:?}");
    assert!(summary.prompt.is_some_and(|prompt| prompt.contains("retry")), "{summary:?}");
    game.hold(&["KeyW"], 1.0);
    assert!(game.velocity().length() < speed);
}
