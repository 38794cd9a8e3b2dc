//! `settings.toml`, as people type it.

use tidewell::Simulation;

use crate::{Play, TWO_BODY, start};

fn with_settings(text: impl AsRef<[u8]>) -> Simulation {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.toml"), text).unwrap();
    start(&[TWO_BODY, "--data-dir", folder.path().to_str().unwrap()])
}

fn thrusts(game: &mut Simulation, key: &str) -> bool {
    let fuel = game.ship().fuel;
    game.tap(key);
    game.ship().fuel < fuel
}

#[test]
fn the_version_1_file_rebinds_thrust_and_the_old_key_is_dead() {
    let mut game = with_settings(include_str!("../fixtures/settings-1.toml"));
    assert_eq!(game.summary().notices, [""; 0]);
    assert!(thrusts(&mut game, "KeyT") && !thrusts(&mut game, "KeyW"));
    let fuel = game.ship().fuel;
    game.play("0 pad1 connect\n0 pad1 axis RightStickY 1", 0.2);
    assert!(game.ship().fuel < fuel);
}

#[test]
fn case_line_ends_a_byte_order_mark_and_missing_keys_do_not_matter() {
    let mut game = with_settings("\u{feff}\r\n[Keyboard] # mine\rTHRUST = \"t\"\r\n");
    assert_eq!(game.summary().notices, [""; 0]);
    assert!(thrusts(&mut game, "KeyT"));
}

#[test]
fn a_bad_value_costs_only_itself_and_is_named() {
    let mut game = with_settings("[keyboard]\nfire = [\"Spice\"]\nthrust = [\"KeyT\"]\n");
    let notices = game.summary().notices;
    assert!(
        notices.len() == 1 && notices[0].contains("settings.toml:2: keyboard.fire"),
        "{notices:?}"
    );
    game.tap("Space");
    assert!(thrusts(&mut game, "KeyT") && game.summary().shots_fired == Some(1));
}

#[test]
fn a_file_that_cannot_be_used_leaves_the_defaults_and_a_notice() {
    let huge = "#".repeat(1_000_001);
    for (text, complaint) in [
        (&b"[keyboard\nthrust"[..], "settings.toml:1:"),
        (b"\xff\x00\xfe garbage", "not UTF-8"),
        (b"version = 9\n[keyboard]\nthrust = [\"KeyT\"]", "newer Tidewell"),
        (huge.as_bytes(), "1 MB"),
    ] {
        let mut game = with_settings(text);
        assert!(game.summary().notices[0].contains(complaint), "{:?}", game.summary().notices);
        assert!(thrusts(&mut game, "KeyW"));
    }
}
