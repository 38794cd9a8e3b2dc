//! Pods on the rope.

use bevy::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_sim::PlayerAccess;
use tidewell_sim::ocean::Pod;

use super::{Tank, posted};

const POD: &str = r#"pods: [(name: "Pod", at: (0, -790))]"#;
const RESCUE: &str = "Rescue(\"Pod\")";

fn pod(tank: &Tank) -> Option<(Vec2, bool)> {
    let mut pods = tank.world().try_query::<(Entity, &Transform, &Pod)>()?;
    pods.iter(tank.world()).next().map(|(pod, at, _)| {
        (at.translation.xy(), tank.world().entity(pod).contains::<tidewell_sim::TowedBy>())
    })
}

#[test]
fn a_towed_pod_slows_the_ship_and_swings_on_past_it() {
    let mut tank = Tank::with(POD, RESCUE, &[]);
    tank.tap("F");
    tank.hold("D", 2.5);
    assert!(tank.summary().ship.unwrap().vx < 290.0 && pod(&tank).unwrap().0.x < tank.position().x);
    tank.hold("A", 0.8);
    let (at, towed) = pod(&tank).unwrap();
    assert!(towed && at.x > tank.position().x && at.distance(tank.position()) < 140.0);
}

#[test]
fn a_rope_that_is_dragged_round_a_corner_snags_and_parts_and_the_pod_can_be_fetched() {
    let roof = "rocks: [[(-900, -560), (300, -560), (300, -580), (-900, -580)]]";
    let mut tank = Tank::with(&format!("{POD}, {roof}"), RESCUE, &[]);
    tank.tap("F");
    // Placed either side of the ledge, as after a tight turn round its end.
    let mut ships =
        tank.app.world_mut().query_filtered::<&mut Transform, With<tidewell_sim::Ship>>();
    ships.single_mut(tank.app.world_mut()).unwrap().translation = Vec3::new(-300.0, -520.0, 0.0);
    let mut pods = tank.app.world_mut().query_filtered::<&mut Transform, With<Pod>>();
    pods.single_mut(tank.app.world_mut()).unwrap().translation = Vec3::new(-300.0, -630.0, 0.0);
    tank.hold("W", 0.6);
    assert_eq!(tank.summary().prompt, Some("The rope is snagged. Go back for slack"));
    tank.hold("W", 1.0);
    assert!(!pod(&tank).unwrap().1);

    tank.app.world_mut().change_players(|_, it| *it = tidewell_sim::Controller::Pilot);
    assert!(tank.within(40.0, |tank| tank.summary().outcome == Some("won")));
}

#[test]
fn a_pod_is_safe_until_it_is_latched_and_can_then_be_lost() {
    let guns = posted("harvester", &[[0, -1250], [420, -1000]]);
    let mut tank = Tank::with(&format!("{POD}, enemies: [{guns}]"), RESCUE, &[]);
    tank.tap("F");
    let lost = tank.within(60.0, |tank| {
        // The ship is kept whole, to see the pod go first.
        tank.app.world_mut().primary_mut::<tidewell_sim::Vitals>().hull = 1.0;
        tank.tilt("Left", (Vec2::new(0.0, -700.0) - tank.position()) / 100.0);
        tank.summary().outcome.is_some()
    });
    assert!(lost && pod(&tank).is_none() && tank.summary().outcome == Some("lost"));

    tank.hold("R", 1.0);
    tank.run_for(20.0);
    assert!(pod(&tank).is_some(), "a retry brings it back, and unlatched it is not harmed");
}

#[test]
fn a_pod_left_on_land_or_in_rock_goes_back_to_where_it_was_found() {
    let island = "rocks: [[(600, -900), (1600, -900), (1600, 200), (1100, 120), (600, 200)]]";
    for stuck in [Vec3::new(1100.0, 200.0, 0.0), Vec3::new(1100.0, -500.0, 0.0)] {
        let mut tank = Tank::with(&format!("{POD}, {island}"), RESCUE, &[]);
        tank.tap("F");
        tank.tap("F");
        let mut pods = tank.app.world_mut().query_filtered::<&mut Transform, With<Pod>>();
        pods.single_mut(tank.app.world_mut()).unwrap().translation = stuck;
        tank.app.world_mut().change_players(|_, it| *it = tidewell_sim::Controller::Pilot);
        assert!(tank.within(30.0, |tank| tank.summary().outcome == Some("won")), "{stuck}");
    }
}

#[test]
fn a_retry_keeps_the_goals_that_were_reached_in_the_dive() {
    let mut game = SteppedGame::new(["first-splash", "--checkpoint", "1", "--pilot"]).unwrap();
    game.run_until(60.0, |world| world.resource::<tidewell_sim::Progress>().goals_done == 2);
    game.app.world_mut().change_players(|_, it| *it = tidewell_sim::Controller::Human);
    let mut tank = Tank(game);
    tank.hold("R", 1.0);
    assert_eq!(tank.summary().goal.as_deref(), Some("Tow the pod to the surface"));
    assert!(tank.summary().retries == Some(1) && tank.all("harvester").is_empty());
}
