//! Gathering, the shield, the surge and shelter.

use bevy::prelude::*;
use tidewell_sim::combat::{Cover, EscortShield, Shot};
use tidewell_sim::ocean::Stance;
use tidewell_sim::{PlayerAccess, Vitals};

use super::{Tank, posted, school_astern};

fn distances(tank: &Tank) -> impl Iterator<Item = f32> {
    let ship = tank.position();
    tank.followers().iter().map(move |fish| fish.position.distance(ship))
}

fn is_winding(tank: &Tank) -> bool {
    matches!(tank.stance(), Stance::Winding(_))
}

#[test]
fn a_ping_gathers_three_hundred_who_stay_until_the_escort_has_no_more_room() {
    let mut tank = Tank::new(&school_astern(2000));
    tank.gather(300);
    tank.run_for(30.0);
    assert_eq!(tank.escort(), 300);
    (0..6).for_each(|_| tank.ping());
    assert_eq!(tank.escort(), 1500);
}

#[test]
fn a_ping_gathers_no_hunter_and_nothing_behind_rock() {
    let wall = "rocks: [[(-130, -1390), (-90, -1390), (-90, 100), (-130, 100)]]";
    let schools = r#"schools: [(species: "sardine", count: 300, home: (-400, -700), range: (30, 30)),
        (species: "tuna", count: 20, home: (300, -700), range: (30, 30))]"#;
    let mut tank = Tank::new(&format!("{wall}, {schools}"));
    tank.ping();
    assert_eq!((tank.summary().pings, tank.escort()), (Some(1), 0));
}

#[test]
fn they_ring_a_ship_at_rest_and_stream_behind_a_boost_and_never_cover_it() {
    let mut tank = Tank::escorted("reef", 1500, "");
    tank.run_for(3.0);
    assert!(distances(&tank).all(|it| (70.0..430.0).contains(&it)));
    let mut quarters = [0; 4];
    for fish in tank.followers() {
        quarters[fish.position.cmpgt(tank.position()).bitmask() as usize] += 1;
    }
    assert!(quarters.iter().all(|fish| *fish > 200), "{quarters:?}");
    assert!(!tank.world().primary::<Cover>().hidden, "only a wild school hides a ship");

    tank.feed("0 key D down\n0 key C down").unwrap();
    tank.run_for(3.5);
    let ship = tank.position();
    let offsets: Vec<_> = tank.followers().iter().map(|fish| fish.position - ship).collect();
    assert!(
        offsets.len() == 1500
            && offsets.iter().all(|it| (-800.0..-50.0).contains(&it.x) && it.y.abs() < 230.0)
    );
    assert!(offsets.iter().any(|it| it.x < -550.0));
}

#[test]
fn they_follow_round_a_corner_and_keep_out_of_rock() {
    let wall = "rocks: [[(300, -1390), (360, -1390), (360, -450), (300, -450)]]";
    let mut tank = Tank::escorted("reef", 900, wall);
    for place in [[200.0, -300.0], [520.0, -350.0], [600.0, -1000.0]] {
        tank.swim_to(place);
        let rock = tank.world().resource::<tidewell_sim::ocean::Dive>().sea().terrain().field();
        assert!(tank.followers().iter().all(|fish| rock.distance(fish.position) > 0.0));
    }
    tank.run_for(3.0);
    assert!(tank.escort() == 900 && distances(&tank).all(|it| it < 320.0));
}

#[test]
fn the_escort_turns_shots_and_lunges_until_it_is_gone_and_the_lost_are_deaf() {
    for kind in ["bastion", "mite"] {
        let mut tank = Tank::escorted("reef", 300, "");
        tank.meet(kind, [420.0, -700.0]);
        assert!(tank.within(8.0, |tank| tank.escort() < 300), "{kind}");
        let left = tank.escort();
        assert!((140..240).contains(&left) && tank.hull() == 1.0, "{kind}: {left}");
        tank.tap("E");
        tank.run_for(0.8);
        assert_eq!(tank.escort(), left, "{kind}");

        assert!(tank.within(30.0, |tank| tank.hull() < 1.0), "{kind}");
        assert!(tank.escort() < 40, "{kind}");
    }
}

#[test]
fn fish_that_were_lost_answer_again_after_some_seconds() {
    let mut tank = Tank::escorted("reef", 300, "");
    tank.hold("Space", 3.0);
    assert!(tank.escort() < 240);
    tank.run_for(9.5);
    tank.tap("E");
    tank.run_for(1.0);
    assert!(tank.escort() > 285, "{}", tank.escort());
}

#[test]
fn a_loud_weapon_frightens_fish_off_and_a_silent_one_does_not() {
    let left = ["Pulse", "Scatter", "Lance", "Charge"].map(|weapon| {
        let mut tank = Tank::escorted("reef", 300, "");
        tank.take_weapon(weapon);
        tank.hold("Space", 5.0);
        assert_eq!(tank.escort() as usize + tank.fish().len(), 300, "none is killed");
        tank.escort()
    });
    assert!(matches!(left, [120..190, 120..190, 300, 300]), "{left:?}");
}

