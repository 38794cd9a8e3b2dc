//! Saves and missions that are brought in or taken away as files.

use std::fs;

use bevy::prelude::*;
use tidewell_testing::fixture;

use super::saving::{assert_continues_mid_dive, mid_dive, only_notice};
use super::{POND, Player};
use crate::flow::AskForFile;
use crate::input::Device;
use crate::storage::Career;
use crate::storage::replay::Replay;

const EXPORTED: &str = include_str!(fixture!("saves-1.toml"));
const GHOST: &str = include_str!(fixture!("ghost-2.toml"));

fn turn_to_saves(player: &mut Player) {
    player.choose("Settings");
    player.set("Page", "Saves");
}

fn has_passed(player: &Player, id: &str) -> bool {
    player.app.world().resource::<Career>().has_passed(id)
}

#[test]
fn exported_saves_open_whole_in_another_copy() {
    let mut player = mid_dive();
    fs::write(player.file("settings.toml"), "[keyboard]\nthrust = [\"KeyT\"]\n").unwrap();
    fs::create_dir(player.file("ghosts")).unwrap();
    fs::write(player.file("ghosts/first-splash.toml"), GHOST).unwrap();
    player.restart(&[]);
    player.open("My pond.ron", fs::read(POND).unwrap());
    player.restart(&[]);
    let exported = player.export();

    let mut other = Player::new(Device::Gamepad, &[]);
    other.open("tidewell-saves (1).toml", exported.replace('\n', "\r\n"));
    other.restart(&[]);
    assert_eq!(other.settings(), player.settings());
    assert_eq!(other.read("missions/My pond.ron"), fs::read_to_string(POND).unwrap());
    let poses = |text: &str| Replay::from_bytes("ghost", text.as_bytes()).unwrap().0.track.poses;
    assert_eq!(poses(&other.read("ghosts/first-splash.toml")), poses(GHOST));
    assert_continues_mid_dive(&mut other);
}

#[test]
fn an_import_adds_to_what_was_won_here() {
    let mut player = Player::new(Device::Keyboard, &["salt"]);
    player.press("Pause");
    player.choose("Skip this mission");
    player.open("saves.toml", EXPORTED);
    assert!(
        only_notice(&player).contains("between missions") && !has_passed(&player, "first-splash")
    );

    player.restart(&[]);
    turn_to_saves(&mut player);
    player.focus("Import saves");
    player.play("0 key Enter down", 0.02);
    let asked: Vec<_> =
        player.app.world_mut().resource_mut::<Messages<AskForFile>>().drain().collect();
    assert_eq!(asked, [AskForFile::Saves]);
    player.open("saves.toml", EXPORTED);
    player.restart(&[]);
    assert!(has_passed(&player, "salt") && has_passed(&player, "first-splash"));
    assert_eq!(player.settings().volume.music, 0.5);
}

#[test]
fn a_lone_progress_file_of_the_first_release_is_imported() {
    let mut player = Player::new(Device::Keyboard, &[]);
    player.open("Progress (2).toml", include_str!(fixture!("progress-1.toml")));
    assert!(has_passed(&player, "moonfall"));
    assert_continues_mid_dive(&mut player);
}

#[test]
fn a_file_that_will_not_do_says_why_and_changes_nothing() {
    let damaged = EXPORTED.replace("won = true\n\n[end]", "won = true");
    let cases = [
        ("notes.toml", b"Dear diary".to_vec(), "is not a file of Tidewell's saves"),
        ("photo.png", b"\x89PNG\xff".to_vec(), "is not UTF-8"),
        ("saves.toml", EXPORTED.rsplit_once("[end]").unwrap().0.into(), "is cut off"),
        ("saves.toml", EXPORTED.replacen("version = 1", "version = 9", 1).into(), "newer Tidewell"),
        ("saves.toml", damaged.into(), "progress.toml: is cut off"),
        ("saves.toml", vec![b' '; 16_000_001], "limit of 16 MB"),
        ("huge.ron", vec![b' '; 1_000_001], "limit of 1 MB"),
        ("bad.RON", b"(\n  version: 3,\n  title: 7,\n)".to_vec(), "bad.RON:3"),
    ];
    let mut player = Player::new(Device::Keyboard, &[]);
    for (name, bytes, cause) in cases {
        player.open(name, bytes);
        let notice = player.summary().notices.pop().unwrap();
        assert!(notice.contains(cause), "{notice}");
        assert!(player.settings() == &default() && !has_passed(&player, "first-splash"));
        assert!(!player.file("missions").exists());
    }
}

#[test]
fn names_in_a_file_never_lead_out_of_the_data_folder() {
    let mut player = Player::new(Device::Keyboard, &[]);
    let names = ["missions/../up.ron", "ghosts/../up.toml", "ghosts/..\\\\up.toml", "up.toml"];
    let files = names.map(|name| format!("\"{name}\" = '''{GHOST}'''\n")).concat();
    player.open("saves.toml", format!("version = 1\n[files]\n{files}[end]\n"));
    assert_eq!(player.summary().notices.len(), 3);
    assert!(player.file("missions/---up.ron").exists());
    assert!(["up.ron", "up.toml", "ghosts"].iter().all(|it| !player.file(it).exists()));
}
