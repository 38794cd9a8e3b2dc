use std::collections::BTreeSet;
use std::sync::LazyLock;

use proptest::prelude::*;
use tidewell_testing::fixture;

use super::{
    AssetFiles, Body, ExpeditionSystem, Goal, Library, Mission, MissionDef, MissionRevision,
    MissionSource, SeaList, ShipId,
};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::open(AssetFiles::BuiltIn).unwrap());

const SAMPLE: &str = include_str!(fixture!("pond.ron"));

fn parse(text: &str) -> Result<Mission, String> {
    Mission::parse("pond.ron", text, &LIBRARY.catalog).map_err(|error| error.to_string())
}

fn shipped(id: &str) -> MissionDef {
    MissionDef::parse(id, &LIBRARY.files.text(&format!("missions/{id}.ron")).unwrap()).unwrap()
}

#[test]
fn every_shipped_mission_loads_and_its_art_and_sound_exist() {
    let campaign = LIBRARY.catalog.campaign.iter().map(|id| MissionSource::from(id.as_str()));
    for source in campaign.chain([MissionSource::Backdrop, "aquarium".into(), "opening".into()]) {
        LIBRARY.mission(&source).unwrap();
    }
    assert!(LIBRARY.catalog.asset_paths().contains(&"art/craft/trawler-open.svg".to_owned()));
    assert_eq!(LIBRARY.missing_assets(), []);
}

#[test]
fn every_shipped_mission_and_fifty_systems_are_written_and_read_back_equal() {
    let files: Vec<_> =
        AssetFiles::built_in_under("missions", "ron").map(|(id, _)| shipped(&id)).collect();
    assert!(files.len() > LIBRARY.catalog.campaign.len());
    let worlds = (0..50).map(|seed| generated(seed).mission(&LIBRARY.catalog).unwrap());
    let mixed_hazards = MissionDef::parse("", include_str!(fixture!("gauntlet.ron")));
    for mission in files.into_iter().chain(worlds).chain([mixed_hazards.unwrap()]) {
        assert_eq!(MissionDef::parse("written", &mission.to_string()), Ok(mission));
    }
}

#[test]
fn all_that_a_save_refers_to_in_the_campaign_has_its_own_id_and_keeps_the_released_one() {
    for id in &LIBRARY.catalog.campaign {
        let mission = shipped(id);
        assert!(mission.bodies.iter().all(|body| body.id.is_some()), "{id}");
        assert!(mission.patrols.iter().all(|patrol| !patrol.name.is_empty()), "{id}");
        assert!(mission.goals.iter().all(|goal| goal.id.is_some()), "{id}");
        let ids = |mission: &MissionDef| {
            let lists = [SeaList::Enemies, SeaList::Pods, SeaList::Raids, SeaList::Schools];
            let seas = mission.bodies.iter().filter_map(|body| body.sea.as_ref());
            let things = seas.flat_map(|sea| lists.map(|list| sea.ids(list)).concat());
            things
                .chain(Goal::ids(&mission.goals))
                .chain(mission.bodies.iter().map(Body::id))
                .collect::<Vec<_>>()
        };
        for sea in mission.bodies.iter().filter_map(|body| body.sea.as_ref()) {
            let names = [SeaList::Enemies, SeaList::Schools, SeaList::Pickups]
                .map(|list| sea.names(list))
                .concat();
            assert!(names.iter().all(|(name, _)| !name.is_empty()), "{id}");
        }
        let released = MissionDef::released(id)
            .filter(|it| MissionRevision::of(it) == MissionRevision::of(&mission));
        released.iter().for_each(|released| assert_eq!(ids(released), ids(&mission), "{id}"));
    }
}

/// Saves hold these. If one changes, a frozen copy or the digest has, and records would be lost.
#[test]
fn the_released_courses_keep_their_digests() {
    let all = AssetFiles::built_in_under("released", "ron");
    let mut digests: Vec<_> =
        all.map(|(id, _)| format!("{id} {}", MissionRevision::released(&id))).collect();
    digests.sort();
    assert_eq!(digests, include_str!(fixture!("released-courses.txt")).lines().collect::<Vec<_>>());
}

#[test]
fn a_course_changes_with_what_is_played_and_not_with_what_is_said() {
    let course = |from, to| parse(&SAMPLE.replace(from, to)).unwrap().course;
    let usual = parse(SAMPLE).unwrap().course;
    for (from, to) in [
        ("Splash down", "Dive"),
        ("name: \"Pond\"", "id: \"pond\", name: \"Lake\""),
        ("tide: 20", "tide: 20.0, brine: false"),
        (
            "goals: [",
            "scenes: [(when: Time(1), look: \"Pod\", say: [(\"captain\", \"Hi\")])], goals: [",
        ),
    ] {
        assert_eq!(course(from, to), usual, "{to}");
    }
    for (from, to) in [
        ("(375, -700)", "(376, -700)"),
        ("\"sardine\"", "\"fry\""),
        ("fuel: 0.5", "fuel: 0"),
        ("goals: [", "scenes: [(when: Time(1), arrive: [\"Pod\"])], goals: ["),
    ] {
        assert_ne!(course(from, to), usual, "{to}");
    }
}

