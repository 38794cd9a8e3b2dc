//! Folders that are laid over the assets, and missions of every released format.

use std::fs;

use tidewell::Simulation;

use crate::{POND, Play, copy_of_assets, start};

#[test]
fn a_mod_holds_only_the_file_that_it_changes() {
    let overlay = tempfile::tempdir().unwrap();
    let fuel_after_a_burn = || {
        let mut game = start(&[POND, "--assets", overlay.path().to_str().unwrap()]);
        game.hold(&["KeyW"], 0.5);
        assert_eq!(game.summary().notices, [""; 0]);
        game.summary().fuel_burned.unwrap()
    };
    let usual = fuel_after_a_burn();

    let tuning = fs::read_to_string("assets/data/tuning.ron").unwrap();
    let tenfold = tuning.replacen("tank_seconds: ", "tank_seconds: 10", 1);
    fs::create_dir(overlay.path().join("data")).unwrap();
    fs::write(overlay.path().join("data/tuning.ron"), tenfold).unwrap();
    assert!(usual > 0.0 && fuel_after_a_burn() < usual / 5.0);
}

#[test]
fn a_folder_of_assets_that_is_not_there_is_refused() {
    let error = Simulation::new(["--assets", "no-such-mod"]).err().unwrap().to_string();
    assert!(error.contains("there is no such folder"), "{error}");
}

#[test]
fn an_expedition_says_which_enemy_a_mod_has_left_out() {
    let overlay = copy_of_assets();
    let path = overlay.path().join("data/enemies.ron");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("\"harvester\"", "\"reaper\""))
        .unwrap();
    let errors: Vec<_> = (0..8)
        .filter_map(|seed| {
            let (folder, seed) = (overlay.path().to_str().unwrap(), seed.to_string());
            Simulation::new(["expedition", "--seed", &seed, "--assets", folder]).err()
        })
        .map(|error| error.to_string())
        .collect();
    assert!(!errors.is_empty() && errors.iter().all(|it| it.contains("harvester")), "{errors:?}");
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
        "tests/fixtures/moonfall-3.ron",
        "tests/fixtures/spring-tide-3.ron",
        "tests/fixtures/pond.ron",
    ] {
        let mut game = start(&[mission, "--pilot", "--fps", "10"]);
        game.run_to_end();
        assert_eq!(game.summary().outcome, Some("won"), "{mission}");
    }
}

#[test]
fn the_pilot_wins_the_example_of_three_shoals_with_traits_and_counters() {
    let mut game = start(&["docs/examples/three-shoals.ron", "--pilot", "--fps", "10"]);
    game.wait_until(30.0, |it| it.traits.as_ref().is_some_and(|traits| traits.len() > 1));
    game.run_to_end();
    assert!(game.summary().outcome == Some("won") && game.summary().counters > Some(1));
}

#[test]
fn the_trait_that_the_docs_show_can_be_added_by_a_mod() {
    let page = fs::read_to_string("docs/data.md").unwrap();
    let section = page.split("## Adding a trait").nth(1).unwrap();
    let example = section.split("```ron").nth(1).unwrap().split("```").next().unwrap();
    let overlay = tempfile::tempdir().unwrap();
    let data = overlay.path().join("data");
    fs::create_dir(&data).unwrap();
    let built_in = |file| fs::read_to_string(format!("assets/data/{file}")).unwrap();
    let traits = built_in("traits.ron").replacen("[\n", &format!("[{example}"), 1);
    fs::write(data.join("traits.ron"), traits).unwrap();
    let species = built_in("species.ron").replace(r#"gives: "numbers""#, r#"gives: "roar""#);
    fs::write(data.join("species.ron"), species).unwrap();
    let assets = overlay.path().to_str().unwrap();
    let mut game = start(&["first-splash", "--checkpoint", "1", "--pilot", "--assets", assets]);
    game.wait_until(20.0, |it| it.traits.iter().flatten().any(|id| id == "roar"));
}
