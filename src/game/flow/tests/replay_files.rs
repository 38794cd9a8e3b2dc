//! Replays as files: what is kept, what is refused, and what outlives its rules.

use bevy::prelude::*;
use proptest::prelude::*;
use tidewell_testing::fixture;

use super::replays::verified;
use super::{POND, Player};
use crate::flow::MissionList;
use crate::flow::replay::{Ghosts, Viewer};
use crate::input::Device;
use crate::storage::replay::Replay;

/// The pilot's win of `first-splash`.
const RELEASED: &str = include_str!(fixture!("replay-3.replay"));

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    verified(bytes).err().expect("it is refused").to_string()
}

#[test]
fn the_released_replay_is_proven_under_its_own_rules_and_is_a_ghost_under_any() {
    let (replay, complaint) = Replay::from_bytes("old.replay", RELEASED.as_bytes()).unwrap();
    assert_eq!(complaint, None);
    let mut player = Player::new(Device::Keyboard, &[]);
    if replay.has_rules_of(&player.app.world().resource::<MissionList>().library) {
        let fault = verified(RELEASED).unwrap().fault;
        assert_eq!(fault, None, "the same commands give another run, so raise `RULES_REVISION`");
    } else {
        assert!(refusal(RELEASED).contains("other rules"));
    }

    let mut earlier = replay;
    earlier.run.as_mut().unwrap().rules = "0-earlier".to_owned();
    let text = earlier.to_text().unwrap();
    assert!(refusal(&text).contains("other rules"));
    player.open("old.replay", text);
    for _ in 0..2 {
        let (world, summary) = (player.app.world(), player.summary());
        let ghosts = world.resource::<Ghosts>();
        assert!(ghosts.is_of_earlier_rules && ghosts.pose(600.0, world.resource()).is_some());
        assert!(summary.screen == "playing" && !world.contains_resource::<Viewer>());
        player.press("Pause");
        player.choose("Restart mission");
    }
}

#[test]
fn a_cut_edited_or_foreign_file_is_refused_with_its_cause() {
    let edited = RELEASED.replace("seed = 0", "seed = 1");
    let intricate = format!("{RELEASED}{}", "[[a]]\n".repeat(100_000));
    for (bytes, cause) in [
        (&RELEASED.as_bytes()[..RELEASED.len() / 2], "is cut off"),
        (edited.as_bytes(), "has been changed"),
        (RELEASED.replace("version = 3", "version = 4").as_bytes(), "needs a newer Tidewell"),
        (b"\x89PNG\r\n", "is not a Tidewell replay"),
        (include_bytes!(fixture!("progress-2.toml")), "is not a Tidewell replay"),
        (b"", "is not a Tidewell replay"),
        (intricate.as_bytes(), "is not a Tidewell replay"),
        (&vec![b'A'; 8_000_001], "limit of 8 MB"),
    ] {
        assert!(refusal(bytes).contains(cause), "{}", refusal(bytes));
        let mut player = Player::new(Device::Keyboard, &[]);
        player.open("theirs.replay", bytes);
        let summary = player.summary();
        assert!(summary.screen == "title" && summary.notices[0].contains(cause), "{summary:?}");
    }
}

#[test]
fn a_changed_score_fails_with_the_real_one_and_a_file_that_was_mailed_is_whole() {
    let mut player = Player::new(Device::Keyboard, &["first-splash", "--pilot", "--fps", "10"]);
    player.run_for(40.0);
    let (text, points) = (player.replay().to_text().unwrap(), player.summary().points.unwrap());
    let fault =
        verified(text.replace(&format!("points = {points}"), "points = 99999")).unwrap().fault;
    assert!(fault.unwrap().to_string().contains(&format!("ends with {points} points, not 99999")));
    let mailed = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    assert_eq!(verified(mailed).unwrap().fault, None);
}

