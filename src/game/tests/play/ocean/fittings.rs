//! Each fitting that acts in a sea, beside the same play without it.

use std::collections::BTreeSet;

use bevy::prelude::*;
use proptest::prelude::*;
use tidewell_content::{AssetFiles, Catalog, Effect, FittingId};
use tidewell_sim::combat::{Cover, Enemy, Health, Shot, Staggered, Weapons};
use tidewell_sim::ocean::Escort;
use tidewell_sim::{Modifiers, PlayerAccess, Primary, SimEvent, SimEventKind, Vitals};

use super::voyage_fittings::TESTED_ON_A_CROSSING;
use super::{Tank, shoal};

const AHEAD: [f32; 2] = [560.0, -700.0];
const BESIDE: [f32; 2] = [560.0, -440.0];

/// What has been seen in a scene. Each number is summed over its ticks.
#[derive(Resource, Clone, Debug, Default)]
struct Tally {
    /// The share of hull that the machines lack.
    harm: f32,
    stunned: f32,
    frozen: f32,
    burning: f32,
    exposed: f32,
    open: f32,
    own_shots: f32,
    aegis: f32,
    overdrive: f32,
    hull: f32,
    fish: f32,
    hidden: f32,
    /// The strength of the traits that are awake.
    traits: f32,
    shockwaves: f32,
    acted: Vec<FittingId>,
    /// The most events in one tick.
    busiest: usize,
}

fn watch(
    machines: Query<(&Enemy, &Health, &Staggered)>,
    shots: Query<&Shot>,
    player: Primary<(&Vitals, &Weapons, &Escort, &Cover, &Modifiers)>,
    mut events: MessageReader<SimEvent>,
    mut tally: ResMut<Tally>,
) {
    for (enemy, health, staggered) in &machines {
        tally.harm += 1.0 - health.share();
        tally.stunned += f32::from(!enemy.is_awake());
        tally.frozen += f32::from(staggered.frozen > 0.0);
        tally.burning += f32::from(staggered.burning > 0.0);
        tally.exposed += f32::from(staggered.exposed > 0.0);
        tally.open += f32::from(staggered.is_open());
    }
    let (vitals, weapons, escort, cover, modifiers) = *player;
    tally.own_shots += shots.iter().filter(|shot| !shot.is_hostile()).count() as f32;
    tally.aegis += f32::from(vitals.aegis > 0.0);
    tally.overdrive += f32::from(weapons.overdrive > 0.0);
    tally.hull += vitals.hull;
    tally.fish += escort.count() as f32;
    tally.hidden += f32::from(cover.has_vanished());
    tally.traits += modifiers.traits().iter().map(|it| it.strength).sum::<f32>();
    tally.busiest = tally.busiest.max(events.len());
    for event in events.read() {
        match event.kind {
            SimEventKind::FittingActed { id, .. } => tally.acted.push(id),
            SimEventKind::Slammed { .. } => tally.shockwaves += 1.0,
            SimEventKind::Exploded { .. } => tally.harm += 1000.0,
            _ => {}
        }
    }
}

