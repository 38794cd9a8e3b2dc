//! One run is the same run at any frame rate. `render::whole_game` compares it with a rendered one.

use crate::{GAUNTLET, Play, start};

#[test]
fn a_plunge_a_fight_and_a_retry_are_the_same_at_any_frame_rate() {
    let [slow, usual, fast] = ["10", "60", "165"].map(|fps| {
        let mut game =
            start(&[GAUNTLET, "--pilot", "--limited", "--difficulty", "rough", "--fps", fps]);
        game.run_for(60.0);
        game.summary()
    });
    assert!(
        usual.view == Some("ocean") && usual.retries > Some(0) && usual.shots_fired > Some(20),
        "{usual:?}"
    );
    assert_eq!((&slow.checksum, &fast.checksum), (&usual.checksum, &usual.checksum));
}

#[test]
fn shots_fired_in_space_are_not_heard_in_the_sea() {
    let [slow, usual, fast] = ["10", "60", "165"].map(|fps| {
        let mut game = start(&[GAUNTLET, "--fps", fps]);
        game.play("0 key Space down", 20.0);
        game.summary()
    });
    assert_eq!(usual.view, Some("ocean"));
    assert_eq!((&slow.checksum, &fast.checksum), (&usual.checksum, &usual.checksum));
}
