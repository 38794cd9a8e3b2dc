//! The data folder, in good health and bad.

use std::fs;

use bevy::prelude::*;
use tidewell_sim::{Controller, PlayerAccess, Progress};
use tidewell_testing::fixture;

use super::{Player, TWO_BODY};
use crate::headless::SteppedGame;
use crate::input::Device;

/// Has destroyed the first mission's harvester.
pub(super) fn mid_dive() -> Player {
    let mut player = Player::new(
        Device::Keyboard,
        &["first-splash", "--checkpoint", "1", "--pilot", "--fps", "20"],
    );
    player.run_until(60.0, |world| world.resource::<Progress>().goals_done == 2);
    player.run_for(0.2);
    player
}

pub(super) fn assert_continues_mid_dive(player: &mut Player) {
    player.choose("Continue");
    let summary = player.summary();
    assert_eq!(
        (summary.view, summary.goal.as_deref()),
        (Some("ocean"), Some("Tow the pod to the surface"))
    );
}

pub(super) fn only_notice(player: &Player) -> String {
    let notices = player.summary().notices;
    assert_eq!(notices.len(), 1, "{notices:?}");
    notices[0].clone()
}

#[test]
fn continue_resumes_at_the_checkpoint_and_after_a_win_at_the_next_mission() {
    let mut player = mid_dive();
    player.restart(&[]);
    assert_continues_mid_dive(&mut player);
    assert_eq!(*player.app.world().primary::<Controller>(), Controller::Human);

    player.restart(&["--pilot", "--fps", "20"]);
    player.choose("Continue");
    player.run_to_end();
    player.restart(&[]);
    player.choose("Continue");
    assert_eq!(player.summary().goal.as_deref(), Some("Sling the cook home"));
    assert!(player.read("progress.toml").contains("won = true"));
}

#[test]
fn the_version_1_progress_file_opens_whole() {
    let mut player = Player::new(Device::Keyboard, &[]);
    fs::write(player.file("progress.toml"), include_str!(fixture!("progress-1.toml"))).unwrap();
    player.restart(&[]);
    player.choose("Missions");
    let notes: Vec<_> = player.menu().page.items.iter().map(|item| item.note.clone()).collect();
    assert_eq!(notes[..4], ["2:05, earlier course", "", "Skipped", ""]);
    player.press("Back");
    assert_continues_mid_dive(&mut player);
    assert_eq!((player.summary().retries, player.summary().fish_saved), (Some(2), Some(40)));
    assert!(player.read("progress.toml").contains("[missions.from-a-later-game]"));
    assert!(only_notice(&player).starts_with("This mission has changed"));
}

#[test]
fn empty_cut_off_and_garbage_progress_is_set_aside_for_the_last_good_copy() {
    let mut player = mid_dive();
    let good = player.read("progress.toml");
    let cut = |end: usize| good.as_bytes()[..end].to_vec();
    let damaged = [
        vec![],
        cut(good.len() / 2),
        cut(good.find("fuel").unwrap()),
        b"\xff\xfe\0junk".to_vec(),
        b"Dear diary,\n[end\n".to_vec(),
    ];
    for (number, bytes) in (1..).zip(&damaged) {
        fs::write(player.file("progress.toml"), bytes).unwrap();
        player.restart(&[]);
        let notice = only_notice(&player);
        assert!(
            notice.contains(&format!("set aside as progress.toml.damaged-{number}"))
                && notice.contains("last good copy"),
            "{notice}"
        );
        assert_continues_mid_dive(&mut player);
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(
            fs::read(player.file(&format!("progress.toml.damaged-{number}"))).unwrap(),
            bytes
        );
    }
}

#[test]
fn a_checkpoint_that_does_not_fit_starts_the_mission_with_a_notice() {
    let mut player = mid_dive();
    let good = player.read("progress.toml");
    for (right, wrong) in [
        ("\"destroy-harvester\"", "\"no-such-goal\""),
        ("\"harvester\"", "\"no-such-enemy\""),
        ("\"maren\"", "\"../pip\""),
        ("hull = 1.0", "hull = nan"),
    ] {
        assert!(good.contains(right), "{right} in {good}");
        fs::write(player.file("progress.toml"), good.replace(right, wrong)).unwrap();
        player.restart(&[]);
        player.choose("Continue");
        assert!(
            only_notice(&player).contains("does not fit") && player.summary().view == Some("space")
        );
    }
}

