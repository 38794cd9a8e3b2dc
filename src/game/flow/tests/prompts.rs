//! What the player is told, and when play stops.

use tidewell_content::{AssetFiles, Catalog};
use tidewell_sim::PlayerAccess;
use tidewell_sim::space::AdviceState;

use super::newcomer::{Newcomer, is_in_the_sea};
use crate::headless::SteppedGame;

#[test]
fn doing_only_what_the_prompts_say_reaches_every_missions_sea_or_wins_it() {
    let campaign = Catalog::load(&AssetFiles::BuiltIn).unwrap().campaign;
    let failures: Vec<_> = campaign.iter().filter_map(|id| obey_the_prompts(id).err()).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

fn obey_the_prompts(mission: &str) -> Result<(), String> {
    let game = SteppedGame::new([mission, "--fps", "30"]).unwrap();
    let is_over = |game: &SteppedGame| is_in_the_sea(game) || game.summary().outcome == Some("won");
    Newcomer::new(game, 0.25).obey_until(is_over).map_err(|it| format!("{mission}: {it}"))
}

#[test]
fn a_newcomer_who_is_half_a_second_late_splashes_down_within_a_minute_of_launch() {
    let mut player = Newcomer::new(SteppedGame::new(["--fps", "30"]).unwrap(), 0.5);
    player.hold("Enter", 0.1);
    player.obey_until(is_in_the_sea).unwrap();
    player.run_until(120.0, |world| crate::headless::Summary::of(world).ship.unwrap().y < 0.0);
    let seconds = player.app.world().resource::<bevy::time::Time>().elapsed_secs();
    println!("splashed after {seconds} s");
    assert!(seconds < 60.0, "{seconds}");
}

#[test]
fn advice_is_on_while_taught_and_on_gentle_and_is_otherwise_one_press_away() {
    let is_advised = |game: &mut SteppedGame, script: &str| {
        game.feed(script).unwrap();
        game.run_for(1.5);
        let is_on = game.app.world().primary::<AdviceState>().is_on;
        assert_eq!(game.summary().prompt == Some("Plan a burn, or ask for a course"), !is_on);
        is_on
    };
    for always in [&["first-splash"][..], &["the-foundry", "--difficulty", "gentle"]] {
        assert!(
            is_advised(&mut SteppedGame::new(always.iter().copied()).unwrap(), ""),
            "{always:?}"
        );
    }
    let presses = [
        "",
        "0 key H down\n0.1 key H up",
        "0 key H down\n0.1 key H up",
        "0 pad1 connect\n0.1 pad1 button RightThumb 1",
    ];
    let of_format_one = tidewell_testing::in_checkout!("assets/released/the-foundry.ron");
    for mission in ["double-or-nothing", of_format_one] {
        let mut game = SteppedGame::new([mission]).unwrap();
        let advised = presses.map(|script| is_advised(&mut game, script));
        assert_eq!(advised, [false, true, false, true], "{mission}");
    }
}

#[test]
fn a_player_who_wastes_the_slingshots_fuel_is_offered_the_checkpoint() {
    let mut game = SteppedGame::new(["borrowed-speed", "--fps", "10"]).unwrap();
    game.feed(
        "0 key E down\n0.1 key E up\n0.2 key E down\n0.3 key E up\n1 key W down\n2.4 key W up",
    )
    .unwrap();
    game.run_for(10.0);
    let summary = game.summary();
    assert!(summary.ship.unwrap().fuel > 0.0, "{summary:?}");
    assert_eq!(summary.prompt, Some("No course found on this fuel. Hold to retry"));
}

#[test]
fn a_window_that_has_never_had_focus_does_not_open_paused() {
    let mut game = SteppedGame::new(["first-splash"]).unwrap();
    let window = game.app.world_mut().spawn_empty().id();
    for (focused, screen) in [(false, "playing"), (true, "playing"), (false, "paused")] {
        game.app.world_mut().write_message(bevy::window::WindowFocused { window, focused });
        game.run_for(0.1);
        assert_eq!(game.summary().screen, screen);
    }
}
