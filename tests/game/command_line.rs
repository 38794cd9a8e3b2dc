//! The binary: its output, its messages and its exit status.

use std::process::Command;

use serde_json::{Value, json};

use crate::{POND, TWO_BODY};

/// The exit status, standard output and standard error.
pub fn tidewell(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_tidewell")).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn a_recorded_run_verifies_with_its_own_summary_and_a_changed_score_fails_with_the_tick() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let file = path.to_str().unwrap();
    let (_, played, _) =
        tidewell(&["simulate", "hot-pursuit", "--pilot", "--fps", "10", "--record", file]);
    let [mut played, mut verified]: [Value; 2] =
        [played, tidewell(&["verify", file]).1].map(|json| serde_json::from_str(&json).unwrap());
    [&mut played, &mut verified].into_iter().for_each(|summary| summary["notices"] = json!([]));
    assert_eq!(verified, played);
    assert_eq!((tidewell(&["verify", file]).0, tidewell(&["check", file]).0), (0, 0));

    let text = std::fs::read_to_string(file).unwrap();
    std::fs::write(file, text.replace("\npoints = ", "\npoints = 9")).unwrap();
    let (status, _, error) = tidewell(&["verify", file]);
    assert!(status == 1 && error.contains(&format!("at tick {}", played["tick"])), "{error}");
    assert_eq!(tidewell(&["check", file]).0, 1);
}

#[test]
fn recording_replaces_no_other_kind_of_file_and_needs_a_run() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let (status, _, error) = tidewell(&["simulate", "--seconds", "1", "--record", path]);
    assert!(status == 1 && error.contains("no mission or voyage was played"), "{error}");
    std::fs::write(path, "my notes").unwrap();
    let (status, _, error) = tidewell(&["simulate", POND, "--seconds", "1", "--record", path]);
    assert!(status == 1 && error.contains("is not a replay"), "{error}");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "my notes");
}

#[test]
fn missions_lists_the_campaign_from_any_folder() {
    let empty = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_tidewell"))
        .arg("missions")
        .current_dir(&empty)
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().next(), Some("first-splash"));
}

#[test]
fn simulate_prints_one_summary_with_every_key() {
    let summary =
        |arguments: &[&str]| serde_json::from_str::<Value>(&tidewell(arguments).1).unwrap();
    let playing = summary(&["simulate", TWO_BODY, "--seconds", "10", "--fps", "144"]);
    let title = summary(&["simulate", "--seconds", "0.1"]);
    for (key, value) in [
        ("view", json!("space")),
        ("tick", json!(600)),
        ("shots_fired", json!(0)),
        ("pings", json!(0)),
        ("fish_saved", json!(0)),
        ("crew_saved", json!(0)),
        ("retries", json!(0)),
    ] {
        assert_eq!((playing.get(key), title.get(key)), (Some(&value), Some(&Value::Null)), "{key}");
    }
    assert_eq!((&playing["screen"], &title["screen"]), (&json!("playing"), &json!("title")));
    assert_eq!((playing.get("outcome"), &playing["notices"]), (Some(&Value::Null), &json!([])));
    assert!(
        ["x", "y", "vx", "vy", "fuel", "hull"].iter().all(|key| playing["ship"][key].is_number())
    );
    assert_eq!(playing["checksum"].as_str().unwrap().len(), 16);
}

