//! The lessons of a first dive.

use super::*;

#[test]
fn a_lesson_that_is_ignored_gives_way_to_the_next_and_then_to_none() {
    let mut player = Player::new(Device::Keyboard, &["first-splash", "--checkpoint", "1"]);
    let mut said = Vec::new();
    for _ in 0..60 {
        player.run_for(1.0);
        said.push(player.summary().prompt.unwrap_or_default());
    }
    said.dedup();
    let lessons = ["Swim", "Boost", "Ping, and nearby fish will follow you", ""];
    assert!(said.ends_with(&lessons), "{said:?}");
}