/// `line:column` of the first `needle` in `text`.
fn place(text: &str, needle: &str) -> String {
    let (line, words) = (1..).zip(text.lines()).find(|(_, words)| words.contains(needle)).unwrap();
    format!("{line}:{}", 1 + words[..words.find(needle).unwrap()].chars().count())
}

/// What to replace and with what, the text at which the message must point, and part of it.
#[rustfmt::skip]
const MISTAKES: [(&str, &str, &str, &str); 36] = [
    ("goals: [", "scenes: [(when: Done(\"nope\"))], goals: [", "Done(", "no goal with the id \"nope\""),
    ("goals: [", "scenes: [(when: Time(1), say: [(\"captian\", \"Hi\")])], goals: [", "(\"captian", "did you mean `captain`?"),
    ("goals: [", "scenes: [(when: Time(1), look: \"Pud\")], goals: [", "\"Pud", "did you mean `Pod`?"),
    ("goals: [", "scenes: [(when: Time(1), after: -2e0)], goals: [", "-2e0", "`after` is -2"),
    ("goals: [", "scenes: [(when: Time(1), tide: (planet: \"Pond\", level: 77))], goals: [", "77", "`level` is 77"),
    ("goals: [", "scenes: [(when: Phase(\"Harvester\", 2))], goals: [", "Phase(", "the phase is 2"),
    ("tide: 20", "slabs: [(name: \"S\", corners: [(1, -9), (2, -9)])]", "[(1, -9)", "number of corners in a rock"),
    ("tide: 20", "herds: [(name: \"H\", species: \"whale\", path: [(0, -99), (0, 98)])]", "(0, 98)", "outside the sea"),
    ("name: \"Harvester\"", "name: \"Harvester\", seals: [Feeding]", "Feeding", "no mouth that chokes"),
    ("Rescue(\"Pod\")", "Rescue(\"Pod\"), restart: (0, 97)", "(0, 97)", "outside the sea"),
    ("\"sardine\"", "\"herring\"", "\"herring\"", "no species \"herring\" (known: sardine, "),
    ("\"sardine\"", "\"sardin\"", "\"sardin\"", "did you mean `sardine`?"),
    ("\"reef\"", "\"soup\"", "\"soup\"", "no ocean \"soup\""),
    ("mass: 23333", "mass: 0e0", "0e0", "mass of \"Pond\" is 0"),
    ("mass: 23333", "mass: NaN", "NaN", "mass of \"Pond\" is NaN"),
    ("mass: 23333", "mas: 23333", "mas:", "did you mean `mass`?"),
    ("mass: 23333", "weight: 23333", "weight", "no field \"weight\""),
    ("mass: 23333", "mass: \"lots\"", "\"lots\"", "Expected float"),
    ("name: \"Pod\", at: (375, -700), ", "name: \"Pod\", ", "(name: \"Pod\"", "missing field named `at`"),
    ("kind: Carrier", "kind: Carier", "Carier", "did you mean `Carrier`?"),
    ("\"Pond\", distance: 600", "\"Pool\", distance: 600", "\"Pool\"", "no body \"Pool\""),
    ("\"Pond\", distance: 600", "\"Pebble\", distance: 600", "(around: \"Pebble\"", "cycle of orbits"),
    ("\"Pond\", distance: 250", "\"Pebble\", distance: 250", "250", "cannot be stable"),
    ("(375, -700)", "(375, -790)", "(375, -790)", "inside rock"),
    ("(2000, -750)]", "(2100, -750)]", "(2100", "x of a rock corner"),
    ("count: 300", "count: 4000000000", "4000000000", "number of fish"),
    ("name: \"Harvester\"", "name: \"POD\"", "\"Pod\", at", "used twice"),
    ("Rescue(\"Pod\")", "Rescue(\"Nobody\")", "Rescue", "no pod \"Nobody\""),
    ("distance: 200", "distance: 21", "21", "distance of \"start\" is 21"),
    ("task: Plunge(\"Pond\")", "task: Breach", "Breach", "must follow a goal in a sea"),
    ("Rescue(\"Pod\")", "Repel(\"Horde\")", "Repel", "no raid \"Horde\""),
    ("Rescue(\"Pod\")", "Shelter(\"Pond\", 10)", "Shelter", "needs a sanctuary"),
    ("tide: 20", "currents: [(from: (0, -99), to: (0, -99.0), width: 99, speed: 9)]", "(0, -99.0)", "length of \"currents\" is 0"),
    ("tide: 20", "raids: [(name: \"Hörde\", at: (0, -99), radius: 500, waves: [[]])]", "[]]", "size of a wave"),
    ("tide: 20", "hazards: [(0, -99), (kind: \"urchins\", at: (9, -99))]", "\"urchins\"", "did you mean `urchin`?"),
    ("version: 1", "version: 99, novelty: true", "99", "needs a newer Tidewell"),
];

