use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::open(AssetFiles::Embedded).unwrap());

const SAMPLE: &str = include_str!("../../tests/fixtures/pond.ron");

fn parse(text: &str) -> Result<Mission, String> {
    Mission::parse("pond.ron", text, &LIBRARY.catalog).map_err(|error| error.to_string())
}

#[test]
fn every_shipped_mission_loads_and_its_art_and_sound_exist() {
    let catalog = &LIBRARY.catalog;
    let campaign = catalog.campaign.iter().map(|id| MissionSource::from(id.as_str()));
    for source in campaign.chain([MissionSource::Backdrop, "aquarium".into()]) {
        LIBRARY.mission(&source).unwrap();
    }
    let art = (catalog.species.iter().map(|species| &species.art))
        .chain(catalog.enemies.iter().map(|kind| &kind.art))
        .chain(catalog.oceans.iter().flat_map(|ocean| &ocean.corals))
        .chain(catalog.enemies.iter().flat_map(|kind| &kind.limbs).map(|limb| &limb.art))
        .chain(catalog.oceans.iter().flat_map(|ocean| &ocean.hazard.art))
        .map(|name| format!("art/{name}.svg"))
        .chain(catalog.weapons.iter().map(|weapon| format!("art/marks/{}.svg", weapon.icon)));
    let sounds = catalog.weapons.iter().map(|weapon| format!("audio/{}.ogg", weapon.sound));
    let music =
        catalog.oceans.iter().map(|ocean| format!("audio/music/{}-combat.ogg", ocean.music));
    for path in art.chain(sounds).chain(music) {
        assert!(AssetFiles::embedded().any(|file| file.path() == &path), "{path} is missing");
    }
}

#[test]
fn each_mistake_is_named_with_its_line() {
    for (right, wrong, complaint) in [
        ("\"sardine\"", "\"herring\"", "no species \"herring\""),
        ("\"reef\"", "\"soup\"", "no ocean \"soup\""),
        ("mass: 23333", "mass: 0", "mass of \"Pond\" is 0"),
        ("mass: 23333", "mass: NaN", "mass of \"Pond\" is NaN"),
        ("mass: 23333", "mas: 1", "`mas`"),
        ("around: \"Pond\", distance: 600", "around: \"Pool\", distance: 600", "no body \"Pool\""),
        ("around: \"Pond\", distance: 600", "around: \"Pebble\", distance: 600", "cycle of orbits"),
        (
            "around: \"Pond\", distance: 250",
            "around: \"Pebble\", distance: 250",
            "cannot be stable",
        ),
        ("at: (375, -700)", "at: (375, -790)", "inside rock"),
        ("count: 300", "count: 4000000000", "number of fish"),
        ("Rescue(\"Pod\")", "Rescue(\"Nobody\")", "no pod \"Nobody\""),
        ("distance: 200", "distance: 20", "distance of \"start\" is 20"),
        ("Plunge(\"Pond\")", "Breach", "must follow a goal in a sea"),
        ("Rescue(\"Pod\")", "Repel(\"Horde\")", "no raid \"Horde\""),
        ("Rescue(\"Pod\")", "Shelter(\"Pond\", 10)", "needs a sanctuary"),
        (
            "tide: 20",
            "currents: [(from: (0, -99), to: (0, -99), width: 99, speed: 9)]",
            "length of \"currents\" is 0",
        ),
        (
            "tide: 20",
            "raids: [(name: \"Horde\", at: (0, -99), radius: 500, waves: [[]])]",
            "size of a wave",
        ),
        ("version: 1", "version: 99, novelty: true", "needs a newer Tidewell"),
    ] {
        assert!(SAMPLE.contains(right), "the sample has no {right}");
        let error = parse(&SAMPLE.replace(right, wrong)).unwrap_err();
        assert!(error.contains(complaint), "{error}");
        let line: usize = error.split(':').nth(1).unwrap().parse().unwrap();
        assert!(line > 1, "{error}");
    }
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
    #![proptest_config(crate::math::seeded(200))]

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

#[test]
fn every_generated_world_passes_the_checks_of_a_mission_file() {
    for (seed, world) in
        (0..50).flat_map(|seed| [1, 2, 3, 4 + seed as u32].map(|world| (seed, world)))
    {
        if let Err(error) = LIBRARY.mission(&MissionSource::Expedition { seed, world }) {
            panic!("world {world} of seed {seed}: {error}");
        }
    }
}
