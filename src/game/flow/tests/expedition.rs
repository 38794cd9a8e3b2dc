//! The Expedition: its seeds, its choice of worlds, and leaving it.

use std::collections::BTreeSet;

use tidewell_sim::{Session, Vitals};

use super::*;
use crate::storage::Career;

const PILOTED: &[&str] = &["--pilot", "--fps", "10"];

fn career(player: &Player) -> &Career {
    player.app.world().resource()
}

fn title(player: &Player) -> String {
    player.app.world().resource::<Session>().mission.title.clone()
}

#[test]
fn the_pilot_wins_three_worlds_of_an_expedition_with_a_score() {
    let mut player =
        Player::new(Device::Keyboard, &[&["expedition", "--seed", "7"], PILOTED].concat());
    player.run_to_end();
    let summary = player.summary();
    assert_eq!(summary.outcome, Some("won"), "{summary:?}");
    assert!(player.menu().page.eyebrow.starts_with("World 3") && summary.score > Some(3000));
    assert_eq!(career(&player).expedition_bests.values().max(), summary.score.as_ref());

    let (hull, fuel) = (player.ship().hull, player.ship().fuel);
    player.run_for(1.0);
    assert!(player.menu().focused().unwrap().label.starts_with("Fit: "));
    player.press("Confirm");
    assert!(
        player.ship().hull == hull.max(0.35) && (player.ship().fuel - fuel.max(0.35)).abs() < 0.02
    );
}

#[test]
fn an_expeditions_seed_can_be_dialled_in_and_its_retries_run_out() {
    let mut dialled = Player::new(Device::Gamepad, &[]);
    dialled.choose("Expedition");
    dialled.set("Seed digit 3", "4");
    dialled.set("Seed digit 4", "2");
    dialled.choose("Set out");
    let typed = Player::new(Device::Gamepad, &["expedition", "--seed", "42"]);
    assert_eq!(dialled.summary().goal, typed.summary().goal);
    assert_ne!(typed.summary().goal, Player::new(Device::Gamepad, &["expedition"]).summary().goal);
    (0..5).for_each(|_| dialled.play("0 key R down\n0.7 key R up", 0.8));
    assert_eq!(dialled.summary().retries, Some(3));
}

#[test]
fn each_way_on_is_to_another_world_and_a_run_that_is_left_goes_on_from_there() {
    let mut player =
        Player::new(Device::Gamepad, &[&["expedition", "--seed", "3"], PILOTED].concat());
    player.run_to_end();
    player.run_for(1.0);
    let routes: Vec<_> =
        player.menu().page.items.iter().filter(|it| it.picture.is_some()).cloned().collect();
    assert_eq!(routes.iter().map(|it| &it.note).collect::<BTreeSet<_>>().len(), 4);
    player.choose(&routes[1].label);
    assert!(routes[1].hint.contains(&title(&player)) && title(&player).starts_with("World 4"));

    player.app.world_mut().primary_mut::<Vitals>().hull = 0.25;
    player.run_for(0.5);
    let state = |player: &Player| {
        let run = career(player).expedition.clone().unwrap();
        (
            title(player),
            player.summary().score,
            player.summary().retries,
            player.ship().hull,
            run.upgrades,
        )
    };
    let left = state(&player);
    player.restart(&[]);
    player.choose("Expedition/Go on");
    assert_eq!((state(&player), player.summary().notices), (left, vec![]));
}

#[test]
fn leaving_a_wreck_costs_a_retry_and_the_last_wreck_ends_the_run() {
    let mut player = Player::new(Device::Keyboard, &["expedition"]);
    for retries in 0..=3 {
        assert_eq!(player.summary().retries, Some(retries));
        player.app.world_mut().primary_mut::<Vitals>().hull = 0.0;
        player.run_for(0.5);
        player.restart(&[]);
        player.choose("Expedition");
        assert_eq!(player.menu().focused().unwrap().label == "Go on", retries < 3);
        player.press("Confirm");
    }
}

#[test]
fn todays_run_is_the_run_of_the_seed_that_it_shows() {
    let mut player = Player::new(Device::Keyboard, &[]);
    player.choose("Expedition");
    player.focus("Today's run");
    let seed = player.menu().focused().unwrap().note.replace("Seed ", "");
    player.press("Confirm");
    assert_eq!(
        title(&player),
        title(&Player::new(Device::Keyboard, &["expedition", "--seed", &seed]))
    );
}
