//! What a surge does to each machine, and how each thief takes fish.

use bevy::prelude::*;
use tidewell_sim::behaviours::{Intake, Mimic, Shield, StolenFish};
use tidewell_sim::combat::{Enemy, Shot, Tactics};
use tidewell_sim::ocean::Pod;

use super::{Seen, Tank, school_astern};

fn read<C: Component, T>(tank: &Tank, read: impl Fn(&C) -> T) -> Vec<T> {
    let mut all = tank.world().try_query::<&C>();
    all.iter_mut().flat_map(|it| it.iter(tank.world())).map(read).collect()
}

fn caught(tank: &Tank) -> usize {
    read(tank, |it: &Intake| it.caught().len()).into_iter().sum()
}

#[test]
fn a_harvester_inhales_the_escort_until_a_surge_clogs_it() {
    let mut tank = Tank::never_braced(900);
    tank.meet("harvester", [400.0, -805.0]);
    tank.run_for(1.8);
    assert!(caught(&tank) > 30 && tank.escort() < 850, "{}", caught(&tank));
    tank.surge();
    tank.run_for(1.0);
    let before = caught(&tank);
    tank.run_for(2.0);
    assert!(!tank.one("harvester").awake && caught(&tank) == before);
}

#[test]
fn a_trawler_nets_the_escort_and_a_surge_strips_its_plates_for_good() {
    let mut tank = Tank::escorted("reef", 900, "");
    tank.meet("trawler", [100.0, -420.0]);
    assert!(tank.within(20.0, |tank| {
        tank.tilt(
            "Left",
            tank.all("net")
                .first()
                .map_or(Vec2::ZERO, |net| (net.at - Vec2::Y * 220.0 - tank.position()) / 200.0),
        );
        caught(tank) > 60
    }));

    let mut tank = Tank::never_braced(300);
    tank.meet("trawler", [600.0, -700.0]);
    tank.surge();
    assert!(tank.within(12.0, |tank| tank.one("trawler").awake));
    assert!(read(&tank, |it: &Tactics| it.plated).iter().all(|plated| !plated));
}

#[test]
fn a_surge_spins_a_shield_aside() {
    let mut tank = Tank::never_braced(600);
    tank.meet("bastion", [790.0, -700.0]);
    let facing = |tank: &Tank| read(tank, |it: &Shield| it.facing)[0];
    assert!(tank.within(5.0, |tank| facing(tank).x < -0.99));
    tank.surge();
    assert!(facing(&tank).x > 0.9);
}

#[test]
fn a_surge_carries_mines_and_shots_back() {
    let mut tank = Tank::never_braced(300);
    tank.meet("mine", [330.0, -700.0]);
    tank.meet("harvester", [800.0, -700.0]);
    tank.surge();
    tank.run_for(0.3);
    assert!(tank.all("mine").is_empty() && tank.one("harvester").hull < 0.8 && tank.hull() == 1.0);

    let mut tank = Tank::never_braced(100);
    tank.meet("harvester", [700.0, -700.0]);
    tank.feed("0 key E down").unwrap();
    assert!(tank.within(5.0, |tank| !read(tank, Shot::is_hostile).is_empty()));
    tank.run_for(0.4);
    tank.feed("0 key E up").unwrap();
    assert!(tank.within(0.6, |tank| {
        read(tank, |it: &Shot| !it.is_hostile() && it.velocity.x > 0.0).contains(&true)
    }));
    tank.run_for(1.0);
    assert!(tank.one("harvester").hull < 0.92, "{:?}", tank.one("harvester"));
}

#[test]
fn a_surge_dashes_a_small_machine_on_rock() {
    let [open_water, walled] =
        ["", "rocks: [[(620, -1200), (720, -1200), (720, -200), (620, -200)]]"].map(|rock| {
            let mut tank = Tank::escorted("reef", 300, rock);
            tank.meet("mite", [480.0, -700.0]);
            tank.surge();
            tank.all("mite")
        });
    assert!(
        walled.is_empty()
            && matches!(open_water[..], [Seen { awake: false, at, .. }] if at.x > 600.0)
    );
}