/// A damaged ship with these `fittings` and `shoals`. A wild school lies astern, beyond a ping.
fn fitted(fittings: &[&str], shoals: &[(&str, u32)]) -> Tank {
    let own: String =
        shoals.iter().map(|(species, heads)| shoal(species, *heads, [-220, -700])).collect();
    let wild = r#"(species: "fry", count: 900, home: (-950, -600), range: (30, 30))"#;
    let contents =
        format!(r#"schools: [{own} {wild}], pods: [(name: "Pod", at: (300, -1340), crew: 1)]"#);
    let mut tank = Tank::build("reef", &contents, &format!("fittings: {fittings:?}"), &[]);
    let heads: u32 = shoals.iter().map(|(_, heads)| heads).sum();
    tank.app.world_mut().primary_mut::<Vitals>().hull = 0.5;
    // An app that has begun takes no more plugins, but it does take systems.
    tank.app.init_resource::<Tally>().add_systems(FixedPostUpdate, watch);
    for _ in 0..8 {
        if tank.escort() < heads {
            tank.ping();
        }
    }
    tank
}

fn has_hostile_shot(tank: &mut Tank) -> bool {
    tank.any(Shot::is_hostile)
}

fn counter(tank: &mut Tank) {
    tank.meet("bastion", AHEAD);
    tank.meet("gate", BESIDE);
    tank.counter();
    tank.run_for(7.0);
}

fn brace(tank: &mut Tank) {
    tank.meet("bastion", AHEAD);
    tank.surge_into_brace();
    tank.run_for(2.0);
}

fn be_shelled(tank: &mut Tank) {
    tank.meet("bastion", AHEAD);
    tank.run_for(7.0);
}

fn surge_under_fire(tank: &mut Tank) {
    tank.meet("bastion", [700.0, -700.0]);
    // It pours the other way, so that the torrent itself carries no shot back.
    tank.tilt("Right", Vec2::Y);
    tank.feed("0 key E down").unwrap();
    assert!(tank.within(8.0, has_hostile_shot));
    tank.feed("0 key E up").unwrap();
    tank.run_for(1.0);
}

fn ping_under_fire(tank: &mut Tank) {
    tank.meet("bastion", AHEAD);
    assert!(tank.within(8.0, has_hostile_shot));
    tank.ping();
}

fn lose_fish_and_call_them(tank: &mut Tank) {
    tank.surge();
    tank.run_for(1.5);
    tank.swim_to([400.0, -700.0]);
    tank.ping();
}

fn gather_wild_fish(tank: &mut Tank) {
    tank.swim_to([-600.0, -650.0]);
    (0..4).for_each(|_| tank.ping());
}

fn shoot_a_mite(tank: &mut Tank) {
    tank.meet("gate", BESIDE);
    tank.meet("mite", [420.0, -700.0]);
    tank.hold("Space", 2.0);
}

fn freeze_and_shoot(tank: &mut Tank) {
    tank.meet("bastion", AHEAD);
    tank.counter();
    tank.hold("Space", 0.6);
    tank.run_for(1.0);
}

fn shoot_a_gate(tank: &mut Tank) {
    tank.meet("gate", AHEAD);
    tank.hold("Space", 1.5);
}

fn ping_in_the_shallows(tank: &mut Tank) {
    tank.swim_to([0.0, -300.0]);
    tank.meet("bastion", [520.0, -300.0]);
    tank.ping();
    tank.run_for(1.5);
}

fn slam(tank: &mut Tank) {
    tank.swim_to([0.0, -300.0]);
    tank.meet("gate", [480.0, -300.0]);
    tank.slam(0.3);
    tank.run_for(2.0);
}

fn leap(tank: &mut Tank) {
    tank.swim_to([0.0, -200.0]);
    tank.meet("gate", [480.0, -300.0]);
    tank.hold("W C", 0.6);
    tank.run_for(3.0);
}

fn boost_past(tank: &mut Tank) {
    tank.meet("gate", BESIDE);
    tank.hold("D C", 1.8);
}

fn tow(tank: &mut Tank) {
    tank.swim_to([300.0, -1290.0]);
    tank.meet("gate", [620.0, -1000.0]);
    tank.tap("F");
    tank.hold("W", 7.0);
}

type Scene = fn(&mut Tank);
type Measure = fn(&Tally) -> f32;
type School = &'static [(&'static str, u32)];

const PLAIN: School = &[("fry", 400)];
const BIG: School = &[("fry", 1100)];
const MIXED: School = &[("tang", 150), ("garibaldi", 150), ("mackerel", 150), ("lanternfish", 150)];

