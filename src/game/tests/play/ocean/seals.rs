//! Sealed bosses: only the right key opens one, and each phase is a checkpoint.

use bevy::prelude::*;

use super::{Tank, school_astern};

fn sealed(kind: &str, at: &str, seals: &str, more: &str) -> String {
    format!(r#"enemies: [(name: "Boss", kind: "{kind}", at: {at}, seals: [{seals}])], {more}"#)
}

fn unharmed(contents: &str, tasks: &[&str], scenes: &str) -> Tank {
    let mut tank = Tank::with_goals(contents, tasks, scenes);
    tank.app.world_mut().resource_mut::<tidewell_game::storage::Settings>().assists.no_damage =
        true;
    tank
}

const DESTROY: &[&str] = &[r#"Destroy("Boss")"#];

#[test]
fn no_gun_and_no_surge_harms_one_that_they_are_not_the_key_to() {
    for seal in ["Tide", "Slam", "Surge(900)", "Shut"] {
        let mut tank = unharmed(
            &sealed("warden-shut", "(1150, -700)", seal, &school_astern(600)),
            DESTROY,
            "",
        );
        tank.gather(600);
        tank.swim_to([550.0, -700.0]);
        tank.surge();
        for _ in 0..4 {
            tank.hold("L Space", 1.0);
            tank.tap("Q");
        }
        let boss = tank.one("warden-shut");
        assert!(
            tank.summary().surges == Some(1) && boss.hull == 1.0 && boss.awake,
            "{seal}: {boss:?}"
        );
    }
}

#[test]
fn each_key_opens_its_own_seal() {
    let mut surged = unharmed(
        &sealed("warden-shut", "(1150, -700)", "Surge(400)", &school_astern(600)),
        DESTROY,
        "",
    );
    surged.gather(600);
    surged.swim_to([550.0, -700.0]);
    surged.surge();

    let mut slammed = unharmed(&sealed("warden-shut", "(420, -100)", "Slam", ""), DESTROY, "");
    slammed.slam(0.3);
    slammed.swim_to([0.0, -100.0]);

    let ebb = r#"(when: Time(0), tide: (planet: "Tank", level: -600))"#;
    let dried = unharmed(&sealed("warden-shut", "(500, -560)", "Tide", ""), DESTROY, ebb);

    for (key, mut tank) in [("surge", surged), ("slam", slammed), ("tide", dried)] {
        tank.hold("L Space", 2.0);
        assert!(tank.one("warden-shut").hull < 0.92, "{key}: {:?}", tank.one("warden-shut"));
    }
}

#[test]
fn a_retry_finds_a_boss_in_the_phase_that_it_had_reached() {
    let mut tank = unharmed(&sealed("maw", "(500, -700)", "Open, Feeding", ""), DESTROY, "");
    tank.feed("0 key Space down").unwrap();
    let turned = tank.within(40.0, |tank| {
        let way = tank.all("maw").first().map(|it| it.at - tank.position());
        tank.tilt("Right", way.unwrap_or_default());
        way.is_none()
    });
    assert!(turned);
    tank.retry();
    assert_eq!((tank.all("maw").len(), tank.one("maw-shut").hull), (0, 1.0));
}

#[test]
fn a_pod_that_is_thrown_into_the_hatch_stops_what_nothing_else_can() {
    let sea = sealed(
        "works-hatch",
        "(120, -20)",
        "Shut",
        r#"pods: [(name: "Order", at: (0, -790), crew: 1)]"#,
    );
    let ebb = r#"(when: Time(0), tide: (planet: "Tank", level: -300))"#;
    let mut tank = unharmed(&sea, &[r#"Deliver("Order", "Boss")"#], ebb);
    tank.tap("F");
    tank.swim_to([-700.0, -340.0]);
    tank.run_for(1.0);
    assert_eq!(tank.summary().crew_saved, Some(0), "the surface does not take it");
    tank.swim_to([0.0, -1050.0]);
    tank.run_for(1.0);
    tank.feed("0 key W down\n0 key C down").unwrap();
    assert!(tank.within(3.0, |tank| tank.summary().prompt == Some("Let go now to throw it in")));
    tank.feed("0 key W up\n0 key C up").unwrap();
    tank.tap("F");
    tank.run_for(2.5);
    assert_eq!((tank.summary().outcome, tank.summary().crew_saved), (Some("won"), Some(1)));
}
