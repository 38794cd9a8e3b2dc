//! The leap, the slam and the thrown pod.

use bevy::prelude::*;
use tidewell_sim::behaviours::{Dropper, Shield};
use tidewell_sim::ocean::{Dive, Swimmer};

use super::{Tank, posted};

#[test]
fn the_escort_leaps_after_the_ship_and_all_of_it_comes_down() {
    let mut tank = Tank::escorted("reef", 600, "");
    tank.feed("0 key W down\n0 key D down\n0 key C down").unwrap();
    assert!(tank.within(5.0, |tank| tank.position().y > 0.0));
    tank.feed("0 key W up\n0 key C up\n1 key D up").unwrap();
    let mut have_flown = std::collections::HashSet::new();
    tank.within(3.0, |tank| {
        have_flown
            .extend(tank.followers().iter().filter(|it| it.position.y > 30.0).map(|it| it.id));
        false
    });
    assert!(have_flown.len() > 480, "{}", have_flown.len());
    tank.hold("S", 0.6);
    tank.run_for(2.0);
    assert!(tank.escort() == 600 && tank.followers().iter().all(|it| it.position.y < 10.0));
}

#[test]
fn a_slam_grows_with_its_height_and_raises_a_wave_that_travels() {
    let [low, high] = [0.05, 1.2].map(|lift| {
        let mut tank = Tank::with(
            &format!(
                r#"enemies: [(name: "It", kind: "bastion", at: (2300, -1200)), {}]"#,
                posted("net", &[[780, -300]])
            ),
            "Destroy(\"It\")",
            &[],
        );
        tank.slam(lift + 0.15);
        assert_eq!(tank.summary().slams, Some(1));
        let mut crests = [(0.0, 0.0); 2];
        let mut was_stunned = false;
        for step in 0..60 {
            tank.run_for(0.05);
            was_stunned |= !tank.one("net").awake;
            for (crest, x) in crests.iter_mut().zip([300.0, 900.0]) {
                let height = tank.world().resource::<Dive>().waves.height(x);
                *crest = if height > crest.0 { (height, step as f32 / 20.0) } else { *crest };
            }
        }
        assert!(crests[1].1 > crests[0].1 + 0.8, "{crests:?}");
        (crests[0].0, was_stunned)
    });
    assert!(low.0 > 25.0 && high.0 > low.0 * 1.8 && !low.1 && high.1, "{low:?} {high:?}");
}

#[test]
fn falling_back_without_a_boost_is_no_slam() {
    let mut tank = Tank::new("");
    tank.feed("0 key W down\n0 key C down").unwrap();
    assert!(tank.within(5.0, |tank| tank.position().y > 100.0));
    tank.feed("0 key W up\n0 key C up\n0 key S down").unwrap();
    tank.run_for(3.0);
    assert_eq!((tank.summary().view, tank.summary().slams), (Some("ocean"), Some(0)));
}

#[test]
fn a_slam_flips_a_shield_scatters_a_mine_and_capsizes_a_skiff() {
    let mut tank = Tank::new("");
    tank.meet("bastion", [-380.0, -200.0]);
    tank.meet("mine", [190.0, -170.0]);
    tank.run_for(0.1);
    tank.meet("skiff", [350.0, 0.0]);
    tank.slam(0.35);
    tank.run_for(0.8);
    let facing = tank.world().try_query::<&Shield>().unwrap().single(tank.world()).unwrap().facing;
    assert!(facing.x < -0.7, "{facing}");
    assert!(tank.one("mine").at.distance(Vec2::new(190.0, -170.0)) > 300.0);
    assert!(tank.one("skiff").hull < 0.5);
    assert!(!tank.within(5.0, |tank| tank.one("skiff").awake));
}

#[test]
fn a_wave_beaches_a_machine_and_it_dries_out() {
    let shore = "floor: [(-2500, -1300), (400, -1300), (620, -60), (800, -4), (2500, 6)]";
    let mut tank = Tank::with(
        &format!(r#"{shore}, enemies: [(name: "It", kind: "bastion", at: (-2300, -1100))]"#),
        "Destroy(\"It\")",
        &[],
    );
    tank.slam(1.2);
    tank.meet("sower", [330.0, -70.0]);
    assert!(
        tank.within(4.0, |tank| tank.one("sower").at.x > 800.0 && tank.one("sower").at.y > 0.0)
    );
    tank.run_for(3.0);
    let ashore = tank.one("sower");
    assert!(ashore.at.y > 0.0 && !ashore.awake, "{ashore:?}");
    assert!(tank.within(15.0, |tank| tank.all("sower").is_empty()));
}

#[test]
fn a_skiff_shows_where_its_charge_will_burst_and_no_escort_turns_that() {
    let mut tank = Tank::escorted("reef", 300, "");
    tank.meet("skiff", [200.0, 0.0]);
    let mark = |tank: &Tank| {
        tank.world().try_query::<&Dropper>().unwrap().single(tank.world()).unwrap().warning()
    };
    assert!(tank.within(5.0, |tank| mark(tank).is_some()));
    assert!(mark(&tank).unwrap().0.distance(tank.position()) < 20.0);
    assert!(
        !tank.within(1.5, |tank| tank.hull() < 1.0) && tank.within(1.0, |tank| tank.hull() < 1.0)
    );
}

#[test]
fn a_pod_let_go_while_rising_fast_is_caught_in_the_air_for_a_bonus() {
    let [towed, thrown, dropped] =
        [("W C", None), ("W C", Some(-380.0)), ("W", Some(-700.0))].map(|(keys, release)| {
            let mut tank = Tank::new(r#"pods: [(name: "Pod", at: (0, -810), crew: 2)]"#);
            tank.tap("F");
            keys.split(' ').for_each(|key| tank.feed(&format!("0 key {key} down")).unwrap());
            assert!(tank.within(5.0, |tank| tank.position().y > release.unwrap_or(-10.0)));
            if release.is_some() {
                tank.tap("F");
            }
            tank.feed("0 key C up\n0 key W up").unwrap();
            tank.run_for(3.0);
            (tank.summary().crew_saved.unwrap(), tank.points())
        });
    assert_eq!([towed, thrown, dropped], [(2, 500), (2, 800), (0, 0)]);
}

#[test]
fn with_a_goal_left_a_breach_takes_a_further_hold_above_the_line() {
    let sea = r#"enemies: [(name: "It", kind: "bastion", at: (2300, -1200))]"#;
    let insisting = |tank: &Tank| {
        tank.world().try_query::<&Swimmer>().unwrap().single(tank.world()).unwrap().insisting
    };
    let [brief, long] = [1.0, 1.6].map(|seconds| {
        let mut tank = Tank::with(sea, "Destroy(\"It\")", &[]);
        tank.feed("0 key W down\n0 key C down").unwrap();
        assert!(tank.within(5.0, |tank| insisting(tank).is_some()));
        assert!(tank.summary().prompt.unwrap().contains("keep holding to leave"));
        tank.run_for(seconds);
        tank.feed("0 key W up\n0 key C up").unwrap();
        tank.run_for(3.0);
        tank.summary().view
    });
    assert_eq!((brief, long), (Some("ocean"), Some("space")));
}
