//! A whole voyage: its seeds, ships and tiers, its score, and what it leaves behind.

use std::collections::BTreeSet;
use std::fs;

use bevy::prelude::*;
use tidewell_content::StableId;
use tidewell_sim::combat::Weapons;
use tidewell_sim::voyage::WorldState;
use tidewell_sim::{Controller, PlayerAccess, Progress, RunStats, Session, Vitals};
use tidewell_testing::fixture;

use super::Player;
use crate::headless::SteppedGame;
use crate::input::Device;
use crate::storage::Career;

fn title(player: &Player) -> String {
    player.app.world().resource::<Session>().mission.title.clone()
}

fn wreck(player: &mut Player) {
    player.app.world_mut().change_players(|_, vitals: &mut Vitals| vitals.hull = 0.0);
    // A plan that is open holds time still.
    player.key("S");
    player.run_for(1.0);
}

/// A person at the debrief of this `system` of seed 3, whose flagship the pilot has just beaten.
pub(super) fn after_flagship(system: u32) -> Player {
    let mut player = Player::with_settings(Device::Keyboard, "[assists]\nno_damage = true", &[]);
    let saved = format!(
        "version = 3\n[expedition]\nseed = 3\nsystem = {system}\ntier = 1\nhull = 1.0\nworlds_behind = 5\n[end]"
    );
    fs::write(player.file(Career::FILE), saved).unwrap();
    player.restart(&["--fps", "10"]);
    player.choose("Expedition/Go on");

    while player.summary().outcome.is_none() {
        // The pilot has the ship, but the voyage is a person's, so it stops at the debrief.
        *player.app.world_mut().primary_mut() = Controller::Pilot;
        player.run_for(0.1);
        assert!(player.summary().seconds < Some(600));
    }
    player.run_for(1.0);
    assert_eq!(player.summary().outcome, Some("won"));
    player
}

#[test]
fn two_pilots_win_a_voyage_and_its_points_are_its_score() {
    let mut player = Player::new(
        Device::Keyboard,
        &["expedition", "--seed", "7", "--players", "2", "--pilot", "--fps", "10"],
    );
    player.run_to_end();
    let (summary, records) = (player.summary(), &player.career().voyages);
    assert_eq!(
        (summary.outcome, &*player.menu().page.title),
        (Some("won"), "Voyage won"),
        "{summary:?}"
    );
    assert_eq!(
        (summary.score, records.bests.values().max().copied()),
        (summary.points, summary.points)
    );
    assert!(summary.worlds.unwrap().len() >= 6 && summary.fittings.as_ref().unwrap().len() >= 9);
    assert!(
        summary.fittings.unwrap().iter().all(|id| records.fittings.contains(&StableId::new(id)))
    );
    assert!(
        records.tier_won == 1
            && records.log.len() == 1
            && records.log[0].is_won
            && !records.pieces.is_empty()
    );
}

#[test]
fn a_win_opens_the_next_tier_and_one_may_sail_on() {
    let mut player = after_flagship(3);
    let (score, fittings) = (player.summary().score, player.summary().fittings);
    player.choose("Sail on");
    assert!(title(&player).starts_with("System 4"));
    assert_eq!((player.summary().score, player.summary().fittings), (score, fittings));
    player.restart(&[]);
    player.choose("Expedition");
    player.set("Tier", "2: Early shift");
    player.choose("Set out/End it, and start");
    assert_eq!(player.career().expedition.as_ref().unwrap().tier, 2);
    player.restart(&[]);
    player.choose("Expedition/Log");
    assert!(player.menu().focused().unwrap().hint.starts_with("Won"));
}

#[test]
fn a_seed_can_be_dialled_or_typed_and_otherwise_each_voyage_has_another() {
    let wanted = title(&Player::new(Device::Gamepad, &["expedition", "--seed", "42"]));
    let mut dialled = Player::new(Device::Gamepad, &[]);
    dialled.choose("Expedition/Seed");
    dialled.set("Digit 3", "4");
    dialled.set("Digit 4", "2");
    dialled.choose("Back/Set out");
    let mut typed = Player::new(Device::Keyboard, &[]);
    typed.choose("Expedition");
    typed.key("Digit4");
    typed.key("Numpad2");
    typed.choose("Set out");
    assert_eq!([title(&dialled), title(&typed)], [wanted.clone(), wanted]);
    let seeds = [(); 3].map(|()| {
        typed.restart(&[]);
        typed.choose("Expedition/Set out");
        typed.career().expedition.as_ref().unwrap().seed
    });
    assert_eq!(BTreeSet::from(seeds).len(), 3);
}

