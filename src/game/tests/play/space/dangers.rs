//! All that can hurt or strand the ship.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use proptest::prelude::*;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;
use tidewell_sim::behaviours::{Gun, Ram};
use tidewell_sim::combat::Enemy;
use tidewell_sim::space::{Debris, DodgeDirection, Forecast, PathEnd};
use tidewell_sim::{BodyMotion, BodyPositions, Clock, PlayerAccess, Vitals, Warp};

use super::{ROCK, STAR, count, fly, get, own, put, ship, whole_path};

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
        world.primary::<Forecast>().path.last().tick.seconds_since(world.resource::<Clock>().now)
            < 2.5
    });
    assert!(fastest >= 16 && get::<Warp>(&game).factor() == 1, "{fastest}");
    game.run_for(4.0);
    assert_eq!(game.summary().outcome, Some("lost"));
}

#[test]
fn a_ship_too_heavy_to_lift_off_is_told_so_once() {
    let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", "");
    put(&mut game, 1, [104.0, 0.0], [0.0, 0.0]);
    game.run_for(20.0);
    assert_eq!(game.summary().notices, ["Stranded: the engine cannot lift the ship from here."]);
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
fn an_asteroid_is_warned_of_and_then_stops_the_ship() {
    let belt = r#"belts: [(around: "Star", distance: 3000, width: 0, count: 1, size: 60)]"#;
    let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", belt);
    let world = game.app.world_mut();
    let asteroid =
        world.query_filtered::<BodyMotion, With<Debris>>().single(world).unwrap().motion();
    let from = asteroid - get::<BodyPositions>(&game)[BodyId(0)]
        + Motion { position: Vec2::X * 120.0, velocity: Vec2::X * -25.0 };
    put(&mut game, 0, from.position.into(), from.velocity.into());
    assert_eq!(game.summary().notices, ["Asteroid ahead."]);
    game.run_for(5.0);
    assert!((0.1..0.9).contains(&game.summary().ship.unwrap().hull));
}

#[test]
fn the_way_round_two_asteroids_leads_from_the_sooner() {
    let belt = r#"belts: [(around: "Star", distance: 3000, width: 0, count: 2, size: 8)]"#;
    let (sooner, later) = (Vec2::new(60.0, -4.0), Vec2::new(110.0, 4.0));
    for offsets in [[sooner, later], [later, sooner]] {
        let mut game = fly(&format!("{STAR}, {ROCK}"), "Rock", belt);
        put(&mut game, 0, [-9000.0, 0.0], [0.0, 30.0]);
        let (ship, world) = (ship(&game), game.app.world_mut());
        let mut rocks = world.query_filtered::<(&mut Transform, &mut Velocity), With<Debris>>();
        for ((mut place, mut moving), offset) in rocks.iter_mut(world).zip(offsets) {
            place.translation = (ship.position + offset).extend(0.0);
            moving.linear = ship.velocity - Vec2::X * 25.0;
        }
        game.run_for(0.1);
        assert!(own::<DodgeDirection>(&game).0.y > 0.9, "{}", own::<DodgeDirection>(&game).0);
    }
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
                world.query_filtered::<BodyMotion, With<Enemy>>().single(world).unwrap().motion();
            // The ship's nose is toward +y.
            let from = enemy - get::<BodyPositions>(&game)[BodyId(0)];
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
            world.primary::<Vitals>().hull < 1.0
        });
        assert!(warned && game.summary().ship.unwrap().hull < 1.0, "{kind}");

        let mut game = meet();
        game.feed("0 key Space down").unwrap();
        game.run_for(3.0);
        assert_eq!((count::<Enemy>(&mut game), count::<Debris>(&mut game)), (0, 4), "{kind}");
    }
}

proptest! {
    #![proptest_config(tidewell_testing::seeded(24))]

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
        world.primary_mut::<Vitals>().invulnerable = 100.0;
        put(&mut game, 0, (outward * (radius + 20.0 + speed * 0.8)).into(), (outward * -speed).into());
        for (at, key) in presses {
            game.feed(&format!("{} key {key} down\n{} key {key} up", at + 1.0, at + 2.0)).unwrap();
        }
        game.run_for(0.9);
        let after = ship(&game) - get::<BodyPositions>(&game)[BodyId(0)];
        prop_assert!(after.position.dot(outward) > 0.0, "it passed through: {:?}", after);
        for _ in 0..70 {
            game.run_for(0.1);
            let (now, fuel) = (ship(&game), game.summary().ship.unwrap().fuel);
            prop_assert!(now.position.is_finite() && now.velocity.is_finite() && fuel >= 0.0);
            prop_assert!(now.position.distance(get::<BodyPositions>(&game)[BodyId(0)].position) > radius - 3.0);
        }
    }
}
