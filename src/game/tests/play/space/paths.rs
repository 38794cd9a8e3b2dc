//! Orbits and flybys.

use bevy::prelude::*;
use tidewell_content::{MissionDef, Start};
use tidewell_game::headless::SteppedGame;
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::rails::BodyId;
use tidewell_sim::space::{CoastingShip, Ephemeris, LONGEST_PATH_SECONDS, Target};
use tidewell_sim::{BodyPositions, Clock, PlayerAccess, Progress, Session, points};

use super::{POND, ROCK, STAR, fly, get, own, put, ship, whole_path};

#[test]
fn a_minute_through_a_close_flyby_ends_where_the_path_said() {
    let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
    put(&mut game, 1, [-1300.0, -330.0], [42.0, 0.0]);
    let path = whole_path(&mut game);
    let closest = path.nearest(get(&game), BodyId(1));
    assert!(closest.distance < 260.0 && closest.tick.seconds() < 50.0, "{closest:?}");
    game.run_for(60.0);
    let error = path.at(get::<Clock>(&game).now).position.distance(ship(&game).position);
    println!("the path was out by {error}");
    assert!(error < get::<Session>(&game).tuning().flight.length, "{error}");
}

#[test]
fn passing_behind_a_planet_gains_speed_and_passing_ahead_loses_it() {
    // The planet moves toward +y. Speed is compared at one distance from the star, as energy.
    let gain = |side: f32| {
        let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
        put(&mut game, 1, [-1300.0, 400.0 * side], [42.0, 0.0]);
        let energy = |game: &SteppedGame| {
            let relative = ship(game) - get::<BodyPositions>(game)[BodyId(0)];
            relative.velocity.length_squared() / 2.0 - 15.0 * 700_000.0 / relative.position.length()
        };
        let before = energy(&game);
        game.run_for(55.0);
        assert_eq!(game.summary().ship.unwrap().hull, 1.0);
        energy(&game) - before
    };
    let (behind, ahead) = (gain(-1.0), gain(1.0));
    assert!(behind > 300.0 && ahead < -300.0, "{behind} {ahead}");
}

#[test]
fn no_burn_on_the_slingshot_missions_tank_gets_there_without_the_giant() {
    let mut mission = MissionDef::parse(
        "",
        include_str!(tidewell_testing::in_checkout!("assets/missions/borrowed-speed.ron")),
    )
    .unwrap();
    (mission.bodies[1].mass, mission.bodies[1].atmosphere, mission.bodies[1].radius) =
        (0.001, 0.0, 5.0);
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    std::fs::write(&file, mission.to_string()).unwrap();
    let game = SteppedGame::new([file.path().to_str().unwrap()]).unwrap();
    let (session, mut ephemeris) = (get::<Session>(&game), get::<Ephemeris>(&game).clone());
    let target = own::<Target>(&game).body;
    let tuning = session.tuning();
    // As if the fuel weighed nothing, which flatters the tank.
    let tank = tuning.flight.thrust / tuning.ship.dry_mass
        * tuning.flight.tank_seconds
        * session.mission.fuel;

    let (mut waiting, mut nearest, mut direct) =
        (CoastingShip { tick: Tick(0), motion: ship(&game) }, f32::MAX, 0);
    for _ in 0..60 {
        for (angle, share) in [
            (0.0, 1.0),
            (0.0, 0.8),
            (0.3, 1.0),
            (-0.3, 1.0),
            (0.8, 1.0),
            (-0.8, 1.0),
            (1.6, 1.0),
            (-1.6, 1.0),
            (3.1, 1.0),
        ] {
            let mut coast = waiting;
            coast.motion.velocity +=
                Vec2::from_angle(angle).rotate(coast.motion.velocity.normalize()) * tank * share;
            while coast.tick - waiting.tick < ticks(LONGEST_PATH_SECONDS)
                && ephemeris.advance(&mut coast, Vec2::ZERO).is_none()
            {
                nearest = nearest
                    .min(ephemeris.position(target, coast.tick).distance(coast.motion.position));
            }
            direct += 1;
        }
        (0..ticks(4.0)).for_each(|_| assert_eq!(ephemeris.advance(&mut waiting, Vec2::ZERO), None));
    }
    println!("{direct} direct burns came no nearer than {nearest}");
    assert!(
        direct > 200 && nearest > session.system()[target].air_radius() * 2.0,
        "{direct} {nearest}"
    );
}

#[test]
fn a_ship_left_alone_for_ten_minutes_is_still_on_its_starting_orbit() {
    for id in &get::<Session>(&fly(POND, "Pond", "")).catalog.campaign {
        let mut game = SteppedGame::new([id.as_str(), "--fps", "1"]).unwrap();
        let mission = get::<Session>(&game).mission.clone();
        let Start::Orbit(orbit) = &mission.start else { panic!("{id} does not start in orbit") };
        game.run_for(1.0);
        // With the star as its target the navigator rests, and the wait is quick.
        let mut target = game.app.world_mut().primary_mut::<tidewell_sim::space::Target>();
        (target.body, target.objective) = Default::default();
        game.run_for(119.0);
        assert_eq!(game.summary().outcome, None, "{id} is not won by waiting");
        for _ in 0..96 {
            game.run_for(5.0);
            let distance = get::<BodyPositions>(&game)[orbit.around.id]
                .position
                .distance(ship(&game).position);
            assert!((distance / orbit.distance - 1.0).abs() < 0.15, "{id}: {distance}");
        }
        assert_eq!(game.summary().ship.unwrap().hull, 1.0, "{id}");
    }
}

#[test]
fn a_ship_stays_parked_at_one_of_a_binary_pair() {
    let twin = r#"(name: "Twin", mass: 23333, radius: 80, orbit: (around: "Rock", distance: 1500, eccentricity: 0.1))"#;
    let mut game = fly(&format!(r#"(name: "Rock", mass: 23333, radius: 100), {twin}"#), "Rock", "");
    for _ in 0..60 {
        game.run_for(5.0);
        let [rock, twin] = [0, 1].map(|body| get::<BodyPositions>(&game)[BodyId(body)].position);
        assert!((rock + twin).length() < 0.01, "they turn about their barycentre");
        assert!((180.0..220.0).contains(&rock.distance(ship(&game).position)));
    }
}

#[test]
fn a_flyby_pays_more_the_closer_it_is_and_only_once_and_an_orbit_pays_nothing() {
    let [far, close, closer] = [700.0, 280.0, 220.0].map(|wide| {
        let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
        game.run_for(20.0);
        assert_eq!(game.summary().points, Some(0));
        let [first, second] = [(); 2].map(|()| {
            put(&mut game, 1, [-700.0, -wide], [70.0, 0.0]);
            game.run_for(14.0);
            game.summary().points.unwrap()
        });
        assert_eq!(first, second);
        assert_eq!(get::<Progress>(&game).ledger.flybys.len(), usize::from(first > 0));
        assert_eq!(
            game.app
                .world()
                .resource::<Progress>()
                .ledger
                .earned
                .get(&points::Award::Flyby)
                .copied()
                .unwrap_or(0),
            first
        );
        first
    });
    assert!(far == 0 && 0 < close && close < closer, "{far} {close} {closer}");
}
