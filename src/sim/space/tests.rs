//! Flight in the whole game, checked against what the forecast said.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use proptest::prelude::*;

use super::*;
use crate::Simulation;
use crate::content::Start;
use crate::math::clock::{Tick, ticks};
use crate::math::kepler::Motion;
use crate::math::rails::BodyId;
use crate::sim::combat::{Enemy, Gun};
use crate::sim::ocean::Dive;
use crate::sim::*;

const STAR: &str = r#"(name: "Star", kind: Star, mass: 700000, radius: 300)"#;
const ROCK: &str =
    r#"(name: "Rock", mass: 23333, radius: 100, orbit: (around: "Star", distance: 6000))"#;
const POND: &str = r#"
    (name: "Pond", mass: 23333, radius: 100, atmosphere: 24, sea: (ocean: "reef", width: 6000, depth: 1500, tide: 60)),
    (name: "Moon", mass: 300, radius: 20, orbit: (around: "Pond", distance: 610))"#;

/// A mission that starts 200 from `home`, with any further fields in `extra`.
fn fly(bodies: &str, home: &str, extra: &str) -> Simulation {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    let text =
        format!("(start: Orbit((around: {home:?}, distance: 200)), bodies: [{bodies}], {extra})");
    std::fs::write(&file, text).unwrap();
    Simulation::new([file.path().to_str().unwrap(), "--fps", "10"]).unwrap()
}

fn get<T: Resource>(game: &Simulation) -> &T {
    game.app.world().resource()
}

fn ship(game: &Simulation) -> Motion {
    let ship = game.summary().ship.unwrap();
    Motion { position: Vec2::new(ship.x, ship.y), velocity: Vec2::new(ship.vx, ship.vy) }
}

fn count<T: Component>(game: &mut Simulation) -> usize {
    game.app.world_mut().query::<&T>().iter(game.app.world()).count()
}

/// Sets the scene: puts the ship somewhere relative to a body.
fn put(game: &mut Simulation, body: usize, position: [f32; 2], velocity: [f32; 2]) {
    let motion = get::<Sky>(game)[BodyId(body)]
        + Motion { position: position.into(), velocity: velocity.into() };
    let world = game.app.world_mut();
    let mut ships = world.query_filtered::<(&mut Transform, &mut Velocity), With<Ship>>();
    let (mut transform, mut moving) = ships.single_mut(world).unwrap();
    (transform.translation, moving.linear) = (motion.position.extend(0.0), motion.velocity);
    game.run_for(0.1);
}

fn whole_path(game: &mut Simulation) -> Path {
    game.run_until(600.0, |world| world.resource::<Forecast>().is_settled());
    get::<Forecast>(game).path.clone()
}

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
        let energy = |game: &Simulation| {
            let relative = ship(game) - get::<Sky>(game)[BodyId(0)];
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
    let game = Simulation::new(["borrowed-speed"]).unwrap();
    let (session, mut ephemeris) = (get::<Session>(&game), get::<Ephemeris>(&game).clone());
    let (giant, target) = (BodyId(1), get::<Target>(&game).body);
    let tuning = session.tuning();
    // As if the fuel weighed nothing, which flatters the tank.
    let tank = tuning.flight.thrust / tuning.ship.dry_mass
        * tuning.flight.tank_seconds
        * session.mission.fuel;
    let sphere = session.system().rails.hill_radius(giant);

    let (mut waiting, mut nearest, mut direct) =
        (Coast { tick: Tick(0), motion: ship(&game) }, f32::MAX, 0);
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
            let mut used_giant = false;
            while !used_giant
                && coast.tick - waiting.tick < ticks(LONGEST)
                && ephemeris.advance(&mut coast, Vec2::ZERO).is_none()
            {
                let from =
                    |body| ephemeris.position(body, coast.tick).distance(coast.motion.position);
                (used_giant, nearest) = (from(giant) < sphere * 1.5, nearest.min(from(target)));
            }
            direct += u32::from(!used_giant);
        }
        (0..ticks(4.0)).for_each(|_| assert_eq!(ephemeris.advance(&mut waiting, Vec2::ZERO), None));
    }
    println!("{direct} direct burns came no nearer than {nearest}");
    assert!(
        direct > 200 && nearest > session.system()[target].air_radius() * 2.0,
        "{direct} {nearest}"
    );
}

/// What the path's end says, and then what happens: the entry, the tide, and the ship's story.
struct Landing {
    kind: EntryKind,
    tide: f32,
    splashes: u32,
    deepest: f32,
    hull: f32,
}

