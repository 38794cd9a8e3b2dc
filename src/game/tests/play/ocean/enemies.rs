//! Each enemy's threat, and the answer that it asks for.

use bevy::prelude::*;
use tidewell_sim::behaviours::{Dash, Gun, Mine};
use tidewell_sim::combat::Enemy;
use tidewell_sim::ocean::{RaidStage, Raids};

use super::{Tank, posted};

fn facing(kind: &str, places: &[[i32; 2]]) -> Tank {
    Tank::new(&format!("enemies: [{}]", posted(kind, places)))
}

fn is_warned(tank: &mut Tank) -> bool {
    let mut threats = tank.app.world_mut().query::<AnyOf<(&Gun, &Dash, &Mine)>>();
    threats.iter(tank.world()).any(|(gun, dash, mine)| {
        gun.and_then(Gun::warning)
            .or(dash.and_then(Dash::warning))
            .or(mine.and_then(Mine::warning))
            .is_some()
    })
}

#[test]
fn every_attack_is_shown_half_a_second_before_it_lands_and_knocks_the_ship_back() {
    for (kind, x) in [
        ("harvester", 250),
        ("bastion", 250),
        ("trawler", 250),
        ("mite", 250),
        ("mine", 100),
        ("stalker", 400),
    ] {
        let mut tank = facing(kind, &[[x, -700]]);
        tank.tap("E");
        assert!(tank.within(8.0, is_warned), "{kind}");
        tank.run_for(0.4);
        assert_eq!(tank.hull(), 1.0, "{kind}");
        assert!(tank.within(12.0, |tank| tank.hull() < 1.0), "{kind}");
        let ship = tank.summary().ship.unwrap();
        assert!(Vec2::new(ship.vx, ship.vy).length() > 100.0, "{kind}: {ship:?}");
    }
}

#[test]
fn after_a_hit_the_ship_cannot_be_hurt_for_a_moment() {
    let mut tank = facing("mine", &[[100, -700], [-100, -700], [0, -600]]);
    tank.run_for(1.5);
    assert!(tank.all("mine").is_empty() && (tank.hull() - 0.78).abs() < 1e-4, "{}", tank.hull());
}

#[test]
fn a_lunge_cannot_turn_so_a_sidestep_beats_it() {
    let mut tank = facing("mite", &[[280, -700]]);
    for _ in 0..3 {
        assert!(tank.within(8.0, is_warned));
        let line = (tank.position() - tank.one("mite").at).normalize();
        tank.tilt("Left", line.perp());
        tank.run_for(0.6);
        tank.tilt("Left", Vec2::ZERO);
        tank.run_for(0.8);
    }
    assert_eq!(tank.hull(), 1.0);
}

#[test]
fn mites_find_their_way_round_rock() {
    let wall = "rocks: [[(200, -1390), (320, -1390), (320, -420), (200, -420)]]";
    let mut tank = Tank::new(&format!("{wall}, enemies: [{}]", posted("mite", &[[700, -330]])));
    tank.swim_to([60.0, -300.0]);
    tank.hold("S C", 1.0);
    let rock = &tank.world().resource::<tidewell_sim::ocean::Dive>().sea().terrain().field();
    assert!(!rock.is_clear(tank.position(), tank.one("mite").at, 0.0));
    assert!(tank.within(12.0, |tank| tank.hull() < 1.0), "{:?}", tank.one("mite"));
}

#[test]
fn a_sower_keeps_away_and_fills_the_water_with_mines_that_can_be_turned_on_it() {
    let mut tank = facing("sower", &[[300, -700]]);
    tank.run_for(8.0);
    assert!(tank.one("sower").at.distance(tank.position()) > 450.0);
    assert!(tank.all("mine").len() >= 3, "{:?}", tank.all("mine"));

    let enemies = [posted("mine", &[[1000, -700]]), posted("harvester", &[[1000, -880]])].concat();
    let mut tank = Tank::new(&format!("enemies: [{enemies}]"));
    tank.take_weapon("Lance");
    tank.tap("L Space");
    tank.run_for(1.0);
    assert!(tank.all("mine").is_empty() && tank.one("harvester").hull < 0.8);
}

