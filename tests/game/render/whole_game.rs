use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::prelude::*;

use super::Picture;
use crate::command_line::tidewell;

/// The exit status, the pictures and standard error. `capture` fails if any pipeline does.
fn capture(arguments: &[&str]) -> (i32, Vec<Picture>, String) {
    capture_at("480x270", arguments)
}

pub(super) fn capture_at(size: &str, arguments: &[&str]) -> (i32, Vec<Picture>, String) {
    let folder = tempfile::tempdir().unwrap();
    let output = ["capture", "--size", size, "--out", folder.path().to_str().unwrap()];
    let (status, paths, errors) = tidewell(&[&output, arguments].concat());
    let open = |path| {
        let (bytes, png) = (std::fs::read(path).unwrap(), ImageType::Extension("png"));
        let usage = RenderAssetUsages::default();
        Picture(
            Image::from_buffer(
                &bytes,
                png,
                CompressedImageFormats::NONE,
                true,
                ImageSampler::Default,
                usage,
            )
            .unwrap(),
        )
    };
    (status, paths.lines().map(open).collect(), errors)
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn no_pipeline_fails_in_space_the_plunge_or_the_depths() {
    let (status, pictures, errors) = capture(&[
        "first-splash",
        "--pilot",
        "--style",
        "plain",
        "--fps",
        "20",
        "--at",
        "1,9.3,19",
    ]);
    assert!(status == 0 && !errors.contains("ERROR"), "{errors}");
    let middle = Rect::new(-200.0, -80.0, 200.0, 80.0);
    let [space, plunge, depths] = [0, 1, 2].map(|index| pictures[index].mean_colour(middle));
    assert!(space.max_element() < 0.4 && plunge.z > 0.5, "{space} {plunge}");
    assert!(depths.z > 0.2 && depths.z > depths.x * 1.5 && depths.z < plunge.z, "{depths}");
    let hostile = |_, colour: Srgba| colour.red > 0.7 && colour.blue > 0.6 && colour.green < 0.5;
    assert!(pictures[2].centre_of(hostile).is_some(), "the harvester is in the picture");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_broken_shader_fails_the_capture() {
    let assets = crate::copy_of_assets();
    std::fs::write(assets.path().join("shaders/rock.wgsl"), "fn fragment( {").unwrap();
    let (status, _, errors) = capture(&["--at", "0", "--assets", assets.path().to_str().unwrap()]);
    assert!(status == 1 && errors.contains("a render pipeline failed"), "{errors}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn nothing_jumps_when_the_shaders_clock_wraps_or_an_hour_passes() {
    for ocean in ["ice", "vents"] {
        let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
        let mission = format!(
            r#"(start: Sea(planet: "P", at: (0, -120)), bodies: [(name: "P", mass: 2e4, radius: 100,
            atmosphere: 20, sea: (ocean: "{ocean}", width: 2000, depth: 500, floor: [(0, -330)]))])"#
        );
        std::fs::write(&file, mission).unwrap();
        // Three frames at each: the first step is a usual one, and the second crosses the moment.
        let times = "999.97,999.99,1000.01,3599.97,3599.99,3600.01";
        let (status, pictures, errors) =
            capture(&[file.path().to_str().unwrap(), "--fps", "1", "--at", times]);
        assert_eq!((status, pictures.len()), (0, 6), "{errors}");
        for frames in pictures.chunks(3) {
            let change = |from: &Picture, to: &Picture| -> f32 {
                from.pixels()
                    .zip(to.pixels())
                    .map(|(a, b)| a.1.to_vec3().distance(b.1.to_vec3()))
                    .sum()
            };
            let (usual, crossing) =
                (change(&frames[0], &frames[1]), change(&frames[1], &frames[2]));
            assert!(usual > 0.0 && crossing < usual * 1.5, "{ocean}: {usual} then {crossing}");
        }
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_frame_benchmark_shows_every_fish_and_gives_both_medians() {
    let arguments = "bench frame --fish 1000 --size 160x90 --quality low --seconds 0.1 --json";
    let (status, output, errors) = tidewell(&arguments.split(' ').collect::<Vec<_>>());
    assert!(status == 0 && !errors.contains("ERROR"), "{errors}");
    let figures: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert!(figures["game_ms"].is_number() && figures["baseline_ms"].is_number(), "{figures}");
    assert!(figures["fish_on_screen"].as_f64() > Some(990.0), "{figures}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_hazard_that_is_far_away_is_not_in_the_picture() {
    let [without, with] = ["", "(3500, -400)"].map(|hazard| {
        let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
        let mission = format!(
            r#"(start: Sea(planet: "P", at: (0, -120)), bodies: [(name: "P", mass: 2e4, radius: 100,
            atmosphere: 20, sea: (ocean: "reef", width: 8000, depth: 500, hazards: [{hazard}]))])"#
        );
        std::fs::write(&file, mission).unwrap();
        let pictures = capture(&[file.path().to_str().unwrap(), "--fps", "5", "--at", "1"]).1;
        pictures[0].mean_colour(Rect::new(-20.0, 0.0, 20.0, 60.0))
    });
    assert!(without.distance(with) < 0.005, "{without} {with}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_rendered_run_is_the_headless_run_through_a_plunge_a_fight_and_a_retry() {
    let run = [crate::GAUNTLET, "--pilot", "--limited", "--difficulty", "rough"];
    let headless = tidewell(&[&["simulate", "--seconds", "60"][..], &run].concat()).1;
    let summary: serde_json::Value = serde_json::from_str(&headless).unwrap();
    assert!(summary["view"] == "ocean" && summary["retries"].as_u64() > Some(0), "{summary}");

    // Pictures this close together have every frame drawn. With one, most frames are skipped.
    let every_frame: Vec<_> = (1..=15).map(|picture| (picture * 4).to_string()).collect();
    for times in [every_frame.join(",").as_str(), "60"] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let options = ["--at", times, "--summary", file.path().to_str().unwrap()];
        let (status, _, errors) = capture(&[&run[..], &options].concat());
        assert!(status == 0 && !errors.contains("ERROR"), "{errors}");
        assert_eq!(std::fs::read_to_string(file).unwrap(), headless, "with pictures at {times}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_scripts_pointer_aims_the_ship_long_before_the_picture_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let [mission, script, summary] = ["sea.ron", "aim.txt", "summary.json"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let sea = r#"(start: Sea(planet: "P", at: (0, -700)), bodies: [(name: "P", mass: 2e4,
        radius: 100, atmosphere: 20, sea: (ocean: "reef", width: 4000, depth: 2000))])"#;
    std::fs::write(&mission, sea).unwrap();
    for (pixel, expected) in [("10 135", Vec2::NEG_X), ("240 260", Vec2::NEG_Y)] {
        // The mouse goes on aiming for as long as a button is held.
        std::fs::write(&script, format!("0.6 mouse move {pixel}\n0.6 mouse Left down")).unwrap();
        let files = [mission.as_str(), "--script", script.as_str(), "--summary", summary.as_str()];
        let (status, _, errors) = capture(&[&files[..], &["--fps", "20", "--at", "7"]].concat());
        assert_eq!(status, 0, "{errors}");
        let state: serde_json::Value =
            serde_json::from_str(&std::fs::read_to_string(&summary).unwrap()).unwrap();
        let degrees = state["ship"]["heading"].as_f64().unwrap() as f32;
        assert!(Vec2::from_angle(degrees.to_radians()).dot(expected) > 0.9, "{pixel}: {degrees}");
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_typed_script_is_answered_at_each_look_and_plays_as_its_copy_does() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let mut capture = Command::new(env!("CARGO_BIN_EXE_tidewell"))
        .args(["capture", "first-splash", "--script", "-", "--size", "160x90", "--out"])
        .arg(folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut keyboard = capture.stdin.take().unwrap();
    let mut answers = BufReader::new(capture.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut summary = String::new();
    for lines in ["0.2 look", "0.1 key S down\n0.2 key Wibble down\n0.2 key W down\n0.5 look"] {
        writeln!(keyboard, "{lines}").unwrap();
        assert!(std::path::Path::new(&answers.next().unwrap()).exists());
        summary = answers.next().unwrap();
    }
    drop(keyboard);
    let ended = capture.wait_with_output().unwrap();
    let errors = String::from_utf8(ended.stderr).unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(errors.contains(":2: this time is before the look at 0.2 s"), "{errors}");
    assert!(errors.contains(":3: there is no key \"Wibble\""), "{errors}");

    let mut copy = crate::start(&["first-splash"]);
    copy.feed("0.2 look\n0.2 key W down\n0.5 look").unwrap();
    copy.run_for(0.5);
    assert!(copy.summary().fuel_burned > Some(0.0));
    assert_eq!(summary, serde_json::to_string(&copy.summary()).unwrap());
}
