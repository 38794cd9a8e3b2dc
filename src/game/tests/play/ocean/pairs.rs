//! Each pair of traits, beside the same escort with too few of one of its two species.

use tidewell_sim::combat::{Cover, Shot, Staggered, Tactics};
use tidewell_sim::{PlayerAccess, Vitals};

use super::{Tank, shoal};

const AHEAD: [f32; 2] = [560.0, -700.0];
/// Beside a machine that is `AHEAD`, and clear of a torrent that is aimed at that.
const BESIDE: [f32; 2] = [560.0, -360.0];

/// Whether `play` sees the pair `id` at work. It must with both `species`, and not with either alone.
fn assert_needs_both(id: &str, species: [&str; 2], play: impl Fn(&mut Tank) -> bool) {
    for heads in [[450, 450], [450, 0], [0, 450]] {
        let shoals: Vec<_> =
            species.into_iter().zip(heads).filter(|(_, heads)| *heads > 0).collect();
        let (mut tank, has_both) = (Tank::with_school(&shoals, ""), shoals.len() == 2);
        assert_eq!(tank.traits().iter().any(|it| it == id), has_both, "{shoals:?}");
        assert_eq!(play(&mut tank), has_both, "{shoals:?}");
    }
}

fn is_frozen(tank: &Tank) -> bool {
    tank.any(|it: &Staggered| it.frozen > 0.0)
}

#[test]
fn steam_scalds_a_machine_beside_the_one_that_is_struck() {
    assert_needs_both("steam", ["icefish", "emberfish"], |tank| {
        tank.meet("bastion", AHEAD);
        tank.meet("gate", BESIDE);
        tank.counter();
        tank.one("gate").hull < 1.0
    });
}

#[test]
fn shatter_sprays_shards_from_the_machine_that_is_struck() {
    assert_needs_both("shatter", ["icefish", "tang"], |tank| {
        tank.meet("sower", [400.0, -700.0]);
        tank.hold("E", 0.4);
        tank.within(0.8, |tank| tank.any(|shot: &Shot| !shot.is_hostile()))
    });
}

#[test]
fn hot_knives_open_a_machine_that_is_braced() {
    assert_needs_both("hot-knives", ["tang", "emberfish"], |tank| {
        tank.meet("bastion", AHEAD);
        tank.surge_into_brace();
        tank.any(Staggered::is_open)
    });
}

#[test]
fn a_thunderclap_stuns_a_machine_behind_the_ship_as_a_surge_leaves() {
    assert_needs_both("thunderclap", ["sparkfish", "mackerel"], |tank| {
        tank.meet("gate", [-380.0, -700.0]);
        tank.hold("L E", 0.5);
        tank.run_for(0.2);
        !tank.one("gate").awake
    });
}

#[test]
fn a_live_wire_shocks_a_machine_beyond_a_bite() {
    assert_needs_both("live-wire", ["sparkfish", "snapper"], |tank| {
        tank.meet("gate", [480.0, -700.0]);
        tank.within(1.0, |tank| !tank.one("gate").awake)
    });
}

#[test]
fn dazzle_stuns_the_gun_whose_shot_is_turned() {
    assert_needs_both("dazzle", ["lanternfish", "garibaldi"], |tank| {
        tank.meet("harvester", [690.0, -700.0]);
        tank.within(5.0, |tank| !tank.one("harvester").awake)
    });
}

#[test]
fn a_hot_temper_sets_alight_the_gun_whose_shot_is_turned() {
    assert_needs_both("hot-temper", ["emberfish", "garibaldi"], |tank| {
        tank.meet("harvester", [690.0, -700.0]);
        tank.within(5.0, |tank| tank.any(|it: &Staggered| it.burning > 0.0))
    });
}

#[test]
fn a_double_bluff_hides_the_ship_at_a_ping() {
    assert_needs_both("double-bluff", ["hatchetfish", "butterflyfish"], |tank| {
        tank.tap("E");
        tank.within(0.5, |tank| tank.world().primary::<Cover>().has_vanished())
    });
}

#[test]
fn a_nursery_mends_the_hull() {
    assert_needs_both("nursery", ["fry", "anthias"], |tank| {
        tank.app.world_mut().primary_mut::<Vitals>().hull = 0.5;
        tank.run_for(5.0);
        tank.hull() > 0.53
    });
}

#[test]
fn a_frenzy_bites_the_machines_round_a_wreck() {
    assert_needs_both("frenzy", ["snapper", "sardine"], |tank| {
        tank.meet("gate", [450.0, -330.0]);
        tank.meet("mite", [260.0, -620.0]);
        tank.run_for(1.5);
        tank.one("gate").hull < 1.0
    });
}

#[test]
fn a_rumour_brings_a_far_shoal_to_a_counter() {
    let joined = [450, 60].map(|mackerel| {
        let own = shoal("anthias", 450, [-330, -700]) + &shoal("mackerel", mackerel, [-330, -700]);
        let mut tank = Tank::new(&format!("schools: [{own} {}]", shoal("tang", 200, [900, -1150])));
        tank.gather_all(450 + mackerel);
        tank.meet("bastion", AHEAD);
        tank.counter();
        tank.heads("tang")
    });
    assert!(joined[0] > 100 && joined[1] == 0, "{joined:?}");
}

#[test]
fn an_ambush_makes_a_counter_take_a_third_of_a_harvester() {
    assert_needs_both("ambush", ["lanternfish", "hatchetfish"], |tank| {
        tank.meet("harvester", [690.0, -700.0]);
        tank.counter();
        tank.one("harvester").hull < 0.67
    });
}

#[test]
fn pack_ice_freezes_a_gun_that_hits_the_shield() {
    assert_needs_both("pack-ice", ["icefish", "sardine"], |tank| {
        tank.meet("bastion", AHEAD);
        tank.within(6.0, |tank| is_frozen(tank))
    });
}

#[test]
fn hail_holds_a_machine_that_the_surge_missed_long_after_lightning_would() {
    assert_needs_both("hail", ["icefish", "sparkfish"], |tank| {
        tank.meet("harvester", [690.0, -700.0]);
        tank.meet("gate", [690.0, -330.0]);
        tank.counter();
        tank.run_for(2.5);
        !tank.one("gate").awake
    });
}

#[test]
fn breakers_cut_the_plates_off_all_that_a_slam_reaches() {
    assert_needs_both("breakers", ["tang", "mackerel"], |tank| {
        tank.meet("gate", [650.0, -300.0]);
        tank.slam(0.2);
        tank.run_for(0.2);
        !tank.any(|tactics: &Tactics| tactics.plated)
    });
}
