//! Whatever can repeat or stack has a bound.

use bevy::prelude::*;
use tidewell_game::headless::SteppedGame;

use super::{Tank, posted};

fn fastest(tank: &mut Tank, seconds: f64) -> f32 {
    let mut fastest = 0.0_f32;
    tank.within(seconds, |tank| {
        let ship = tank.summary().ship.unwrap();
        fastest = fastest.max(Vec2::new(ship.vx, ship.vy).length());
        false
    });
    fastest
}

/// Plays with a data folder that holds this one file.
fn saved<T>(file: &str, text: &str, sea: &str, play: impl Fn(&mut Tank) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), text).unwrap();
    play(&mut Tank::with(sea, "", &["--data-dir", folder.path().to_str().unwrap()]))
}

#[test]
fn a_hazard_pushes_alike_with_or_without_harm_and_however_many_there_are() {
    let pushed = |no_damage: bool, hazards: usize| {
        let sea = format!("hazards: [{}]", "(0, -720),".repeat(hazards));
        let settings = format!("[assists]\nno_damage = {no_damage}");
        saved("settings.toml", &settings, &sea, |tank| fastest(tank, 0.3))
    };
    let once = pushed(false, 1);
    assert!((100.0..400.0).contains(&once), "{once}");
    assert_eq!([pushed(true, 1), pushed(true, 50), pushed(false, 50)], [once; 3]);
}

#[test]
fn stacked_mines_and_currents_fling_the_ship_no_faster_than_one() {
    let mines = |count| format!("enemies: [{}]", posted("mine", &vec![[100, -700]; count]));
    let current = "(from: (-2000, -700), to: (2000, -700), width: 600, speed: 600),";
    let currents = |count| format!("currents: [{}]", current.repeat(count));
    for (one, many) in [(mines(1), mines(12)), (currents(1), currents(32))] {
        let [one, many] = [one, many].map(|sea| fastest(&mut Tank::new(&sea), 2.0));
        assert!(one > 100.0 && many < one.max(800.0) * 1.2, "{one}, {many}");
    }
}

#[test]
fn two_hundred_raids_at_once_take_turns() {
    let raid = |number| {
        format!(
            r#"(name: "{number}", at: (0, -700), radius: 500, waves: [[(kind: "mite", count: 60, at: (1500, -500))]]),"#
        )
    };
    let mut tank = Tank::new(&format!("raids: [{}]", (0..200).map(raid).collect::<String>()));
    assert!(tank.within(6.0, |tank| !tank.all("mite").is_empty()));
    tank.run_for(0.5);
    assert_eq!(tank.all("mite").len(), 120);
}

#[test]
fn the_difficulty_scales_the_warning_of_a_mine_and_of_a_limpet() {
    use tidewell_sim::behaviours::{Mine, Ram};

    fn seconds<T: Component>(tank: &mut Tank, warning: fn(&T) -> Option<f32>) -> f32 {
        let mut all = tank.app.world_mut().query::<&T>();
        let mut ticks = 0.0;
        tank.run_until(4.0, |world| {
            ticks += all.iter(world).filter_map(warning).filter(|it| *it < 1.0).count() as f32;
            false
        });
        ticks / 60.0
    }
    let limpet = r#"(start: Orbit((around: "Rock", distance: 900)), bodies: [(name: "Rock", mass: 9000, radius: 50)],
        patrols: [(kind: "limpet", orbit: (around: "Rock", distance: 1000))])"#;
    for (difficulty, scale) in [("gentle", 1.4), ("normal", 1.0), ("rough", 0.85)] {
        let career = format!("version = 2\ndifficulty = \"{difficulty}\"\n[end]");
        let sea = format!("enemies: [{}]", posted("mine", &[[100, -700]]));
        // The tank has played a tenth of a second already.
        let mine = saved("progress.toml", &career, &sea, |tank| seconds(tank, Mine::warning)) + 0.1;

        let folder = tempfile::tempdir().unwrap();
        let mission = folder.path().join("limpet.ron");
        std::fs::write(folder.path().join("progress.toml"), career).unwrap();
        std::fs::write(&mission, limpet).unwrap();
        let arguments = [mission.to_str().unwrap(), "--data-dir", folder.path().to_str().unwrap()];
        let ram = seconds(&mut Tank(SteppedGame::new(arguments).unwrap()), Ram::warning);
        assert!((mine - 0.8 * scale).abs() < 0.05, "{difficulty}: {mine}");
        assert!((ram - 1.5 * scale).abs() < 0.05, "{difficulty}: {ram}");
    }
}
