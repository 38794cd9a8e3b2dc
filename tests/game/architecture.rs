//! The rules of docs/architecture.md that the compiler cannot keep.

use std::fs;
use std::path::{Path, PathBuf};

/// The modules of the crate `game`. Each may use only those before it.
const GAME_MODULES: [&str; 5] = ["pilot", "input", "storage", "flow", "headless"];
/// The crates that must run with no window, renderer or sound.
const HEADLESS_CRATES: [&str; 5] = ["platform", "math", "content", "sim", "game"];
const PRESENTATION_WORDS: [&str; 4] = ["Handle<", "AssetServer", "bevy::render", "Sprite"];

pub fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// Every word that follows `prefix`, or that opens an item of a braced list after it.
fn named_after<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let first_word =
        |text: &'a str| text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let named = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => {
            list.split(';').next().unwrap_or_default().split(',').filter_map(first_word).collect()
        }
        None => Vec::from_iter(first_word(rest)),
    });
    named.collect()
}

/// The top layer of the simulation, and each name that the crate's root takes from it.
fn exports_of_run() -> Vec<&'static str> {
    [vec!["run"], named_after(include_str!("../../src/sim/lib.rs"), "self::run::")].concat()
}

/// What is wrong with a file at `path` under `src`.
fn offences(path: &str, code: &str) -> Vec<String> {
    let rank = |name: &str| GAME_MODULES.iter().position(|module| *module == name);
    let (folder, inner) = path.split_once('/').expect("the file is in a folder");
    let mut found = Vec::new();

    if let ("game", Some(own)) = (folder, inner.split('/').next().and_then(rank)) {
        let depth = inner.split('/').count() - usize::from(inner.ends_with("mod.rs"));
        let to_root = "super::".repeat(depth);
        for used in [named_after(code, "crate::"), named_after(code, &to_root)].concat() {
            if rank(used).is_some_and(|other| other > own) {
                found.push(format!("uses {used}"));
            }
        }
    }
    for (half, other) in [("sim/space/", "ocean"), ("sim/ocean/", "space")] {
        if path.starts_with(half)
            && (code.contains(&format!("{other}::"))
                || named_after(code, "crate::").contains(&other))
        {
            found.push(format!("uses sim::{other}"));
        }
    }
    if path.starts_with("sim/core/") && (code.contains("crate::") || code.contains("super::super"))
    {
        found.push("reaches out of the core".to_owned());
    }
    let is_feature = folder == "sim" && !inner.starts_with("run/") && inner != "lib.rs";
    if is_feature {
        let used = [named_after(code, "crate::"), named_after(code, "super::")].concat();
        let from_run =
            used.into_iter().filter(|name| !name.is_empty() && exports_of_run().contains(name));
        found.extend(from_run.map(|name| format!("uses {name} from sim::run")));
    }
    if HEADLESS_CRATES.contains(&folder) {
        found.extend(
            PRESENTATION_WORDS
                .iter()
                .filter(|word| code.contains(**word))
                .map(|word| format!("mentions {word}")),
        );
    }
    let is_in_the_tick =
        (folder == "sim" || path.starts_with("game/pilot/")) && !path.contains("tests");
    if is_in_the_tick
        && path != "sim/core/order.rs"
        && code.replace("OrderedQuery<", "").contains("Query<")
    {
        found.push("has a query in no fixed order".to_owned());
    }
    if folder == "math" && (code.contains("bevy::prelude") || code.contains("bevy::ecs")) {
        found.push("uses the ECS".to_owned());
    }
    found
}

#[test]
fn every_file_keeps_to_its_layer() {
    let files = sources(Path::new("src"));
    assert!(files.len() > 100);
    for file in files {
        let path = file.strip_prefix("src").unwrap().to_string_lossy().replace('\\', "/");
        // Tests drive the whole game, from wherever they stand.
        if path.contains('/') && !path.ends_with("/tests.rs") && !path.contains("/tests/") {
            assert_eq!(offences(&path, &fs::read_to_string(&file).unwrap()), [""; 0], "src/{path}");
        }
    }
}

/// Every type that `code` asks to change.
fn written(code: &str) -> Vec<String> {
    // Without its lifetimes and paths, each way of asking has one spelling.
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut pieces = code.split('\'');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    plain.extend(
        pieces.map(|piece| piece.trim_start_matches(is_word).trim_start_matches([',', ' ', '\n'])),
    );
    let last_segment = |rest: &str| {
        let path = rest.trim_start().split(|it| !is_word(it) && it != ':').next()?;
        path.rsplit("::").next().map(str::to_owned)
    };
    let ways = [
        "Mut<",
        "&mut ",
        "Writer<",
        "_mut::<",
        "remove::<",
        "remove_resource::<",
        "init_resource::<",
        "insert_resource(",
    ];
    ways.iter().flat_map(|way| plain.split(way).skip(1).filter_map(last_segment)).collect()
}

