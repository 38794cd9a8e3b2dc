//! The best score, what leaving costs, and the options and bindings that came with the escort.

use bevy::prelude::*;
use tidewell_sim::{Progress, Session};

use super::Player;
use crate::headless::SteppedGame;
use crate::input::{Action, Binding, Device, HoldMode, Table};
use crate::storage::Career;

fn best(player: &Player) -> Option<u32> {
    let record = player.app.world().resource::<Career>().record("first-splash")?;
    record.bests.values().flat_map(|bests| bests.scores.values()).map(|score| score.points).max()
}

#[test]
fn the_best_score_is_saved_and_a_worse_one_leaves_it() {
    let mut player = Player::new(Device::Keyboard, &[]);
    let [plain, full, _] = ["plain", "full", "blind"].map(|style| {
        player.restart(&["first-splash", "--pilot", "--style", style, "--fps", "10"]);
        player.run_to_end();
        assert_eq!(player.summary().outcome, Some("won"), "{style}");
        let points = player.summary().points;
        player.restart(&[]);
        (points, best(&player))
    });
    assert!(plain.0 == plain.1 && full.0 == full.1 && best(&player) == full.0 && full.0 > plain.0);
    player.choose("Missions");
    assert!(
        player.menu().page.items[0]
            .hint
            .contains(&format!("With help: {} points", full.0.unwrap()))
    );
}

#[test]
fn continue_restores_the_checkpoints_points_and_escort_and_never_beats_playing_on() {
    let mut player = Player::new(Device::Keyboard, &["first-splash", "--pilot", "--fps", "60"]);
    player.run_until(60.0, |world| !world.resource::<Progress>().wrecks.destroyed.is_empty());
    let banked = player.summary();
    assert!(banked.points > Some(1000) && banked.escort > Some(300), "{banked:?}");
    player.run_for(2.0);
    for quits in 1..=2 {
        player.restart(&[]);
        player.choose("Continue");
        let now = player.summary();
        assert_eq!(
            (now.points, now.escort),
            (banked.points.map(|it| it - 500 * quits), banked.escort)
        );
    }
}

#[test]
fn a_difficulty_on_the_command_line_stands_in_for_the_saved_one() {
    let mut player = Player::new(Device::Keyboard, &[]);
    std::fs::write(player.file("progress.toml"), "version = 2\ndifficulty = \"rough\"\n[end]")
        .unwrap();
    let frailties =
        [&["first-splash", "--difficulty", "Gentle"][..], &["first-splash"]].map(|arguments| {
            player.restart(arguments);
            player.app.world().resource::<Session>().tuning().ship.frailty
        });
    assert_eq!(frailties, [0.5, 1.5]);
    let refusal = SteppedGame::new(["--difficulty", "hard"]).err().unwrap().to_string();
    assert!(refusal.contains("gentle, normal, rough"), "{refusal}");
}

#[test]
fn the_right_mouse_button_is_the_sonars_unless_the_player_has_a_use_for_it_there() {
    for (file, is_sonars) in [
        ("", true),
        ("[keyboard]\nthrust = [\"MouseRight\"]", true),
        ("[keyboard]\nboost = [\"MouseRight\"]", false),
        ("[Keyboard]\nGRAB = [\"MouseRight\"]", false),
    ] {
        let player = Player::with_settings(Device::Keyboard, file, &[]);
        let sonar = player.settings().bindings[Table::First].of(Action::Sonar, Device::Keyboard);
        assert_eq!(sonar.contains(&Binding::Mouse(MouseButton::Right)), is_sonars, "{file}");
        assert_eq!(player.summary().notices, [""; 0], "{file}");
    }
}

#[test]
fn the_one_handed_presets_make_the_surge_a_toggle() {
    let mut player = Player::new(Device::Keyboard, &[]);
    player.choose("Controls");
    for (preset, mode) in [
        ("Left hand only", HoldMode::Toggle),
        ("Reset all", HoldMode::Hold),
        ("Right hand only", HoldMode::Toggle),
    ] {
        player.choose(&format!("{preset}/Use it"));
        assert_eq!(player.settings().handling.surge, mode, "{preset}");
    }
}
