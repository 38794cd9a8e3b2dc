//! No checkpoint is taken that cannot be won from, old ones are mended, and a player can go back.

use std::fs;

use tidewell_content::SeaIndex;
use tidewell_sim::ocean::Dive;
use tidewell_sim::space::Stray;
use tidewell_sim::{Checkpoint, Place, PlayerAccess, Progress, Session, Vitals};
use tidewell_testing::fixture;

use super::Player;
use crate::input::Device;

const PILOTED: &[&str] = &["--pilot", "--fps", "10"];
const BREACH: &str = "0 key W down\n0 key C down";
const LET_GO: &str = "0 key W up\n0 key C up";
const RETRY: &str = "0 key R down\n0.7 key R up";

impl Player {
    fn piloted(arguments: &[&str]) -> Self {
        Self::new(Device::Keyboard, &[arguments, PILOTED].concat())
    }

    /// Plays on, and fails unless `is_so` comes true within a few minutes.
    fn wait_for(&mut self, is_so: impl Fn(&bevy::prelude::World) -> bool) {
        for _ in 0..2400 {
            if is_so(self.app.world()) {
                return;
            }
            self.run_for(0.1);
        }
        panic!("it never came to that: {:?}", self.summary());
    }

    fn breach(&mut self) {
        self.feed(BREACH).unwrap();
        self.wait_for(|world| *world.resource::<Place>() == Place::Space);
        self.play(LET_GO, 0.2);
    }

    /// Turns the nose backward, brakes and falls.
    fn plunge(&mut self) {
        self.key("E");
        self.key("E");
        self.play("1 key W down\n4 key W up", 4.1);
        self.wait_for(|world| *world.resource::<Place>() != Place::Space);
    }

    fn wreck(&mut self) {
        self.app.world_mut().primary_mut::<Vitals>().hull = 0.0;
        self.run_for(1.0);
    }

    fn assert_the_pilot_wins_from_the_save(&mut self, name: &str) {
        self.restart(PILOTED);
        self.choose("Continue");
        let retries = self.summary().retries;
        self.run_until(420.0, |world| world.resource::<Progress>().outcome.is_some());
        let summary = self.summary();
        assert_eq!(
            (summary.outcome, summary.retries),
            (Some("won"), retries),
            "{name}: {summary:?}"
        );
    }
}

#[test]
fn a_doomed_save_of_an_earlier_release_is_mended_as_it_opens() {
    for name in ["boat-escapes", "dead-rope", "dry-on-ice", "moonlet-falls"] {
        let as_saved = fs::read_to_string(format!("{}/{name}.toml", fixture!("doomed"))).unwrap();
        for save in [on_todays_course(&as_saved), as_saved] {
            let mut player = Player::new(Device::Keyboard, &[]);
            fs::write(player.file("progress.toml"), save).unwrap();
            player.assert_the_pilot_wins_from_the_save(name);
        }
    }
}

/// A save as if its mission had not been edited since, so that it resumes exactly where it was left.
fn on_todays_course(save: &str) -> String {
    let mut saved: toml_edit::DocumentMut = save.parse().unwrap();
    let player = Player::new(Device::Keyboard, &[saved["resume"]["mission"].as_str().unwrap()]);
    let course = &player.app.world().resource::<Session>().mission.course;
    saved["resume"]["checkpoint"]["course"] = toml_edit::value(course.to_string());
    saved.to_string()
}

#[test]
fn towing_a_boat_home_leaves_no_rope_on_it_in_the_checkpoint() {
    let mut player = Player::piloted(&["three-strays", "--style", "plain"]);
    player.run_for(50.0);
    assert_eq!(player.summary().crew_saved, Some(3));
    assert_eq!(player.app.world().resource::<Checkpoint>().progress().adrift.towing, None);
    player.assert_the_pilot_wins_from_the_save("three-strays");
}

#[test]
fn a_moonlet_that_is_dropped_on_the_way_down_is_back_on_its_orbit_after_the_dive() {
    let mut player = Player::piloted(&["high-water"]);
    player.wait_for(|world| world.resource::<Progress>().adrift.towing.is_some());
    player.play("0 pilot off", 0.5);
    player.key("E");
    player.key("E");
    player.play("1 key W down\n4 key W up", 14.0);
    player.key("F");
    let world = player.app.world_mut();
    assert!(world.query::<&Stray>().iter(world).all(Stray::is_doomed));
    player.wait_for(|world| *world.resource::<Place>() != Place::Space);
    player.run_for(6.0);
    player.breach();
    player.run_for(20.0);
    assert_eq!(player.summary().outcome, None);
    player.assert_the_pilot_wins_from_the_save("high-water");
}

#[test]
fn a_moonlet_that_holds_the_tide_cannot_be_roped_again_and_a_save_that_moved_it_is_mended() {
    let mut player = Player::piloted(&["high-water"]);
    player.wait_for(|world| world.resource::<Progress>().goals_done == 1);
    player.play("0 pilot off", 0.1);
    player.key("F");
    assert_eq!(player.app.world().resource::<Progress>().adrift.towing, None);

    player.feed("0 pilot on").unwrap();
    player.wait_for(|world| world.contains_resource::<Dive>());
    player.run_for(1.0);
    let mut save: toml::Table = player.read("progress.toml").parse().unwrap();
    let settled = &mut save["resume"]["checkpoint"]["adrift"]["settled"];
    assert!(settled.as_array_mut().unwrap().pop().is_some());
    fs::write(player.file("progress.toml"), save.to_string()).unwrap();
    player.assert_the_pilot_wins_from_the_save("high-water");
}