#[test]
fn a_bastions_shield_stops_shots_but_not_a_flanker_or_a_charge() {
    let settled = || {
        let aegis = "pickups: [(kind: Aegis, at: (0, -700))]";
        let mut tank =
            Tank::new(&format!("{aegis}, enemies: [{}]", posted("bastion", &[[380, -700]])));
        tank.run_for(3.0);
        tank
    };
    let mut head_on = settled();
    head_on.hold("L Space", 3.0);
    assert_eq!(head_on.one("bastion").hull, 1.0);

    let mut lobbing = settled();
    lobbing.take_weapon("Charge");
    lobbing.hold("L Space", 3.0);
    assert!(lobbing.one("bastion").hull < 0.6);

    let mut flanking = settled();
    [[330.0, -540.0], [560.0, -640.0]].into_iter().for_each(|place| flanking.swim_to(place));
    flanking.hold("J Space", 1.0);
    assert!(flanking.one("bastion").hull < 0.9);
}

#[test]
fn a_trawler_shrugs_off_shots_until_its_net_is_cut() {
    let mut tank = Tank::new(&format!("enemies: [{}]", posted("trawler", &[[0, -250]])));
    tank.run_for(3.0);
    tank.take_weapon("Lance");
    let shoot = |tank: &mut Tank, kind| {
        tank.tilt("Right", tank.one(kind).at - tank.position());
        tank.tap("Space");
        tank.run_for(1.1);
    };
    shoot(&mut tank, "trawler");
    let plated = 1.0 - tank.one("trawler").hull;
    (0..2).for_each(|_| shoot(&mut tank, "net"));
    assert!(tank.all("net").is_empty() && !tank.one("trawler").awake);
    let before = tank.one("trawler").hull;
    shoot(&mut tank, "trawler");
    assert!(plated > 0.0 && before - tank.one("trawler").hull > plated * 5.0);
    assert!(tank.within(6.0, |tank| tank.all("net").len() == 1), "it casts another");
}

#[test]
fn a_net_slows_the_ship() {
    let mut tank = Tank::new(&format!("enemies: [{}]", posted("trawler", &[[0, -400]])));
    tank.run_for(3.0);
    let mut slowest = f32::MAX;
    tank.within(3.0, |tank| {
        tank.one("net").at.distance(tank.position()) < 60.0 || {
            tank.tilt("Left", tank.one("net").at - tank.position());
            false
        }
    });
    tank.tilt("Left", Vec2::NEG_Y);
    tank.run_for(0.5);
    tank.within(3.0, |tank| {
        let ship = tank.summary().ship.unwrap();
        slowest = slowest.min(Vec2::new(ship.vx, ship.vy).length());
        ship.vy < -280.0
    });
    assert!(slowest < 130.0 && tank.summary().ship.unwrap().vy < -280.0, "{slowest}");
}

#[test]
fn a_stalker_ignores_a_quiet_ship_and_is_opened_by_charging_into_rock() {
    let wall = "rocks: [[(-220, -1100), (-120, -1100), (-120, -300), (-220, -300)]]";
    let mut tank = Tank::new(&format!("{wall}, enemies: [{}]", posted("stalker", &[[520, -700]])));
    tank.take_weapon("Lance");
    tank.hold("I Space", 3.0);
    assert!(!tank.within(5.0, is_warned), "it neither sees the ship nor hears the Lance");

    tank.tap("E");
    assert!(tank.within(4.0, is_warned));
    tank.hold("W", 0.7);
    assert!(tank.within(3.0, |tank| !tank.one("stalker").awake));
    tank.tilt("Right", tank.one("stalker").at - tank.position());
    tank.hold("Space", 3.5);
    assert!(tank.one("stalker").hull < 0.3 && tank.hull() == 1.0, "{:?}", tank.one("stalker"));
}

const RAID: &str = r#"raids: [(name: "Raid", at: (0, -700), radius: 500, rest: 3, waves: [
    [(kind: "mite", count: 3, at: (700, -500))],
    [(kind: "mite", count: 6, at: (-700, -500)), (kind: "sower", at: (700, -900))],
    [(kind: "stalker", at: (700, -700)), (kind: "bastion", at: (-500, -1100)), (kind: "trawler", at: (0, -250))],
])]"#;

