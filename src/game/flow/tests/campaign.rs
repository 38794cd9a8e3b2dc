//! The campaign, and what is round it: medals, the hangar, ghosts and the demo.

use std::fs;

use bevy::prelude::*;
use tidewell_sim::Session;
use tidewell_sim::ocean::Schools;
use tidewell_testing::fixture;

use super::{Player, TWO_BODY};
use crate::flow::MissionList;
use crate::flow::replay::{GhostFrame, Ghosts};
use crate::input::Device;
use crate::storage::replay::BestBy;
use crate::storage::{Career, RecordClass};

const PILOTED: &[&str] = &["--pilot", "--fps", "10"];

fn career(player: &Player) -> &Career {
    player.app.world().resource()
}

#[test]
fn the_pilot_goes_from_a_new_save_to_the_credits() {
    let mut player = Player::new(Device::Keyboard, PILOTED);
    let ids = player.app.world().resource::<MissionList>().library.catalog.campaign.clone();
    assert_eq!(ids.len(), 20);
    player.choose("Play");

    let mut medals = 0;
    for id in &ids {
        while player.summary().screen == "playing" {
            player.run_for(5.0);
            assert!(player.summary().seconds < Some(900), "{id}: {:?}", player.summary());
        }
        let summary = player.summary();
        assert_eq!(summary.outcome, Some("won"), "{id}: {summary:?}");
        medals += summary.medals.len();
        assert!(summary.longest_idle <= Some(20), "{id}: {summary:?}");
        player.run_for(1.0);
        player.press("Confirm");
    }
    assert_eq!(player.menu().page.text, format!("You hold {medals} of 60 medals."));
    let tank = player.app.world().resource::<Schools>();
    assert!(
        tank.len() > 3 && tank.population() > 500,
        "the credits roll among those that were sheltered"
    );
    player.choose("Back to the title");
    assert_eq!((player.summary().screen, &career(&player).resume), ("title", &None));
}

#[test]
fn the_pilot_goes_from_a_released_save_in_mid_campaign_to_the_credits() {
    let mut player = Player::new(Device::Gamepad, &[]);
    fs::write(player.file("progress.toml"), include_str!(fixture!("progress-1-played.toml")))
        .unwrap();
    player.restart(PILOTED);
    let before = career(&player).clone();
    player.choose("Continue");
    for title in ["The Twins", "The Plughole", "Salt", "The Foundry"] {
        player.run_to_end();
        player.run_for(1.0);
        assert_eq!((&*player.menu().page.eyebrow, player.summary().outcome), (title, Some("won")));
        player.press("Confirm");
    }
    assert_eq!(player.menu().page.title, "Thank you for playing");
    let after = career(&player);
    assert!(
        before
            .missions
            .iter()
            .all(|(id, it)| after.missions[id].medals().is_superset(&it.medals())
                && after.missions[id].won >= it.won)
    );
    assert_eq!(
        (&after.upgrades, &after.expedition_bests),
        (&before.upgrades, &before.expedition_bests)
    );
}

fn after_first_win() -> Player {
    let mut player = Player::new(Device::Gamepad, &[&["first-splash"], PILOTED].concat());
    player.run_to_end();
    player.restart(&[]);
    player
}

#[test]
fn salvage_buys_upgrades_that_are_kept_and_refunded_in_full() {
    let mut player = after_first_win();
    player.choose("Missions/Hangar");
    for (choice, left, fitted) in [
        ("Plating", 4, 0),
        ("Long tank", 2, 1),
        ("Siren", 0, 2),
        ("Winch", 0, 2),
        ("Siren", 0, 1),
        ("Refund the store", 2, 1),
    ] {
        player.choose(choice);
        let shown = format!("{left} salvage · {fitted} of 5 slots");
        assert_eq!(player.menu().page.eyebrow, shown, "{choice}");
    }
    player.set("Difficulty", "Rough");
    let burned = |player: &mut Player| {
        player.play("0 key W down", 1.0);
        1.0 - player.ship().fuel
    };
    player.restart(&[TWO_BODY]);
    let usual = burned(&mut Player::new(Device::Keyboard, &[TWO_BODY]));
    assert!((burned(&mut player) * 1.33 - usual).abs() < 0.002);
    assert_eq!(career(&player).difficulty, Some(tidewell_content::StableId::new("rough")));
}

#[test]
fn the_ghost_of_the_best_run_is_where_that_run_was() {
    let mut player = after_first_win();
    player.restart(&["first-splash"]);
    let course = &player.app.world().resource::<Session>().mission.course;
    let class = RecordClass::from("normal-assisted".to_owned());
    let file = BestBy::Time.file("first-splash", Some(course), &class);
    let ghost = player.read(&file);
    player.restart(&[&["first-splash"], PILOTED].concat());
    player.run_for(35.0);
    let (world, summary) = (player.app.world(), player.summary());
    let steps = world.resource::<tidewell_sim::RunStats>().steps as f32;
    let (frame, at, _) =
        world.resource::<Ghosts>().pose(steps, world.resource::<Session>()).unwrap();
    let ship = summary.ship.unwrap();
    assert!(
        matches!(frame, GhostFrame::Sea(_)) && at.distance(Vec2::new(ship.x, ship.y)) < 10.0,
        "{at}"
    );

    // A run from a later checkpoint is quicker, but is no record.
    player.restart(&[&["first-splash", "--checkpoint", "2"], PILOTED].concat());
    player.run_to_end();
    assert!(
        player.read(&file) == ghost
            && career(&player).record("first-splash").unwrap().bests[&class].seconds.values().min()
                > Some(&20)
    );
}

#[test]
fn the_version_1_ghost_opens_and_a_damaged_one_costs_only_itself() {
    let mut player = Player::new(Device::Keyboard, &[]);
    fs::create_dir(player.file("ghosts")).unwrap();
    let good = include_str!(fixture!("ghost-1.toml"));
    for (text, pose) in [(&good[..good.len() / 2], None), (good, Some(Vec2::new(-95.0, 150.0)))] {
        fs::write(player.file("ghosts/first-splash.toml"), text).unwrap();
        player.restart(&["first-splash"]);
        let world = player.app.world();
        assert_eq!(
            world.resource::<Ghosts>().pose(3.0, world.resource()).map(|(_, at, _)| at),
            pose
        );
        assert_eq!(player.summary().notices.len(), usize::from(pose.is_none()));
    }
}

#[test]
fn looking_in_on_another_mission_keeps_the_checkpoint_in_hand() {
    let mut player = after_first_win();
    player.restart(&["moonfall", "--checkpoint", "1"]);
    player.restart(&["first-splash"]);
    player.restart(&[]);
    player.choose("Continue");
    assert_eq!(player.summary().view, Some("ocean"));
}

#[test]
fn left_alone_the_title_shows_a_demonstration_that_any_press_ends_and_that_saves_nothing() {
    let mut player = Player::new(Device::Keyboard, &["--fps", "10"]);
    player.run_for(60.0);
    let playing = player.app.world().resource::<Session>().mission.title.clone();
    assert_eq!(
        (&*playing, player.summary().screen, player.summary().ship),
        ("First Splash", "title", None)
    );
    player.key("Enter");
    assert_eq!(
        (player.summary().screen, &*player.menu().focused().unwrap().label),
        ("title", "Play")
    );
    player.run_for(130.0);
    assert!(!player.file("progress.toml").exists());
}
