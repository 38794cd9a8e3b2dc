//! The plunge, swimming, towing and the breach.

use tidewell::Simulation;

use crate::{POND, Play, start};

/// In the pond, at rest under water after the plunge.
fn afloat() -> Simulation {
    let mut game = start(&[POND, "--checkpoint", "1"]);
    game.run_for(5.0);
    game
}

#[test]
fn a_retrograde_burn_ends_in_the_water_within_three_seconds_of_the_air() {
    let mut game = start(&[POND]);
    game.tap("KeyE");
    game.tap("KeyE");
    game.run_for(0.6);
    game.hold(&["KeyW"], 1.0);
    game.wait_until(20.0, |summary| summary.view == Some("ocean"));
    assert!(game.ship().y > 1000.0, "it begins in the sky");
    game.wait_until(3.0, |summary| summary.ship.unwrap().y < -50.0);
    assert_eq!(game.summary().goal.as_deref(), Some("Fetch the pod"));
}

#[test]
fn keys_and_the_stick_swim_every_way() {
    for (key, axis, way) in [
        ("KeyW", "LeftStickY 1", [0.0, 1.0]),
        ("KeyS", "LeftStickY -1", [0.0, -1.0]),
        ("ArrowLeft", "LeftStickX -1", [-1.0, 0.0]),
        ("KeyD", "LeftStickX 1", [1.0, 0.0]),
    ] {
        for script in [format!("0 key {key} down"), format!("0 pad1 connect\n0 pad1 axis {axis}")] {
            let mut game = afloat();
            game.play(&script, 0.5);
            assert!(game.velocity().dot(way.into()) > 250.0, "{script}: {}", game.velocity());
        }
    }
}

#[test]
fn thrust_held_through_the_plunge_does_not_swim_until_it_is_pressed_again() {
    let mut game = start(&[POND]);
    game.tap("KeyE");
    game.tap("KeyE");
    game.run_for(0.6);
    game.feed("0 key KeyW down").unwrap();
    game.wait_until(20.0, |summary| summary.view == Some("ocean"));
    game.run_for(6.0);
    assert!(game.velocity().length() < 20.0 && game.ship().y < -100.0, "{:?}", game.ship());
    game.play("0 key KeyW up\n0.1 key KeyW down", 0.5);
    assert!(game.ship().vy > 200.0);
}

#[test]
fn water_fills_the_tank_and_swimming_is_free() {
    let mut game = afloat();
    let fuel = game.ship().fuel;
    game.hold(&["KeyA", "KeyC"], 2.0);
    assert!(game.ship().fuel > fuel + 0.05);
}

#[test]
fn a_leap_is_only_a_leap() {
    let mut game = afloat();
    game.feed("0 key KeyW down\n0 key KeyC down").unwrap();
    game.wait_until(3.0, |summary| summary.ship.unwrap().y > 0.0);
    game.play("0 key KeyC up\n0 key KeyW up", 0.4);
    assert!(game.ship().y > 100.0);
    game.run_for(4.0);
    assert!(game.summary().view == Some("ocean") && game.ship().y < 30.0);
}

#[test]
fn holding_up_and_boost_breaches_to_a_parking_orbit_and_costs_fuel() {
    let mut game = afloat();
    game.run_for(12.0);
    game.feed("0 pad1 connect\n0 pad1 axis LeftStickY 1\n0 pad1 button LeftTrigger2 1").unwrap();
    game.wait_until(6.0, |summary| summary.view == Some("space"));
    let fuel = game.ship().fuel;
    assert!((fuel - 0.7).abs() < 0.01, "{fuel}");
    for _ in 0..8 {
        game.run_for(5.0);
        assert!((180.0..220.0).contains(&game.position().length()), "{}", game.position());
    }
    assert_eq!(game.ship().fuel, fuel, "the trigger, still held, is not fine thrust");
}

#[test]
fn a_pod_is_latched_towed_up_and_brought_aboard() {
    let mut game = afloat();
    game.hold(&["KeyS"], 0.9);
    game.wait_until(5.0, |summary| summary.prompt == Some("Latch on to the pod"));
    game.tap("KeyF");
    assert_eq!(game.summary().prompt, Some("Tow it to the surface"));
    game.feed("0 key KeyW down").unwrap();
    game.wait_until(8.0, |summary| summary.crew_saved == Some(2));
    assert_eq!(game.summary().goal.as_deref(), Some("Leave"));
}

#[test]
fn the_sonar_pings_once_a_tap_and_never_for_a_hold() {
    let mut game = afloat();
    game.hold(&["KeyE"], 4.0);
    assert_eq!(game.summary().pings, Some(0));
    game.tap("KeyE");
    game.run_for(2.0);
    game.play("0 pad1 connect\n0 pad1 button West 0.4\n0.1 pad1 button West 0", 4.0);
    assert_eq!(game.summary().pings, Some(2));
}

#[test]
fn a_breach_on_the_last_of_the_fuel_is_retried_with_a_tank() {
    let mut game = afloat();
    game.feed("0 key KeyW down\n0 key KeyC down").unwrap();
    game.wait_until(6.0, |summary| summary.view == Some("space"));
    assert!(game.ship().fuel < 0.45);
    game.hold(&["KeyR"], 1.0);
    assert!((game.ship().fuel - 0.7).abs() < 1e-6);
}
