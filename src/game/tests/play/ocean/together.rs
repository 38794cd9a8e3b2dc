//! What two ships can do that one cannot.

use bevy::prelude::*;

use super::players::pair;
use super::{Tank, school_astern};

fn second_pings(tank: &mut Tank) {
    tank.hold_pad("button LeftTrigger", 1.0, 0.03);
    tank.run_for(1.7);
}

#[test]
fn three_seconds_beside_a_wreck_revive_it_and_nothing_does_from_afar() {
    for (wrecked, away, back) in
        [(1, "key D", "key A"), (0, "pad2 axis LeftStickX -1", "pad2 axis LeftStickX 1")]
    {
        let mut tank = pair("");
        let push = |tank: &mut Tank, input: &str, is_done: fn(f32) -> bool| {
            let is_key = input.starts_with("key");
            tank.feed(&format!("0 {input} {}", if is_key { "down" } else { "" })).unwrap();
            assert!(tank.within(5.0, |tank| is_done(tank.ships()[0].x - tank.ships()[1].x)));
            tank.feed(&if is_key {
                format!("0 {input} up")
            } else {
                "0 pad2 axis LeftStickX 0".to_owned()
            })
            .unwrap();
        };
        push(&mut tank, away, |gap| gap > 400.0);
        tank.wreck(wrecked);
        tank.run_for(6.0);
        assert_eq!((tank.ships()[wrecked].hull, tank.summary().outcome), (0.0, None));

        push(&mut tank, back, |gap| gap < 170.0);
        tank.run_for(2.6);
        assert_eq!(tank.ships()[wrecked].hull, 0.0);
        tank.run_for(0.5);
        assert_eq!(tank.ships()[wrecked].hull, 0.5, "{:?}", tank.ships());
    }
}

#[test]
fn a_ping_evens_out_two_escorts_and_takes_all_of_a_wrecks() {
    let mut tank = pair(&school_astern(600));
    tank.gather(600);
    tank.run_for(2.0);
    for _ in 0..2 {
        second_pings(&mut tank);
        assert_eq!(tank.escorts(), [300, 300]);
    }
    tank.wreck(1);
    tank.tap("E");
    tank.run_for(1.7);
    assert_eq!(tank.escorts(), [600, 0]);
}

#[test]
fn surges_that_meet_open_armour_that_the_same_two_apart_do_not() {
    let [apart, together] = [1.5, 0.0].map(|delay| {
        let mut tank = pair(&school_astern(300));
        tank.gather(300);
        second_pings(&mut tank);
        assert_eq!(tank.escorts(), [150, 150]);
        tank.meet("gate", [600.0, -700.0]);
        let second =
            format!("{delay} pad2 button LeftTrigger 1\n{} pad2 button LeftTrigger 0", delay + 0.5);
        tank.feed(&format!("0 key E down\n0.5 key E up\n{second}")).unwrap();
        let is_opened =
            tank.within(3.5, |tank| tank.summary().surges > Some(0) && !tank.one("gate").awake);
        assert_eq!(tank.summary().surges, Some(2));
        is_opened
    });
    assert!(together && !apart, "{together} {apart}");
}

#[test]
fn two_ropes_lift_a_pod_faster_than_one() {
    let [one, two] = [false, true].map(|is_helped| {
        let mut tank = pair(r#"pods: [(name: "Pod", at: (-55, -760), crew: 3)]"#);
        tank.tap("F");
        tank.hold_pad("button South", f32::from(is_helped), 0.05);
        tank.feed("0 key W down\n0 pad2 axis LeftStickY 0.8").unwrap();
        assert!(tank.within(15.0, |tank| tank.summary().crew_saved == Some(3)));
        tank.summary().tick.unwrap() as f32
    });
    assert!(two < one * 0.85, "{two} ticks against {one}");
}

#[test]
fn neither_ship_can_push_the_other() {
    let mut tank = pair("");
    let before = tank.ships()[1];
    tank.hold("A C", 1.0);
    assert!(tank.ships()[0].x < before.x - 100.0 && tank.ships()[1] == before);
}

#[test]
fn either_ones_breach_takes_both_even_a_wreck() {
    for (leaper, other, script) in [
        (0, 1, "0 key W down\n0 key C down"),
        (1, 0, "0 pad2 axis LeftStickY 1\n0 pad2 button LeftTrigger2 1"),
    ] {
        let mut tank = pair("");
        tank.wreck(other);
        tank.feed(script).unwrap();
        assert!(tank.within(12.0, |tank| tank.summary().view == Some("space")), "{leaper}");
        let [first, second] = tank.ships();
        assert!(first == second && first.hull == 1.0, "{first:?} {second:?}");
    }
}

#[test]
fn a_sturdy_machine_takes_more_shots_from_a_pair() {
    let [alone, paired] = [Tank::new(""), pair("")].map(|mut tank| {
        tank.meet("harvester", [450.0, -700.0]);
        tank.hold("Space", 0.6);
        tank.run_for(0.6);
        1.0 - tank.one("harvester").hull
    });
    assert!(paired > 0.0 && (alone / paired - 1.5).abs() < 0.01, "{alone} {paired}");
}
