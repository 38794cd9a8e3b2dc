//! A folder of assets as it was first released, and mistakes in one.

use std::fs;

use crate::{Play, copy_folder, copy_of_assets, start};

#[test]
fn the_released_data_and_missions_load_and_play_as_todays_do() {
    let assets = copy_of_assets();
    copy_folder("tests/fixtures/released-assets".as_ref(), assets.path());
    copy_folder("assets/released".as_ref(), &assets.path().join("missions"));
    // The sonar, the weapons and the missions are other today. Every other file differs only in form.

    let current = copy_of_assets();
    copy_folder("assets/released".as_ref(), &current.path().join("missions"));
    for file in ["data/tuning.ron", "data/weapons.ron"] {
        fs::copy(assets.path().join(file), current.path().join(file)).unwrap();
    }
    for newer in ["data/escort.ron", "data/points.ron", "data/space.ron", "data/landmarks.ron"] {
        fs::remove_file(assets.path().join(newer)).unwrap();
    }
    let (folder, data) = (assets.path().to_str().unwrap(), tempfile::tempdir().unwrap());
    let progress = "version = 1\ndifficulty = \"Rough\"\nupgrades = [\"Triple pulse\", \"Quick lance\"]\n[end]";
    fs::write(data.path().join("progress.toml"), progress).unwrap();

    for mission in ["the-maw", "the-foundry", "aquarium"] {
        let checkpoint = if mission == "aquarium" { "0" } else { "1" };
        let run = [
            mission,
            "--pilot",
            "--checkpoint",
            checkpoint,
            "--data-dir",
            data.path().to_str().unwrap(),
        ];
        let [released, today] = [folder, current.path().to_str().unwrap()].map(|assets| {
            let mut game = start(&[&run[..], &["--assets", assets]].concat());
            game.run_for(15.0);
            assert!(game.ship().hull > 0.0);
            game.summary()
        });
        assert_eq!(released.notices, [""; 0]);
        assert_eq!(released, today, "{mission}");
    }
}

#[test]
fn a_misspelt_picture_or_sound_in_a_data_file_is_told() {
    let assets = copy_of_assets();
    for (file, right, wrong) in [
        ("enemies", "craft/mite", "craft/might"),
        ("weapons", "\"lance\",\n        icon", "\"lancet\", icon"),
    ] {
        let path = assets.path().join(format!("data/{file}.ron"));
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(right, wrong)).unwrap();
    }
    let notices = start(&["--assets", assets.path().to_str().unwrap()]).summary().notices;
    let missing = ["art/craft/might.svg", "audio/lancet.ogg"];
    assert_eq!(
        notices,
        missing.map(|path| format!("{path}: is named in the data files, but missing"))
    );
}

#[test]
fn the_pilot_wins_a_mission_of_each_released_format() {
    for mission in [
        "assets/released/first-splash.ron",
        "assets/released/the-maw.ron",
        "tests/fixtures/lagoon-2.ron",
        "tests/fixtures/pond.ron",
    ] {
        let mut game = start(&[mission, "--pilot", "--fps", "10"]);
        game.run_to_end();
        assert_eq!(game.summary().outcome, Some("won"), "{mission}");
    }
}