#[test]
fn a_small_file_cannot_unpack_to_much() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let bomb =
        BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(&vec![0; 60_000_000], 1));
    let poses = RELEASED.lines().find(|line| line.starts_with("poses")).unwrap();
    let text = RELEASED.replace(poses, &format!("poses = \"{bomb}\""));
    let mut outcome = None;
    let memory =
        allocation_counter::measure(|| outcome = Replay::from_bytes("bomb", text.as_bytes()).err());
    assert!(outcome.unwrap().to_string().contains("past its limit"));
    assert!(memory.bytes_max < 60_000_000, "{memory:?}");
}

proptest! {
    #![proptest_config(tidewell_testing::seeded(400))]

    #[test]
    fn damage_anywhere_is_refused_or_changes_nothing(
        edits in prop::collection::vec((0..RELEASED.len(), any::<u8>(), 0..3), 1..4),
    ) {
        let mut bytes = RELEASED.as_bytes().to_vec();
        for (place, byte, kind) in edits {
            // Half of the edits are in the short lines at the top.
            let place = if byte % 2 == 0 { place % 600 } else { place % bytes.len() };
            match kind {
                0 => bytes[place] = byte,
                1 => bytes.insert(place, byte),
                _ => _ = bytes.remove(place),
            }
        }
        if let Ok((replay, None)) = Replay::from_bytes("damaged", &bytes) {
            prop_assert!(replay == Replay::from_bytes("whole", RELEASED.as_bytes()).unwrap().0);
        }
    }
}

#[test]
fn the_last_ten_runs_and_each_best_are_listed_and_can_be_saved_as_a_file() {
    let mut player = Player::new(Device::Gamepad, &["first-splash", "--pilot", "--fps", "10"]);
    player.run_to_end();
    player.restart(&["blind-side", "--fps", "10"]);
    for _ in 0..11 {
        player.run_for(3.5);
        player.press("Pause");
        player.choose("Restart mission");
    }
    player.restart(&[]);
    player.choose("Replays");
    let labels = player.labels();
    let count = |label| labels.iter().filter(|it| **it == label).count();
    assert_eq!((count("Blind Side"), count("First Splash")), (10, 2), "{labels:?}");
    player.choose("First Splash/Save it as a file");
    let file = player.file("exports").read_dir().unwrap().next().unwrap().unwrap().path();
    let verification = verified(std::fs::read(file).unwrap()).unwrap();
    assert_eq!((verification.summary.outcome, verification.fault), (Some("won"), None));
}

#[test]
fn five_minutes_of_play_make_a_small_file_with_keys_or_with_restless_sticks() {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let keys = (0..1500).map(|press| {
        let (at, key) =
            (f64::from(press) * 0.2, ["W", "A", "S", "D", "Space", "E"][rng.random_range(0..6)]);
        format!("{at} key {key} down\n{} key {key} up\n", at + rng.random_range(0.05..0.6))
    });
    let keys: String = keys.collect();
    let mut tilts = [0.0_f32; 4];
    let sticks =
        (0..18_000).flat_map(|frame| (0..4).map(move |axis| (frame, axis))).map(|(frame, axis)| {
            tilts[axis] = (tilts[axis] + rng.random_range(-0.08..0.08)).clamp(-0.9, 0.9);
            let name = ["LeftStickX", "LeftStickY", "RightStickX", "RightStickY"][axis];
            format!("{} pad1 axis {name} {}\n", f64::from(frame) / 60.0, tilts[axis])
        });
    for (script, most_bytes) in [(keys, 50_000), (sticks.collect(), 200_000)] {
        let mut player =
            Player::with_settings(Device::Keyboard, "[assists]\nno_damage = true\n", &[POND]);
        player.play(&script, 300.0);
        let (replay, seconds) = (player.replay(), player.summary().seconds);
        let bytes = replay.to_text().unwrap().len();
        println!("{bytes} bytes");
        assert!(seconds >= Some(299) && bytes < most_bytes, "{bytes} bytes for {seconds:?} s");
    }
}
