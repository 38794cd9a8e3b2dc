//! Enemies that read a ship's course: a loop is no defence, and watching the screen is.

use bevy::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_sim::behaviours::Dash;
use tidewell_testing::fixture;

use super::{Tank, posted};

const SWARM: &str = fixture!("swarm.ron");

fn lunging(tank: &Tank) -> usize {
    let mut dashers = tank.world().try_query::<&Dash>().unwrap();
    dashers.iter(tank.world()).filter(|it| it.warning().is_some()).count()
}

#[test]
fn a_gun_hits_a_ship_that_holds_its_course() {
    let mut tank = Tank::new(&format!("enemies: [{}]", posted("bastion", &[[900, -1000]])));
    tank.tilt("Left", Vec2::X * 0.65);
    assert!(tank.within(6.0, |tank| tank.hull() < 1.0));
}

#[test]
fn mites_lunge_together() {
    let mut tank = Tank::new(&format!(
        "enemies: [{}]",
        posted("mite", &[[600, -700], [-600, -700], [0, -200]])
    ));
    assert!(tank.within(6.0, |tank| lunging(tank) > 0));
    assert!(lunging(&tank) > 1);
}

#[test]
fn a_mite_slips_held_fire_and_falls_to_a_burst_as_it_winds_up() {
    let facing = || Tank::new(&format!("enemies: [{}]", posted("mite", &[[500, -700]])));
    let mut tank = facing();
    tank.hold("Space", 2.0);
    assert_eq!(tank.all("mite").len(), 1);

    let mut tank = facing();
    assert!(tank.within(8.0, |tank| lunging(tank) > 0));
    tank.tilt("Right", tank.one("mite").at - tank.position());
    tank.hold("Space", 0.6);
    assert!(tank.all("mite").is_empty());
}

/// Holds fire and swims round a polygon. `sonar` is how long that is held, every two seconds.
fn blind_loop(sides: u32, side_seconds: f32, sonar: f32) -> String {
    let mut script = "0 pad1 connect\n0.1 key Space down\n".to_owned();
    for step in 0..(90.0 / side_seconds) as u32 {
        let Vec2 { x, y } =
            Vec2::from_angle(step as f32 / sides as f32 * std::f32::consts::TAU) * 0.999;
        let time = 0.2 + step as f32 * side_seconds;
        script += &format!("{time} pad1 axis LeftStickX {x}\n{time} pad1 axis LeftStickY {y}\n");
    }
    for time in (1..45).map(|press| press as f32 * 2.0).filter(|_| sonar > 0.0) {
        script += &format!("{time} key E down\n{} key E up\n", time + sonar);
    }
    script
}

#[test]
fn blind_loops_lose_to_a_swarm_whatever_their_shape_and_with_pings_and_surges_too() {
    let loops = [
        (4, 0.7, 0.0),
        (3, 1.1, 0.0),
        (2, 1.5, 0.0),
        (24, 0.15, 0.0),
        (4, 0.7, 0.1),
        (6, 0.5, 0.6),
    ];
    for (seed, (sides, side_seconds, sonar)) in loops.into_iter().enumerate() {
        let mut game =
            SteppedGame::new([SWARM, "--seed", &seed.to_string(), "--fps", "20"]).unwrap();
        game.feed(&blind_loop(sides, side_seconds, sonar)).unwrap();
        game.run_until(90.0, |world| world.resource::<tidewell_sim::Progress>().outcome.is_some());
        assert_eq!(game.summary().outcome, Some("lost"), "{sides} sides: {:?}", game.summary());
    }
}

#[test]
fn a_pilot_who_watches_beats_that_swarm_with_fish_or_without() {
    for style in ["full", "plain"] {
        let mut game =
            SteppedGame::new([SWARM, "--pilot", "--limited", "--style", style, "--fps", "10"])
                .unwrap();
        game.run_to_end();
        assert_eq!(
            (game.summary().outcome, game.summary().retries),
            (Some("won"), Some(0)),
            "{style}"
        );
    }
}
