//! A run that is under way is never lost without a word, and goes on just as it was left.

use tidewell_sim::{PlayerAccess, Vitals};

use super::Player;
use super::saving::{assert_continues_mid_dive, mid_dive, only_notice};
use crate::flow::LastMomentSave;
use crate::input::Device;

const PILOTED: &[&str] = &["--pilot", "--fps", "10"];

/// At the title screen, with an Expedition of this seed saved in its first sea.
pub(super) fn with_run_under_way(seed: &str) -> Player {
    let mut player =
        Player::new(Device::Keyboard, &["expedition", "--seed", seed, "--checkpoint", "1"]);
    player.run_for(0.5);
    player.restart(&[]);
    player
}

/// The notes of the Expedition page's rows that go on with a run, the one in hand first.
pub(super) fn runs_on_offer(player: &mut Player) -> Vec<String> {
    player.restart(&[]);
    player.choose("Expedition");
    let notes = player.menu().page.items.iter().map(|item| item.note.clone());
    notes.filter(|note| note.starts_with("World")).collect()
}

fn set_hulls(player: &mut Player, hulls: [f32; 2]) {
    player.app.world_mut().change_players(|seat, vitals: &mut Vitals| vitals.hull = hulls[seat]);
}

fn leave_and_go_on(player: &mut Player, arguments: &[&str]) {
    player.press("Pause");
    player.restart(arguments);
    player.choose("Expedition/Go on");
}

#[test]
fn every_row_that_starts_a_run_asks_first_and_can_keep_the_old_one() {
    for row in ["Set out", "Today's run", "Start the run again"] {
        let mut player = with_run_under_way("42");
        player.choose("Expedition");
        if row == "Start the run again" {
            player.choose("Go on");
            player.press("Pause");
        }
        player.choose(row);
        assert_eq!(player.menu().page.title, "A run is under way", "{row}");
        player.press("Back");
        assert_eq!(player.menu().focused().unwrap().label, row);
        assert!(player.career().expedition.as_ref().unwrap().is_under_way());

        player.choose(row);
        player.press("Confirm");
        assert_eq!(player.summary().view, Some("space"));
        assert_eq!(runs_on_offer(&mut player)[1..], ["World 1 of seed 0042"], "{row}");
        player.choose("Take up again");
        assert_eq!(player.summary().view, Some("ocean"));
        assert_eq!(runs_on_offer(&mut player), ["World 1 of seed 0042"]);

        player.choose("Set out/End it, and start");
        assert_eq!(runs_on_offer(&mut player), ["World 1 of seed 0000"]);
    }
}

#[test]
fn a_run_from_the_command_line_sets_the_saved_one_aside_and_says_so() {
    for seed in ["7", "42"] {
        let mut player = with_run_under_way("42");
        player.restart(&["expedition", "--seed", seed]);
        assert!(only_notice(&player).contains("World 1 of seed 0042 is set aside"));
        assert_eq!(runs_on_offer(&mut player)[1..], ["World 1 of seed 0042"]);
    }
}

#[test]
fn leaving_at_the_offers_keeps_that_worlds_win() {
    let mut player =
        Player::new(Device::Keyboard, &[&["expedition", "--seed", "3"], PILOTED].concat());
    player.run_to_end();
    player.run_for(1.0);
    let state = |player: &Player| {
        let summary = player.summary();
        let labels: Vec<_> = player.labels().into_iter().map(str::to_owned).collect();
        (
            summary.outcome,
            summary.score,
            summary.seconds,
            player.ship().hull,
            player.ship().fuel,
            labels,
        )
    };
    let left = state(&player);
    for _ in 0..2 {
        player.restart(&[]);
        player.choose("Expedition/Go on");
        player.run_for(1.0);
        assert_eq!(state(&player), left);
    }
    player.press("Confirm");
    assert_eq!(player.summary().score, left.1);
    assert_eq!(runs_on_offer(&mut player), ["World 4 of seed 0003"]);
}

#[test]
fn going_on_keeps_the_clock_and_any_mending() {
    let mut player = Player::new(Device::Keyboard, &["expedition", "--fps", "10"]);
    for hull in [0.3, 0.9, 0.88] {
        set_hulls(&mut player, [hull; 2]);
        player.run_for(7.0);
        let seconds = player.summary().seconds;
        leave_and_go_on(&mut player, &["--fps", "10"]);
        assert!(player.summary().seconds >= seconds);
        assert_eq!(player.ship().hull, hull);
    }
}

#[test]
fn going_on_revives_no_wreck_even_one_that_joins_later() {
    let pair = ["--players", "2"];
    let mut player =
        Player::new(Device::Keyboard, &[&["expedition", "--checkpoint", "1"], &pair[..]].concat());
    let hulls =
        |player: &Player| Vec::from_iter(player.summary().ships.unwrap().iter().map(|it| it.hull));
    set_hulls(&mut player, [0.8, 0.0]);
    player.run_for(0.2);
    leave_and_go_on(&mut player, &pair);
    assert_eq!(hulls(&player), [0.8, 0.0]);
    leave_and_go_on(&mut player, &[]);
    player.press("Pause");
    player.choose("Two players/One keyboard");
    assert_eq!(hulls(&player), [0.8, 0.0]);
}

#[test]
fn a_page_that_is_left_between_frames_loses_none_of_the_clock() {
    for (mission, go_on) in [("first-splash", "Continue"), ("expedition", "Expedition/Go on")] {
        let mut player = Player::new(Device::Keyboard, &[mission, "--fps", "10"]);
        player.play_until(3.5, |_| false);
        LastMomentSave::new(player.app.world()).save();
        player.restart(&[]);
        player.choose(go_on);
        assert_eq!(player.summary().seconds, Some(3), "{mission}");
    }
}

#[test]
fn a_second_copy_of_the_game_overwrites_no_run_of_the_first() {
    let mut older = Player::new(Device::Keyboard, &[]);
    for start in [["expedition", "--seed", "42"], ["moonfall", "--seed", "0"]] {
        Player::launch(&older.folder, &[&start[..], &["--checkpoint", "1"]].concat()).run_for(0.2);
    }
    older.choose("Expedition/Set out");
    older.press("Pause");
    older.choose("Quit to title/Play");
    older.play("0 pilot on", 40.0);
    assert_eq!(older.summary().view, Some("ocean"));

    assert_eq!(runs_on_offer(&mut older), ["World 1 of seed 0000", "World 1 of seed 0042"]);
    older.choose("Back/Missions/Moonfall/Go on");
    assert_eq!((older.summary().view, older.summary().notices), (Some("ocean"), vec![]));
}

#[test]
fn a_window_that_gets_the_focus_back_knows_what_another_has_saved() {
    let mut older = Player::new(Device::Keyboard, &[]);
    Player::launch(&older.folder, &["moonfall", "--checkpoint", "1"]).run_for(0.2);
    older.play("0 window unfocus\n0.1 window focus", 0.3);
    assert_eq!(older.menu().page.items[0].note, "Moonfall");
}

#[test]
fn playing_another_mission_sets_the_one_in_hand_aside() {
    let mut player = mid_dive();
    player.restart(&["moonfall", "--checkpoint", "1"]);
    player.restart(&[]);
    player.choose("Missions/First Splash/Go on");
    player.restart(&[]);
    assert_continues_mid_dive(&mut player);
    assert!(player.career().missions_set_aside.iter().any(|it| it.is_of("moonfall")));
}
