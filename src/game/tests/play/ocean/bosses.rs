//! The bosses, each ocean's hazard, and what upgrades and difficulties change.

use bevy::prelude::*;
use tidewell_sim::combat::Enemy;
use tidewell_sim::ocean::Dive;
use tidewell_sim::{Checkpoint, PlayerAccess, Progress, Session, Vitals};

use super::{Tank, posted};

/// The phases that the pilot fights through, and whether each was ever stunned.
fn fight(tank: &mut Tank, seconds: f64) -> Vec<(String, bool)> {
    let mut phases: Vec<(String, bool)> = Vec::new();
    tank.run_until(seconds, |world| {
        let catalog = &world.resource::<Session>().catalog;
        let mut enemies = world.try_query::<&Enemy>().unwrap();
        for boss in enemies.iter(world).filter(|it| catalog[it.kind].boss.is_some()) {
            let name = &catalog[boss.kind].name;
            match phases.iter_mut().find(|(known, _)| known == name) {
                Some((_, stunned)) => *stunned |= !boss.is_awake(),
                None => phases.push((name.clone(), false)),
            }
        }
        world.resource::<Progress>().outcome.is_some()
    });
    assert_eq!(tank.summary().outcome, Some("won"), "{phases:?} {:?}", tank.summary());
    phases
}

#[test]
fn the_maw_opens_when_it_is_choked_with_fish() {
    let sea = r#"enemies: [(name: "Boss", kind: "maw", at: (900, -700))],
        schools: [(species: "sardine", count: 1500, home: (-1200, -600))]"#;
    let phases =
        fight(&mut Tank::with(sea, "Destroy(\"Boss\")", &["--pilot", "--fps", "20"]), 240.0);
    assert!(phases.len() == 3 && phases[1] == ("maw-shut".into(), true), "{phases:?}");

    let mut unfed = Tank::new(&format!("enemies: [{}]", posted("maw-shut", &[[600, -700]])));
    unfed.hold("L Space", 6.0);
    assert!(unfed.one("maw-shut").hull > 0.95);
}

#[test]
fn the_warden_opens_when_the_tide_leaves_it_dry() {
    let sea =
        r#"tide: 170, bearing: 60, enemies: [(name: "Boss", kind: "warden", at: (900, -20))]"#;
    let phases =
        fight(&mut Tank::with(sea, "Destroy(\"Boss\")", &["--pilot", "--fps", "20"]), 300.0);
    assert!(phases.len() == 3 && phases[1] == ("warden-shut".into(), true), "{phases:?}");
}

#[test]
fn the_foundry_leaves_the_sea_and_is_finished_in_orbit() {
    let sea = r#"enemies: [(name: "Boss", kind: "foundry", at: (900, -600))]"#;
    let goals = r#"Destroy("Boss"), text: "Sink"), (task: Breach, text: "Up"), (task: Intercept("foundry-aloft")"#;
    let mut tank = Tank::with(sea, goals, &["--pilot", "--fps", "20"]);
    assert_eq!((fight(&mut tank, 400.0).len(), tank.summary().view), (4, Some("space")));
}

#[test]
fn each_ocean_has_a_hazard_that_hurts_or_holds_a_ship_that_stays_in_it() {
    for (ocean, hazard, ship) in [
        ("reef", [300, -700], [300.0, -700.0]),
        ("ice", [300, -300], [300.0, -700.0]),
        ("vents", [300, -1100], [300.0, -700.0]),
        ("storm", [300, -700], [300.0, -120.0]),
        ("abyss", [300, -700], [300.0, -700.0]),
        ("kelp", [100, -700], [900.0, -700.0]),
    ] {
        let mut tank =
            Tank::in_ocean(ocean, &format!("hazards: [({}, {})]", hazard[0], hazard[1]), "", &[]);
        let mut slowed = false;
        let hurt = tank.within(12.0, |tank| {
            tank.tilt("Left", (Vec2::from(ship) - tank.position()) / 80.0);
            slowed |= (120.0..180.0).contains(&tank.position().x)
                && tank.summary().ship.unwrap().vx < 120.0;
            tank.hull() < 1.0
        });
        assert!(if ocean == "kelp" { slowed && !hurt } else { hurt }, "{ocean}");
    }
}