#[test]
fn a_bad_file_gets_its_name_line_and_cause_and_status_1() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).to_str().unwrap().to_owned()
    };
    let mission = file("bad.ron", "(\n  bodies: [\n    (name: 7),\n  ],\n)");
    let script = file("bad.txt", "0 key KeyW down\n\n1 key Wibble up\n");
    let settings = file("bad.toml", "[gamepad]\nfire = [\"KeyW\"]\n");
    for (arguments, complaint) in [
        (&["simulate", &mission][..], "bad.ron:3:"),
        (&["play", &mission], "bad.ron:3:"),
        (&["check", POND, &mission], "bad.ron:3:"),
        (&["check", &settings], "bad.toml:2: gamepad.fire: there is no input \"KeyW\""),
        (&["simulate", POND, "--script", &script], "bad.txt:3: there is no key \"Wibble\""),
        (&["capture", "gone.ron", "--at", "1"], "gone.ron: cannot be read"),
        (&["simulate", POND, "--script", "gone.txt"], "gone.txt: cannot be read"),
        (&["simulate", "last-splash"], "last-splash: no such mission"),
        (&["simulate", POND, "--checkpoint", "9"], "no checkpoint 9"),
        (
            &["bench", "flock", POND],
            "only `bench play`, `soak`, `replay` and `workshop` take a mission",
        ),
    ] {
        let (status, _, errors) = tidewell(arguments);
        assert!(status == 1 && errors.contains(complaint), "{arguments:?}: {status} {errors}");
    }
}

#[test]
fn good_files_pass_and_bad_usage_is_status_2() {
    assert_eq!(tidewell(&["check", POND, TWO_BODY, "tests/fixtures/settings-1.toml"]).0, 0);
    for arguments in [
        &["swim"][..],
        &["check"],
        &["simulate", "--fps", "0"],
        &["simulate", "--seconds", "NaN"],
        &["capture", "--at", "1", "--size", "big"],
        &["capture"],
        &["capture", "--at", "1", "--script", "-"],
    ] {
        assert_eq!(tidewell(arguments).0, 2, "{arguments:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_machine_with_no_display_or_no_adapter_is_told_so_in_a_sentence() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, remedy) in
        [(&["play"][..], "set DISPLAY"), (&["capture", "--at", "0"], "driver")]
    {
        let mut game = Command::new(env!("CARGO_BIN_EXE_tidewell"));
        game.args(arguments).args(["--data-dir", "."]).current_dir(&folder).env_clear();
        let output =
            game.env("VK_DRIVER_FILES", "none").env("WGPU_BACKEND", "vulkan").output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(
            errors.lines().last().unwrap().contains(remedy) && !errors.contains("panicked"),
            "{errors}"
        );
        assert_eq!(output.status.code(), Some(1));
    }
}

/// The dialog is `zenity`'s, so a script of that name stands in for it.
#[cfg(target_os = "linux")]
#[test]
fn a_launcher_gets_the_cause_in_a_dialog_and_a_script_is_never_left_waiting_on_one() {
    use std::os::unix::fs::symlink;

    for (command, is_shown) in [(&[][..], true), (&["play"], false)] {
        let folder = tempfile::tempdir().unwrap();
        let stand_in = std::fs::canonicalize("tests/fixtures/dialog.sh").unwrap();
        symlink(stand_in, folder.path().join("zenity")).unwrap();
        let mut game = Command::new(env!("CARGO_BIN_EXE_tidewell"));
        game.args(command).args(["--data-dir", "."]).current_dir(&folder).env_clear();
        assert_eq!(game.env("PATH", folder.path()).output().unwrap().status.code(), Some(1));
        let shown = std::fs::read_to_string(folder.path().join("shown")).unwrap_or_default();
        assert_eq!(
            shown.contains("Tidewell cannot go on: there is no display"),
            is_shown,
            "{shown}"
        );
    }
}

#[test]
fn saves_go_from_one_data_folder_to_another_through_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, file] =
        ["first", "second", "saves.toml"].map(|it| folder.path().join(it).display().to_string());
    let saves = |verb, file, data| tidewell(&["saves", verb, file, "--data-dir", data]);
    assert_eq!(saves("import", "tests/fixtures/saves-1.toml", &first).0, 0);
    assert_eq!(saves("export", &file, &first).0, 0);
    assert_eq!(saves("import", &file, &second).0, 0);
    let read = |name| std::fs::read_to_string(format!("{second}/{name}")).unwrap();
    assert!(read("progress.toml").contains("won = true") && read("settings.toml").contains("0.5"));

    for (verb, file, cause) in
        [("export", &*file, "is there already"), ("import", POND, "is not a file of")]
    {
        let (status, _, error) = saves(verb, file, &second);
        assert!(status == 1 && error.contains(cause), "{error}");
    }
}
