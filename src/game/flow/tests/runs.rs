//! A run that is under way is never lost without a word, and goes on just as it was left.

use tidewell_sim::{PlayerAccess, Progress, Session, Vitals};

use super::Player;
use super::saving::{assert_continues_mid_dive, mid_dive, only_notice};
use crate::flow::LastMomentSave;
use crate::input::Device;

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
    notes.filter(|note| note.starts_with("System")).collect()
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
    for row in ["Set out", "Today's voyage", "Start the voyage again"] {
        let mut player = with_run_under_way("42");
        player.choose("Expedition");
        if row == "Start the voyage again" {
            player.choose("Go on");
            player.press("Pause");
        }
        player.choose(row);
        assert_eq!(player.menu().page.title, "A voyage is under way", "{row}");
        player.press("Back");
        assert_eq!(player.menu().focused().unwrap().label, row);
        assert!(player.career().expedition.as_ref().unwrap().is_under_way());

        player.choose(row);
        player.press("Confirm");
        assert_eq!(player.summary().view, Some("space"));
        assert_eq!(runs_on_offer(&mut player)[1..], ["System 1 of seed 0042"], "{row}");
        player.choose("Take up again");
        assert_eq!(player.summary().view, Some("ocean"));
        assert_eq!(runs_on_offer(&mut player), ["System 1 of seed 0042"]);

        let seed =
            player.menu().page.items.iter().find(|it| it.label == "Seed").unwrap().note.clone();
        player.choose("Set out/End it, and start");
        assert_eq!(runs_on_offer(&mut player), [format!("System 1 of seed {seed}")]);
    }
}

#[test]
fn a_run_from_the_command_line_sets_the_saved_one_aside_and_says_so() {
    for seed in ["7", "42"] {
        let mut player = with_run_under_way("42");
        player.restart(&["expedition", "--seed", seed]);
        assert!(only_notice(&player).contains("System 1 of seed 0042 is set aside"));
        assert_eq!(runs_on_offer(&mut player)[1..], ["System 1 of seed 0042"]);
    }
}

#[test]
fn leaving_at_the_debrief_keeps_that_systems_win() {
    let mut player = super::expedition::after_flagship(1);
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
    assert_eq!(runs_on_offer(&mut player), ["System 2 of seed 0003"]);
}

#[test]
fn leaving_a_dive_keeps_the_clock_and_the_harm_but_no_mending_since_the_checkpoint() {
    let mut player =
        Player::new(Device::Keyboard, &["expedition", "--checkpoint", "1", "--fps", "10"]);
    for hull in [0.9, 0.3] {
        set_hulls(&mut player, [hull; 2]);
        player.run_for(1.0);
        let (seconds, left_with) = (player.summary().seconds, player.ship().hull);
        leave_and_go_on(&mut player, &["--fps", "10"]);
        assert!(
            player.summary().seconds >= seconds && (player.ship().hull - left_with).abs() < 0.01
        );
        assert_eq!(player.summary().retries, Some(0));
    }
}

/// What a player could hope to gain by leaving.
fn standing(player: &Player) -> impl PartialEq + std::fmt::Debug + use<> {
    let summary = player.summary();
    (summary.score, summary.fittings, summary.worlds, summary.retries, summary.view)
}

#[test]
fn leaving_a_crossing_undoes_no_burn_and_wins_no_time() {
    let mut player = Player::new(Device::Keyboard, &["expedition"]);
    player.play("0 key W down\n1 key W up\n1.4 key S down\n1.5 key S up", 6.0);
    let (before, fuel, tick) =
        (standing(&player), player.ship().fuel, player.summary().tick.unwrap());
    leave_and_go_on(&mut player, &[]);
    assert_eq!((standing(&player), player.ship().fuel), (before, fuel));
    assert!(player.summary().tick.unwrap().abs_diff(tick) <= 60);
}

#[test]
fn leaving_at_an_offer_or_just_after_it_changes_neither_the_offer_nor_the_choice() {
    let arguments = ["expedition", "--seed", "5", "--checkpoint", "1", "--fps", "10"];
    let mut player =
        Player::with_settings(Device::Keyboard, "[assists]\nno_damage = true", &arguments);
    player.play("0 pilot on", 0.1);
    player.run_until(400.0, |world| {
        world.resource::<Progress>().crew_saved(&world.resource::<Session>().mission) > 0
    });
    player.play("0 pilot off", 2.5);
    let offered = |player: &Player| Vec::from_iter(player.labels().into_iter().map(str::to_owned));
    let (first, before) = (offered(&player), standing(&player));
    assert_eq!(first.len(), 4);
    leave_and_go_on(&mut player, &[]);
    player.run_for(1.0);
    assert_eq!((offered(&player), standing(&player)), (first, before));
    player.press("Confirm");
    let (after, school) = (standing(&player), player.summary().school);
    player.restart(&[]);
    player.choose("Expedition/Go on");
    assert_eq!(
        (standing(&player), player.summary().school, player.summary().screen),
        (after, school, "playing")
    );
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

    assert_eq!(runs_on_offer(&mut older), ["System 1 of seed 0000", "System 1 of seed 0042"]);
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
