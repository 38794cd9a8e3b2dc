//! The library, used as its docs say that another program may use it.

use std::time::Duration;

use bevy::prelude::*;
use serde_json::Value;
use tidewell::effects::{Gait, WaterLook, Wobbler};
use tidewell::{GamePlugins, Simulation, Summary};

use crate::{POND, Play, TWO_BODY, command_line, start};

#[test]
fn the_game_runs_under_minimal_plugins() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GamePlugins));
    app.finish();
    app.cleanup();
    app.update();
    let world = app.world_mut();
    assert_eq!(world.resource::<Time<Fixed>>().timestep(), Duration::from_secs_f64(1.0 / 60.0));
    assert!(world.query::<&Transform>().iter(world).next().is_some(), "it has spawned a scene");
}

#[test]
fn the_effects_parameters_are_read_from_data_and_a_misspelt_one_is_refused() {
    let gait = |text: &str| serde_json::from_str::<Gait>(text).ok();
    assert_eq!(gait(r#"{"speed": 3}"#), Some(Gait { speed: 3.0, ..default() }));
    assert_eq!(gait(r#"{"sped": 3}"#), None);

    let look = |text: &str| serde_json::from_str::<WaterLook>(text).ok();
    assert_eq!(look(r##"{"tint": "#ff0000"}"##), Some(WaterLook { tint: Srgba::RED, ..default() }));
    assert_eq!(look(r#"{"tint": "teal"}"#), None);
    assert_eq!(look(r#"{"fome": 1}"#), None);
}

#[test]
fn a_wobbler_beats_at_its_pace_and_turns_toward_its_velocity() {
    let gait = Gait::default();
    let mut body = Wobbler::new(0, 80.0, 7);
    assert_ne!(body.beat, Wobbler::new(0, 80.0, 8).beat, "each has a phase of its own");

    body.beat = 0.0;
    body.beat_for(0.1, &gait, 2.0);
    let share = body.beat / (0.1 * gait.speed * 2.0);
    assert!((0.8..1.2).contains(&share), "{body:?}");

    for _ in 0..60 {
        body.swim(1.0 / 60.0, &gait, Vec2::Y * 100.0, 100.0);
    }
    assert!(body.direction.abs_diff_eq(Vec2::Y, 0.01), "{body:?}");
    assert_eq!(body.position, Vec2::ZERO, "moving it is left to the caller");
}

#[test]
fn a_simulation_obeys_a_script_and_refuses_bad_input() {
    assert!(Simulation::new(["last-splash"]).is_err());
    let mut game = Simulation::new([POND]).unwrap();
    assert!(game.feed("0 key Wibble down").is_err());
    game.feed("0 key KeyW down").unwrap();
    game.run_for(0.5);
    let after = game.summary();
    assert_eq!(after.tick, Some(30));
    assert!(after.fuel_burned > Some(0.0) && game.ship().fuel < 0.5, "{after:?}");
}

#[test]
fn a_simulation_runs_to_the_end_of_a_mission() {
    let mut game = start(&["first-splash", "--pilot"]);
    game.run_to_end();
    let summary = game.summary();
    assert_eq!((summary.screen, summary.outcome), ("debrief", Some("won")));
    assert!(summary.medals.contains(&"lives"), "{summary:?}");
}

#[test]
fn a_summary_describes_an_idle_orbit() {
    let mut game = start(&[POND]);
    game.run_for(2.5);
    let summary = game.summary();
    assert_eq!((summary.screen, summary.outcome, summary.view), ("playing", None, Some("space")));
    assert_eq!([summary.tick, summary.seconds, summary.longest_idle], [150, 2, 2].map(Some));
    assert_eq!([summary.shots_fired, summary.pings, summary.retries], [Some(0); 3]);
    assert_eq!([summary.fish_saved, summary.crew_saved], [Some(0); 2]);
    assert_eq!([summary.fuel_burned, summary.damage], [Some(0.0); 2]);
    assert_eq!([game.ship().fuel, game.ship().hull], [0.5, 1.0]);
    assert_eq!(summary.score, None);
    assert_eq!(summary.goal.as_deref(), Some("Splash down"));
    assert_eq!(summary.notices, [""; 0]);
    assert_eq!(summary.checksum.map(|digits| digits.len()), Some(16));
}

#[test]
fn a_summary_outside_a_mission_has_only_its_screen() {
    let mut summary = start(&[]).summary();
    assert_eq!(summary.screen, "title");
    summary.screen = "";
    assert_eq!(summary, Summary::default());
}

#[test]
fn a_ship_summary_follows_the_reference_orbit() {
    let mut game = start(&[TWO_BODY]);
    game.run_for(0.1);
    // It starts at the top and goes clockwise, at radius 70 and speed 56.69.
    assert!(game.position().abs_diff_eq(Vec2::new(5.7, 69.8), 1.5), "{:?}", game.ship());
    assert!(game.velocity().abs_diff_eq(Vec2::new(56.5, -4.6), 1.5), "{:?}", game.ship());
    assert!(game.ship().heading.abs() < 10.0, "{:?}", game.ship());
}

#[test]
fn the_json_summary_has_every_documented_key() {
    let (status, printed, errors) = command_line::tidewell(&["simulate", POND, "--seconds", "0.5"]);
    assert_eq!(status, 0, "{errors}");
    let mut game = start(&[POND]);
    game.run_for(0.5);
    assert_eq!(printed.trim_end(), serde_json::to_string(&game.summary()).unwrap());

    let playing: Value = serde_json::from_str(&printed).unwrap();
    let empty = serde_json::to_value(Summary::default()).unwrap();
    let keys = "screen outcome view tick ship shots_fired pings fish_saved crew_saved retries \
        seconds longest_idle fuel_burned damage medals score goal prompt notices checksum";
    for key in keys.split_whitespace() {
        // A key with no value is null, never left out.
        assert!(playing.get(key).is_some() && empty.get(key).is_some(), "{key}");
    }
    for key in ["x", "y", "vx", "vy", "heading", "fuel", "hull"] {
        assert!(playing["ship"][key].is_number(), "ship.{key}");
    }
}