#[test]
fn each_mistake_is_told_once_at_its_own_line_and_column() {
    for (right, wrong, culprit, complaint) in MISTAKES {
        assert!(SAMPLE.contains(right), "the sample has no {right}");
        let text = SAMPLE.replace(right, wrong);
        let error = parse(&text).unwrap_err();
        let at = format!("pond.ron:{}: ", place(&text, culprit));
        assert!(
            error.starts_with(&at) && error.contains(complaint) && !error.contains('\n'),
            "{at}{complaint}\n{error}"
        );
    }
}

#[test]
fn all_of_a_files_mistakes_are_told_at_once_in_order() {
    let twins = "(species: \"sardine\", count: 9, home: (0, -300)),\n(species: \"sardine\", count: 9, home: (0, 300)),\n(species";
    let text = (SAMPLE.replace("fuel: 0.5", "fule: 1.5").replace("radius: 20", "radius: big"))
        .replace("(species", twins)
        .replace("crew: 2", "crew: 300, colour: 4")
        .replace("Rescue(", "Rescu(");
    let places: Vec<_> = parse(&text)
        .unwrap_err()
        .lines()
        .map(|it| it.split(": ").next().unwrap().to_owned())
        .collect();
    let culprits = ["fule", "1.5", "(0, 300)", "300, colour", "colour", "big", "Rescu("];
    assert_eq!(places, culprits.map(|it| format!("pond.ron:{}", place(&text, it))));
}

#[test]
fn names_may_be_in_any_letter_case() {
    let shouted = SAMPLE
        .replace("\"sardine\"", "\" SARDINE\"")
        .replace("around: \"Pond\"", "around: \"pond\"");
    let species =
        |mission: Mission| mission.system.bodies[0].sea.as_ref().unwrap().schools[0].species.id;
    assert_eq!(species(parse(&shouted).unwrap()), species(parse(SAMPLE).unwrap()));
}

proptest! {
    #![proptest_config(tidewell_testing::seeded(200))]

    #[test]
    fn a_mangled_mission_loads_or_is_refused_by_line(
        at in 0..SAMPLE.len(),
        cut in 0..6_usize,
        junk in "[-0-9e.,()\"\\[\\]a-z ]{0,4}|inf|NaN|-1|9999999",
    ) {
        let text = format!("{}{junk}{}", &SAMPLE[..at], &SAMPLE[(at + cut).min(SAMPLE.len())..]);
        if let Err(error) = parse(&text) {
            prop_assert!(error.split(':').nth(1).unwrap().parse::<usize>().is_ok(), "{}", error);
        }
    }
}

/// The first of the systems that are tried for `seed`. Its tier and its ship go round with the seed.
fn generated(seed: u64) -> ExpeditionSystem {
    ExpeditionSystem {
        seed,
        number: 1,
        tier: 1 + seed as u32 % 10,
        ship: ShipId(seed as usize % 4),
    }
}

#[test]
fn every_system_of_200_seeds_passes_the_checks_of_a_mission_file_with_no_warning() {
    let mut complaints = Vec::new();
    for seed in 0..200 {
        let beyond = (seed % 10 == 0).then_some(4 + seed as u32 / 3);
        for number in [1, 2, 3].into_iter().chain(beyond) {
            let text = ExpeditionSystem { number, ..generated(seed) }
                .mission(&LIBRARY.catalog)
                .unwrap()
                .to_string();
            let found = match Mission::parse("system", &text, &LIBRARY.catalog) {
                Ok(mission) => mission
                    .warnings("system", &text, &LIBRARY.catalog)
                    .iter()
                    .map(ToString::to_string)
                    .collect(),
                Err(error) => vec![error.to_string()],
            };
            complaints.extend(
                found.into_iter().map(|it| format!("system {number} of seed {seed}: {it}")),
            );
        }
    }
    assert!(
        complaints.is_empty(),
        "{} complaints: {:#?}",
        complaints.len(),
        &complaints[..complaints.len().min(40)]
    );
}

#[test]
fn a_voyage_meets_no_world_twice_and_each_system_has_five_or_six() {
    for seed in 0..20 {
        let systems = (1..=3).map(|number| {
            ExpeditionSystem { number, ..generated(seed) }.mission(&LIBRARY.catalog).unwrap()
        });
        let mut names = Vec::new();
        for system in systems {
            assert!((5..=6).contains(&system.fleet.len()));
            names.extend(system.fleet.into_iter().map(|stop| stop.planet.name));
        }
        assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len(), "{names:?}");
    }
}
