//! Listing, opening and removing the player's own missions.

use std::fs;

use tidewell_testing::fixture;

use super::{POND, Player};
use crate::input::Device;

const PAGE: &str = "Missions/Your own missions";

/// The pond, under another title.
fn titled(title: &str) -> String {
    let mut mission =
        tidewell_content::MissionDef::parse(POND, &fs::read_to_string(POND).unwrap()).unwrap();
    mission.title = title.to_owned();
    mission.to_string()
}

fn with_missions(files: &[(&str, &str)]) -> Player {
    let player = Player::new(Device::Gamepad, &[]);
    fs::create_dir(player.file("missions")).unwrap();
    files
        .iter()
        .for_each(|(name, text)| fs::write(player.file("missions").join(name), text).unwrap());
    player
}

#[test]
fn they_are_listed_by_title_and_a_bad_one_hides_no_other() {
    let mut player = with_missions(&[
        ("broken.ron", "(start: Nowhere"),
        ("old.RON", &titled("A quiet pond")),
        (
            "young.ron",
            &fs::read_to_string(fixture!("lagoon-2.ron"))
                .unwrap()
                .replace("title:", "title: \"Lagoon\", //"),
        ),
    ]);
    player.choose(PAGE);
    assert_eq!(player.labels()[..3], ["A quiet pond", "broken", "Lagoon"]);
    player.choose("broken");
    assert!(player.summary().notices[0].contains("broken.ron:1:"));
    for (title, goal) in [("A quiet pond", "Splash down"), ("Lagoon", "Hold the lagoon")] {
        player.restart(&[]);
        player.choose(&format!("{PAGE}/{title}"));
        assert_eq!(player.summary().goal.as_deref(), Some(goal));
    }
}

#[test]
fn opening_one_under_a_name_that_is_taken_asks_first() {
    let (mine, theirs, newer) = (titled("Mine"), titled("Theirs"), titled("Newer"));
    let mut player = with_missions(&[("pond.ron", &mine)]);
    player.open("Pond.ron", mine.clone());
    assert_eq!(player.summary().screen, "playing");

    player.open("Pond.ron", theirs.clone());
    player.press("Back");
    assert_eq!(
        (player.summary().screen, player.read("missions/pond.ron")),
        ("paused", mine.clone())
    );
    player.open("Pond.ron", theirs.clone());
    player.press("Confirm");
    assert_eq!(
        (player.summary().screen, player.read("missions/Pond (2).ron")),
        ("playing", theirs)
    );
    player.open("pond.ron", newer);
    player.choose("Replace mine");
    assert_eq!(player.read("missions/pond.ron.old-1"), mine);

    player.restart(&[]);
    player.choose(PAGE);
    assert_eq!(player.labels()[..3], ["Newer", "Theirs", "Open a file"]);
}

#[test]
fn one_can_be_removed_but_not_by_pressing_on_without_looking() {
    let mut player = with_missions(&[("a.ron", &titled("First")), ("b.ron", &titled("Second"))]);
    player.choose(&format!("{PAGE}/Remove a mission/Second"));
    player.press("Confirm");
    assert_eq!(player.labels()[..2], ["First", "Second"]);
    player.choose("Remove a mission/Second/Remove it");
    assert_eq!(player.labels()[..2], ["First", "Open a file"]);
    assert!(player.file("missions/a.ron").exists() && !player.file("missions/b.ron").exists());
}
