//! The title screen and the pause menu, by keyboard and by pad.

use crate::{POND, Play, start};

#[test]
fn the_title_screen_has_no_mission_until_play_is_chosen() {
    let mut game = start(&[]);
    game.run_for(0.5);
    let summary = game.summary();
    assert_eq!(
        (summary.screen, summary.view, summary.ship, summary.checksum),
        ("title", None, None, None)
    );
    game.tap("Enter");
    assert_eq!((game.summary().screen, game.summary().view), ("playing", Some("space")));
    assert_eq!(game.summary().goal.as_deref(), Some("Splash down on Maren"));
}

#[test]
fn a_pad_alone_walks_to_a_mission_and_back_to_the_title() {
    let mut game = start(&[]);
    game.feed("0 pad1 connect").unwrap();
    game.play("0 pad1 axis LeftStickY -1\n0.3 pad1 axis LeftStickY 0", 0.6);
    for (button, screen) in [
        ("South", "menu"),
        ("East", "title"),
        ("South", "menu"),
        ("South", "playing"),
        ("Start", "paused"),
        ("DPadUp", "paused"),
        ("South", "title"),
    ] {
        game.press_button(button);
        assert_eq!(game.summary().screen, screen, "after {button}");
    }
}

#[test]
fn pause_stops_the_game_until_it_is_resumed() {
    let mut game = start(&[POND]);
    game.tap("Escape");
    let paused = game.summary();
    assert_eq!(paused.screen, "paused");
    game.hold(&["KeyW", "Space"], 2.0);
    assert_eq!(game.summary(), paused);
    game.tap("Escape");
    game.run_for(1.0);
    assert_eq!((game.summary().screen, game.summary().shots_fired), ("playing", Some(0)));
    assert!(game.summary().tick.unwrap() > paused.tick.unwrap() + 60);
}

#[test]
fn the_pause_menu_retries_and_restarts() {
    let mut game = start(&[POND, "--checkpoint", "1"]);
    ["Escape", "ArrowDown", "Enter"].into_iter().for_each(|key| game.tap(key));
    assert_eq!((game.summary().view, game.summary().retries), (Some("ocean"), Some(1)));
    ["Escape", "ArrowDown", "ArrowDown", "Enter"].into_iter().for_each(|key| game.tap(key));
    assert_eq!((game.summary().view, game.summary().retries), (Some("space"), Some(0)));
}

#[test]
fn losing_focus_or_the_pad_in_use_pauses() {
    for interruption in ["window unfocus", "pad1 disconnect"] {
        let mut game = start(&[POND]);
        game.play(
            &format!("0 pad1 connect\n0 pad1 button RightTrigger2 1\n0.2 {interruption}"),
            0.5,
        );
        assert_eq!(game.summary().screen, "paused", "{interruption}");
        let fuel = game.ship().fuel;
        game.tap("Enter");
        game.run_for(0.5);
        assert_eq!((game.summary().screen, game.ship().fuel), ("playing", fuel), "{interruption}");
    }
}

#[test]
fn presses_inside_one_frame_keep_their_order() {
    for fps in ["5", "60"] {
        let mut game = start(&[POND, "--checkpoint", "1", "--fps", fps]);
        game.play("0 key Escape down\n0.01 key Escape up", 1.0);
        let keys = ["ArrowDown", "ArrowDown", "Enter"].iter().zip(1..);
        let lines =
            keys.map(|(key, nth)| format!("0.0{nth}1 key {key} down\n0.0{nth}2 key {key} up\n"));
        game.play(&lines.collect::<String>(), 2.0);
        let summary = game.summary();
        assert_eq!(
            (summary.view, summary.retries, game.ship().fuel),
            (Some("space"), Some(0), 0.5),
            "{fps}"
        );
    }
}
