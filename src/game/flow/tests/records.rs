//! Records that were set with help, or on another difficulty, are kept apart.

use std::fs;

use tempfile::TempDir;
use tidewell_content::{Goal, MissionDef, Task};
use tidewell_sim::RunStats;
use tidewell_testing::fixture;

use super::Player;
use super::migration::edited;
use crate::flow::replay::Ghosts;
use crate::flow::{MedalState, Playing};
use crate::input::Device;
use crate::storage::{Career, RecordClass};

/// Assets in which the first mission is won by resting in the water until the tank is full.
fn short_campaign() -> TempDir {
    edited("first-splash", |mission| {
        let pond = r#"(version: 3, title: "Pond", fuel: 0.1, par: (fuel: 1, seconds: 60),
            start: Sea(planet: "Mere", at: (0, -200)),
            bodies: [(name: "Mere", mass: 23000, radius: 100, atmosphere: 24,
                sea: (ocean: "reef", width: 4000, depth: 900, spots: [(name: "Here", at: (0, -200), radius: 300)]))],
            goals: [(task: Reach("Here"), text: "Begin")])"#;
        *mission = MissionDef::parse("pond", pond).unwrap();
        mission.goals.push(Goal::new(Task::Refuel(tidewell_content::goals::Refuel {}), "Drink"));
    })
}

fn win(player: &mut Player, assets: &TempDir, arguments: &[&str]) {
    let start = ["first-splash", "--fps", "10", "--assets", assets.path().to_str().unwrap()];
    player.restart(&[&start[..], arguments].concat());
    player.run_to_end();
    assert_eq!(player.summary().outcome, Some("won"));
}

fn classes(player: &Player) -> Vec<String> {
    player
        .career()
        .record("first-splash")
        .unwrap()
        .bests
        .keys()
        .map(RecordClass::to_string)
        .collect()
}

/// The note and the first medal of the first mission's row on the star map.
fn on_star_map(player: &mut Player, assets: &TempDir, difficulty: &str) -> (String, MedalState) {
    player.restart(&["--assets", assets.path().to_str().unwrap(), "--difficulty", difficulty]);
    player.choose("Missions");
    let row = &player.menu().page.items[0];
    (row.note.clone(), row.medals[0].1)
}

#[test]
fn each_assist_that_is_easier_than_its_default_marks_the_run() {
    let assets = short_campaign();
    for (assist, class) in [
        ("aim_assist = 0.5", "normal"),
        ("aim_assist = 1.5", "normal-assisted"),
        ("game_speed = 0.9", "normal-assisted"),
        ("auto_fire = true", "normal-assisted"),
        ("no_damage = true", "normal-assisted"),
        ("endless_fuel = true", "normal-assisted"),
    ] {
        let mut player =
            Player::with_settings(Device::Keyboard, &format!("[assists]\n{assist}"), &[]);
        win(&mut player, &assets, &[]);
        assert_eq!(classes(&player), [class], "{assist}");
        assert_eq!(player.summary().assisted, Some(class != "normal"));
    }
}

#[test]
fn lending_the_pilot_the_ship_marks_the_run_for_good() {
    let mut player = Player::new(Device::Keyboard, &["first-splash"]);
    assert_eq!(player.summary().assisted, Some(false));
    for row in
        ["Let the pilot fly", "Take the helm", "Retry from checkpoint", "Quit to title/Continue"]
    {
        player.press("Pause");
        player.choose(row);
        assert_eq!(player.summary().assisted, Some(true), "{row}");
    }
    player.press("Pause");
    player.choose("Restart mission");
    assert_eq!(player.summary().assisted, Some(false));
}

#[test]
fn a_helped_win_opens_the_next_mission_and_pays_but_leaves_the_real_record_to_be_set() {
    let (assets, mut player) = (short_campaign(), Player::new(Device::Keyboard, &[]));
    win(&mut player, &assets, &["--pilot"]);
    let (note, medal) = on_star_map(&mut player, &assets, "normal");
    assert!(note.ends_with(", with help") && medal == MedalState::Marked, "{note}");
    assert_ne!(player.menu().page.items[1].note, "Locked");
    player.choose("Hangar");
    assert_eq!(player.menu().page.eyebrow, "4 salvage · 0 of 5 slots");

    let has_ghost = |player: &Player| {
        let world = player.app.world();
        world.resource::<Ghosts>().pose(1.0, world.resource()).is_some()
    };
    win(&mut player, &assets, &[]);
    assert!(!has_ghost(&player));
    let (note, medal) = on_star_map(&mut player, &assets, "normal");
    assert!(!note.contains("help") && medal == MedalState::Held, "{note}");
    win(&mut player, &assets, &[]);
    assert!(has_ghost(&player));
}

#[test]
fn each_difficulty_has_its_own_record_and_a_run_counts_on_the_easiest_that_it_was_played_on() {
    let (assets, mut player) = (short_campaign(), Player::new(Device::Keyboard, &[]));
    let folder = assets.path().to_str().unwrap();
    player.restart(&["first-splash", "--assets", folder, "--difficulty", "gentle"]);
    player.run_for(0.5);
    player.restart(&["--assets", folder, "--difficulty", "rough", "--fps", "10"]);
    player.choose("Continue");
    player.run_to_end();
    assert_eq!(classes(&player), ["gentle"]);
    assert_eq!(on_star_map(&mut player, &assets, "rough"), ("Won".to_owned(), MedalState::Marked));
    assert_eq!(on_star_map(&mut player, &assets, "gentle").1, MedalState::Held);
    win(&mut player, &assets, &["--difficulty", "rough"]);
    assert_eq!(classes(&player), ["gentle", "rough"]);
}

#[test]
fn a_late_start_sets_no_expedition_score_in_any_later_system() {
    let arguments = ["expedition", "--seed", "3", "--checkpoint", "5", "--pilot", "--fps", "10"];
    let mut player =
        Player::with_settings(Device::Keyboard, "[assists]\nno_damage = true", &arguments);
    player.run_until(900.0, |world| {
        world.resource::<Playing>().expedition_system().unwrap().number == 2
    });
    assert!(player.summary().score > Some(3000) && player.career().voyages.bests.is_empty());
    assert!(player.app.world().resource::<RunStats>().partial);
}

#[test]
fn the_version_3_progress_file_opens_whole() {
    let text = include_str!(fixture!("progress-3.toml"));
    let mut player = Player::new(Device::Keyboard, &[]);
    fs::write(player.file(Career::FILE), text).unwrap();
    player.restart(&[]);
    let mut stored: toml::Table = text.parse().unwrap();
    stored.retain(|key, _| !["version", "end"].contains(&key));
    assert_eq!(toml::Table::try_from(player.career()).unwrap(), stored);
    assert!(classes(&player).contains(&"normal-assisted".to_owned()));
    player.choose("Expedition/Take up again");
    player.press("Pause");
    player.choose("Quit to title/Continue");
    player.press("Pause");
    player.choose("Go back a checkpoint");
    assert_eq!(player.summary().screen, "playing");
}
