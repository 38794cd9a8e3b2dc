//! The opening, and the carrier's rooms.

use bevy::prelude::*;
use tidewell_sim::Session;
use tidewell_sim::ocean::Schools;

use super::Player;
use crate::flow::{Cell, MenuPointer, Playing, Radio, Screen};
use crate::input::Device;

fn is_opening(player: &Player) -> bool {
    player.app.world().resource::<Playing>().is_opening()
}

#[test]
fn a_new_player_is_shown_fifteen_seconds_of_opening_in_three_voices_and_then_the_title() {
    let (mut player, mut voices) = (Player::new(Device::Keyboard, &["--fps", "20"]), Vec::new());
    for _ in 0..29 {
        player.run_for(0.5);
        assert!(is_opening(&player));
        voices.extend(player.app.world().resource::<Radio>().on_air().map(|(line, _)| line.voice));
    }
    voices.dedup();
    player.run_for(0.7);
    assert_eq!((voices.len(), is_opening(&player), player.summary().screen), (3, false, "title"));
}

#[test]
fn the_press_that_skips_the_opening_is_not_lost_and_nobody_who_has_played_sees_it_again() {
    let mut player = Player::new(Device::Gamepad, &[]);
    player.press("Down");
    assert_eq!(
        (is_opening(&player), &*player.menu().focused().unwrap().label),
        (false, "Missions")
    );
    player.choose("Missions/Briefing");
    player.run_for(1.0);
    assert!(is_opening(&player));
    player.press("Confirm");
    player.restart(&["first-splash"]);
    player.restart(&[]);
    assert!(!is_opening(&player));
}

#[test]
fn every_room_is_reached_from_every_other_by_keyboard_by_pad_and_by_mouse() {
    let rooms = [
        ("Star map", Screen::Missions),
        ("Hangar", Screen::Hangar),
        ("Crews", Screen::Crews),
        ("Tank", Screen::Guide),
    ];
    for device in [Some(Device::Keyboard), Some(Device::Gamepad), None] {
        let mut player = Player::new(device.unwrap_or_default(), &[]);
        player.choose("Missions");
        let go = |player: &mut Player, door: &str| {
            if device.is_some() {
                player.choose(door);
            } else {
                let row = player.menu().page.items.iter().position(|it| it.label == door).unwrap();
                player.app.world_mut().write_message(MenuPointer::Click(Cell { row, column: 0 }));
                player.run_for(0.1);
            }
            **player.app.world().resource::<State<Screen>>()
        };
        for (from, to) in rooms.iter().flat_map(|from| rooms.map(|to| (*from, to))) {
            assert_eq!(
                [go(&mut player, from.0), go(&mut player, to.0)],
                [from.1, to.1],
                "{device:?}"
            );
        }
        assert_eq!(go(&mut player, "Back"), Screen::Title);
        assert!(!player.app.world().resource::<Session>().mission.rules.stays_submerged);
    }
}

#[test]
fn left_and_right_cross_the_star_map_from_star_to_star_and_on_to_the_doors() {
    let mut player = Player::new(Device::Gamepad, &[]);
    player.choose("Missions");
    let seen = ["Down", "Right", "Right", "Right", "Right", "Left"].map(|way| {
        player.press(way);
        player.menu().focused().unwrap().label.clone()
    });
    assert_eq!(
        seen,
        ["Three Strays", "Spring Tide", "Ducks and Drakes", "Hangar", "Three Strays", "Hangar"]
    );
}

#[test]
fn a_win_brings_its_crews_to_the_mess_and_its_fish_to_the_tank_and_playing_it_again_adds_none() {
    let mut player = Player::new(Device::Keyboard, &[]);
    let mut aboard = || {
        player.restart(&["moonfall", "--checkpoint", "1", "--pilot", "--fps", "10"]);
        player.run_to_end();
        let saved = player.summary().fish_saved.unwrap();
        player.run_for(1.0);
        player.choose("To the Halcyon/Crews");
        player.focus("Moonfall");
        let crews = player.menu().focused().unwrap().note.clone();
        player.choose("Tank");
        let listed = player
            .menu()
            .page
            .items
            .iter()
            .filter_map(|it| it.note.strip_suffix(" sheltered")?.parse::<u32>().ok());
        let (species, fish) = listed.fold((0, 0), |(species, all), fish| (species + 1, all + fish));
        assert_eq!(
            (crews.as_str(), fish, player.app.world().resource::<Schools>().len()),
            ("3 of 3", saved, species)
        );
        fish
    };
    assert_eq!(aboard(), aboard());
}