#[test]
fn a_hold_winds_a_ball_and_a_release_pours_it_and_three_quarters_come_back() {
    let mut tank = Tank::escorted("reef", 600, "");
    tank.hold("E", 0.2);
    assert_eq!(tank.summary().surges, Some(0), "a tap is only a ping");
    // The sonar is still recharging.
    let pings = tank.summary().pings;
    tank.feed("0 key E down\n0 key I down").unwrap();
    tank.run_for(1.3);
    let Stance::Winding(windup) = *tank.stance() else { panic!("it does not wind") };
    assert!(windup.direction.y > 0.99 && tank.summary().pings == pings);
    let from_ball =
        tank.followers().iter().map(|it| it.position.distance(windup.ball.centre.position));
    let farthest = from_ball.fold(0.0, f32::max);
    assert!(farthest < 130.0, "{farthest}");
    assert!(tank.world().primary::<EscortShield>().radius > 0.0);

    tank.feed("0 key I up\n0 key K down\n0.4 key E up").unwrap();
    tank.run_for(0.85);
    assert_eq!(
        (tank.summary().surges, tank.world().primary::<EscortShield>().radius),
        (Some(1), 0.0)
    );
    assert!(tank.followers().iter().any(|it| it.position.y < -1250.0));
    assert!(
        tank.followers().iter().all(|it| it.position.y < -750.0 && it.position.x.abs() < 260.0)
    );
    tank.run_for(1.7);
    assert!(
        tank.world().primary::<EscortShield>().radius > 0.0
            && distances(&tank).all(|it| it < 300.0)
    );
    assert_eq!((tank.escort(), tank.fish().len()), (450, 150));
}

#[test]
fn the_ship_is_bare_while_its_escort_is_away() {
    let [wound, away] = [false, true].map(|lets_go| {
        let mut tank = Tank::escorted("reef", 600, "");
        tank.meet("bastion", [-450.0, -700.0]);
        tank.feed("0 key L down\n0 key E down").unwrap();
        let shots =
            |tank: &mut Tank| tank.app.world_mut().query::<&Shot>().iter(tank.world()).count();
        assert!(tank.within(8.0, |tank| tank.escort() < 600), "it has found its aim");
        assert!(tank.within(3.0, |tank| shots(tank) > 0));
        if lets_go {
            tank.feed("0 key E up").unwrap();
        }
        tank.run_for(1.5);
        tank.hull()
    });
    assert!(wound == 1.0 && away < 1.0, "{wound} {away}");
}

#[test]
fn with_no_aim_a_surge_goes_at_the_lock_on_and_its_force_grows_with_its_number() {
    let [few, some, many] = [150, 300, 1200].map(|fish| {
        let mut tank = Tank::never_braced(fish);
        tank.meet("harvester", [520.0, -1150.0]);
        tank.surge();
        let open =
            (0..200).take_while(|_| !tank.within(0.05, |tank| tank.one("harvester").awake)).count();
        (1.0 - tank.one("harvester").hull, open)
    });
    assert!(0.0 < few.0 && few.0 < some.0 && some.0 * 3.0 < many.0, "{few:?} {some:?} {many:?}");
    assert!(few.1 == 0 && some.1 > 50 && many.1 > some.1 + 20, "{few:?} {some:?} {many:?}");
}

#[test]
fn the_key_the_right_mouse_button_and_the_bumper_all_surge() {
    for (down, up) in [
        ("key E down", "key E up"),
        ("mouse Right down", "mouse Right up"),
        ("pad1 button LeftTrigger 1", "pad1 button LeftTrigger 0"),
    ] {
        let mut tank = Tank::escorted("reef", 300, "");
        tank.feed(&format!("0 {down}\n0.6 {up}")).unwrap();
        tank.run_for(0.5);
        assert!(is_winding(&tank), "{down}");
        tank.run_for(0.2);
        assert_eq!(tank.summary().surges, Some(1), "{down}");
    }
}

#[test]
fn as_a_toggle_a_double_tap_winds_and_the_next_press_releases() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.toml"), "[handling]\nsurge = \"toggle\"").unwrap();
    let mut tank =
        Tank::with(&school_astern(300), "", &["--data-dir", folder.path().to_str().unwrap()]);
    tank.gather(300);
    tank.hold("E", 1.0);
    assert!(!is_winding(&tank) && tank.summary().surges == Some(0));
    tank.run_for(0.5);
    tank.tap("E");
    tank.run_for(0.15);
    tank.tap("E");
    tank.run_for(2.0);
    assert!(is_winding(&tank));
    tank.tap("E");
    assert_eq!(tank.summary().surges, Some(1));
}