#[test]
fn presentation_never_asks_to_write_the_simulation() {
    let read = |folder: &str| {
        sources(&Path::new("src").join(folder))
            .into_iter()
            .map(|file| (fs::read_to_string(&file).unwrap(), file))
    };
    let declared = |code: &str| -> Vec<String> {
        ["pub struct ", "pub enum "]
            .iter()
            .flat_map(|kind| named_after(code, kind))
            .map(str::to_owned)
            .collect()
    };
    let simulated: Vec<String> = read("sim").flat_map(|(code, _)| declared(&code)).collect();
    assert!(simulated.contains(&"Vitals".to_owned()));
    for (code, file) in ["view", "audio", "ui"].into_iter().flat_map(read) {
        for name in written(&code) {
            assert!(!simulated.contains(&name), "{} writes {name}", file.display());
        }
    }
}

#[test]
fn every_way_of_asking_to_write_is_seen() {
    for code in [
        "fn f(it: ResMut<Warp>)",
        "struct P<'w> { it: ResMut<'w, Warp> }",
        "it: ResMut<\n    'w,\n    tidewell_sim::Warp,\n>",
        "Query<'w, 's, &'static mut Warp>",
        "Primary<&mut Warp>",
        "MessageWriter<'w, Warp>",
        "world.resource_mut::<sim::Warp>()",
        "commands.insert_resource(Warp(2))",
    ] {
        assert_eq!(written(code), ["Warp"], "{code}");
    }
    assert_eq!(written("it: Res<'w, Warp>, all: Query<&'static Warp>"), [""; 0]);
}

#[test]
fn the_rules_catch_what_they_are_for() {
    assert_eq!(offences("game/pilot/sea.rs", "use crate::flow::Menu;"), ["uses flow"]);
    assert_eq!(offences("game/input/mod.rs", "use crate::{pilot, storage};"), ["uses storage"]);
    assert_eq!(offences("game/pilot/sea.rs", "use super::super::flow;"), ["uses flow"]);
    assert_eq!(offences("sim/space/path.rs", "use crate::ocean::Dive;"), ["uses sim::ocean"]);
    assert_eq!(offences("sim/core/ship.rs", "use crate::combat;"), ["reaches out of the core"]);
    assert_eq!(
        offences("sim/goals/tow.rs", "use crate::{Clock, begin};"),
        ["uses begin from sim::run"]
    );
    assert_eq!(offences("sim/ship.rs", "it: Query<&Ship>"), ["has a query in no fixed order"]);
    assert_eq!(offences("game/flow/menu.rs", "struct Icon(Handle<Image>);"), ["mentions Handle<"]);
}

#[test]
fn every_picture_and_sound_that_the_code_names_exists() {
    let kinds = [
        ("art!(\"", "assets/art/", "svg"),
        ("icon!(\"", "assets/art/marks/", "svg"),
        ("sound!(\"", "assets/audio/", "ogg"),
    ];
    let mut named = 0;
    for file in sources(Path::new("src")) {
        let code = fs::read_to_string(&file).unwrap();
        for (opening, folder, extension) in kinds {
            for name in code.split(opening).skip(1).filter_map(|rest| rest.split('"').next()) {
                let asset = format!("{folder}{name}.{extension}");
                assert!(Path::new(&asset).exists(), "{} names {asset}", file.display());
                named += 1;
            }
        }
    }
    assert!(named > 100, "{named}");
}

/// These hold threads, callbacks, files or data for the GPU, or last only one frame.
const NOTHING_TO_INSPECT: [&str; 17] = [
    "BehaviourAttachers",
    "BodyTable",
    "CheckpointRules",
    "FishThreads",
    "GlowPipelines",
    "Launch",
    "Marks",
    "MissionList",
    "OpenQuestion",
    "Parcels",
    "Particles",
    "Playback",
    "Recorder",
    "SharedMission",
    "SoundBank",
    "Store",
    "Viewer",
];

#[test]
fn every_component_and_resource_can_be_inspected() {
    let is_in_tests = |path: &Path| path.to_string_lossy().contains("tests");
    let files = sources(Path::new("src")).into_iter();
    let files = files.filter(|it| it.extension() == Some("rs".as_ref()) && !is_in_tests(it));
    let mut unreflected = Vec::new();
    for code in files.map(|path| fs::read_to_string(path).unwrap()) {
        for (derives, rest) in code.split("\n#[derive(").filter_map(|it| it.split_once(')')) {
            let has = |name| derives.split(',').any(|derive| derive.trim() == name);
            let mut before_item =
                rest.lines().skip(1).take_while(|line| line.starts_with(['#', ' ', ')']));
            let is_reflected = has("Reflect") || before_item.any(|line| line.contains("Reflect)"));
            if (has("Component") || has("Resource")) && !is_reflected {
                let item =
                    rest.lines().find(|line| line.contains("struct ") || line.contains("enum "));
                let names =
                    ["struct ", "enum "].map(|kind| named_after(item.unwrap(), kind)).concat();
                unreflected.push(names[0].to_owned());
            }
        }
    }
    unreflected.sort();
    assert_eq!(unreflected, NOTHING_TO_INSPECT);
}
