//! Sentries, and what hides a ship from them.

use bevy::prelude::*;
use tidewell_sim::PlayerAccess;
use tidewell_sim::combat::Cover;

use super::Tank;

/// Its beam begins by pointing away from the ship, and comes round to it in four seconds.
const SENTRY: &str =
    r#"enemies: [(kind: "sentry", at: (500, -700))], spots: [(name: "Door", at: (0, -300))],"#;
const SNEAK: &[&str] = &[r#"Sneak("Door")"#];

fn is_seen(tank: &mut Tank) -> bool {
    tank.world().primary::<Cover>().is_alarm_raised
}

#[test]
fn a_ship_in_the_open_is_found_and_burned_but_not_behind_rock_or_in_a_school() {
    let mut open = Tank::with_goals(SENTRY, SNEAK, "");
    assert!(!open.within(3.0, is_seen) && open.within(2.0, is_seen));
    open.run_for(1.5);
    assert!(open.hull() < 0.7);
    for cover in [
        "rocks: [[(200, -900), (200, -500), (300, -500), (300, -900)]]",
        r#"schools: [(species: "sardine", count: 2500, home: (0, -700), range: (10, 10))]"#,
    ] {
        let mut hidden = Tank::with_goals(&format!("{SENTRY} {cover}"), SNEAK, "");
        assert!(!hidden.within(6.0, is_seen) && hidden.hull() == 1.0, "{cover}");
    }
}

#[test]
fn a_ping_turns_the_light_and_nothing_harms_it() {
    let mut tank = Tank::with_goals(SENTRY, SNEAK, "");
    tank.tap("E");
    assert!(tank.within(2.0, is_seen));
    tank.hold("L Space", 1.0);
    assert_eq!(tank.one("sentry").hull, 1.0);
}

#[test]
fn the_door_counts_only_once_the_alarm_has_died_down() {
    let mut tank = Tank::with_goals(&SENTRY.replace("(0, -300)", "(-350, -700)"), SNEAK, "");
    assert!(tank.within(5.0, is_seen));
    tank.swim_to([-350.0, -700.0]);
    assert!(is_seen(&mut tank) && tank.summary().outcome.is_none());
    tank.run_for(3.0);
    assert_eq!(tank.summary().outcome, Some("won"));
}
