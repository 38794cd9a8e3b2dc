//! The rope, rocks and lobs, against what is drawn for them.

use bevy::prelude::*;
use proptest::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_math::clock::ticks;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;
use tidewell_sim::combat::Enemy;
use tidewell_sim::space::{
    Ephemeris, FlybyPass, Forecast, Gunsight, PathRewards, Planner, Sling, Stray,
};
use tidewell_sim::{Clock, PlayerAccess, Progress, Session, Vitals, Warp, combat, points};

use super::{POND, ROCK, STAR, count, fly, get, hold, own, put, ship, tap, whole_path};

const KINDS: [&str; 3] = ["Rock", "Comet", "Moonlet(within: 250, tide: 50)"];

/// With the stray on the rope.
fn towing(kind: &str, mass: i32, extra: &str) -> SteppedGame {
    let stray = format!(
        r#"strays: [(name: "It", kind: {kind}, orbit: (around: "Pond", distance: 270))], {extra}"#
    );
    let mut game = fly(&POND.replace("23333", &mass.to_string()), "Pond", &stray);
    game.run_for(0.1);
    tap(&mut game, "F");
    assert!(get::<Progress>(&game).adrift.towing.is_some());
    game
}

fn stray(game: &mut SteppedGame) -> Motion {
    game.app.world_mut().query::<&Stray>().single(game.app.world()).unwrap().motion
}

proptest! {
    #![proptest_config(tidewell_testing::seeded(9))]

    #[test]
    fn a_towing_pairs_centre_of_mass_flies_the_plan(
        (kind, mass) in (0..KINDS.len(), 15_000..40_000),
        (x, y, later) in (-60..60, -60..60, 0..8),
    ) {
        let mut game = towing(KINDS[kind], mass, "");
        tap(&mut game, "C");
        let drag = format!("0.2 mouse Left down\n0.4 mouse move {} {}\n0.6 mouse Left up", 400 + x, 400 + y);
        game.feed(&format!("0 mouse move 400 400\n{drag}")).unwrap();
        hold(&mut game, "Period", 0.1 * f64::from(later) + 0.1);
        game.run_for(0.8);
        let planner = own::<Planner>(&game);
        let (path, cutoff) = (planner.outlook(own(&game)).path.clone(), planner.plan().unwrap().cutoff);

        tap(&mut game, "C");
        let end = (cutoff + ticks(20.0)).min(path.last().tick);
        game.run_until(600.0, |world| world.resource::<Clock>().now + 30 >= end);
        let (session, load) = (get::<Session>(&game).clone(), get::<Progress>(&game).adrift.load);
        let share = load / own::<Vitals>(&game).mass(get(&game), session.tuning());
        let centre = ship(&game).position.lerp(stray(&mut game).position, share);
        let error = path.at(get::<Clock>(&game).now).position.distance(centre);
        prop_assert!(error < session.tuning().flight.length, "{error}");
    }
}

#[test]
fn a_whirled_rock_goes_where_its_path_was_drawn_and_the_ship_keeps_its_own() {
    let mut game = towing("Rock", 23333, "");
    game.run_for(3.0);
    let swing = stray(&mut game) - ship(&game);
    assert!(
        (swing.position.length() - 66.0).abs() < 1.0
            && (swing.velocity.length() - 74.0).abs() < 3.0,
        "{swing:?}"
    );

    let (drawn, own_path) =
        (own::<Sling>(&game).path.clone().unwrap().0, own::<Forecast>(&game).path.clone());
    game.feed("0 key F down").unwrap();
    game.run_for(1.0);
    let now = get::<Clock>(&game).now;
    assert!(drawn.at(now).position.distance(stray(&mut game).position) < 0.01);
    assert!(own_path.at(now).velocity.distance(ship(&game).velocity) < 1.0);
}

#[test]
fn time_slows_as_a_sling_comes_on_to_an_enemy_and_the_rock_wrecks_it() {
    let patrol =
        r#"patrols: [(kind: "picket", orbit: (around: "Pond", distance: 520, phase: 25))]"#;
    let mut game = towing("Rock", 23333, patrol);
    game.run_until(20.0, |world| world.primary::<Sling>().is_ready);
    let seen = get::<Clock>(&game).now;
    game.run_for(0.4);
    assert_eq!(get::<Clock>(&game).now - seen, 6);
    tap(&mut game, "F");
    game.run_for(13.0);
    assert_eq!(count::<Enemy>(&mut game), 0);
    assert_eq!(get::<Progress>(&game).ledger.earned[&points::Award::Trick], 400);
}

