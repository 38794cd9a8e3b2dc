//! Whom a ping calls, what a tap and a hold each do, and what a full escort lets go.

use bevy::prelude::*;
use proptest::prelude::*;
use tidewell_sim::PlayerAccess;
use tidewell_sim::ocean::{Escort, Schools};

use super::{Tank, posted, shoal};

fn between_two_shoals() -> Tank {
    let (near, far) = (shoal("tang", 300, [0, -960]), shoal("icefish", 300, [0, -300]));
    Tank::new(&format!("schools: [{near} {far}]"))
}

/// The species that is marked for the next ping, and the one that it would replace.
fn marked(tank: &Tank) -> (&str, Option<&str>) {
    let catalog = &tank.world().resource::<tidewell_sim::Session>().catalog;
    let shoal = tank.world().primary::<Escort>().next_call.unwrap();
    (&catalog[shoal.species].name, shoal.replaces.map(|it| catalog[it].name.as_str()))
}

#[test]
fn a_ping_takes_the_nearest_shoal_and_no_other_and_shows_which_first() {
    let mut tank = between_two_shoals();
    assert_eq!(marked(&tank), ("tang", None));
    tank.ping();
    assert!(tank.heads("tang") > 250);
    assert_eq!(tank.heads("icefish"), 0);
}

#[test]
fn pointing_at_a_farther_shoal_calls_that_one() {
    let mut tank = between_two_shoals();
    tank.tilt("Right", Vec2::Y);
    tank.run_for(0.2);
    assert_eq!(marked(&tank).0, "icefish");
    tank.ping();
    assert!(tank.heads("icefish") > 200);
    assert_eq!(tank.heads("tang"), 0);
}

#[test]
fn a_tap_gathers_as_it_is_let_go_and_a_hold_only_surges() {
    let mut tank = Tank::new(&format!("schools: [{}]", shoal("fry", 1200, [-330, -700])));
    tank.feed("0 key E down").unwrap();
    tank.run_for(0.2);
    assert_eq!(tank.summary().pings, Some(0));
    tank.feed("0 key E up").unwrap();
    tank.run_for(1.7);
    assert_eq!(
        (tank.summary().pings, tank.summary().surges, tank.escort()),
        (Some(1), Some(0), 300)
    );

    tank.surge();
    tank.run_for(1.5);
    assert_eq!(
        (tank.summary().pings, tank.summary().surges, tank.escort()),
        (Some(1), Some(1), 225)
    );
}

#[test]
fn a_hold_with_no_fish_does_not_ping_and_says_why() {
    let mut tank =
        Tank::with(&format!("schools: [{}]", shoal("fry", 300, [-330, -700])), "Breach", &[]);
    tank.feed("0 key E down\n1 key E up").unwrap();
    tank.run_for(0.6);
    assert_eq!(tank.summary().prompt, Some("No fish to surge with. A short tap calls a shoal"));
    tank.run_for(2.0);
    assert_eq!((tank.summary().pings, tank.escort()), (Some(0), 0));
}

#[test]
fn surging_on_the_spot_runs_an_escort_dry() {
    let mut tank = Tank::with_school(&[("fry", 900)], "");
    for _ in 0..14 {
        tank.surge();
        tank.run_for(1.5);
    }
    assert!(tank.escort() < 40, "{}", tank.escort());
}

#[test]
fn a_trait_wakes_at_a_hundred_fish_and_sleeps_when_they_are_lost() {
    assert_eq!(Tank::with_school(&[("icefish", 99)], "").traits(), [""; 0]);
    let mut tank = Tank::with_school(&[("icefish", 120)], "");
    assert_eq!(tank.traits(), ["frost"]);
    tank.surge();
    tank.run_for(1.5);
    assert_eq!((tank.heads("icefish"), tank.traits().len()), (90, 0));
}

