//! Finding, gathering, shepherding, outrunning and capsizing.

use bevy::prelude::*;
use tidewell_sim::ocean::Herd;
use tidewell_sim::{Progress, Session};

use super::{Tank, posted, school_astern};

fn failure(tank: &Tank) -> Option<&'static str> {
    tank.world().resource::<Progress>().failure(&tank.world().resource::<Session>().mission)
}

fn calf(tank: &Tank) -> (Vec2, f32) {
    let mut herds = tank.world().try_query::<(&Herd, &Transform)>().unwrap();
    herds.iter(tank.world()).map(|(herd, at)| (at.translation.xy(), herd.strength)).next().unwrap()
}

#[test]
fn what_is_to_be_found_is_not_found_through_rock() {
    let sea = r#"spots: [(name: "It", at: (400, -700), radius: 300)], rocks: [[(200, -900), (200, -500), (280, -500), (280, -900)]]"#;
    let mut tank = Tank::with_goals(sea, &[r#"Find("It")"#], "");
    tank.swim_to([130.0, -700.0]);
    tank.run_for(9.0);
    assert_eq!(
        (tank.summary().outcome, tank.summary().prompt),
        (None, Some("Ping, and follow the echo"))
    );
    tank.swim_to([100.0, -350.0]);
    tank.swim_to([450.0, -350.0]);
    tank.hold("S", 1.0);
    assert_eq!(tank.summary().outcome, Some("won"));
}

#[test]
fn a_gathering_is_done_by_the_ping_that_makes_up_the_number() {
    let mut tank = Tank::with_goals(&school_astern(900), &[r#"Gather("Tank", 500)"#], "");
    tank.gather(300);
    assert_eq!(tank.summary().outcome, None);
    tank.tap("E");
    tank.run_for(1.5);
    assert_eq!(tank.summary().outcome, Some("won"));
}

const WHALES: &str = r#"herds: [(name: "Whales", species: "whale", path: [(1000, -700), (1400, -700), (1800, -700)])],"#;
const LEGS: &[&str] = &[r#"Shepherd("Whales", 2)"#, r#"Shepherd("Whales", 3)"#];

#[test]
fn whales_wait_for_the_ship_and_a_retry_finds_them_as_far_as_they_had_come() {
    let mut tank = Tank::with_goals(WHALES, LEGS, "");
    tank.run_for(3.0);
    assert_eq!(
        (calf(&tank).0.x, tank.summary().prompt),
        (1000.0, Some("They will not go on without you"))
    );
    tank.swim_to([900.0, -500.0]);
    assert!(tank.within(6.0, |tank| tank.goals_done() == 1));
    tank.retry();
    assert_eq!(calf(&tank).0.x, 1400.0);
}

#[test]
fn a_machine_holds_the_calf_and_takes_her_unless_an_escort_shields_her() {
    let strength = |is_escorted: bool| {
        let sea = format!(
            "{WHALES} {} enemies: [{}]",
            school_astern(300),
            posted("gate", &[[100, -1280]])
        );
        let mut tank = Tank::with_goals(&sea.replace("(1000, -700)", "(100, -1000)"), LEGS, "");
        tank.app.world_mut().resource_mut::<tidewell_game::storage::Settings>().assists.no_damage =
            true;

        if is_escorted {
            tank.gather(300);
        }
        tank.swim_to([50.0, -850.0]);
        tank.run_for(45.0);
        assert!(calf(&tank).0.x < 110.0);
        (calf(&tank).1, failure(&tank))
    };
    assert_eq!(strength(false), (0.0, Some("The calf was taken")));
    assert!(matches!(strength(true), (0.5.., None)));
}

#[test]
fn a_pod_must_be_over_the_sill_before_it_dries() {
    let sea = r#"pods: [(name: "Pod", at: (0, -790))], spots: [(name: "Pool", at: (1500, -700))],
        floor: [(500, -1400), (600, -400), (900, -400), (1000, -1400)]"#;
    let ebb = r#"(when: Latched("Pod"), tide: (planet: "Tank", level: -600, seconds: 12))"#;
    let latched = || {
        let mut tank = Tank::with_goals(sea, &[r#"Outrun("Pod", "Pool")"#], ebb);
        tank.tap("F");
        tank
    };
    let mut prompt = latched();
    [[300.0, -230.0], [1250.0, -300.0]].into_iter().for_each(|place| prompt.swim_to(place));
    prompt.hold("S D", 2.0);
    assert_eq!((prompt.summary().outcome, prompt.summary().crew_saved), (Some("won"), Some(3)));

    let mut late = latched();
    late.run_for(20.0);
    assert_eq!(
        (late.summary().outcome, failure(&late)),
        (Some("lost"), Some("The pod did not get through"))
    );
    late.retry();
    assert_eq!(
        (late.summary().outcome, late.world().resource::<tidewell_sim::ocean::Dive>().level),
        (None, 0.0)
    );
}

#[test]
fn a_sealed_boat_counts_when_it_is_slammed() {
    let sea = r#"enemies: [(kind: "skiff", at: (250, 0), seals: [Slam])]"#;
    let mut tank = Tank::with_goals(sea, &[r#"Capsize("Tank", 1)"#], "");
    tank.hold("I Space", 2.0);
    assert_eq!(tank.one("skiff").hull, 1.0);
    tank.swim_to([-250.0, -350.0]);
    tank.slam(0.3);
    tank.run_for(1.0);
    assert_eq!(tank.summary().outcome, Some("won"));
}