#[test]
fn what_goes_by_too_fast_cannot_be_caught() {
    let stray = r#"strays: [(name: "It", kind: Rock, orbit: (around: "Pond", distance: 230, phase: 10, clockwise: true))]"#;
    let mut game = fly(POND, "Pond", stray);
    game.run_for(0.1);
    tap(&mut game, "F");
    assert_eq!(get::<Progress>(&game).adrift.towing, None);
}

#[test]
fn a_lob_flies_its_drawn_path_in_every_format() {
    for version in [3, 2] {
        let mut game = fly(POND, "Pond", &format!("version: {version}"));
        (0..3).for_each(|_| tap(&mut game, "Q"));
        let drawn = own::<Gunsight>(&game).path.clone();
        hold(&mut game, "Space", 0.05);
        game.run_for(4.0);
        let mut shots = game.app.world_mut().query_filtered::<&Transform, With<combat::Shot>>();
        let shot = shots.single(game.app.world()).ok().map(|it| it.translation.xy());
        let expected =
            drawn.iter().find(|(tick, _)| *tick == get::<Clock>(&game).now).map(|it| it.1);
        assert!(shot.unwrap().distance(expected.unwrap()) < 0.1, "{shot:?} {expected:?}");
    }
}

#[test]
fn a_plan_lists_the_salvage_and_the_water_that_flying_it_then_collects() {
    let things = r#"fuel: 0.2, rings: [(name: "Ring", around: "Pond", distance: 250, width: 30, water: 1)],
        salvage: [(name: "Trail", count: 12, orbit: (around: "Pond", distance: 260, eccentricity: 0.23, clockwise: true))]"#;
    let mut game = fly(POND, "Pond", things);
    tap(&mut game, "C");
    hold(&mut game, "W", 0.9);
    let (path, until) = (
        own::<Planner>(&game).outlook(own(&game)).path.clone(),
        get::<Clock>(&game).now + ticks(25.0),
    );
    let had = get::<Progress>(&game).adrift.salvaged.len();
    let path_rewards = PathRewards::along(get(&game), get(&game), &path, get(&game), until);
    tap(&mut game, "C");
    game.run_until(60.0, |world| world.resource::<Clock>().now >= until);

    let progress = get::<Progress>(&game);
    assert!(
        path_rewards.pieces.len() >= 6 && path_rewards.water > 0.1,
        "{} {}",
        path_rewards.pieces.len(),
        path_rewards.water
    );
    assert_eq!(progress.adrift.salvaged.len(), had + path_rewards.pieces.len());
    assert!(
        (own::<Vitals>(&game).fuel + progress.fuel_burned - 0.2 - path_rewards.water).abs() < 0.01
    );
}

#[test]
fn a_close_flyby_slows_time_in_every_format() {
    let [newest, older] = [3, 2].map(|version| {
        let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", &format!("version: {version}"));
        put(&mut game, 1, [-700.0, -220.0], [70.0, 0.0]);
        let before = get::<Clock>(&game).now;
        game.run_for(14.0);
        assert!(game.summary().points > Some(500));
        14.0 - get::<Clock>(&game).now.seconds_since(before)
    });
    assert!((1.0..3.0).contains(&newest) && older == newest, "{newest} {older}");
}

#[test]
fn a_press_in_slow_motion_is_not_lost() {
    let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
    put(&mut game, 1, [-700.0, -220.0], [70.0, 0.0]);
    game.run_until(30.0, |world| world.resource::<Warp>().pace() < 0.2);
    (0..3).for_each(|_| tap(&mut game, "Q"));
    assert_eq!(own::<combat::Weapons>(&game).weapon.0, 3);
}

#[test]
fn the_speed_that_a_flyby_calls_out_is_what_the_ship_gains() {
    for side in [-1.0, 1.0] {
        let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
        put(&mut game, 1, [-700.0, 260.0 * side], [70.0, 0.0]);
        let (path, until) = (whole_path(&mut game), get::<Clock>(&game).now + ticks(30.0));
        let pass =
            FlybyPass::along(&get::<Session>(&game).mission, get(&game), &path, get(&game), until)
                [0];
        let speed = |tick| {
            (path.at(tick) - get::<Ephemeris>(&game).motion(BodyId(0), tick)).velocity.length()
        };
        let gained = speed(pass.nearest + (pass.nearest - path.start())) - speed(path.start());
        // Only roughly, since the pull goes on beyond the two ends that are measured.
        assert!(
            gained.abs() > 10.0 && (0.9..1.4).contains(&(pass.gain / gained)),
            "{} {gained}",
            pass.gain
        );
    }
}