/// Each fitting, with a school, a scene, and what it gives more of in that scene.
#[rustfmt::skip]
const CASES: &[(&str, School, Scene, Measure)] = &[
    ("undertow", PLAIN, counter, |it| it.harm),
    ("live-roe", PLAIN, counter, |it| it.harm),
    ("bow-wave", PLAIN, surge_under_fire, |it| it.own_shots),
    ("second-wind", PLAIN, counter, |it| it.aegis),
    ("hair-trigger", PLAIN, counter, |it| it.overdrive),
    ("crowbar", PLAIN, brace, |it| it.open),
    ("aftershock", PLAIN, counter, |it| it.shockwaves),
    ("rearguard", PLAIN, counter, |it| it.own_shots),
    ("millstone", PLAIN, counter, |it| it.harm),
    ("doorstop", PLAIN, counter, |it| it.open),
    ("battering-shoal", PLAIN, counter, |it| it.harm),
    ("round-trip", PLAIN, counter, |it| it.fish),
    ("spines", PLAIN, be_shelled, |it| it.own_shots),
    ("chain-mail", PLAIN, be_shelled, |it| it.fish),
    ("ink-sac", PLAIN, be_shelled, |it| it.hidden),
    ("remoras", BIG, be_shelled, |it| it.hull),
    ("cornered", PLAIN, be_shelled, |it| it.overdrive),
    ("flash-scales", PLAIN, be_shelled, |it| it.stunned),
    ("pufferfish", &[], be_shelled, |it| it.fish),
    ("hammerhead", PLAIN, ping_under_fire, |it| it.harm),
    ("echo-sounder", PLAIN, ping_under_fire, |it| it.exposed),
    ("welcome-party", PLAIN, gather_wild_fish, |it| it.aegis),
    ("foghorn", PLAIN, ping_under_fire, |it| it.own_shots),
    ("dinner-bell", PLAIN, shoot_a_mite, |it| it.fish),
    ("short-memory", PLAIN, lose_fish_and_call_them, |it| it.fish),
    ("looking-glass", PLAIN, ping_in_the_shallows, |it| it.own_shots),
    ("trawl-door", PLAIN, slam, |it| it.fish),
    ("belly-flop", PLAIN, leap, |it| it.shockwaves),
    ("flying-fish", PLAIN, leap, |it| it.harm),
    ("deep-breath", PLAIN, leap, |it| it.hull),
    ("sun-deck", PLAIN, ping_in_the_shallows, |it| it.overdrive),
    ("crush-depth", PLAIN, be_shelled, |it| it.harm),
    ("riptide", PLAIN, ping_in_the_shallows, |it| it.open),
    ("oilskin", PLAIN, leap, |it| it.aegis),
    ("cavitation", PLAIN, boost_past, |it| it.harm),
    ("cheese-wire", PLAIN, tow, |it| it.harm),
    ("armed-passengers", PLAIN, tow, |it| it.own_shots),
    ("spare-hands", PLAIN, tow, |it| it.hull),
    ("distress-flare", PLAIN, tow, |it| it.aegis),
    ("ice-pick", &[("icefish", 400)], freeze_and_shoot, |it| it.harm),
    ("black-ice", &[("icefish", 400)], shoot_a_mite, |it| it.frozen),
    ("wildfire", &[("emberfish", 400)], shoot_a_mite, |it| it.burning),
    ("tracer", &[("emberfish", 400)], shoot_a_gate, |it| it.burning),
    ("lightning-rod", &[("sparkfish", 400)], be_shelled, |it| it.harm),
    ("blood-in-the-water", &[("snapper", 400)], counter, |it| it.harm),
    ("flechettes", &[("tang", 400)], counter, |it| it.own_shots),
    ("grudge", &[("garibaldi", 400)], be_shelled, |it| it.open),
    ("slipstream", &[("mackerel", 400)], counter, |it| it.aegis),
    ("burning-glass", &[("lanternfish", 400)], be_shelled, |it| it.harm),
    ("evil-eye", &[("butterflyfish", 400)], be_shelled, |it| it.stunned),
    ("backstab", &[("hatchetfish", 400)], counter, |it| it.harm),
    ("heckling", &[("anthias", 400)], be_shelled, |it| it.exposed),
    ("sardine-tin", BIG, gather_wild_fish, |it| it.fish),
    ("early-riser", &[("tang", 70)], be_shelled, |it| it.traits),
    ("menagerie", MIXED, shoot_a_gate, |it| it.harm),
    ("gannet", PLAIN, slam, |it| it.hull),
    ("cormorant", PLAIN, counter, |it| it.fish),
];

