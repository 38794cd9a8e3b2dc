//! What each weapon is for.

use bevy::prelude::*;
use tidewell_sim::combat::Shot;

use super::{Tank, posted};

#[test]
fn the_pulse_does_most_to_one_far_target() {
    let ship_damage = |weapon| {
        let mut tank = Tank::new(&format!("enemies: [{}]", posted("harvester", &[[760, -700]])));
        tank.take_weapon(weapon);
        tank.hold("Space", 5.5);
        1.0 - tank.one("harvester").hull
    };
    let [pulse, others @ ..] = ["Pulse", "Scatter", "Lance", "Charge"].map(ship_damage);
    assert!(others.iter().all(|other| pulse > *other), "{pulse} against {others:?}");
}

#[test]
fn one_scatter_hits_a_whole_fan_where_the_pulse_hits_one() {
    let hit = |weapon| {
        let nets = posted("net", &[[380, -700], [310, -520], [310, -880]]);
        let mut tank = Tank::new(&format!("enemies: [{nets}]"));
        tank.take_weapon(weapon);
        tank.tap("L Space");
        tank.run_for(0.5);
        tank.all("net").iter().filter(|net| net.hull < 1.0).count()
    };
    assert_eq!((hit("Scatter"), hit("Pulse")), (3, 1));
}

#[test]
fn the_lance_goes_through_a_row_from_beyond_their_guns() {
    let mut tank =
        Tank::new(&format!("enemies: [{}]", posted("harvester", &[[850, -700], [1150, -700]])));
    tank.take_weapon("Lance");
    tank.tap("L Space");
    tank.run_for(3.0);
    assert!(tank.all("harvester").iter().all(|it| it.hull < 1.0) && tank.hull() == 1.0);
}

#[test]
fn a_charge_hurts_all_round_it_but_not_behind_rock() {
    let wall = "rocks: [[(330, -850), (620, -850), (620, -880), (330, -880)]]";
    let enemies = posted("harvester", &[[600, -650], [470, -990]]);
    let mut tank = Tank::new(&format!("{wall}, enemies: [{enemies}]"));
    tank.take_weapon("Charge");
    tank.tap("L Space");
    tank.run_for(1.0);
    let hulls: Vec<bool> = tank.all("harvester").iter().map(|it| it.hull < 1.0).collect();
    assert_eq!(hulls, [true, false]);
}

#[test]
fn no_shot_passes_through_a_thin_wall() {
    let wall = "rocks: [[(200, -1390), (203, -1390), (203, 500), (200, 500)]]";
    for weapon in ["Pulse", "Scatter", "Lance", "Charge"] {
        let mut tank =
            Tank::new(&format!("{wall}, enemies: [{}]", posted("harvester", &[[330, -700]])));
        tank.take_weapon(weapon);
        tank.feed("0 key Space down").unwrap();
        let mut seen = 0;
        for degrees in -60..60 {
            tank.tilt("Right", Vec2::from_angle((degrees as f32).to_radians()));
            for _ in 0..4 {
                tank.run_for(1.0 / 60.0);
                let mut shots = tank.app.world_mut().query_filtered::<&Transform, With<Shot>>();
                for shot in shots.iter(tank.world()) {
                    seen += 1;
                    assert!(shot.translation.x < 225.0, "{weapon} at {}", shot.translation);
                }
            }
        }
        assert!(seen > 10 && tank.one("harvester").hull == 1.0 && tank.hull() == 1.0, "{weapon}");
    }
}

#[test]
fn with_no_aim_keys_held_fire_stays_on_its_target_while_the_ship_dodges() {
    let mut tank = Tank::new(&format!("enemies: [{}]", posted("harvester", &[[480, -700]])));
    tank.feed("0 key Space down").unwrap();
    tank.run_for(0.2);
    for key in ["W", "S", "S", "W"].repeat(3) {
        tank.hold(key, 0.7);
    }
    assert!(tank.all("harvester").is_empty());
}

#[test]
fn each_pickup_does_what_it_says() {
    let fight = |pickup: &str| {
        let pickups =
            format!("pickups: [(kind: {pickup}, at: (0, -700)), (kind: Repair, at: (-900, -700))]");
        let mut tank =
            Tank::new(&format!("{pickups}, enemies: [{}]", posted("bastion", &[[300, -700]])));
        tank.hold("J Space", 4.0);
        tank
    };
    let [mut plain, fast, safe] = ["Repair", "Overdrive", "Aegis"].map(fight);
    assert!(fast.summary().shots_fired.unwrap() > plain.summary().shots_fired.unwrap() * 3 / 2);
    assert!(safe.hull() == 1.0 && plain.hull() < 1.0);
    plain.swim_to([-600.0, -700.0]);
    let hurt = plain.hull();
    plain.swim_to([-900.0, -700.0]);
    assert!(plain.hull() > hurt);
}
