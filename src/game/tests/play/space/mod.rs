//! Flight in the whole game, checked against what the forecast said.

mod dangers;
mod entries;
mod handling;
mod landings;
mod paths;
mod plans;
mod ropes;
mod touch;

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use tidewell_game::headless::SteppedGame;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;
use tidewell_sim::space::{Forecast, Path};
use tidewell_sim::{BodyPositions, PlayerAccess, Ship};

const STAR: &str = r#"(name: "Star", kind: Star, mass: 700000, radius: 300)"#;
const ROCK: &str =
    r#"(name: "Rock", mass: 23333, radius: 100, orbit: (around: "Star", distance: 6000))"#;
const POND: &str = r#"
    (name: "Pond", mass: 23333, radius: 100, atmosphere: 24, sea: (ocean: "reef", width: 6000, depth: 1500, tide: 60)),
    (name: "Moon", mass: 300, radius: 20, orbit: (around: "Pond", distance: 610))"#;

/// A mission that starts 200 from `home`, with any further fields in `extra`.
fn fly(bodies: &str, home: &str, extra: &str) -> SteppedGame {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    let text =
        format!("(start: Orbit((around: {home:?}, distance: 200)), bodies: [{bodies}], {extra})");
    std::fs::write(&file, text).unwrap();
    SteppedGame::new([file.path().to_str().unwrap(), "--fps", "10"]).unwrap()
}

fn hold(game: &mut SteppedGame, key: &str, seconds: f64) {
    game.feed(&format!("0 key {key} down\n{seconds} key {key} up")).unwrap();
    game.run_for(seconds + 0.2);
}

fn tap(game: &mut SteppedGame, key: &str) {
    hold(game, key, 0.1);
}

fn get<T: Resource>(game: &SteppedGame) -> &T {
    game.app.world().resource()
}

/// A part of the player.
fn own<T: Component>(game: &SteppedGame) -> &T {
    game.app.world().primary()
}

fn ship(game: &SteppedGame) -> Motion {
    let ship = game.summary().ship.unwrap();
    Motion { position: Vec2::new(ship.x, ship.y), velocity: Vec2::new(ship.vx, ship.vy) }
}

fn count<T: Component>(game: &mut SteppedGame) -> usize {
    game.app.world_mut().query::<&T>().iter(game.app.world()).count()
}

/// Sets the scene: puts the ship somewhere relative to a body.
fn put(game: &mut SteppedGame, body: usize, position: [f32; 2], velocity: [f32; 2]) {
    let motion = get::<BodyPositions>(game)[BodyId(body)]
        + Motion { position: position.into(), velocity: velocity.into() };
    let world = game.app.world_mut();
    let mut ships = world.query_filtered::<(&mut Transform, &mut Velocity), With<Ship>>();
    let (mut transform, mut moving) = ships.single_mut(world).unwrap();
    (transform.translation, moving.linear) = (motion.position.extend(0.0), motion.velocity);
    game.run_for(0.1);
}

fn whole_path(game: &mut SteppedGame) -> Path {
    game.run_until(600.0, |world| world.primary::<Forecast>().is_settled());
    own::<Forecast>(game).path.clone()
}