#[test]
fn leaving_a_wreck_costs_a_retry_and_the_last_wreck_ends_the_voyage() {
    let mut player = Player::new(Device::Keyboard, &["expedition"]);
    for retries in 0..=2 {
        assert_eq!(player.summary().retries, Some(retries));
        wreck(&mut player);
        assert!(player.menu().page.text.starts_with("Wrecked in space"));
        player.restart(&[]);
        player.choose("Expedition");
        assert_eq!(player.menu().focused().unwrap().label == "Go on", retries < 2);
        player.press("Confirm");
    }
    assert!(player.career().voyages.log[0].wrecked_at.is_some());
    assert_eq!(player.career().expeditions_set_aside, [], "it cannot be taken up again");
}

/// A save that read back as anything else would be taken for another copy's, and kept for ever.
#[test]
fn a_voyage_reads_back_as_it_was_saved_at_any_moment() {
    let mut player =
        Player::new(Device::Keyboard, &["expedition", "--seed", "3", "--pilot", "--fps", "10"]);
    let mut reader = Player::new(Device::Keyboard, &[]);
    for _ in 0..16 {
        player.run_for(23.0);
        let saved = toml::to_string(player.career()).unwrap();
        std::fs::write(reader.file(Career::FILE), format!("version = 3\n{saved}\n[end]\n"))
            .unwrap();
        reader.restart(&[]);
        assert_eq!(reader.career(), player.career());
    }
    assert!(player.summary().worlds_reached.unwrap().len() > 1, "it got to a second system");
}

#[test]
fn only_the_first_try_at_todays_voyage_counts() {
    let mut player = Player::new(Device::Keyboard, &[]);
    let tries = [(); 2].map(|()| {
        player.restart(&[]);
        player.choose("Expedition/Today's voyage");
        let run = player.career().expedition.clone().unwrap();
        (run.seed, run.ship, run.day.is_some(), run.checkpoint.stats.partial)
    });
    let [(seed, ship, true, false), (same_seed, same_ship, false, true)] = tries else {
        panic!("{tries:?}")
    };
    assert_eq!((seed, ship), (same_seed, same_ship));
}

#[test]
fn a_locked_ship_or_tier_flies_only_from_the_command_line_and_sets_no_record() {
    let mut player = Player::new(Device::Keyboard, &[]);
    player.choose("Expedition");
    player.set("Ship", "Cormorant");
    player.choose("Set out");
    assert_eq!(player.summary().screen, "menu");
    for (option, is_partial) in
        [(["--ship", "Cormorant"], true), (["--tier", "2"], true), (["--ship", "gannet"], false)]
    {
        player.restart(&[&["expedition"], &option[..]].concat());
        assert_eq!(player.app.world().resource::<RunStats>().partial, is_partial, "{option:?}");
    }
    for wrong in [
        ["expedition", "--tier", "11"],
        ["expedition", "--ship", "tern"],
        ["moonfall", "--tier", "1"],
    ] {
        assert!(SteppedGame::new(wrong).is_err(), "{wrong:?}");
    }
}

#[test]
fn each_ship_has_its_own_school_and_weapon_and_a_deed_unlocks_it() {
    let outfits = ["gannet", "cormorant", "albatross", "puffin"].map(|ship| {
        let player =
            Player::new(Device::Keyboard, &["expedition", "--ship", ship, "--checkpoint", "1"]);
        (player.summary().school.unwrap(), player.app.world().primary::<Weapons>().weapon.0)
    });
    assert_eq!(outfits.iter().map(|(school, _)| school).collect::<BTreeSet<_>>().len(), 4);
    assert_eq!(outfits.iter().map(|(_, weapon)| weapon).collect::<BTreeSet<_>>().len(), 4);

    let mut player = Player::new(Device::Keyboard, &["expedition"]);
    player.app.world_mut().resource_mut::<RunStats>().counters = 20;
    player.run_for(0.1);
    player.restart(&[]);
    player.choose("Expedition");
    player.set("Ship", "Cormorant");
    player.choose("Set out");
    assert!(
        player.summary().screen == "playing" && !player.app.world().resource::<RunStats>().partial
    );
}

#[test]
fn a_run_of_version_2_opens_as_a_voyage_that_is_as_far_along() {
    let mut player = Player::new(Device::Keyboard, &[]);
    fs::write(player.file(Career::FILE), include_str!(fixture!("progress-2-expedition.toml")))
        .unwrap();
    for _ in 0..2 {
        player.restart(&[]);
        player.choose("Expedition");
        assert!(player.menu().page.eyebrow.contains("4262 by the earlier rules"));
        player.choose("Go on");
        player.run_for(0.5);
        let (summary, world) = (player.summary(), player.app.world());
        let (session, voyage) = (world.resource::<Session>(), &world.resource::<Progress>().voyage);
        let saved = session
            .mission
            .fleet
            .iter()
            .filter(|it| voyage.state_of(it.planet.id) == WorldState::Saved);
        assert_eq!((saved.count(), session.upgrades.len(), player.ship().hull), (3, 2, 0.75));
        assert!(
            summary.score >= Some(2070 + 1500 + 200) && summary.notices.is_empty(),
            "{summary:?}"
        );
    }
}
