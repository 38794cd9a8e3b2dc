//! `progress.toml` as people really treat it: edited, linked, shared, and left in mid-mission.

use std::fs;

use bevy::prelude::*;
use tidewell_content::StableId;
use tidewell_sim::Progress;
use tidewell_testing::fixture;

use super::saving::{assert_continues_mid_dive, mid_dive, only_notice};
use super::{Player, TWO_BODY};
use crate::input::Device;
use crate::storage::Career;

const PLAYED: &str = include_str!(fixture!("progress-2.toml"));

fn opened(text: &str) -> Player {
    let mut player = Player::new(Device::Keyboard, &[]);
    fs::write(player.file("progress.toml"), text).unwrap();
    player.restart(&[]);
    player
}

fn career(player: &Player) -> Career {
    player.app.world().resource::<Career>().clone()
}

#[test]
fn leaving_and_continuing_never_winds_the_clock_or_the_counts_back() {
    let mut player = Player::new(Device::Keyboard, &["first-splash", "--pilot", "--fps", "10"]);
    player.run_for(12.0);
    let mut last = player.summary();
    for (seconds, by_menu) in [(20.0, false), (1.0, false), (3.0, true), (0.5, true)] {
        if by_menu {
            player.press("Pause");
            player.choose("Quit to title");
        } else {
            player.restart(&["--fps", "10"]);
        }
        player.choose("Continue");
        let now = player.summary();
        assert!(now.seconds >= last.seconds && now.shots_fired >= last.shots_fired, "{now:?}");
        player.play("0 key Space down\n0.3 key Space up", seconds);
        last = player.summary();
    }
    assert!(last.seconds >= Some(36), "{last:?}");
}

#[test]
fn two_copies_keep_each_others_upgrades_and_the_later_checkpoint() {
    let mut first = opened(&PLAYED.replace("\"winch\"", "\"siren\""));
    let diving = ["first-splash", "--checkpoint", "1", "--pilot", "--fps", "20"];
    let mut second = Player::launch(&first.folder, &diving);
    first.choose("Missions/Hangar/Winch");
    first.choose("Siren/Refund the store");
    first.set("Difficulty", "Gentle");
    second.run_until(60.0, |world| world.resource::<Progress>().goals_done == 2);
    second.run_for(0.2);
    first.set("Difficulty", "Normal");

    first.restart(&[]);
    let Career { upgrades, difficulty, .. } = career(&first);
    assert_eq!(upgrades, ["long tank", "winch"].map(StableId::new).into());
    assert_eq!(difficulty, Some(StableId::new("normal")));
    assert_continues_mid_dive(&mut first);
}

#[test]
fn a_slip_in_one_value_costs_that_value_alone_with_a_notice() {
    let whole = career(&opened(PLAYED));
    let mut less_medal = whole.clone();
    let first = less_medal.missions.get_mut(&StableId::new("first-splash")).unwrap();
    first.bests.get_mut(&default()).unwrap().medals.remove(&tidewell_content::Medal::Fuel);
    for (right, slip, left) in [
        (
            "expedition_best = 2150",
            "expedition_best = \"lots\"",
            Career { expedition_bests: default(), ..whole.clone() },
        ),
        (
            "expedition_best = 2150",
            "expedition_best = -1",
            Career { expedition_bests: default(), ..whole.clone() },
        ),
        (
            "difficulty = \"rough\"",
            "difficulty = rough",
            Career { difficulty: None, ..whole.clone() },
        ),
        ("\"fuel\"", "\"feul\"", less_medal),
    ] {
        assert!(PLAYED.contains(right), "{right}");
        let player = opened(&PLAYED.replacen(right, slip, 1));
        assert!(only_notice(&player).contains("progress.toml:"), "{slip}");
        assert_eq!(career(&player), left, "{slip}");
    }
    let mut player = opened("version = 1\nresume = 4\nexpedition_best = 7\n[end]");
    assert!(
        only_notice(&player).contains("resume") && career(&player).best_expedition(&default()) == 7
    );
    player.choose("Missions");
}

#[test]
fn letter_case_and_line_ends_do_not_matter_in_any_version() {
    let first = include_str!(fixture!("progress-1-played.toml"));
    for text in [first, PLAYED, include_str!(fixture!("progress-3.toml"))] {
        let shouted = text.to_uppercase().replace("TRUE", "true").replace("FALSE", "false");
        let player = opened(&shouted.replace('\n', "\r\n"));
        assert_eq!((career(&player), player.summary().notices), (career(&opened(text)), vec![]));
    }
}

#[test]
fn keys_that_the_game_does_not_know_survive_a_save() {
    let noted = PLAYED.replacen("won = true", "won = true\nNote = \"Good Run\"", 1);
    let mut player = opened(&format!("pet = \"Eel\"\n{noted}"));
    player.choose("Missions/Hangar");
    player.set("Difficulty", "Gentle");
    let saved = player.read("progress.toml");
    for kept in ["difficulty = \"gentle\"", "pet = \"Eel\"", "Note = \"Good Run\""] {
        assert!(saved.contains(kept), "{kept} in {saved}");
    }
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_of_any_kind() {
    use std::os::unix::fs::symlink;

    let elsewhere = tempfile::tempdir().unwrap();
    let kept = |name: &str| elsewhere.path().join(name);
    let mut player = mid_dive();
    fs::copy(player.file("progress.toml"), kept("soft")).unwrap();
    fs::copy(player.file("progress.toml"), kept("hard")).unwrap();
    for name in ["soft", "hard", "not-there-yet"] {
        let link = player.file("progress.toml");
        fs::remove_file(&link).unwrap();
        if name == "hard" { fs::hard_link(kept(name), &link) } else { symlink(kept(name), &link) }
            .unwrap();
        player.restart(&[]);
        player.choose("Missions/Hangar");
        player.set("Difficulty", "Rough");
        assert!(fs::read_to_string(kept(name)).unwrap().contains("rough"), "{name}");
        assert_eq!(link.is_symlink(), name != "hard");
    }

    symlink(kept("settings"), player.file("settings.toml")).unwrap();
    player.restart(&[TWO_BODY]);
    player.press("Pause");
    player.choose("Controls/Thrust");
    player.key("T");
    assert!(player.file("settings.toml").is_symlink());
    assert!(fs::read_to_string(kept("settings")).unwrap().contains("KeyT"));
}
