//! What an earlier release stored, and what becomes of saves when a mission is edited.

use std::fs;

use bevy::prelude::*;
use tempfile::TempDir;
use tidewell_content::{AssetFiles, Goal, MissionDef};
use tidewell_sim::combat::Enemy;
use tidewell_sim::{Progress, Session};
use tidewell_testing::fixture;

use super::Player;
use crate::flow::replay::Ghosts;
use crate::flow::{Control, MedalState};
use crate::input::Device;
use crate::storage::Career;

/// A player whose folder the first release left in the middle of `the-twins`, with two wins.
fn veteran(progress: &str, arguments: &[&str]) -> Player {
    let mut player = Player::new(Device::Keyboard, &[]);
    fs::create_dir(player.file("ghosts")).unwrap();
    fs::write(player.file("progress.toml"), progress).unwrap();
    fs::write(player.file("ghosts/first-splash.toml"), GHOST).unwrap();
    player.restart(arguments);
    player
}

const PLAYED: &str = include_str!(fixture!("progress-1-played.toml"));
const GHOST: &str = include_str!(fixture!("ghost-1.toml"));

/// A folder of assets in which one mission has been edited.
pub(super) fn edited(id: &str, edit: impl FnOnce(&mut MissionDef)) -> TempDir {
    let assets = tempfile::tempdir().unwrap();
    for (path, bytes) in AssetFiles::built_in() {
        let path = assets.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let path = assets.path().join(format!("missions/{id}.ron"));
    let mut mission = MissionDef::parse(id, &fs::read_to_string(&path).unwrap()).unwrap();
    edit(&mut mission);
    fs::write(path, mission.to_string()).unwrap();
    assets
}

/// A folder of assets in which `first-splash` is the course that was first released.
fn as_released() -> TempDir {
    edited("first-splash", |mission| *mission = MissionDef::released("first-splash").unwrap())
}

/// The goal, the crew aboard, and the name of each enemy that is left in the sea.
fn after_continue(mut player: Player) -> (Option<String>, Option<u32>, Vec<String>) {
    player.press("Confirm");
    let summary = player.summary();
    assert!(summary.view == Some("ocean") && summary.notices.len() == 1, "{summary:?}");
    assert!(summary.notices[0].starts_with("This mission has changed"));
    let world = player.app.world_mut();
    let mission = world.resource::<Session>().mission.clone();
    let placed: Vec<_> = world.query::<&Enemy>().iter(world).filter_map(Enemy::placed).collect();
    let mut left: Vec<_> =
        placed.iter().map(|it| mission.sea(it.planet).enemies[it.index].name.clone()).collect();
    left.sort();
    assert!(!world.resource::<Progress>().wrecks.destroyed.is_empty() && !left.is_empty());
    (summary.goal, summary.crew_saved, left)
}

#[test]
fn a_released_checkpoint_means_the_same_things_after_its_mission_is_reordered_and_retitled() {
    let assets = edited("the-twins", |mission| {
        for body in &mut mission.bodies {
            body.name = format!("New {}", body.name);
            if let Some(sea) = &mut body.sea {
                sea.enemies.reverse();
                sea.pods.reverse();
                sea.raids.reverse();
                sea.schools.reverse();
            }
        }
        mission.bodies.reverse();
        let again = Goal { id: None, ..mission.goals[mission.goals.len() - 1].clone() };
        mission.goals.push(again);
    });
    let as_released = after_continue(veteran(PLAYED, &[]));
    assert_eq!(
        after_continue(veteran(PLAYED, &["--assets", assets.path().to_str().unwrap()])),
        as_released
    );
}

#[test]
fn each_version_of_progress_holds_the_same_career() {
    let careers = [PLAYED, include_str!(fixture!("progress-2.toml"))].map(|text| {
        let mut player = veteran(text, &[]);
        player.choose("Missions/Hangar");
        let Control::Dial { scale, value, .. } = &player.menu().page.items[0].control else {
            panic!()
        };
        assert_eq!(scale.describe(*value), "Rough");
        player.focus("Long tank");
        assert_eq!(player.menu().focused().unwrap().note, "Fitted");
        player.app.world().resource::<Career>().clone()
    });
    assert_eq!(careers[0], careers[1]);
    assert_eq!(
        (
            careers[0].best_expedition(&default()),
            careers[0].record("moonfall").unwrap().medals().len()
        ),
        (2150, 3)
    );
}

#[test]
fn each_version_of_a_ghost_is_where_it_was() {
    let assets = as_released();
    for text in [GHOST, include_str!(fixture!("ghost-2.toml"))] {
        let mut player = veteran(PLAYED, &[]);
        fs::write(player.file("ghosts/first-splash.toml"), text).unwrap();
        player.restart(&["first-splash", "--assets", assets.path().to_str().unwrap()]);
        let (ghosts, session) =
            (player.app.world().resource::<Ghosts>(), player.app.world().resource());
        assert_eq!(ghosts.pose(3.0, session).map(|(_, at, _)| at), Some(Vec2::new(-95.0, 150.0)));
        assert!(!ghosts.is_of_earlier_revision && ghosts.is_of_earlier_rules);
    }
}

#[test]
fn a_record_and_a_ghost_are_kept_and_shown_as_of_an_earlier_course_once_it_changes() {
    let assets = edited("first-splash", |mission| mission.fuel = 0.4);
    let changed = ["--assets", assets.path().to_str().unwrap()];
    let listed = |player: &mut Player, arguments: &[&str]| {
        player.restart(arguments);
        player.choose("Missions");
        let row = &player.menu().page.items[0];
        assert!(row.medals.iter().all(|(_, state)| *state == MedalState::Held));
        (row.note.clone(), row.hint.clone())
    };
    let ghost = |player: &mut Player, arguments: &[&str]| {
        player.restart(&[&["first-splash"], arguments].concat());
        let (ghosts, session) =
            (player.app.world().resource::<Ghosts>(), player.app.world().resource());
        (
            ghosts.pose(3.0, session).unwrap().1 == Vec2::new(-95.0, 150.0),
            ghosts.is_of_earlier_revision,
        )
    };
    let mut player = veteran(&PLAYED.replace("best_seconds = 53", "best_seconds = 13"), &[]);
    assert_eq!(listed(&mut player, &changed).0, "0:13, earlier course");
    assert_eq!(ghost(&mut player, &changed), (true, true));

    // A slower win is still the record of the new course, and costs the old one nothing.
    player.restart(&[&["first-splash", "--pilot", "--fps", "10"][..], &changed].concat());
    player.run_to_end();
    let seconds = player.summary().seconds.unwrap();
    let rank = player.summary().rank.unwrap();
    let (note, hint) = listed(&mut player, &changed);
    assert_eq!(note, format!("{rank}  {}:{:02}, with help", seconds / 60, seconds % 60));
    assert!(hint.ends_with("Best on an earlier course: 0:13."), "{hint}");
    assert_eq!(ghost(&mut player, &[&changed[..], &["--pilot"]].concat()), (false, false));
    let released = as_released();
    let unchanged = ["--assets", released.path().to_str().unwrap()];
    assert_eq!(
        (listed(&mut player, &unchanged).0.as_str(), ghost(&mut player, &unchanged)),
        ("0:13", (true, false))
    );
}