fn land(wait: f64, position: [f32; 2], velocity: [f32; 2]) -> Landing {
    let mut game = fly(POND, "Pond", "");
    game.run_for(wait);
    put(&mut game, 0, position, velocity);
    let (session, path) = (get::<Session>(&game).clone(), whole_path(&mut game));
    let Some(PathEnd::Entry(planet, entry)) = path.end() else { panic!("no entry is forecast") };
    let tide = Sky::at(session.system(), path.last().tick.seconds()).tide(session.system(), planet);

    game.run_until(wait + 60.0, |world| world.contains_resource::<Dive>());
    assert!((get::<Dive>(&game).level - tide).abs() < 1.0, "the tide is not as forecast");
    let (mut splashes, mut deepest, mut was_falling) = (0, 0.0_f32, true);
    for _ in 0..50 {
        game.run_for(0.1);
        let now = ship(&game);
        splashes += u32::from(was_falling && now.velocity.y > 100.0);
        (was_falling, deepest) = (now.velocity.y < 0.0, deepest.max(tide - now.position.y));
    }
    Landing {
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
fn a_ship_left_alone_for_ten_minutes_is_still_on_its_starting_orbit() {
    for id in &get::<Session>(&fly(POND, "Pond", "")).catalog.campaign {
        let mut game = Simulation::new([id.as_str(), "--fps", "1"]).unwrap();
        let mission = get::<Session>(&game).mission.clone();
        let Start::Orbit(orbit) = &mission.start else { panic!("{id} does not start in orbit") };
        for _ in 0..120 {
            game.run_for(5.0);
            let distance =
                get::<Sky>(&game)[orbit.around.id].position.distance(ship(&game).position);
            assert!((distance / orbit.distance - 1.0).abs() < 0.15, "{id}: {distance}");
        }
        assert_eq!(game.summary().ship.unwrap().hull, 1.0, "{id}");
    }
}

#[test]
fn warp_drops_out_before_an_impact() {
    let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
    put(&mut game, 1, [900.0, 0.0], [-5.0, 0.0]);
    assert_eq!(whole_path(&mut game).end(), Some(PathEnd::Impact(BodyId(1))));
    (0..5).for_each(|press| {
        game.feed(&format!("0.{}1 key Period down\n0.{}2 key Period up", press * 2, press * 2))
            .unwrap()
    });
    let mut fastest = 1;
    game.run_until(100.0, |world| {
        fastest = fastest.max(world.resource::<Warp>().factor());
        world.resource::<Forecast>().path.last().tick.seconds_since(world.resource::<Clock>().now)
            < 2.5
    });
    assert!(fastest >= 16 && get::<Warp>(&game).factor() == 1, "{fastest}");
    game.run_for(4.0);
    assert_eq!(game.summary().outcome, Some("lost"));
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
fn a_ship_too_heavy_to_lift_off_is_told_so_once() {
    let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
    put(&mut game, 1, [104.0, 0.0], [0.0, 0.0]);
    game.run_for(20.0);
    assert_eq!(game.summary().notices, ["Stranded: the engine cannot lift the ship from here."]);
}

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
fn the_star_burns_and_says_so() {
    let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
    put(&mut game, 0, [600.0, 0.0], [0.0, 132.0]);
    game.run_for(2.0);
    let summary = game.summary();
    assert!(
        summary.ship.unwrap().hull < 0.8 && summary.notices[0].contains("overheating"),
        "{summary:?}"
    );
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
    assert!((ship(&game) - get::<Sky>(&game)[BodyId(2)]).velocity.length() < 0.5);
    assert!((0.84..0.88).contains(&game.summary().ship.unwrap().fuel));
}

#[test]
fn pods_aboard_make_the_ship_slower_to_push() {
    let push = |pods: usize| {
        let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
        put(&mut game, 0, [-40_000.0, 0.0], [0.0, 0.0]);
        let aboard = (0..pods).map(|index| crate::content::Placed { planet: BodyId(1), index });
        game.app.world_mut().resource_mut::<Progress>().rescued.extend(aboard);
        let velocity = |game: &mut Simulation| {
            let world = game.app.world_mut();
            world.query_filtered::<Kinetics, With<Ship>>().single(world).unwrap().motion().velocity
        };
        let before = velocity(&mut game);
        game.feed("0 key KeyW down").unwrap();
        game.run_for(1.0);
        velocity(&mut game).distance(before)
    };
    assert!((push(2) / push(0) - 100.0 / 128.0).abs() < 0.01);
}

#[test]
fn a_ship_stays_parked_at_one_of_a_binary_pair() {
    let twin = r#"(name: "Twin", mass: 23333, radius: 80, orbit: (around: "Rock", distance: 1500, eccentricity: 0.1))"#;
    let mut game = fly(&format!(r#"(name: "Rock", mass: 23333, radius: 100), {twin}"#), "Rock", "");
    for _ in 0..60 {
        game.run_for(5.0);
        let [rock, twin] = [0, 1].map(|body| get::<Sky>(&game)[BodyId(body)].position);
        assert!((rock + twin).length() < 0.01, "they turn about their barycentre");
        assert!((180.0..220.0).contains(&rock.distance(ship(&game).position)));
    }
}

#[test]
fn an_asteroid_is_warned_of_and_then_stops_the_ship() {
    let belt = r#"belts: [(around: "Star", distance: 3000, width: 0, count: 1, size: 60)]"#;
    let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", belt);
    let world = game.app.world_mut();
    let asteroid = world.query_filtered::<Kinetics, With<Debris>>().single(world).unwrap().motion();
    let from = asteroid - get::<Sky>(&game)[BodyId(0)]
        + Motion { position: Vec2::X * 120.0, velocity: Vec2::X * -25.0 };
    put(&mut game, 0, from.position.into(), from.velocity.into());
    assert_eq!(game.summary().notices, ["Asteroid ahead."]);
    game.run_for(5.0);
    assert!((0.1..0.9).contains(&game.summary().ship.unwrap().hull));
}

#[test]
fn both_space_enemies_warn_then_hurt_and_can_be_shot_to_pieces() {
    for kind in ["picket", "limpet"] {
        let patrol = format!(
            r#"patrols: [(kind: {kind:?}, orbit: (around: "Star", distance: 12000, phase: 180))]"#
        );
        let meet = || {
            let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", &patrol);
            let world = game.app.world_mut();
            let enemy =
                world.query_filtered::<Kinetics, With<Enemy>>().single(world).unwrap().motion();
            // The ship's nose is toward +y.
            let from = enemy - get::<Sky>(&game)[BodyId(0)];
            put(&mut game, 0, (from.position - Vec2::Y * 120.0).into(), from.velocity.into());
            game
        };
        let mut game = meet();
        let mut warned = false;
        game.run_until(12.0, |world| {
            let mut enemies = world.iter_entities();
            warned |= enemies.any(|it| {
                it.get::<Gun>()
                    .and_then(Gun::warning)
                    .or(it.get::<Ram>().and_then(Ram::warning))
                    .is_some()
            });
            world.resource::<Vitals>().hull < 1.0
        });
        assert!(warned && game.summary().ship.unwrap().hull < 1.0, "{kind}");

        let mut game = meet();
        game.feed("0 key Space down").unwrap();
        game.run_for(3.0);
        assert_eq!((count::<Enemy>(&mut game), count::<Debris>(&mut game)), (0, 4), "{kind}");
    }
}

proptest! {
    #![proptest_config(crate::math::seeded(24))]

    #[test]
    fn nothing_breaks_in_any_system_at_any_speed(
        radius in 10.0..90.0_f32,
        moon_mass in 10.0..20_000.0_f32,
        eccentricity in 0.0..0.5_f32,
        bearing in 0.0..6.0_f32,
        speed in 50.0..1500.0_f32,
        presses in prop::collection::vec((0.0..6.0_f32, prop::sample::select(vec!["W", "A", "D", "S", "E", "Space", "Period", "Tab"])), 0..12),
    ) {
        let bodies = format!(
            r#"(name: "Rock", mass: 23333, radius: {radius}),
               (name: "Moon", mass: {moon_mass}, radius: 20, orbit: (around: "Rock", distance: 2500, eccentricity: {eccentricity}))"#
        );
        let mut game = fly(&bodies, "Rock", "fuel: 0.05");
        let outward = Vec2::from_angle(bearing);
        let world = game.app.world_mut();
        world.resource_mut::<Vitals>().invulnerable = 100.0;
        put(&mut game, 0, (outward * (radius + 20.0 + speed * 0.8)).into(), (outward * -speed).into());
        for (at, key) in presses {
            game.feed(&format!("{} key {key} down\n{} key {key} up", at + 1.0, at + 2.0)).unwrap();
        }
        game.run_for(0.9);
        let after = ship(&game) - get::<Sky>(&game)[BodyId(0)];
        prop_assert!(after.position.dot(outward) > 0.0, "it passed through: {:?}", after);
        for _ in 0..70 {
            game.run_for(0.1);
            let (now, fuel) = (ship(&game), game.summary().ship.unwrap().fuel);
            prop_assert!(now.position.is_finite() && now.velocity.is_finite() && fuel >= 0.0);
            prop_assert!(now.position.distance(get::<Sky>(&game)[BodyId(0)].position) > radius - 3.0);
        }
    }
}
