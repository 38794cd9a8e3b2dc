//! Thrust, cargo and docking.

use bevy::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_math::rails::BodyId;
use tidewell_sim::{BodyMotion, BodyPositions, Progress, Ship};

use super::{POND, ROCK, STAR, fly, get, put, ship};

#[test]
fn each_docking_has_to_be_made() {
    let carrier = r#"(name: "Home", kind: Carrier, orbit: (around: "Pond", distance: 220))"#;
    let goals = r#"goals: [(task: Dock, text: "Load"), (task: Dock, text: "Unload")]"#;
    let mut game = fly(&format!("{POND}, {carrier}"), "Pond", goals);
    for outcome in [None, Some("won")] {
        game.feed("0.1 key KeyF down\n0.2 key KeyF up").unwrap();
        game.run_for(0.5);
        assert_eq!(game.summary().outcome, outcome);
    }
}

#[test]
fn matching_velocity_spends_fuel_to_stop_beside_the_target() {
    let carrier =
        r#"(name: "Home", kind: Carrier, orbit: (around: "Star", distance: 12000, phase: 180))"#;
    let mut game = fly(
        &format!("{STAR}, {ROCK}, {carrier}"),
        "Rock",
        r#"goals: [(task: Dock, text: "Dock")]"#,
    );
    put(&mut game, 2, [200.0, 0.0], [10.0, 25.0]);
    game.feed("0 key KeyS down\n0.1 key KeyS up").unwrap();
    game.run_for(4.0);
    assert!((ship(&game) - get::<BodyPositions>(&game)[BodyId(2)]).velocity.length() < 0.5);
    assert!((0.84..0.88).contains(&game.summary().ship.unwrap().fuel));
}

#[test]
fn pods_aboard_make_the_ship_slower_to_push() {
    let push = |pods: usize| {
        let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
        put(&mut game, 0, [-40_000.0, 0.0], [0.0, 0.0]);
        let aboard = (0..pods).map(|index| tidewell_content::SeaIndex { planet: BodyId(1), index });
        game.app.world_mut().resource_mut::<Progress>().pods.rescued.extend(aboard);
        let velocity = |game: &mut SteppedGame| {
            let world = game.app.world_mut();
            world
                .query_filtered::<BodyMotion, With<Ship>>()
                .single(world)
                .unwrap()
                .motion()
                .velocity
        };
        let before = velocity(&mut game);
        game.feed("0 key KeyW down").unwrap();
        game.run_for(1.0);
        velocity(&mut game).distance(before)
    };
    assert!((push(2) / push(0) - 100.0 / 128.0).abs() < 0.01);
}
