//! Planning a burn, by keys, stick and mouse, and having it flown.

use bevy::prelude::*;
use proptest::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_math::clock::ticks;
use tidewell_sim::space::{Forecast, Path, PathEnd, Planner};
use tidewell_sim::{Clock, Place, RunStats, Session, Vitals, Warp, checksum};

use super::{POND, STAR, fly, get, hold, own, ship, tap};

fn planning() -> SteppedGame {
    let mut game = fly(POND, "Pond", "");
    tap(&mut game, "C");
    game
}

fn change(game: &SteppedGame) -> Vec2 {
    own::<Planner>(game).plan().unwrap().burn.change
}

fn drawn(game: &SteppedGame) -> Path {
    own::<Planner>(game).outlook(own(game)).path.clone()
}

fn fuel(game: &SteppedGame) -> f32 {
    own::<Vitals>(game).fuel
}

proptest! {
    #![proptest_config(tidewell_testing::seeded(12))]

    #[test]
    fn the_ship_flies_the_path_that_was_drawn_for_the_fuel_that_was_shown(
        (mass, moon_mass, distance) in (15_000..40_000, 100..1500, 550..900),
        (x, y, later) in (-150..150, -150..150, 0..12),
    ) {
        let bodies = format!(r#"{STAR},
            (name: "Rock", mass: {mass}, radius: 60, orbit: (around: "Star", distance: 9000)),
            (name: "Moon", mass: {moon_mass}, radius: 20, orbit: (around: "Rock", distance: {distance}))"#);
        let mut game = fly(&bodies, "Rock", "");
        tap(&mut game, "C");
        let drag = format!("0.2 mouse Left down\n0.4 mouse move {} {}\n0.6 mouse Left up", 400 + x, 400 + y);
        game.feed(&format!("0 mouse move 400 400\n{drag}")).unwrap();
        hold(&mut game, "Period", 0.1 * f64::from(later) + 0.1);
        game.run_for(0.8);
        let plan = own::<Planner>(&game).plan().unwrap();
        let (path, cutoff, price) = (drawn(&game), plan.cutoff, plan.fuel);
        prop_assert_eq!(fuel(&game), 1.0);

        tap(&mut game, "C");
        let end = (cutoff + ticks(20.0)).min(path.last().tick);
        game.run_until(600.0, |world| world.resource::<Clock>().now + 12 >= end);
        let error = path.at(get::<Clock>(&game).now).position.distance(ship(&game).position);
        prop_assert!(error < get::<Session>(&game).tuning().flight.length / 10.0, "{error}");
        prop_assert!(end <= cutoff + 12 || (1.0 - fuel(&game) - price).abs() < 1e-3);
    }
}

#[test]
fn time_crawls_while_planning_and_the_players_clock_does_not() {
    let mut game = planning();
    let (tick, steps) = (get::<Clock>(&game).now, get::<RunStats>(&game).steps);
    hold(&mut game, "W", 3.8);
    assert!((1..=8).contains(&(get::<Clock>(&game).now - tick)));
    assert_eq!(get::<RunStats>(&game).steps - steps, 240);
    assert!(fuel(&game) == 1.0 && change(&game).length() > 20.0);
}

#[test]
fn keys_size_and_turn_the_burn_and_the_warp_controls_slide_it() {
    let mut game = planning();
    hold(&mut game, "W", 1.5);
    let (along, start) = (change(&game), own::<Planner>(&game).draft().unwrap().start);
    assert!(along.angle_to(drawn(&game).at(start).velocity).abs() < 0.1);
    hold(&mut game, "X", 0.5);
    assert!(change(&game).length() < along.length() - 1.0);
    hold(&mut game, "A", 1.0);
    let slant = along.angle_to(change(&game));
    assert!(slant > 0.5);

    hold(&mut game, "Period", 1.2);
    let later = own::<Planner>(&game).draft().unwrap().start;
    assert!(later > start + ticks(3.0) && get::<Warp>(&game).factor() == 1);
    let heading = own::<Forecast>(&game).path.at(later).velocity;
    assert!((heading.angle_to(change(&game)) - slant).abs() < 0.1);
}

#[test]
fn a_stick_and_the_mouse_pull_the_burn_their_way() {
    let mut game = fly(POND, "Pond", "");
    game.feed("0 pad1 connect\n0.1 pad1 button LeftThumb 1\n0.3 pad1 button LeftThumb 0").unwrap();
    game.feed("0.4 pad1 axis LeftStickX -1\n1.6 pad1 axis LeftStickX 0").unwrap();
    game.run_for(2.0);
    let pulled = change(&game);
    assert!(pulled.x < -5.0 && pulled.y.abs() < 0.01, "{pulled}");

    game.feed("0 mouse move 100 500\n0.2 mouse move 300 300\n0.4 mouse Left down").unwrap();
    game.feed("0.6 mouse move 300 240\n0.8 mouse Left up").unwrap();
    game.run_for(1.0);
    assert!(change(&game).distance(pulled + Vec2::Y * 10.0) < 0.01);
}

#[test]
fn a_plan_that_the_tank_cannot_pay_for_says_so_and_is_not_flown() {
    let mut game = fly(POND, "Pond", "fuel: 0.1");
    tap(&mut game, "C");
    hold(&mut game, "W", 3.0);
    tap(&mut game, "C");
    let planner = own::<Planner>(&game);
    assert!(
        planner.draft().is_some()
            && planner.plan().is_some_and(|it| !it.is_affordable && it.fuel > 0.1)
    );
    assert_eq!(fuel(&game), 0.1);
}

#[test]
fn matching_cancels_a_draft_or_a_plan_and_so_does_thrust_by_hand() {
    for keys in [&["S"][..], &["C", "S"], &["C", "X"]] {
        let mut game = planning();
        hold(&mut game, "W", 1.5);
        keys.iter().for_each(|key| tap(&mut game, key));
        let left = fuel(&game);
        game.run_for(4.0);
        assert!(own::<Planner>(&game).plan().is_none(), "{keys:?}");
        assert!(fuel(&game) == left && left > 0.99, "{keys:?}");
    }
}

#[test]
fn thrust_that_is_still_held_from_sizing_does_not_spoil_the_plan() {
    let mut game = planning();
    game.feed("0 key W down\n1.5 key C down\n1.6 key C up\n2.2 key W up").unwrap();
    game.run_for(2.4);
    assert!(fuel(&game) == 1.0 && own::<Planner>(&game).plan().is_some());
}

#[test]
fn the_advice_can_be_loaded_and_flown_to_the_sea() {
    let mut game = SteppedGame::new(["first-splash", "--fps", "10"]).unwrap();
    tap(&mut game, "C");
    game.run_for(1.5);
    tap(&mut game, "E");
    assert!(matches!(drawn(&game).end(), Some(PathEnd::Entry(..))));
    tap(&mut game, "C");
    game.run_until(60.0, |world| *world.resource::<Place>() != Place::Space);
    assert_ne!(*get::<Place>(&game), Place::Space);
}

#[test]
fn a_plan_plays_the_same_at_any_frame_rate_and_under_warp() {
    let script = "0.5 key C down\n0.6 key C up\n1 key W down\n2 key W up\n2 key Period down\n3.5 key Period up\n\
        4 key C down\n4.1 key C up\n4.5 key Period down\n4.6 key Period up";
    let [slow, fast] = ["60", "240"].map(|fps| {
        let mut game = SteppedGame::new(["moonfall", "--fps", fps]).unwrap();
        game.feed(script).unwrap();
        game.run_for(20.0);
        (checksum(game.app.world()), game.summary().fuel_burned)
    });
    assert_eq!(slow, fast);
    assert!(slow.1 > Some(0.0));
}

#[test]
fn a_retry_drops_the_plan() {
    let mut game = planning();
    hold(&mut game, "W", 1.0);
    hold(&mut game, "R", 0.8);
    let tick = get::<Clock>(&game).now;
    game.run_for(1.0);
    assert!(own::<Planner>(&game).plan().is_none());
    assert_eq!(get::<Clock>(&game).now - tick, 60);
}