#[test]
fn the_pilot_beats_a_raid_whose_waves_are_announced_and_rest_between() {
    let mut tank = Tank::with(RAID, "Repel(\"Raid\")", &["--pilot"]);
    let mut story = Vec::new();
    tank.run_until(150.0, |world| {
        let stage = world.resource::<Raids>()[0];
        let enemies = world.try_query::<&Enemy>().map_or(0, |mut it| it.iter(world).count());
        story.push(match stage {
            RaidStage::Coming { .. } => "coming",
            RaidStage::Fighting { .. } => "fighting",
            RaidStage::Resting { wave: 1, .. } if enemies > 0 => "no rest",
            RaidStage::Resting { .. } => "resting",
            RaidStage::Waiting | RaidStage::Repelled => "quiet",
        });
        stage == RaidStage::Repelled
    });
    story.dedup();
    assert_eq!(story, [&["coming", "fighting", "resting"].repeat(3)[..8], &["quiet"]].concat());
    assert_eq!((tank.summary().outcome, tank.summary().retries), (Some("won"), Some(0)));
}

#[test]
fn a_raider_thrown_ashore_does_not_hold_up_its_raid() {
    let sea = r#"floor: [(-2500, -1300), (900, -1300), (1200, 300), (2500, 300)],
        raids: [(name: "Raid", at: (0, -700), radius: 500, waves: [[(kind: "mite", at: (500, -500))]])]"#;
    let mut tank = Tank::with(sea, "Repel(\"Raid\")", &[]);
    tank.run_until(5.0, |world| world.resource::<Raids>()[0] == RaidStage::Fighting { wave: 0 });
    let world = tank.app.world_mut();
    let mut raider = world.query_filtered::<&mut Transform, With<Enemy>>();
    raider.single_mut(world).unwrap().translation = Vec3::new(1900.0, 340.0, 0.0);
    tank.run_for(8.0);
    assert_eq!(tank.summary().outcome, None);
    tank.run_for(6.0);
    assert_eq!(tank.summary().outcome, Some("won"));
}

/// Eight directions, no aim keys, and a decision five times a second.
#[test]
fn the_keyboard_alone_beats_swarms_without_aim_keys() {
    let raid = RAID.split("    [(kind: \"stalker\"").next().unwrap().to_owned() + "])]";
    let mut tank = Tank::with(&raid, "Repel(\"Raid\")", &[]);
    tank.feed("0 key Space down").unwrap();
    for step in 0..500 {
        let ship = tank.position();
        let foes = [tank.all("mite"), tank.all("sower"), tank.all("mine")].concat();
        let nearest =
            foes.iter().map(|foe| foe.at - ship).min_by(|a, b| a.length().total_cmp(&b.length()));
        let way = match nearest {
            Some(foe) if step % 3 == 0 || foe.length() > 500.0 => foe,
            Some(foe) => foe.perp(),
            None => Vec2::new(0.0, -700.0) - ship,
        };
        let way = way.normalize_or(Vec2::X);
        let keys = [("D", way.x), ("A", -way.x), ("W", way.y), ("S", -way.y)];
        let keys: Vec<_> =
            keys.iter().filter(|(_, lean)| *lean > 0.38).map(|(key, _)| *key).collect();
        tank.hold(&keys.join(" "), 0.2);
        if tank.summary().outcome.is_some() {
            break;
        }
    }
    assert_eq!(tank.summary().outcome, Some("won"), "{:?}", tank.summary());
}

#[test]
fn a_kind_of_enemy_that_a_mod_adds_can_be_shot() {
    let kind = r#"(name: "buoy", art: "craft/bastion", width: 190, radius: 78, hull: 2)"#;
    let mut tank = Tank::with_enemy_kind(kind, r#"enemies: [(kind: "buoy", at: (300, -700))]"#);
    // L aims to the right, and Space fires.
    tank.hold("L Space", 1.0);
    assert!(tank.one("buoy").hull < 1.0);
}
