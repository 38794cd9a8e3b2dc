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
