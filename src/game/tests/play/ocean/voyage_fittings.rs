//! The fittings that act on the way between two seas, beside the same crossing without them.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use tidewell_math::clock::Tick;
use tidewell_math::kepler::Motion;
use tidewell_sim::{BodyPositions, CheckpointKind, Entry, PlayerAccess, Session, Ship, Vitals};

use super::Tank;
use super::voyage::ALDER;

/// The fittings that this file tests.
pub(super) const TESTED_ON_A_CROSSING: [&str; 11] = [
    "meteor",
    "storm-jar",
    "false-wake",
    "ram-scoop",
    "hatchery",
    "springboard",
    "express-winch",
    "swim-bladder",
    "reef-credit",
    "albatross",
    "puffin",
];

fn with_and_without<T>(fitting: &str, checkpoint: usize, play: impl Fn(&mut Tank) -> T) -> [T; 2] {
    [&[fitting][..], &[]].map(|fittings| play(&mut Tank::voyage(fittings, checkpoint, &[])))
}

fn motion(tank: &Tank) -> Motion {
    let ship = tank.summary().ship.unwrap();
    Motion { position: tank.position(), velocity: Vec2::new(ship.vx, ship.vy) }
}

/// Sets the ship on a fast, close pass of Alder, and lets it fly that.
fn fly_by(tank: &mut Tank) {
    let start = tank.world().resource::<BodyPositions>()[ALDER]
        + Motion { position: Vec2::new(-60.0, 120.0), velocity: Vec2::X * 150.0 };
    let world = tank.app.world_mut();
    let mut ships = world.query_filtered::<(&mut Transform, &mut Velocity), With<Ship>>();
    let (mut transform, mut velocity) = ships.single_mut(world).unwrap();
    transform.translation = start.position.extend(0.0);
    velocity.linear = start.velocity;
    world.primary_mut::<Vitals>().fuel = 0.2;
    assert!(tank.within(4.0, |tank| tank.points() > 0));
}

/// The speed that a second of thrust gives, and the fuel that it takes.
fn burn(tank: &mut Tank) -> (f32, f32) {
    let (before, fuel) = (motion(tank), tank.summary().ship.unwrap().fuel);
    tank.hold("W", 0.8);
    ((motion(tank) - before).velocity.length(), fuel - tank.summary().ship.unwrap().fuel)
}

#[test]
fn a_meteor_cracks_machines_that_are_far_from_the_splash() {
    let sturdier = [(r#"kind: "gate""#, r#"kind: "harvester""#)];
    let [with, without] = [&["meteor"][..], &[]]
        .map(|fittings| Tank::voyage(fittings, 2, &sturdier).one("harvester"));
    assert!(with.hull < 1.0 && !with.awake && without.hull == 1.0);
}

#[test]
fn a_false_wake_puts_the_fleet_back_and_a_ram_scoop_fills_the_tank() {
    let left = with_and_without("false-wake", 0, |tank| {
        fly_by(tank);
        tank.progress()
            .voyage
            .seconds_left(&tank.world().resource::<Session>().mission.fleet[0], Tick(0))
    });
    assert_eq!(left, [90.0, 70.0]);
    let fuel = with_and_without("ram-scoop", 0, |tank| {
        fly_by(tank);
        tank.summary().ship.unwrap().fuel
    });
    assert_eq!(fuel, [1.0, 0.2]);
}

#[test]
fn a_storm_jar_lets_go_in_a_sea_what_a_flyby_has_stored() {
    let [charged, empty] = [true, false].map(|flies_by| {
        let mut tank = Tank::voyage(&["storm-jar"], 0, &[]);
        if flies_by {
            fly_by(&mut tank);
        }
        tank.app.insert_resource(CheckpointKind::Plunge(ALDER, Entry::GENTLE));
        tank.run_for(3.5);
        tank.gather_icefish(700);
        tank.meet("gate", [300.0, -500.0]);
        tank.tilt("Right", Vec2::NEG_X);
        tank.surge();
        (tank.all("gate").first().map_or(0.0, |gate| gate.hull), tank.progress().voyage.charges)
    });
    assert!(charged.0 < 1.0 && charged.1 == 5 && empty == (1.0, 0), "{charged:?} {empty:?}");
}

#[test]
fn a_hatchery_breeds_and_a_swim_bladder_makes_a_school_light() {
    let carry = |tank: &mut Tank| {
        tank.gather_icefish(700);
        tank.leave_sea();
        (tank.progress().voyage.tank[0].1, burn(tank).0)
    };
    let [(bred, _), (usual, heavy)] = with_and_without("hatchery", 1, carry);
    let (_, light) = carry(&mut Tank::voyage(&["swim-bladder"], 1, &[]));
    assert!((bred, usual) == (931, 700) && light > heavy * 1.08, "{bred} {usual} {light} {heavy}");
}

#[test]
fn a_springboard_throws_harder_and_an_express_winch_saves_time() {
    let [with, without] = with_and_without("springboard", 1, |tank| {
        tank.leave_sea();
        // This is the speed that is left once the ship is clear of Alder.
        let (ship, system) = (
            motion(tank) - tank.world().resource::<BodyPositions>()[ALDER],
            tank.world().resource::<Session>().system(),
        );
        (ship.velocity.length_squared() - 2.0 * system.mu(ALDER) / ship.position.length()).sqrt()
    });
    assert!((1.25..1.4).contains(&(with / without)), "{with} {without}");
    let [with, without] = with_and_without("express-winch", 1, |tank| {
        tank.leave_sea();
        tank.sky_seconds()
    });
    assert!(with < without - 8.0, "{with} {without}");
}

#[test]
fn reef_credit_halves_what_a_sanctuary_takes() {
    let left = with_and_without("reef-credit", 1, |tank| {
        tank.gather_icefish(700);
        tank.swim_to([900.0, -500.0]);
        tank.run_for(6.0);
        tank.heads("icefish")
    });
    assert_eq!(left, [500, 300]);
}

#[test]
fn the_albatross_burns_less_fuel_and_the_puffin_takes_more_fish_at_a_ping() {
    let [with, without] = with_and_without("albatross", 0, |tank| burn(tank).1);
    assert!(with < without * 0.75, "{with} {without}");
    let heads = with_and_without("puffin", 1, |tank| {
        tank.swim_to([-200.0, -500.0]);
        tank.ping();
        tank.escort()
    });
    assert_eq!(heads, [420, 300]);
}