/// Swims to each shoal in turn, and pings beside it twice.
fn after_calling(shoals: [(&str, u32); 4]) -> Tank {
    let homes = [-1900, -650, 650, 1900];
    let schools: String =
        shoals.iter().zip(homes).map(|((it, heads), x)| shoal(it, *heads, [x, -1000])).collect();
    let mut tank = Tank::new(&format!("schools: [{schools}]"));
    for (x, (_, heads)) in homes.into_iter().zip(shoals).take(3) {
        tank.swim_to([x as f32, -760.0]);
        // The nose points at the shoal below, and not at the edge of the next one.
        tank.hold("S", 0.5);
        tank.gather_all(tank.escort() + heads);
    }
    tank.swim_to([1900.0, -760.0]);
    tank.run_for(0.5);
    tank
}

#[test]
fn a_full_escort_lets_go_of_the_species_that_was_called_longest_ago_as_its_mark_says() {
    let mut tank =
        after_calling([("tang", 500), ("snapper", 500), ("icefish", 500), ("emberfish", 300)]);
    assert_eq!(marked(&tank), ("emberfish", Some("tang")));
    tank.ping();
    let heads = ["tang", "snapper", "icefish", "emberfish"].map(|species| tank.heads(species));
    assert_eq!(heads, [200, 500, 500, 300]);
}

#[test]
fn a_full_escort_lets_spare_fish_go_before_any_that_a_trait_needs() {
    let mut tank =
        after_calling([("tang", 300), ("snapper", 900), ("icefish", 300), ("emberfish", 300)]);
    assert_eq!(marked(&tank), ("emberfish", Some("snapper")));
    tank.ping();
    assert_eq!(["tang", "snapper"].map(|species| tank.heads(species)), [300, 600]);
}

#[test]
fn a_school_replaces_the_fish_that_hunters_eat() {
    let hunters = shoal("orca", 2, [1500, -700]);
    let mut tank =
        Tank::new(&format!("schools: [{} {hunters}]", shoal("sardine", 400, [1500, -700])));
    let eaten = |tank: &Tank| tank.world().resource::<Schools>()[0].eaten.len();
    assert!(tank.within(60.0, |tank| eaten(tank) > 5));
    assert!(tank.within(90.0, |tank| eaten(tank) == 0));
}

const SPECIES: [&str; 13] = [
    "sardine",
    "fry",
    "anthias",
    "tang",
    "butterflyfish",
    "snapper",
    "garibaldi",
    "mackerel",
    "icefish",
    "emberfish",
    "lanternfish",
    "hatchetfish",
    "sparkfish",
];

const DIGGER: &str = r#"(name: "Digger", kind: "harvester", at: (700, -600))"#;

proptest! {
    #![proptest_config(tidewell_testing::seeded(4))]

    #[test]
    fn any_school_in_any_fight_keeps_every_fish_and_its_room_and_plays_the_same_on_any_threads_and_at_any_frame_rate(
        species in prop::sample::subsequence(&SPECIES[..], 5),
        moves in prop::collection::vec((prop::sample::select(&["E", "E", "E", "Space", "W", "A", "S", "D"][..]), 1..9_u32), 24),
    ) {
        let schools: String = species.iter().zip(0..).map(|(it, place)| shoal(it, 450, [place * 90 - 400, -800])).collect();
        let machines = [("mimic", 500), ("trawler", 900), ("mite", 400), ("stalker", -900)];
        let machines: String = machines.iter().map(|(kind, x)| posted(kind, &[[*x, -600]])).collect();
        let contents = format!("schools: [{schools}], enemies: [{machines} {DIGGER}]");
        let script: String = moves.iter().zip(0..).map(|((key, tenths), second)| {
            format!("{second} key {key} down\n{second}.{tenths} key {key} up\n")
        }).collect();
        let play = |options: &[&str]| {
            let mut tank = Tank::with(&contents, "Destroy(\"Digger\")", options);
            tank.feed(&script).unwrap();
            for _ in &moves {
                tank.run_for(1.0);
                let (found, stocked) = tank.fish_accounted_for();
                assert_eq!(found, stocked);
                assert!(tank.world().primary::<Escort>().room() <= 1500);
            }
            tank.summary().checksum
        };
        prop_assert_eq!(play(&["--threads", "1"]), play(&["--threads", "3"]));
        // Keys are read once a frame, so only the pilot gives the same commands at every rate.
        prop_assert_eq!(play(&["--pilot", "--fps", "60"]), play(&["--pilot", "--fps", "10"]));
    }
}
