//! Each species' trait, beside a plain escort of fry in the same sea.

use bevy::prelude::*;
use tidewell_sim::combat::{Cover, Guard, Staggered, Tactics};
use tidewell_sim::ocean::{Escort, Hazard, Stance};
use tidewell_sim::{Modifiers, PlayerAccess};

use super::{Tank, shoal};

const AHEAD: [f32; 2] = [560.0, -700.0];

/// What `play` measures with 400 of `species`, and then with 400 fry.
fn with_and_without<T>(species: &str, contents: &str, play: impl Fn(&mut Tank) -> T) -> [T; 2] {
    [species, "fry"].map(|species| play(&mut Tank::with_school(&[(species, 400)], contents)))
}

#[test]
fn two_sardines_take_the_room_of_one_fish() {
    let mut tank = Tank::new(&format!("schools: [{}]", shoal("sardine", 900, [-330, -700])));
    tank.ping();
    assert_eq!((tank.escort(), tank.world().primary::<Escort>().room()), (600, 300));
}

#[test]
fn sardines_are_lost_before_other_fish() {
    let mut tank = Tank::with_school(&[("sardine", 800), ("icefish", 400)], "");
    tank.surge();
    tank.run_for(1.5);
    assert!(tank.heads("icefish") >= 365, "{}", tank.heads("icefish"));
    assert!(tank.world().primary::<Escort>().room().abs_diff(600) <= 2);
}

#[test]
fn fry_grow_into_the_species_that_the_escort_has_most_of() {
    let mut tank = Tank::with_school(&[("icefish", 250), ("fry", 300)], "");
    tank.run_for(6.0);
    assert_eq!((tank.heads("icefish"), tank.heads("fry")), (450, 100));
}

#[test]
fn anthias_talk_passing_fish_into_joining() {
    let [with, without] = ["anthias", "fry"].map(|species| {
        let schools = shoal(species, 400, [-330, -700]) + &shoal("tang", 200, [1400, -700]);
        let mut tank = Tank::new(&format!("schools: [{schools}]"));
        tank.gather_all(400);
        tank.swim_to([1200.0, -700.0]);
        tank.run_for(3.0);
        tank.heads("tang")
    });
    assert!(with > 150 && without == 0, "{with} {without}");
}

#[test]
fn tangs_cut_the_plates_and_the_net_of_a_trawler_that_comes_near() {
    let [with, without] = with_and_without("tang", "", |tank| {
        tank.meet("trawler", [240.0, -700.0]);
        tank.run_for(1.0);
        let is_plated = tank.any(|tactics: &Tactics| tactics.plated);
        let is_net_cut = tank.within(3.0, |tank| {
            let Some(net) = tank.all("net").pop() else { return true };
            tank.tilt("Left", (net.at - Vec2::Y * 200.0 - tank.position()) / 80.0);
            false
        });
        (is_plated, is_net_cut)
    });
    assert_eq!([with, without], [(false, true), (true, false)]);
}

#[test]
fn tangs_cut_weed_and_emberfish_melt_icicles() {
    for (species, hazard) in [("tang", "tangle"), ("emberfish", "icicle")] {
        let contents = format!("hazards: [(at: (700, -700), kind: \"{hazard}\")]");
        let left = with_and_without(species, &contents, |tank| {
            tank.surge();
            tank.any(|_: &Hazard| true)
        });
        assert_eq!(left, [false, true], "{hazard}");
    }
}

#[test]
fn a_false_eye_draws_fire_away_from_the_ship() {
    let [with, without] = with_and_without("butterflyfish", "", |tank| {
        tank.meet("bastion", AHEAD);
        tank.run_for(4.5);
        tank.escort()
    });
    assert!(with == 400 && without < 300, "{with} {without}");
}

#[test]
fn snappers_bite_what_comes_near_the_ring() {
    let left = with_and_without("snapper", "", |tank| {
        tank.meet("mite", [400.0, -700.0]);
        tank.run_for(3.0);
        tank.all("mite").len()
    });
    assert_eq!(left, [0, 1]);
}

#[test]
fn garibaldis_throw_a_shot_back_at_its_gun() {
    let [with, without] = with_and_without("garibaldi", "", |tank| {
        tank.meet("harvester", [690.0, -700.0]);
        tank.run_for(5.5);
        tank.one("harvester").hull
    });
    assert!(with < 0.9 && without == 1.0, "{with} {without}");
}

#[test]
fn mackerel_surge_farther() {
    let [with, without] = with_and_without("mackerel", "", |tank| {
        tank.hold("E", 0.5);
        let mut farthest = 0.0_f32;
        tank.within(4.0, |tank| {
            farthest = tank.followers().iter().map(|fish| fish.position.x).fold(farthest, f32::max);
            matches!(tank.stance(), Stance::Following)
        });
        farthest
    });
    assert!(with > without + 350.0, "{with} {without}");
}