#[test]
fn brine_fills_no_tank_and_is_cheap_to_leave() {
    let mut tank = Tank::new("brine: true");
    tank.app.world_mut().primary_mut::<Vitals>().fuel = 0.2;
    tank.run_for(5.0);
    tank.feed("0 key W down\n0 key C down").unwrap();
    assert!(tank.within(8.0, |tank| !tank.world().contains_resource::<Dive>()));
    assert!((tank.summary().ship.unwrap().fuel - 0.11).abs() < 0.005);
}

#[test]
fn a_mission_that_starts_in_brine_is_retried_with_the_fuel_to_leave_it() {
    let mut tank = Tank::new("brine: true");
    let world = tank.app.world_mut();
    let session = world.resource::<Session>().clone();
    let dry = Checkpoint::start(&session.mission).carrying(&[Vitals::new(0.01)]);
    tidewell_sim::begin(world, session, dry);
    tank.hold("R", 1.0);
    tank.feed("0 key W down\n0 key C down").unwrap();
    assert!(tank.within(8.0, |tank| !tank.world().contains_resource::<Dive>()));
}

/// The same few seconds of play, with and without one line of `progress.toml`.
fn compare<T>(saved: &str, sea: &str, play: impl Fn(&mut Tank) -> T) -> [T; 2] {
    ["", saved].map(|line| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("progress.toml"), format!("version = 1\n{line}\n[end]"))
            .unwrap();
        play(&mut Tank::with(sea, "", &["--data-dir", folder.path().to_str().unwrap()]))
    })
}

#[test]
fn upgrades_and_difficulties_change_the_fight() {
    let fitted = |name| format!("upgrades = [\"{name}\"]");
    let at = |x, y| format!("enemies: [{}]", posted("harvester", &[[x, y]]));
    for (upgrade, sea, weapon, keys) in [
        ("Triple pulse", at(350, -700), "Pulse", "L Space"),
        ("Quick lance", at(900, -700), "Lance", "L Space"),
        ("Heavy charges", at(780, -770), "Charge", "L Space"),
        ("Ram prow", at(400, -700), "Pulse", "D C"),
    ] {
        let [plain, better] = compare(&fitted(upgrade), &sea, |tank| {
            tank.take_weapon(weapon);
            tank.hold(keys, 2.0);
            tank.one("harvester").hull
        });
        assert!(better < plain, "{upgrade}: {better} against {plain}");
    }
    let stunned = compare(&fitted("Shock sonar"), &at(400, -700), |tank| {
        tank.tap("E");
        tank.run_for(0.65);
        !tank.one("harvester").awake
    });
    assert_eq!(stunned, [false, true]);

    let mine = format!("enemies: [{}]", posted("mine", &[[100, -700]]));
    for (saved, share) in [
        (fitted("Plating"), 0.67),
        ("difficulty = \"Gentle\"".into(), 0.5),
        ("difficulty = \"Rough\"".into(), 1.5),
    ] {
        let [usual, changed] = compare(&saved, &mine, |tank| {
            tank.run_for(1.5);
            1.0 - tank.hull()
        });
        assert!(usual > 0.0 && (changed - usual * share).abs() < 1e-3, "{saved}");
    }
}

#[test]
fn the_siren_the_cleaner_fish_and_the_winch_change_the_rest() {
    let fitted = |name| format!("upgrades = [\"{name}\"]");
    let school = |x| {
        format!("schools: [(species: \"fry\", count: 900, home: ({x}, -700), range: (60, 30))]")
    };
    let gathered = compare(&fitted("Siren"), &school(400), |tank| {
        tank.tap("E");
        tank.run_for(1.5);
        tank.escort()
    });
    assert_eq!(gathered, [300, 600]);
    let hull = compare(&fitted("Cleaner fish"), &school(0), |tank| {
        tank.app.world_mut().primary_mut::<Vitals>().hull = 0.5;
        tank.tap("E");
        tank.run_for(6.0);
        tank.hull()
    });
    assert!(hull[0] == 0.5 && hull[1] > 0.6, "{hull:?}");
    let towed = compare(&fitted("Winch"), r#"pods: [(name: "Pod", at: (0, -790))]"#, |tank| {
        tank.tap("F");
        tank.hold("D", 3.0);
        tank.position().x
    });
    assert!(towed[1] > towed[0] + 40.0, "{towed:?}");
}
