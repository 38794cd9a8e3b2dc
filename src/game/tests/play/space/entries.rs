//! Entries and tides, against their forecasts.

use bevy::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_math::rails::BodyId;
use tidewell_sim::ocean::Dive;
use tidewell_sim::space::PathEnd;
use tidewell_sim::{BodyPositions, EntryKind, Session};

use super::{POND, fly, get, put, ship, whole_path};

/// What the path's end says, and then what happens: the entry, the tide, and the ship's story.
struct Splashdown {
    kind: EntryKind,
    tide: f32,
    splashes: u32,
    deepest: f32,
    hull: f32,
}

fn land(wait: f64, position: [f32; 2], velocity: [f32; 2]) -> Splashdown {
    let mut game = fly(POND, "Pond", "");
    game.run_for(wait);
    put(&mut game, 0, position, velocity);
    let (session, path) = (get::<Session>(&game).clone(), whole_path(&mut game));
    let Some(PathEnd::Entry(planet, entry)) = path.end() else { panic!("no entry is forecast") };
    let tide = BodyPositions::at(session.system(), path.last().tick.seconds())
        .tide(session.system(), planet);

    game.run_until(wait + 60.0, |world| world.contains_resource::<Dive>());
    assert!((get::<Dive>(&game).level - tide).abs() < 1.0, "the tide is not as forecast");
    let (mut splashes, mut deepest, mut was_falling) = (0, 0.0_f32, true);
    for _ in 0..50 {
        game.run_for(0.1);
        let now = ship(&game);
        splashes += u32::from(was_falling && now.velocity.y > 100.0);
        (was_falling, deepest) = (now.velocity.y < 0.0, deepest.max(tide - now.position.y));
    }
    Splashdown {
        kind: entry.kind(&session),
        tide,
        splashes,
        deepest,
        hull: game.summary().ship.unwrap().hull,
    }
}

#[test]
fn each_entry_comes_out_as_forecast() {
    let skip = land(0.0, [200.0, 0.0], [0.0, 35.9]);
    let clean = land(0.0, [200.0, 0.0], [0.0, 31.0]);
    let deep = land(0.0, [200.0, 0.0], [-20.0, 0.0]);
    let burn = land(0.0, [400.0, 0.0], [-100.0, 0.0]);
    assert_eq!(
        [skip.kind, clean.kind, deep.kind, burn.kind],
        [EntryKind::Skip, EntryKind::Clean, EntryKind::Deep, EntryKind::Burn]
    );
    assert_eq!([skip.splashes, clean.splashes, deep.splashes], [2, 0, 0]);
    assert!(deep.deepest > clean.deepest * 1.5, "{} {}", deep.deepest, clean.deepest);
    assert!([skip.hull, clean.hull, deep.hull] == [1.0; 3] && burn.hull < 0.8, "{}", burn.hull);
}

#[test]
fn half_a_tide_later_the_sea_is_at_another_level() {
    let [high, low] = [0.0, 40.0].map(|wait| land(wait, [200.0, 0.0], [-20.0, 0.0]).tide);
    assert!(high > 50.0 && low < -50.0, "{high} {low}");
}

#[test]
fn a_retry_after_a_burning_entry_still_has_its_hull() {
    let mut game = fly(POND, "Pond", "");
    put(&mut game, 0, [200.0, 0.0], [-160.0, 0.0]);
    game.run_for(1.0);
    assert!(game.summary().ship.unwrap().hull < 0.5);
    game.feed("0 key KeyR down").unwrap();
    game.run_for(1.0);
    assert_eq!((game.summary().retries, game.summary().ship.unwrap().hull), (Some(1), 0.6));
}

#[test]
fn the_smaller_of_two_twins_has_a_tide_too() {
    let twins = r#"(name: "Dry", mass: 23333, radius: 100), (name: "Wet", mass: 20000, radius: 90,
        atmosphere: 20, orbit: (around: "Dry", distance: 900),
        sea: (ocean: "reef", width: 3000, depth: 900, tide: 60))"#;
    let game = fly(twins, "Dry", "");
    let system = get::<Session>(&game).system();
    // A quarter of their month apart.
    let [high, low] =
        [0.0, 52.6].map(|seconds| BodyPositions::at(system, seconds).tide(system, BodyId(1)));
    assert!(high > 59.0 && low < -59.0, "{high} {low}");
}

#[test]
fn a_world_with_a_moon_takes_no_tide_from_the_planet_that_it_circles() {
    let tides = ["Star", "Planet"].map(|kind| {
        let pond = POND.replace("sea:", "orbit: (around: \"Giant\", distance: 9000), sea:");
        let giant = format!("(name: \"Giant\", kind: {kind}, mass: 700000, radius: 300)");
        let game = fly(&format!("{giant}, {pond}"), "Pond", "");
        BodyPositions::at(get::<Session>(&game).system(), 40.0)
            .tide(get::<Session>(&game).system(), BodyId(1))
    });
    assert!(tides[0] == tides[1] && tides[0] != 0.0, "{tides:?}");
}

#[test]
fn a_retry_in_brine_has_the_fuel_to_leave_it() {
    let mut game = fly(&POND.replace("tide: 60", "brine: true"), "Pond", "fuel: 0.01");
    put(&mut game, 0, [130.0, 0.0], [-20.0, 0.0]);
    let climb = |game: &mut SteppedGame| {
        game.feed("4 key W down\n4 key C down\n12 key W up\n12 key C up").unwrap();
        game.run_for(12.1);
    };
    climb(&mut game);
    assert_eq!(game.summary().view, Some("ocean"), "it is too dry to climb");
    game.feed("0 key R down\n1 key R up").unwrap();
    climb(&mut game);
    assert_eq!((game.summary().retries, game.summary().view), (Some(1), Some("space")));
}
