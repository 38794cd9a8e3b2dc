//! What `check` says of a mission that opens, but cannot be won or read.

use crate::command_line::tidewell;

/// A cave from x = 700 to 1300, whose roof begins at `roof`. Its left wall ends at 700.
fn cave(roof: i32) -> String {
    format!(
        "rocks: [[({roof}, -380), (1400, -380), (1400, -300), ({roof}, -300)],
            [(600, -780), (1400, -780), (1400, -700), (600, -700)],
            [(600, -780), (700, -780), (700, -300), (600, -300)],
            [(1300, -780), (1400, -780), (1400, -300), (1300, -300)]]"
    )
}

/// The status and the messages. The goal is on line 1, and `sea` begins on line 3.
fn check(sea: &str, task: &str, text: &str) -> (i32, String) {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    let mission = format!(
        r#"(goals: [(task: {task}, text: "{text}")], start: Sea(planet: "Mere", at: (0, -200)),
        bodies: [(name: "Mere", mass: 23000, radius: 100, atmosphere: 24, sea: (ocean: "reef", width: 4000, depth: 900,
        {sea}))])"#
    );
    std::fs::write(&file, mission).unwrap();
    let (status, _, errors) = tidewell(&["check", file.path().to_str().unwrap()]);
    (status, errors)
}