#[test]
fn files_from_a_newer_version_or_over_the_limit_are_never_touched() {
    for (text, reason) in [
        ("version = 7\nnovelty = 1\n".to_owned(), "newer Tidewell"),
        ("#".repeat(1_000_001), "1 MB"),
    ] {
        let mut player = Player::new(Device::Keyboard, &[]);
        for name in ["settings.toml", "progress.toml"] {
            fs::write(player.file(name), &text).unwrap();
        }
        player.restart(&[]);
        let notices = player.summary().notices;
        assert!(notices.len() == 2 && notices.iter().all(|it| it.contains(reason)), "{notices:?}");
        player.choose("Settings/Vsync/Back/Play");
        assert!(player.summary().notices.last().unwrap().contains("not being saved"));
        assert!(player.read("settings.toml") == text && player.read("progress.toml") == text);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_once_and_play_goes_on() {
    // A file where the folder should be stops even root.
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut player = Player::new(Device::Keyboard, &[]);
    player.game =
        SteppedGame::new(["--data-dir", file.path().join("data").to_str().unwrap()]).unwrap();
    player.choose("Settings/Vsync/Window/Back");
    assert!(only_notice(&player).contains("settings.toml could not be saved"));
    player.choose("Play");
    assert!(player.key_burns("W") && !player.settings().video.vsync);
}

#[test]
fn a_save_that_failed_is_tried_again_on_quitting() {
    let mut player = Player::new(Device::Keyboard, &[]);
    std::fs::create_dir(player.file("progress.toml")).unwrap();
    player.choose("Play");
    player.press("Pause");
    player.choose("Quit to title");
    std::fs::remove_dir(player.file("progress.toml")).unwrap();
    player.choose("Quit");
    assert!(player.read("progress.toml").contains("first-splash"));
}

#[test]
fn saving_keeps_the_players_comments_spelling_and_mistakes() {
    let file = "# Mine.\n[Keyboard] # keys\n# Go!\nTHRUST = [\"w\"] # forward\nfire = [\"Spice\"]\ngrab = [G]\nsonar = \"V\"\n\n[audio]\nmusic = 0.3\n";
    let mut player = Player::with_settings(Device::Keyboard, file, &[TWO_BODY]);
    let notices = player.summary().notices;
    assert!(
        notices.len() == 2
            && notices[0].contains(":6: grab")
            && notices[1].contains(":5: keyboard.fire"),
        "{notices:?}"
    );
    assert!(player.settings().volume.music == 0.3 && player.key_burns("KeyW"));
    player.press("Pause");
    player.choose("Controls/Thrust");
    player.key("T");
    let wanted = file.replace("[\"w\"]", "[\"KeyT\"]").replace("grab", "# grab");
    assert_eq!(player.read("settings.toml").replace("version = 1\n", ""), wanted);
}

#[test]
fn damaged_settings_give_way_to_the_last_good_copy_and_deleted_ones_to_the_defaults() {
    let mut player =
        Player::with_settings(Device::Keyboard, "[keyboard]\nthrust = [\"KeyT\"]\n", &[]);
    for damaged in ["[keyboard]\nthrust = [\"Ke", "\u{1}\u{2} nonsense"] {
        fs::write(player.file("settings.toml"), damaged).unwrap();
        player.restart(&[TWO_BODY]);
        assert!(only_notice(&player).contains("set aside") && player.key_burns("T"), "{damaged}");
    }
    fs::remove_file(player.file("settings.toml")).unwrap();
    player.restart(&[TWO_BODY]);
    assert!(player.summary().notices.is_empty() && player.key_burns("W"));
}

#[test]
fn what_a_person_or_another_copy_wrote_meanwhile_survives_a_save() {
    let mut player = Player::new(Device::Keyboard, &[]);
    fs::write(player.file("settings.toml"), "[audio]\nmusic = 0.1\n").unwrap();
    fs::write(player.file("progress.toml"), "version = 1\n[missions.moonfall]\nwon = true\n[end]")
        .unwrap();
    player.choose("Settings/Vsync/Back/Play");
    player.restart(&[]);
    assert!(player.settings().volume.music == 0.1 && !player.settings().video.vsync);
    assert!(player.read("progress.toml").contains("won = true"));
}

#[test]
fn each_common_slip_costs_one_line_and_a_typed_conflict_is_named() {
    for slip in ["effects: 0.2\n", "effects 0.2\n", "effects = loud", "music = 0.9\n"] {
        let player =
            Player::with_settings(Device::Keyboard, &format!("[audio]\nmusic = 0.3\n{slip}"), &[]);
        assert!(
            only_notice(&player).contains("settings.toml:3:")
                && player.settings().volume.music == 0.3,
            "{slip}"
        );
    }
    let player = Player::with_settings(Device::Keyboard, "[keyboard]\nthrust = \"Space\"", &[]);
    assert!(only_notice(&player).contains("thrust and fire both use Space"));
}