#[test]
fn a_surge_shoves_a_pod_and_a_gate() {
    let mut tank = Tank::escorted("reef", 300, r#"pods: [(name: "Pod", at: (400, -1370))]"#);
    tank.swim_to([0.0, -1320.0]);
    tank.run_for(1.0);
    tank.hold("L E", 0.5);
    tank.run_for(1.5);
    let mut pods = tank.app.world_mut().query_filtered::<&Transform, With<Pod>>();
    assert!(pods.single(tank.world()).unwrap().translation.x > 650.0);

    let mut tank = Tank::escorted("reef", 300, "");
    tank.meet("gate", [450.0, -700.0]);
    tank.surge();
    tank.hold("D", 3.0);
    assert!(tank.one("gate").at == Vec2::new(450.0, -450.0) && tank.position().x > 700.0);
}

#[test]
fn a_mimic_warns_and_steals_unless_the_escort_is_wound_up_and_a_surge_wins_them_back() {
    let stolen = |tank: &Tank| read(tank, |it: &StolenFish| it.count())[0];
    let is_calling = |tank: &mut Tank| read(tank, Mimic::warning)[0].is_some();
    let [mut robbed, mut wary] = [(); 2].map(|()| {
        let mut tank = Tank::never_braced(900);
        tank.meet("mimic", [450.0, -700.0]);
        assert!(tank.within(3.0, is_calling));
        tank
    });
    wary.feed("0 key E down").unwrap();
    wary.run_for(2.0);
    assert_eq!(stolen(&wary), 0);

    robbed.run_for(1.0);
    assert_eq!(stolen(&robbed), 0);
    robbed.run_for(1.0);
    assert_eq!(stolen(&robbed), 300);
    let left = robbed.escort();
    robbed.tilt("Right", robbed.one("mimic").at - robbed.position());
    robbed.surge();
    robbed.run_for(1.5);
    assert!(
        stolen(&robbed) == 0 && robbed.escort() >= left * 3 / 4 + 200,
        "{left} {}",
        robbed.escort()
    );
}

#[test]
fn a_crane_hauls_its_net_out_of_the_water_and_falls_when_the_net_is_cut() {
    let mut tank = Tank::escorted("reef", 900, "");
    tank.swim_to([0.0, -560.0]);
    tank.meet("crane", [0.0, 210.0]);
    assert!(tank.within(20.0, |tank| caught(tank) > 100));
    assert!(tank.within(8.0, |tank| tank.one("net").at.y > 20.0));
    assert!(tank.within(6.0, |tank| tank.one("net").at.y < -200.0));

    tank.take_weapon("Lance");
    tank.feed("0 key Space down").unwrap();
    assert!(tank.within(6.0, |tank| {
        let Some(net) = tank.all("net").pop() else { return true };
        tank.tilt("Right", net.at - tank.position());
        false
    }));
    assert!(tank.within(2.0, |tank| tank.one("crane").at.y < 20.0));
}

#[test]
fn hunters_bite_the_escort() {
    let schools = r#"schools: [(species: "fry", count: 900, home: (-370, -700), range: (30, 30)),
        (species: "shark", count: 2, home: (500, -700), range: (100, 50))]"#;
    let mut tank = Tank::new(schools);
    tank.gather(600);
    tank.run_for(30.0);
    assert!(tank.escort() < 550, "{}", tank.escort());
}

/// Seconds to the win, and hull lost, for a pilot of this style beside a large school.
fn duel(kind: &str, at: [i32; 2], fish: u32, style: &str) -> (u32, f32) {
    let schools = if fish > 0 { school_astern(fish) } else { String::new() };
    let sea =
        format!(r#"{schools} enemies: [(name: "It", kind: "{kind}", at: ({}, {}))]"#, at[0], at[1]);
    let mut tank =
        Tank::with(&sea, "Destroy(\"It\")", &["--pilot", "--style", style, "--fps", "10"]);
    // The clock starts with the fight, and not with the gathering.
    let mut ticks = 0;
    tank.run_until(400.0, |world| {
        let mut enemies = world.try_query::<(&Enemy, &Transform)>().unwrap();
        let ship = tidewell_game::headless::ShipSummary::of(
            world,
            world.resource::<tidewell_sim::Players>()[0],
        )
        .unwrap();
        let is_near = enemies
            .iter(world)
            .any(|(_, it)| it.translation.xy().distance(Vec2::new(ship.x, ship.y)) < 800.0);
        ticks += u32::from(is_near || ticks > 0);
        world.resource::<tidewell_sim::Progress>().outcome == Some(tidewell_sim::Outcome::Won)
    });
    assert_eq!(tank.summary().outcome, Some("won"), "{kind} {style}: {:?}", tank.summary());
    (ticks, tank.summary().damage.unwrap())
}

#[test]
fn every_sturdy_machine_falls_much_sooner_to_the_escort_and_still_falls_with_no_fish() {
    let mut slow = Vec::new();
    for (kind, y) in [
        ("harvester", -900),
        ("bastion", -900),
        ("sower", -700),
        ("trawler", -500),
        ("stalker", -700),
        ("mimic", -700),
        ("skiff", 0),
        ("crane", 0),
        ("maw", -700),
        ("warden", -400),
        ("foundry", -600),
    ] {
        let ((full, _), (guns, _)) =
            (duel(kind, [1500, y], 4000, "full"), duel(kind, [1500, y], 0, "plain"));
        println!("{kind}: {full} against {guns} tenths of a second");
        slow.extend((full * 4 > guns * 3).then_some((kind, full, guns)));
    }
    assert_eq!(slow, []);
}
