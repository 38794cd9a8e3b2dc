//! The reference orbit, flown by Rapier.

use std::f32::consts::TAU;

use tidewell::Simulation;

use crate::{Play, TWO_BODY, start};

const MU: f32 = 15.0 * 15_000.0;
const RADIUS: f32 = 70.0;

fn energy(game: &Simulation) -> f32 {
    game.velocity().length_squared() / 2.0 - MU / game.position().length()
}

/// The greatest relative change of energy over 100 laps, and the mean seconds a lap.
fn hundred_laps(mission: &str) -> (f32, f32) {
    // Each frame of a sixth of a second runs ten ticks, which keeps the test quick.
    let mut game = start(&[mission, "--fps", "6"]);
    let first = energy(&game);
    let (mut swept, mut drift, mut seconds) = (0.0_f64, 0.0_f32, 0.0);
    let goal = f64::from(TAU) * 100.0;
    for sample in 0.. {
        if swept >= goal {
            break;
        }
        assert!(sample < 10_000, "it is no longer going round");
        let before = game.position();
        game.run_for(1.0 / 3.0);
        let step = f64::from(game.position().angle_to(before));
        seconds += (goal - swept).min(step) / step / 3.0;
        swept += step;
        drift = drift.max((energy(&game) / first - 1.0).abs());
    }
    println!("{mission}: energy within {:.4}%, period {:.4} s", drift * 100.0, seconds / 100.0);
    (drift, seconds as f32 / 100.0)
}

fn kepler_period(semi_major: f32) -> f32 {
    TAU * (semi_major.powi(3) / MU).sqrt()
}

#[test]
fn the_reference_ship_starts_on_its_circle_with_a_full_tank_and_its_nose_ahead() {
    let game = start(&[TWO_BODY]);
    let ship = game.ship();
    assert!(ship.x.abs() < 1e-3 && ship.y == RADIUS, "{ship:?}");
    assert!((ship.vx - 56.69).abs() < 0.01 && ship.vy.abs() < 1e-3, "{ship:?}");
    assert!(ship.fuel == 1.0 && ship.heading.abs() < 1e-3, "{ship:?}");
}

#[test]
fn a_circular_orbit_keeps_its_energy_and_keplers_period() {
    let (drift, period) = hundred_laps(TWO_BODY);
    assert!(drift < 0.0005, "{drift}");
    assert!((period / kepler_period(RADIUS) - 1.0).abs() < 0.005, "{period}");
}

#[test]
fn an_orbit_a_fifth_faster_keeps_its_energy_and_keplers_period() {
    const MISSION: &str = "tests/fixtures/two-body-fast.ron";
    let game = start(&[MISSION]);
    assert!((game.position().length() - RADIUS).abs() < 1e-3);
    assert!((game.velocity().length() / (MU / RADIUS).sqrt() - 1.2).abs() < 1e-4);
    let (drift, period) = hundred_laps(MISSION);
    assert!(drift < 0.005, "{drift}");
    assert!((period / kepler_period(125.0) - 1.0).abs() < 0.005, "{period}");
}

#[test]
fn a_quarter_second_of_thrust_leaves_a_closed_orbit_and_a_tank_lasts_five_seconds() {
    let mut game = start(&[TWO_BODY]);
    let before = energy(&game);
    game.hold(&["KeyW"], 0.25);
    assert!(before < energy(&game) && energy(&game) < 0.0);

    let mut game = start(&[TWO_BODY]);
    game.hold(&["KeyW"], 5.0);
    assert!(game.ship().fuel > 0.0);
}