#[test]
fn a_sea_that_is_left_while_it_drains_is_full_again_on_the_next_dive() {
    let mut player = Player::piloted(&["the-plughole", "--checkpoint", "1"]);
    player.wait_for(|world| world.resource::<Dive>().level < -20.0);
    player.play("0 pilot off", 0.1);
    player.app.world_mut().primary_mut::<Vitals>().fuel = 1.0;
    player.breach();
    player.run_for(40.0);
    player.plunge();
    let level = player.app.world().resource::<Dive>().level;
    assert!(level > -20.0, "{level}");
    player.assert_the_pilot_wins_from_the_save("the-plughole");
}

#[test]
fn a_plunge_into_a_sea_that_has_drained_comes_down_in_the_water_that_is_left() {
    let mut player = Player::piloted(&["the-plughole", "--checkpoint", "1"]);
    player.wait_for(|world| world.resource::<Progress>().goals_done == 2);
    player.wait_for(|world| *world.resource::<Place>() == Place::Space);
    player.play("0 pilot off", 30.0);
    player.plunge();
    player.run_for(3.0);
    assert!(player.ship().x > 4000.0, "{:?}", player.ship());
    player.assert_the_pilot_wins_from_the_save("the-plughole");
}

#[test]
fn a_ship_that_is_dry_on_the_ice_is_told_to_retry_and_can_then_climb() {
    let mut player = Player::new(Device::Keyboard, &[]);
    let save = on_todays_course(include_str!(fixture!("doomed/dry-on-ice.toml")));
    fs::write(player.file("progress.toml"), save).unwrap();
    player.restart(&["--fps", "20"]);
    player.choose("Continue");
    player.app.world_mut().primary_mut::<Vitals>().fuel = 0.1;
    player.run_for(31.0);
    assert_eq!(
        player.summary().prompt,
        Some("Too little fuel to climb, and no open water. Hold to retry")
    );
    player.play(RETRY, 6.0);
    assert_eq!(player.summary().prompt, Some("No open water here. Hold both to climb to orbit"));
    player.breach();
}

#[test]
fn fish_that_a_later_goal_needs_are_not_left_in_the_sanctuary() {
    let mission = r#"(version: 4, start: Sea(planet: "Mere", at: (0, -300)),
        bodies: [(name: "Mere", mass: 23000, radius: 100, atmosphere: 24, sea: (
            ocean: "reef", width: 4000, depth: 900, sanctuary: (at: (-1500, -300), radius: 150),
            schools: [(species: "fry", count: 400, home: (200, -300))],
            spots: [(name: "Near", at: (0, -600), radius: 120)]))],
        goals: [(task: Reach("Near"), text: "Reach"), (task: Gather("Mere", 200), text: "Gather")])"#;
    let mut player = Player::of_mission(mission, &["--fps", "20"]);
    let world = player.app.world_mut();
    let school = SeaIndex { planet: world.resource::<Dive>().planet, index: 0 };
    world.resource_mut::<Progress>().fish.sheltered.insert(school, 350);
    player.play("0 key S down\n1.5 key S up", 2.0);
    assert_eq!(
        player.summary().prompt,
        Some("Too few fish are left outside the sanctuary. Hold to retry")
    );
    player.play(RETRY, 1.0);
    assert_eq!(
        (player.summary().goal.as_deref(), player.summary().fish_saved),
        (Some("Gather"), Some(100))
    );
    player.play("0 pilot on", 60.0);
    assert_eq!(player.summary().outcome, Some("won"), "{:?}", player.summary());
}

#[test]
fn a_player_can_go_back_checkpoint_by_checkpoint_to_the_start_even_after_leaving() {
    let mut player = Player::piloted(&["first-splash"]);
    player.wait_for(|world| world.resource::<Progress>().goals_done >= 3);
    player.run_for(0.2);
    player.restart(&[]);
    player.choose("Continue");
    let mut visited = Vec::new();
    for _ in 0..6 {
        visited.push(player.app.world().resource::<Progress>().goals_done);
        player.press("Pause");
        if !player.labels().contains(&"Go back a checkpoint") {
            break;
        }
        player.choose("Go back a checkpoint");
    }
    assert!(visited.ends_with(&[2, 1, 0]) && visited[0] >= 3, "{visited:?}");
    assert_eq!(player.summary().view, Some("space"));
}

#[test]
fn going_back_is_offered_after_two_quick_losses_but_never_takes_the_focus() {
    let mut player =
        Player::new(Device::Gamepad, &["first-splash", "--checkpoint", "1", "--fps", "20"]);
    for (seconds, is_offered) in [(5.0, false), (40.0, false), (5.0, false), (5.0, true)] {
        player.run_for(seconds);
        player.wreck();
        assert_eq!(player.menu().page.text.contains("go back"), is_offered, "{seconds}");
        assert_eq!(player.labels()[1] == "Go back a checkpoint", is_offered);
        assert_eq!(player.menu().focused().unwrap().label, "Retry from checkpoint");
        player.choose(if is_offered { "Go back a checkpoint" } else { "Retry from checkpoint" });
    }
    assert_eq!(player.summary().view, Some("space"));
}

#[test]
fn no_prompt_advises_a_retry_when_there_is_none_left() {
    let mut player = Player::new(Device::Keyboard, &["borrowed-speed", "--fps", "20"]);
    player.app.world_mut().resource_mut::<Session>().spares = Some(2);
    for retries in 0..=2 {
        player.app.world_mut().primary_mut::<Vitals>().fuel = 0.0;
        player.run_for(4.0);
        let prompt = player.summary().prompt.unwrap();
        assert_eq!(prompt.contains("no retries left"), retries == 2, "{prompt}");
        player.play(RETRY, 1.0);
    }
}
