//! Where an entry comes down, and what it does there.

use bevy::prelude::*;
use proptest::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_sim::combat::{Enemy, Health};
use tidewell_sim::space::PathEnd;
use tidewell_sim::{BodyPositions, Place, Session, SimEvent, SimEventKind, sea_level};

use super::{POND, fly, get, put, whole_path};

const SKIP: [f32; 4] = [200.0, 0.0, 0.0, 35.9];
const CLEAN: [f32; 4] = [200.0, 0.0, 0.0, 31.0];
const STEEP: [f32; 4] = [200.0, 0.0, -20.0, 0.0];
const HOT: [f32; 4] = [400.0, 0.0, -100.0, 0.0];

/// Flies `course`, turned `degrees` round the planet. Returns the `x` that was shown, and that of the splash.
fn land(game: &mut SteppedGame, course: [f32; 4], degrees: f32) -> (f32, f32) {
    let [position, velocity] = [0, 2].map(|at| {
        Vec2::from_angle(degrees.to_radians()).rotate(Vec2::from_slice(&course[at..])).to_array()
    });
    put(game, 0, position, velocity);
    let (mission, path) = (get::<Session>(game).mission.clone(), whole_path(game));
    let Some(PathEnd::Entry(planet, entry)) = path.end() else { panic!("no entry is forecast") };
    let level = sea_level(
        &mission,
        get(game),
        &BodyPositions::at(&mission.system, path.last().tick.seconds()),
        planet,
    );
    let shown = entry.touchdown(mission.sea(planet), level);

    game.run_until(90.0, |world| *world.resource::<Place>() != Place::Space);
    let mut events = game.app.world().resource::<Messages<SimEvent>>().get_cursor();
    for _ in 0..30 {
        game.run_for(0.1);
        if let Some(splash) =
            events.read(game.app.world().resource()).find(|it| it.kind == SimEventKind::Splashed)
        {
            return (shown, splash.at.position.x);
        }
    }
    panic!("it never met the water");
}

fn pond(sea: &str) -> SteppedGame {
    fly(&POND.replace("tide: 60", &format!("tide: 60, {sea}")), "Pond", "")
}

proptest! {
    #![proptest_config(tidewell_testing::seeded(10))]

    #[test]
    fn the_ship_lands_where_the_inset_shows_and_never_on_an_island(course in 0..4_usize, degrees in 0..360) {
        let mut game = pond("rocks: [[(600, -200), (700, 400), (1500, 400), (1600, -200)]]");
        let (shown, splash) = land(&mut game, [SKIP, CLEAN, STEEP, HOT][course], degrees as f32);
        // Within a ship's length, since a flat entry may meet a wave's crest first.
        prop_assert!((shown - splash).abs() < 108.0 && !(600.0..1600.0).contains(&splash), "{shown} {splash}");
    }
}

#[test]
fn where_it_meets_the_air_decides_where_it_lands_in_every_format() {
    let [west, east] =
        [90.0, -90.0].map(|degrees| land(&mut pond("landing: (-2000, 1500)"), STEEP, degrees).1);
    assert!((west + 2000.0).abs() < 60.0 && (east - 1500.0).abs() < 60.0, "{west} {east}");
    let mut older = fly(POND, "Pond", "version: 2");
    let mut newest = fly(POND, "Pond", "version: 3");
    assert_eq!(land(&mut older, STEEP, 90.0).1, land(&mut newest, STEEP, 90.0).1);
}

#[test]
fn steep_smashes_what_is_below_shallow_what_is_afloat_and_hot_reaches_farther() {
    let hulls = |course, enemy: &str| {
        let mut game = pond(&format!("landing: (0, 0), enemies: [{enemy}]"));
        land(&mut game, course, 0.0);
        game.run_for(1.6);
        let mut enemies = game.app.world_mut().query_filtered::<&Health, With<Enemy>>();
        (
            enemies.single(game.app.world()).map_or(0.0, Health::share),
            game.summary().ship.unwrap().hull,
        )
    };
    let [below, deeper] = [-650, -900].map(|y| format!(r#"(kind: "bastion", at: (0, {y}))"#));
    assert!(
        hulls(STEEP, &below).0 < 0.8
            && hulls(CLEAN, &below).0 == 1.0
            && hulls(SKIP, &below).0 == 1.0
    );
    let (steep, hot) = (hulls(STEEP, &deeper), hulls(HOT, &deeper));
    assert!(steep == (1.0, 1.0) && hot.0 < 0.8 && hot.1 < 0.8, "{steep:?} {hot:?}");
    let (gun, ship) = hulls(SKIP, r#"(kind: "bastion", at: (600, -220))"#);
    assert!(gun < 1.0 && ship == 1.0, "{gun} {ship}");
}
