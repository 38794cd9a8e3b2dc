//! Tides, currents and waves.

use bevy::prelude::*;
use tidewell_sim::ocean::{Dive, Pickup};
use tidewell_sim::{Controller, PlayerAccess};

use super::{Tank, posted};

/// A wall from the bed to the sky, with one tunnel through it at mean sea level.
const TUNNEL: &str = "tide: 200, rocks: [
    [(400, -1400), (1500, -1400), (1500, -60), (400, -60)],
    [(400, 110), (1500, 110), (1500, 600), (400, 600)],
]";

fn level(tank: &Tank) -> f32 {
    tank.world().resource::<Dive>().level
}

#[test]
fn a_tunnel_that_is_shut_at_low_tide_is_open_at_high_tide() {
    let mut tank = Tank::new(TUNNEL);
    assert!(level(&tank) < -190.0);
    for run_up in [[-100.0, -420.0], [100.0, -520.0], [200.0, -450.0]] {
        tank.swim_to(run_up);
        tank.tilt("Left", Vec2::new(400.0, 130.0) - Vec2::from(run_up));
        tank.hold("C", 0.6);
        tank.tilt("Left", Vec2::X);
        assert!(!tank.within(3.5, |tank| tank.position().x > 1500.0), "from {run_up:?}");
        tank.tilt("Left", Vec2::ZERO);
        assert!(tank.within(4.0, |tank| tank.position().x < 400.0), "it flops back to the water");
    }
    assert!(tank.within(90.0, |tank| level(tank) > 150.0));
    [[250.0, 25.0], [1700.0, 25.0]].into_iter().for_each(|place| tank.swim_to(place));
}

#[test]
fn the_prompt_and_the_pilot_wait_for_the_tide() {
    let sea = format!(r#"{TUNNEL}, pods: [(name: "Pod", at: (2000, -1300))]"#);
    let mut tank = Tank::with(&sea, "Rescue(\"Pod\")", &[]);
    tank.hold("A", 1.5);
    assert_eq!(tank.summary().prompt, Some("The way is dry. Wait for the tide"));
    tank.app.world_mut().change_players(|_, it| *it = Controller::Pilot);
    assert!(
        tank.within(60.0, |tank| tank.summary().outcome == Some("won")),
        "{:?}",
        tank.summary()
    );
}

#[test]
fn low_tide_leaves_a_harvester_helpless() {
    let mut tank =
        Tank::new(&format!("tide: 200, enemies: [{}]", posted("harvester", &[[200, -100]])));
    tank.run_for(6.0);
    assert!(!tank.one("harvester").awake && tank.hull() == 1.0);
    assert!(tank.within(60.0, |tank| tank.one("harvester").awake));
}

#[test]
fn a_current_carries_the_ship_and_only_a_boost_beats_a_strong_one() {
    let river = "currents: [(from: (-2000, -700), to: (2000, -700), width: 600, speed: 380)]";
    let mut tank = Tank::new(river);
    let speed = |tank: &Tank| tank.summary().ship.unwrap().vx;
    tank.run_for(2.0);
    assert!(speed(&tank) > 350.0);
    tank.hold("A", 1.5);
    assert!(speed(&tank) > 30.0);
    tank.hold("A C", 1.5);
    assert!(speed(&tank) < -120.0);
}

#[test]
fn a_wrecks_pickup_floats_up_and_rides_the_waves_as_an_idle_ship_does() {
    let mut tank = Tank::new(&format!("enemies: [{}]", posted("harvester", &[[900, -300]])));
    tank.take_weapon("Lance");
    tank.feed("0 key Space down").unwrap();
    assert!(tank.within(15.0, |tank| tank.all("harvester").is_empty()));
    tank.swim_to([0.0, -40.0]);
    tank.run_for(8.0);
    let mut heights = Rect::EMPTY;
    tank.within(6.0, |tank| {
        let mut pickups = tank.app.world_mut().query_filtered::<&Transform, With<Pickup>>();
        let pickup = pickups.single(tank.world()).unwrap().translation.xy();
        let dive = tank.world().resource::<Dive>();
        assert!(dive.depth(pickup).abs() < 1.0 && dive.depth(tank.position()).abs() < 20.0);
        heights = heights.union_point(Vec2::new(pickup.y, tank.position().y));
        false
    });
    assert!(heights.size().min_element() > 4.0, "{heights:?}");
}

#[test]
fn a_sea_can_hold_the_hazard_of_another_ocean() {
    let hull_after = |hazard: &str| {
        let mut tank = Tank::in_ocean("kelp", &format!("hazards: [{hazard}]"), "", &[]);
        tank.hold("D", 3.0);
        tank.hull()
    };
    assert_eq!(hull_after("(200, -700)"), 1.0, "weed only holds the ship");
    assert!(hull_after(r#"(kind: "urchin", at: (200, -700))"#) < 1.0);
}
