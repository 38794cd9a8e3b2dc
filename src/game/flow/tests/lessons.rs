//! The lessons of a first dive.

use bevy::prelude::*;

use super::Player;
use crate::input::Device;

#[test]
fn a_lesson_that_is_ignored_gives_way_to_the_next_and_then_to_none() {
    let mut player = Player::new(Device::Keyboard, &["first-splash", "--checkpoint", "1"]);
    let mut said = Vec::new();
    for _ in 0..60 {
        player.run_for(1.0);
        said.push(player.summary().prompt.unwrap_or_default());
    }
    said.dedup();
    let lessons = ["Swim", "Tap to ping, and the marked shoal will join you", "Boost", ""];
    assert!(said.ends_with(&lessons), "{said:?}");
}

#[test]
fn doing_only_what_the_prompts_say_gathers_and_surges_by_hold_or_by_toggle() {
    for settings in ["", "[handling]\nsurge = \"toggle\""] {
        let mut player = Player::with_settings(
            Device::Keyboard,
            settings,
            &["first-splash", "--checkpoint", "1"],
        );
        while player.summary().surges == Some(0) {
            assert!(player.summary().seconds < Some(25), "{settings}: {:?}", player.summary());
            match player.summary().prompt.unwrap_or_default() {
                "Swim" => player.play("0 key D down\n0.4 key D up", 0.5),
                "Tap to ping, and the marked shoal will join you"
                | "Ping again. More fish hit harder, and multiply your points"
                | "Press to surge" => player.key("E"),
                "Hold to wind your fish into a ball" => player.feed("0 key E down").unwrap(),
                "Let go to surge" => player.feed("0 key E up").unwrap(),
                "Tap twice to wind your fish into a ball" => (0..2).for_each(|_| player.key("E")),
                _ => {}
            }
            player.run_for(0.5);
        }
    }
}
