//! Winning, losing and retrying.

use bevy::math::Vec2;
use tidewell::Simulation;

use crate::{POND, Play, start};

#[test]
fn the_pilot_wins_first_splash_with_one_checksum_at_any_frame_rate() {
    let [slow, usual, fast] = ["30", "60", "144"].map(|fps| {
        let mut game = start(&["first-splash", "--pilot", "--fps", fps]);
        game.run_to_end();
        game.summary()
    });
    assert_eq!((usual.screen, usual.outcome, usual.crew_saved), ("debrief", Some("won"), Some(4)));
    assert_eq!((&slow, &fast), (&usual, &usual));
}

#[test]
fn another_seed_is_another_sea_and_is_won_too() {
    let [one, other] = ["1", "2"].map(|seed| {
        let mut game = start(&["first-splash", "--pilot", "--checkpoint", "1", "--seed", seed]);
        game.run_for(1.0);
        let checksum = game.summary().checksum;
        game.run_to_end();
        assert_eq!(game.summary().outcome, Some("won"));
        checksum
    });
    assert_ne!(one, other);
}

#[test]
fn with_no_input_first_splash_is_not_won() {
    let mut game = start(&["first-splash"]);
    game.run_for(120.0);
    let summary = game.summary();
    assert_eq!((summary.outcome, summary.view, summary.tick), (None, Some("space"), Some(7200)));
}

#[test]
fn a_player_who_does_as_the_prompts_say_docks_and_wins() {
    let mut game = start(&["first-splash", "--checkpoint", "2"]);
    game.tap("KeyF");
    assert_eq!(game.summary().outcome, None, "the carrier is out of reach");
    game.wait_until(30.0, |summary| summary.prompt == Some("Dock"));
    game.tap("KeyF");
    let won = game.summary();
    assert_eq!((won.screen, won.outcome), ("debrief", Some("won")));
    game.run_for(2.0);
    assert_eq!(game.summary().checksum, won.checksum, "the state is frozen");
}

/// Swims up to the pond's harvester and sits there.
fn shot_down() -> Simulation {
    let mut game = start(&[POND, "--checkpoint", "1"]);
    game.run_for(4.0);
    game.feed("0 pad1 connect").unwrap();
    for _ in 0..200 {
        if game.summary().outcome.is_none() {
            let stick =
                ((Vec2::new(1250.0, -500.0) - game.position()) / 300.0).clamp_length_max(0.99);
            game.play(
                &format!("0 pad1 axis LeftStickX {}\n0 pad1 axis LeftStickY {}", stick.x, stick.y),
                0.25,
            );
        }
    }
    assert_eq!((game.summary().screen, game.summary().outcome), ("debrief", Some("lost")));
    assert_eq!(game.ship().hull, 0.0);
    game.run_for(1.0);
    game
}

#[test]
fn a_lost_mission_is_retried_from_the_plunge_by_the_menu() {
    let mut game = shot_down();
    game.tap("Enter");
    let summary = game.summary();
    assert_eq!((summary.screen, summary.outcome, summary.retries), ("playing", None, Some(1)));
    assert!(summary.view == Some("ocean") && game.ship().hull == 1.0 && game.ship().y > 1000.0);
}

#[test]
fn retry_needs_a_hold_and_works_from_the_debrief() {
    let mut game = shot_down();
    game.tap("KeyR");
    assert_eq!(game.summary().retries, Some(0));
    game.hold(&["KeyR"], 3.0);
    assert_eq!((game.summary().screen, game.summary().retries), ("playing", Some(1)));
}

#[test]
fn a_retry_meets_the_same_sea_as_the_first_time() {
    let at_tick_300 = |game: &mut Simulation| {
        game.run_for(f64::from(300 - game.summary().tick.unwrap()) / 60.0);
        game.summary().checksum
    };
    let mut game = start(&[POND, "--checkpoint", "1"]);
    let first = at_tick_300(&mut game);
    game.hold(&["KeyA"], 1.0);
    game.hold(&["KeyR"], 1.0);
    assert_eq!(at_tick_300(&mut game), first);
}

#[test]
fn flying_into_a_planet_wrecks_the_ship() {
    let mut game = start(&[crate::TWO_BODY]);
    game.play("0 pad1 connect\n0 pad1 axis LeftStickX -1\n0.5 pad1 button RightTrigger2 1", 0.0);
    game.wait_until(10.0, |summary| summary.ship.unwrap().hull < 1.0);
    assert!(game.position().length() > 50.0, "it stays above the ground");
}

/// Holds the swim keys toward `place`, a tenth of a second at a time.
fn swim_to(game: &mut Simulation, place: [f32; 2]) {
    for _ in 0..200 {
        let way = Vec2::from(place) - game.position();
        let keys = [("KeyD", way.x), ("KeyA", -way.x), ("KeyW", way.y), ("KeyS", -way.y)];
        let held: Vec<_> =
            keys.iter().filter(|(_, gap)| *gap > 40.0).map(|(key, _)| *key).collect();
        if held.is_empty() {
            return;
        }
        game.hold(&held, 0.1);
    }
    panic!("it never reached {place:?}: {:?}", game.summary());
}

#[test]
fn the_keyboard_alone_goes_from_the_title_to_the_debrief_and_the_next_mission() {
    let mut game = start(&[]);
    ["Enter", "KeyE", "KeyE"].into_iter().for_each(|key| game.tap(key));
    game.run_for(1.0);
    game.hold(&["KeyW"], 1.0);
    game.wait_until(20.0, |summary| summary.prompt == Some("Swim"));

    for waypoint in [[-700.0, -300.0], [-200.0, -500.0], [300.0, -1030.0]] {
        swim_to(&mut game, waypoint);
    }
    game.feed("0 key KeyL down\n0 key Space down").unwrap();
    for _ in 0..20 {
        if game.summary().goal.as_deref() == Some("Destroy the harvester") {
            swim_to(&mut game, [330.0, -1080.0]);
            game.run_for(0.7);
        }
    }
    game.feed("0 key KeyL up\n0 key Space up").unwrap();
    assert!(game.ship().hull < 1.0, "it shoots back");

    [[1200.0, -1150.0], [1720.0, -1340.0]].into_iter().for_each(|place| swim_to(&mut game, place));
    game.tap("KeyF");
    [[1250.0, -1100.0], [1250.0, -300.0]].into_iter().for_each(|place| swim_to(&mut game, place));
    game.feed("0 key KeyW down").unwrap();
    game.wait_until(5.0, |summary| summary.goal.as_deref() == Some("Breach to orbit"));
    game.feed("0 key KeyC down").unwrap();
    game.wait_until(30.0, |summary| summary.prompt == Some("Dock"));
    game.tap("KeyF");
    assert_eq!((game.summary().outcome, game.summary().retries), (Some("won"), Some(0)));

    game.run_for(1.0);
    game.tap("Enter");
    assert_eq!(game.summary().goal.as_deref(), Some("Sling the cook home"));
}