#[test]
fn each_kind_of_goal_is_warned_of_when_it_is_sealed_in_and_not_when_there_is_a_way() {
    let school = r#"schools: [(species: "sardine", count: 50, home: (-900, -300))]"#;
    for (thing, task) in [
        (r#"pods: [(name: "It", at: (1000, -540))]"#.to_owned(), r#"Rescue("It")"#),
        (r#"enemies: [(name: "It", kind: "harvester", at: (1000, -540))]"#.to_owned(), r#"Destroy("It")"#),
        (
            r#"raids: [(name: "It", at: (0, -300), radius: 300, waves: [[(kind: "mite", at: (1000, -540))]])]"#.to_owned(),
            r#"Repel("It")"#,
        ),
        (format!("{school}, sanctuary: (at: (1000, -540), radius: 60)"), r#"Shelter("Mere", 10)"#),
    ] {
        let (status, errors) = check(&format!("{}, {thing}", cave(600)), task, "Do");
        assert!(status == 0 && errors.contains(".ron:1:") && errors.contains("nothing can reach"), "{errors}");
        assert_eq!(check(&format!("{}, {thing}", cave(950)), task, "Do"), (0, String::new()));
    }
}

#[test]
fn letters_that_the_font_lacks_are_named() {
    let (status, errors) = check("", "Breach", "Héllo Привет ポッ 🐟");
    assert!(status == 0 && errors.contains("lacks ポ ッ 🐟,"), "{errors}");
}

#[test]
fn a_rock_with_no_size_is_refused_at_its_line() {
    let (status, errors) =
        check("rocks: [[(500, -400), (500, -400), (500, -400)]]", "Breach", "Do");
    assert!(status == 1 && errors.contains(".ron:3:") && errors.contains("no size"), "{errors}");
}

#[test]
fn a_huge_name_opens_and_is_cut_short_wherever_it_is_shown() {
    let name = "x".repeat(400_000);
    let sea = format!(r#"{}, pods: [(name: "{name}", at: (1000, -540))]"#, cave(600));
    let (status, errors) = check(&sea, &format!("Rescue(\"{name}\")"), "Do");
    assert!(status == 0 && errors.contains("xxx…") && errors.len() < 300, "{}", errors.len());
}

#[test]
fn no_shipped_mission_has_a_warning() {
    let files: Vec<_> =
        std::fs::read_dir("assets/missions").unwrap().map(|it| it.unwrap().path()).collect();
    let files = files.iter().map(|path| path.to_str().unwrap());
    let (status, _, errors) = tidewell(&["check"].into_iter().chain(files).collect::<Vec<_>>());
    assert_eq!((status, errors.as_str()), (0, ""));
}

/// The messages for a mission with these things in its sea, these tasks and these scenes.
fn check_story(sea: &str, tasks: &[&str], scenes: &str) -> String {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    let goal = |(index, task)| format!(r#"(id: "g{index}", task: {task}, text: "Do"),"#);
    let goals: String = tasks.iter().enumerate().map(goal).collect();
    let mission = format!(
        r#"(version: 3, goals: [{goals}], scenes: [{scenes}], start: Sea(planet: "Mere", at: (0, -200)),
        bodies: [(name: "Mere", mass: 23000, radius: 100, atmosphere: 24,
            sea: (ocean: "reef", width: 4000, depth: 2400, {sea}))])"#
    );
    std::fs::write(&file, mission).unwrap();
    let (status, _, errors) = tidewell(&["check", file.path().to_str().unwrap()]);
    assert_eq!(status, 0, "{errors}");
    errors
}

#[test]
fn what_a_goal_needs_is_warned_of_if_no_scene_can_bring_it_in_time() {
    let sea = r#"enemies: [(name: "E", kind: "harvester", at: (300, -600))], pods: [(name: "P", at: (0, -500))],
        raids: [(name: "R", at: (0, -300), radius: 300, waves: [[(kind: "mite", at: (500, -540))]])]"#;
    for (task, name) in [(r#"Destroy("E")"#, "E"), (r#"Rescue("P")"#, "P"), (r#"Repel("R")"#, "R")]
    {
        let brought = |cue: &str| {
            check_story(
                sea,
                &["Refuel", task, "Breach"],
                &format!(r#"(when: {cue}, arrive: ["{name}"])"#),
            )
        };
        for cue in [r#"Done("g1")"#, r#"Goal("g2")"#, "Spotted"] {
            assert!(brought(cue).contains("never arrives"), "{task} {cue}");
        }
        for cue in [r#"Done("g0")"#, r#"Goal("g1")"#, "Time(30)"] {
            assert_eq!(brought(cue), "", "{task} {cue}");
        }
    }
    let circle = r#"(when: Wrecked("E"), arrive: ["P"]), (when: Latched("P"), arrive: ["E"])"#;
    assert!(check_story(sea, &[r#"Rescue("P")"#], circle).contains("never arrives"));
}

#[test]
fn a_slab_that_never_falls_is_as_good_as_rock() {
    let sea = format!(
        r#"{}, pods: [(name: "P", at: (1000, -540))],
        slabs: [(name: "Lid", corners: [(620, -380), (1000, -380), (1000, -300), (620, -300)])]"#,
        cave(950)
    );
    let opened = |cue: &str| {
        check_story(&sea, &[r#"Rescue("P")"#], &format!(r#"(when: {cue}, collapse: ["Lid"])"#))
    };
    assert!(opened(r#"Done("g0")"#).contains("nothing can reach"));
    assert_eq!(opened("Time(5)"), "");
}

#[test]
fn what_nothing_can_harm_and_a_seal_with_no_key_are_warned_of() {
    let fish = r#"schools: [(species: "sardine", count: 900, home: (-900, -300))], sanctuary: (at: (-1500, -300), radius: 150)"#;
    let shelter = r#"Shelter("Mere", 300)"#;
    for (enemy, rest, first, cause) in [
        (r#"kind: "sentry", at: (300, -600)"#, "", "Refuel", "nothing can harm"),
        (
            r#"kind: "harvester", at: (300, -600), seals: [Surge(800)]"#,
            "",
            "Refuel",
            "it takes 800 fish",
        ),
        (
            r#"kind: "harvester", at: (300, -600), seals: [Surge(800)]"#,
            fish,
            shelter,
            "has 600 to gather",
        ),
        (r#"kind: "harvester", at: (300, -600), seals: [Surge(800)]"#, fish, "Refuel", ""),
        (
            r#"kind: "bastion", at: (300, -600), seals: [Tide]"#,
            "tide: 200",
            "Refuel",
            "no tide is low enough",
        ),
        (r#"kind: "bastion", at: (300, -100), seals: [Tide]"#, "tide: 200", "Refuel", ""),
        (
            r#"kind: "bastion", at: (300, -2200), seals: [Slam]"#,
            "",
            "Refuel",
            "too deep for a slam",
        ),
        (r#"kind: "bastion", at: (300, -300), seals: [Slam]"#, "", "Refuel", ""),
    ] {
        let sea = format!(r#"enemies: [(name: "E", {enemy})], {rest}"#);
        let errors = check_story(&sea, &[first, r#"Destroy("E")"#], "");
        assert!(
            errors.contains(cause) && errors.is_empty() == cause.is_empty(),
            "{enemy}: {errors}"
        );
    }
}

#[test]
fn every_file_that_the_game_writes_passes() {
    let names =
        ["progress-1", "progress-2", "progress-3", "ghost-1", "ghost-2", "saves-1", "settings-1"];
    for file in names.map(|name| format!("tests/fixtures/{name}.toml")) {
        let (status, _, errors) = tidewell(&["check", &file]);
        assert_eq!((status, errors.as_str()), (0, ""), "{file}");
    }
}