#[test]
fn mackerel_are_back_sooner_from_the_same_rock() {
    let wall = "rocks: [[(700, -1200), (800, -1200), (800, -200), (700, -200)]]";
    let [with, without] = with_and_without("mackerel", wall, |tank| {
        tank.hold("E", 0.5);
        let is_back = |tank: &mut Tank| matches!(tank.stance(), Stance::Following);
        (0..80).take_while(|_| !tank.within(0.05, is_back)).count()
    });
    assert!(with + 5 < without, "{with} {without}");
}

#[test]
fn mackerel_can_surge_from_beyond_where_a_machine_sees_it_coming() {
    let mut tank = Tank::with_school(&[("mackerel", 400)], "");
    tank.meet("bastion", [1100.0, -700.0]);
    tank.surge();
    assert!(tank.any(Staggered::is_open));
}

#[test]
fn icefish_freeze_a_machine_for_longer_than_a_surge_alone_holds_it() {
    let is_awake = with_and_without("icefish", "", |tank| {
        tank.meet("bastion", AHEAD);
        tank.counter();
        tank.run_for(7.0);
        tank.one("bastion").awake
    });
    assert_eq!(is_awake, [false, true]);
}

#[test]
fn emberfish_leave_a_machine_burning() {
    let [with, without] = with_and_without("emberfish", "", |tank| {
        tank.meet("bastion", AHEAD);
        tank.counter();
        let hull = tank.one("bastion").hull;
        tank.run_for(3.0);
        hull - tank.one("bastion").hull
    });
    assert!(with > 0.3 && without == 0.0, "{with} {without}");
}

#[test]
fn lanternfish_light_the_water_and_the_weak_points_behind_plates() {
    let [with, without] = with_and_without("lanternfish", "", |tank| {
        let light = tank.world().primary::<Modifiers>().escort.light;
        tank.take_weapon("Lance");
        tank.meet("gate", AHEAD);
        tank.run_for(0.5);
        tank.tap("Space");
        tank.run_for(0.5);
        (light, 1.0 - tank.one("gate").hull)
    });
    assert!(with.0 > 500.0 && without.0 == 0.0);
    assert!(with.1 > without.1 * 4.0, "{with:?} {without:?}");
}

#[test]
fn hatchetfish_leave_the_ship_unseen_after_a_surge_so_that_nothing_braces() {
    let has_braced = with_and_without("hatchetfish", "", |tank| {
        tank.surge();
        tank.meet("bastion", [-840.0, -700.0]);
        tank.feed("0 key E down").unwrap();
        tank.within(3.0, |tank| tank.any(|guard: &Guard| guard.braced_for.is_some()))
    });
    assert_eq!(has_braced, [false, true]);
}

#[test]
fn hatchetfish_do_not_hide_the_ship_from_a_sentry() {
    let mut tank = Tank::with_school(&[("hatchetfish", 400)], "");
    tank.meet("sentry", [0.0, -300.0]);
    tank.surge();
    assert!(tank.within(2.0, |tank| {
        let cover = tank.world().primary::<Cover>();
        cover.has_vanished() && cover.suspicion > 0.0
    }));
}

#[test]
fn sparkfish_send_lightning_to_machines_that_the_surge_missed() {
    let is_struck = with_and_without("sparkfish", "", |tank| {
        tank.meet("bastion", AHEAD);
        tank.meet("gate", [AHEAD[0], -330.0]);
        tank.counter();
        tank.one("gate").hull < 1.0
    });
    assert_eq!(is_struck, [true, false]);
}

#[test]
fn escorted_fish_swim_in_bands_of_their_own_species() {
    let mut tank = Tank::with_school(&[("tang", 400), ("icefish", 400)], "");
    tank.run_for(2.0);
    let ship = tank.position();
    let quartiles = |school| {
        let own = tank.followers().iter().filter(|fish| fish.tag.school == school);
        let mut radii: Vec<_> = own.map(|fish| fish.position.distance(ship)).collect();
        radii.sort_by(f32::total_cmp);
        Vec2::new(radii[100], radii[300])
    };
    assert!(quartiles(0).y + 10.0 < quartiles(1).x, "{} {}", quartiles(0), quartiles(1));
}

#[test]
fn icefish_freeze_a_machine_that_comes_near_the_ring() {
    let is_frozen = with_and_without("icefish", "", |tank| {
        tank.meet("stalker", [280.0, -700.0]);
        tank.within(1.0, |tank| tank.any(|it: &Staggered| it.frozen > 0.0))
    });
    assert_eq!(is_frozen, [true, false]);
}
