//! Scenes: each cue, each thing that one does, and what a retry makes of them.

use bevy::prelude::*;
use tidewell_game::flow::Radio;
use tidewell_sim::ocean::Dive;
use tidewell_sim::{SceneCameraHold, Session};

use super::Tank;

const HERE: &str =
    r#"spots: [(name: "Here", at: (500, -700), radius: 120), (name: "There", at: (-2000, -700))],"#;
const TWO_GOALS: &[&str] = &[r#"Reach("Here"), id: "here""#, r#"Reach("There"), id: "there""#];

fn heard(tank: &Tank) -> Option<(String, String)> {
    let (line, _) = tank.world().resource::<Radio>().on_air()?;
    Some((tank.world().resource::<Session>().catalog[line.voice].name.clone(), line.words.clone()))
}

fn focus(tank: &Tank) -> Option<Vec2> {
    tank.world().resource::<SceneCameraHold>().focus()
}

#[test]
fn a_line_is_said_once_on_a_time_a_place_or_a_goal_and_not_before() {
    for cue in ["Time(2.5)", r#"Near("Here")"#, r#"Done("here")"#, r#"Goal("there")"#] {
        let mut tank = Tank::with_goals(
            HERE,
            TWO_GOALS,
            &format!(r#"(when: {cue}, say: [("Engineer", "Mind out.")])"#),
        );
        tank.run_for(1.0);
        assert_eq!(heard(&tank), None, "{cue}");
        tank.swim_to([500.0, -700.0]);
        assert_eq!(heard(&tank), Some(("engineer".into(), "Mind out.".into())), "{cue}");
        tank.run_for(8.0);
        assert_eq!(heard(&tank), None, "{cue}");
    }
}

#[test]
fn a_look_keeps_the_ship_still_and_unharmed_for_a_few_seconds_and_can_be_skipped() {
    let sea = format!("{HERE} hazards: [(0, -700)]");
    let watch = || Tank::with_goals(&sea, TWO_GOALS, r#"(when: Time(0), look: "There")"#);
    let mut tank = watch();
    let (start, hull) = (tank.position(), tank.hull());
    tank.hold("W Space", 2.5);
    assert_eq!(
        (focus(&tank), tank.summary().prompt),
        (Some(Vec2::new(-2000.0, -700.0)), Some("Skip"))
    );
    assert!(
        tank.hull() == hull
            && tank.summary().shots_fired == Some(0)
            && tank.position().x == start.x
    );
    tank.run_for(1.0);
    assert_eq!(focus(&tank), None);

    let mut tank = watch();
    tank.tap("F");
    tank.tap("Space");
    assert_eq!((focus(&tank), tank.summary().shots_fired), (None, Some(1)));
}

#[test]
fn enemies_raids_and_pods_are_not_there_until_they_arrive() {
    let sea = format!(
        r#"{HERE} enemies: [(name: "Gun", kind: "bastion", at: (2000, -1200))], pods: [(name: "Pod", at: (500, -800))],
        raids: [(name: "Raid", at: (0, -700), radius: 2000, waves: [[(kind: "mite", at: (2300, -300))]])]"#
    );
    let mut tank = Tank::with_goals(
        &sea,
        TWO_GOALS,
        r#"(when: Done("here"), after: 1, arrive: ["Gun", "Pod", "Raid"])"#,
    );
    let cast = |tank: &mut Tank| {
        let pods = tank
            .app
            .world_mut()
            .query::<&tidewell_sim::ocean::Pod>()
            .iter(tank.app.world())
            .count();
        [tank.all("bastion").len(), tank.all("mite").len(), pods]
    };
    tank.run_for(3.0);
    assert_eq!(cast(&mut tank), [0; 3]);
    tank.swim_to([500.0, -700.0]);
    tank.run_for(3.0);
    assert_eq!(cast(&mut tank), [1; 3]);
    tank.retry();
    tank.run_for(3.0);
    assert_eq!(cast(&mut tank), [1; 3]);
}

#[test]
fn a_slab_is_rock_until_it_collapses_and_stands_again_if_that_is_wound_back() {
    let sea = format!(
        r#"{HERE} slabs: [(name: "Wall", corners: [(-500, -1400), (-500, 400), (-300, 400), (-300, -1400)])]"#
    );
    let mut tank =
        Tank::with_goals(&sea, &TWO_GOALS[1..], r#"(when: Near("Here"), collapse: ["Wall"])"#);
    let gets_past = |tank: &mut Tank| {
        tank.hold("A", 4.0);
        tank.position().x < -500.0
    };
    assert!(!gets_past(&mut tank));
    tank.swim_to([500.0, -700.0]);
    assert!(gets_past(&mut tank));
    tank.retry();
    assert!(!gets_past(&mut tank));
}

#[test]
fn a_staged_tide_runs_steadily_to_its_level_and_stays() {
    let scene = r#"(when: Time(0), after: 1, tide: (planet: "Tank", level: -400, seconds: 4))"#;
    let mut tank = Tank::with_goals(HERE, TWO_GOALS, scene);
    let levels = [0.8, 2.1, 2.1, 3.0].map(|seconds| {
        tank.run_for(seconds);
        (tank.world().resource::<Dive>().level / 20.0).round() * 20.0
    });
    assert_eq!(levels, [0.0, -200.0, -400.0, -400.0]);
}

#[test]
fn machines_that_are_halted_do_no_more_harm_even_after_a_retry() {
    let sea = format!(
        r#"{HERE} enemies: [(kind: "bastion", at: (500, -1200)), (kind: "skiff", at: (500, 0)), (kind: "mite", at: (900, -700))]"#
    );
    let harm = |scene: &str| {
        let mut tank = Tank::with_goals(&sea, TWO_GOALS, scene);
        tank.swim_to([500.0, -700.0]);
        tank.retry();
        let before = tank.summary().damage.unwrap();
        tank.run_for(8.0);
        tank.summary().damage.unwrap() - before
    };
    assert!(harm("") > 0.2);
    assert_eq!(harm(r#"(when: Done("here"), halt: "Tank")"#), 0.0);
}

#[test]
fn a_retry_begins_where_the_goal_says() {
    let mut tank =
        Tank::with_goals(HERE, &[TWO_GOALS[0], r#"Reach("There"), restart: (-1200, -300)"#], "");
    tank.retry();
    assert!(tank.position().distance(Vec2::new(0.0, -700.0)) < 20.0);
    tank.swim_to([500.0, -700.0]);
    tank.retry();
    assert!(tank.goals_done() == 1 && tank.position().distance(Vec2::new(-1200.0, -300.0)) < 20.0);
}