#[test]
fn each_fitting_changes_play_in_its_own_way_and_is_seen_to() {
    let mut failures = Vec::new();
    for (id, school, scene, measure) in CASES {
        let [with, without] = [&[*id][..], &[]].map(|fittings| {
            let mut tank = fitted(fittings, school);
            scene(&mut tank);
            let (found, stocked) = tank.fish_accounted_for();
            assert_eq!(found, stocked, "{id}");
            tank.world().resource::<Tally>().clone()
        });
        if measure(&with) <= measure(&without) || with.acted.is_empty() || !without.acted.is_empty()
        {
            failures.push(format!(
                "{id}: {} with, {} without, seen {} times",
                measure(&with),
                measure(&without),
                with.acted.len()
            ));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn every_fitting_has_a_test_and_three_in_four_change_a_rule() {
    let catalog = Catalog::load(&AssetFiles::BuiltIn).unwrap();
    let tested: BTreeSet<_> =
        CASES.iter().map(|(id, ..)| *id).chain(TESTED_ON_A_CROSSING).collect();
    assert_eq!(tested, catalog.fittings.iter().map(|it| it.id.as_str()).collect());
    let does_something_new = |id: &FittingId| {
        catalog[*id].reactions.iter().flat_map(|it| &it.then).any(|it| !matches!(it, Effect::Show))
    };
    let (offered, rules) = (
        catalog.offerable_fittings().count(),
        catalog.offerable_fittings().filter(does_something_new).count(),
    );
    assert!(offered >= 60 && rules * 4 >= offered * 3, "{rules} of {offered}");
}

#[test]
fn a_fitting_is_idle_until_its_trait_wakes() {
    let mut tank = fitted(&["burning-glass"], PLAIN);
    be_shelled(&mut tank);
    assert_eq!(tank.one("bastion").hull, 1.0);
}

proptest! {
#![proptest_config(tidewell_testing::seeded(10))]

#[test]
fn any_set_of_fittings_keeps_a_melee_finite_and_its_ticks_bounded(
is_fitted in prop::collection::vec(prop::bool::weighted(0.7), CASES.len()),
school in prop::sample::subsequence(vec!["icefish", "emberfish", "sparkfish", "snapper", "tang", "garibaldi", "hatchetfish", "anthias"], 4),
presses in prop::collection::vec(prop::sample::select(vec!["E", "Space", "W C", "S C", "D Space", "A E", "F"]), 14),
) {
let fittings: Vec<_> = CASES.iter().zip(is_fitted).filter(|(_, is_fitted)| *is_fitted).map(|((id, ..), _)| *id).collect();
let mut tank = fitted(&fittings, &Vec::from_iter(school.into_iter().map(|it| (it, 200))));
for (round, keys) in presses.into_iter().enumerate() {
for kind in ["mite", "mite", "mite", ["bastion", "stalker", "sower"][round % 3]] {
tank.meet(kind, [400.0 + round as f32 * 40.0, -500.0]);
}
tank.hold(keys, 0.6);
prop_assert!(tank.position().is_finite() && tank.hull().is_finite());
prop_assert!(!tank.any(|at: &Transform| !at.translation.is_finite()));
prop_assert!(tank.followers().iter().all(|fish| fish.position.is_finite()));
}
let tally = tank.world().resource::<Tally>();
prop_assert!(tally.busiest < 600 && !tally.acted.is_empty(), "{} events in a tick", tally.busiest);
let (found, stocked) = tank.fish_accounted_for();
prop_assert_eq!(found, stocked);
}
}