#[test]
fn a_pause_or_an_unplugged_pad_cancels_the_wind_up() {
    for script in [
        "0 key E down\n0.6 key Escape down\n0.7 key Escape up\n0.8 key E up",
        "0 key E down\n0.6 key Escape down\n0.7 key Escape up\n1.5 key E up",
        "0 pad1 button LeftTrigger 1\n0.6 pad1 disconnect",
    ] {
        let mut tank = Tank::escorted("reef", 300, "");
        tank.feed(&format!("{script}\n1 key Escape down\n1.1 key Escape up")).unwrap();
        tank.run_for(0.5);
        assert!(is_winding(&tank), "{script}");
        tank.run_for(2.0);
        let summary = tank.summary();
        assert_eq!(
            (summary.screen, summary.surges, is_winding(&tank)),
            ("playing", Some(0), false),
            "{script}"
        );
    }
}

#[test]
fn a_sanctuary_turns_the_escort_into_points_and_hull_unless_the_ship_only_passes() {
    let mut tank = Tank::escorted("reef", 600, "sanctuary: (at: (700, -700), radius: 120)");
    tank.app.world_mut().primary_mut::<Vitals>().hull = 0.4;
    tank.hold("D C", 2.2);
    assert!(tank.position().x > 900.0 && tank.escort() == 600);
    tank.swim_to([700.0, -700.0]);
    tank.run_for(3.0);
    assert_eq!((tank.escort(), tank.summary().fish_saved), (0, Some(600)));
    // Each fish pays the multiplier that the escort had as it left.
    assert_eq!(tank.points(), 249 + 250 * 2 + 101 * 3);
    assert!((tank.hull() - 0.76).abs() < 0.01, "{}", tank.hull());
}

#[test]
fn what_is_carried_to_the_end_of_a_dive_pays_half() {
    let mut tank = Tank::escorted("reef", 600, "");
    tank.feed("0 key W down\n0 key C down").unwrap();
    assert!(tank.within(8.0, |tank| tank.summary().view == Some("space")));
    assert_eq!((tank.escort(), tank.points()), (0, (249 + 250 * 2 + 101 * 3) / 2));
}

#[test]
fn a_wrecks_catch_joins_by_itself() {
    let sea = format!(
        r#"schools: [(species: "sardine", count: 1500, home: (-1900, -700))], enemies: [{}]"#,
        posted("harvester", &[[900, -700]])
    );
    let mut tank = Tank::new(&sea);
    tank.take_weapon("Lance");
    tank.feed("0 key Space down").unwrap();
    assert!(tank.within(15.0, |tank| tank.all("harvester").is_empty()));
    tank.run_for(4.0);
    assert_eq!((tank.summary().pings, tank.escort()), (Some(0), 220));
    assert!(distances(&tank).all(|it| it < 250.0));
}

#[test]
fn a_fight_with_surges_is_the_same_at_any_frame_rate_and_thread_count() {
    let runs = [["60", "1"], ["10", "2"], ["165", "2"]].map(|[fps, threads]| {
        let sea = format!(
            r#"{} enemies: [(name: "It", kind: "crane", at: (1500, 0)), {}{}]"#,
            school_astern(6000),
            posted("mimic", &[[900, -700]]),
            posted("skiff", &[[600, 0]]),
        );
        let mut tank = Tank::in_ocean(
            "storm",
            &sea,
            "Destroy(\"It\")",
            &["--pilot", "--fps", fps, "--threads", threads],
        );
        tank.run_for(19.9);
        tank.summary()
    });
    assert!(runs[0].surges > Some(0), "{:?}", runs[0]);
    assert!(runs.iter().all(|it| it.checksum == runs[0].checksum), "{runs:?}");
}

#[test]
fn as_a_toggle_a_ping_waits_out_the_double_tap_and_a_double_tap_never_pings() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.toml"), "[handling]\nsurge = \"toggle\"").unwrap();
    let mut tank =
        Tank::with(&school_astern(600), "", &["--data-dir", folder.path().to_str().unwrap()]);
    tank.tap("E");
    assert_eq!(tank.summary().pings, Some(0));
    tank.run_for(2.5);
    assert_eq!(tank.summary().pings, Some(1));
    tank.tap("E");
    tank.tap("E");
    tank.run_for(1.0);
    assert!(is_winding(&tank) && tank.summary().pings == Some(1));
}

#[test]
fn an_escort_that_is_too_small_for_a_blow_turns_only_its_share() {
    let mut tank = Tank::escorted("reef", 79, "");
    tank.meet("bastion", [420.0, -700.0]);
    assert!(tank.within(8.0, |tank| tank.escort() == 0));
    // The shot would have knocked 158 fish loose, and taken 0.16 of a hull.
    assert!((tank.hull() - 0.92).abs() < 1e-3, "{}", tank.hull());
}
