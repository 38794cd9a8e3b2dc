//! A surge is a bet: on a machine that braces, and on one that is committed to an attack.

use tidewell_sim::combat::{Guard, Staggered};

use super::{Tank, school_astern, shoal};

fn facing(kind: &str, fish: u32) -> Tank {
    // Prompts are shown only in a mission that has a goal.
    let sea = school_astern(fish) + r#"spots: [(name: "Far", at: (2300, -200))]"#;
    let mut tank = Tank::with(&sea, r#"Reach("Far")"#, &[]);
    tank.gather(fish);
    tank.meet(kind, [560.0, -700.0]);
    tank
}

fn is_open(tank: &Tank) -> bool {
    tank.any(Staggered::is_open)
}

#[test]
fn a_surge_into_a_brace_does_no_harm_and_loses_over_half_its_fish() {
    let mut tank = facing("bastion", 600);
    tank.surge_into_brace();
    assert!(!is_open(&tank));
    assert_eq!(tank.one("bastion").hull, 1.0);
    assert!(tank.within(1.0, |tank| tank.escort() <= 271));
    assert_eq!(tank.summary().counters, Some(0));
}

#[test]
fn a_machine_hits_back_from_its_brace_while_the_fish_still_reel() {
    let mut tank = facing("bastion", 600);
    tank.surge_into_brace();
    assert!(tank.within(2.0, |tank| tank.hull() < 1.0));
}

#[test]
fn a_surge_that_is_let_go_as_a_machine_attacks_opens_it_wide_and_all_come_home() {
    let mut tank = facing("bastion", 600);
    tank.counter();
    assert_eq!(tank.summary().counters, Some(1));
    tank.run_for(4.5);
    assert!(is_open(&tank), "a usual surge of this size would have worn off");
    assert_eq!(tank.escort(), 600);
}

#[test]
fn a_counter_opens_a_machine_with_half_the_fish() {
    let mut tank = facing("harvester", 120);
    tank.counter();
    assert!(is_open(&tank));
}

#[test]
fn every_attack_can_be_countered_for_at_least_six_tenths_of_a_second_even_on_rough() {
    for kind in ["bastion", "harvester", "trawler", "mimic", "maw", "maw-bare", "warden"] {
        let mut tank = Tank::with("", "", &["--difficulty", "rough"]);
        tank.meet(kind, [0.0, -330.0]);
        let has_window = |tank: &Tank| tank.any(|guard: &Guard| guard.window.is_some());
        let mut ticks_open = 0;
        for _ in 0..600 {
            tank.run_for(1.0 / 60.0);
            match has_window(&tank) {
                true => ticks_open += 1,
                false if ticks_open > 0 => break,
                false => {}
            }
        }
        assert!(ticks_open >= 36, "{kind}: {ticks_open} ticks");
    }
}

#[test]
fn the_count_of_counters_carries_on_through_a_retry() {
    let mut tank = facing("bastion", 300);
    tank.counter();
    tank.retry();
    assert_eq!((tank.summary().retries, tank.summary().counters), (Some(1), Some(1)));
}

#[test]
fn nothing_braces_in_a_mission_that_says_so() {
    let mut tank = Tank::never_braced(300);
    tank.meet("harvester", [790.0, -700.0]);
    tank.surge();
    assert!(is_open(&tank));
    assert_eq!(tank.summary().counters, Some(0));
}

#[test]
fn a_machine_does_not_brace_against_a_ship_that_is_hidden_in_a_wild_school() {
    let mut tank = Tank::new(&format!("schools: [{}]", shoal("fry", 4000, [0, -700])));
    tank.ping();
    tank.run_for(2.0);
    tank.meet("bastion", [600.0, -700.0]);
    tank.surge();
    assert!(is_open(&tank));
    assert_eq!(tank.summary().counters, Some(0));
}

#[test]
fn a_machine_that_is_weak_to_a_trait_takes_more_and_one_that_punishes_it_scatters_its_fish() {
    let harm = |species| {
        let mut tank = Tank::with_school(&[(species, 400)], "");
        tank.meet("bastion", [560.0, -700.0]);
        tank.counter();
        1.0 - tank.one("bastion").hull
    };
    assert!((harm("lanternfish") / harm("fry") - 2.0).abs() < 0.01);

    let mut tank = Tank::with_school(&[("sparkfish", 300), ("mackerel", 90)], "");
    tank.meet("bastion", [840.0, -700.0]);
    tank.surge_into_brace();
    tank.run_for(1.0);
    let kept = |species, had: f32| tank.heads(species) as f32 / had;
    assert!(kept("sparkfish", 300.0) < kept("mackerel", 90.0) * 0.6);
}

#[test]
fn a_stalker_hears_a_ball_and_so_can_be_baited_into_a_counter() {
    let mut tank = facing("stalker", 300);
    tank.counter();
    assert_eq!(tank.summary().counters, Some(1));
}

#[test]
fn a_surge_that_only_brushes_a_brace_costs_no_more_than_any_other() {
    let mut tank = Tank::escorted("reef", 600, "");
    tank.meet("gate", [600.0, -700.0]);
    tank.meet("bastion", [380.0, -850.0]);
    tank.feed("0 key L down").unwrap();
    tank.surge_into_brace();
    tank.run_for(0.9);
    assert_eq!((tank.escort(), tank.one("gate").awake), (450, false));
}

#[test]
fn a_wind_up_warns_of_a_brace_behind_the_small_machine_that_it_is_aimed_at() {
    let mut tank = facing("bastion", 600);
    tank.meet("mine", [330.0, -700.0]);
    tank.feed("0 key L down\n0 key E down").unwrap();
    let warning = Some("It is braced. Wait, within its reach, until it attacks");
    assert!(tank.within(1.0, |tank| tank.summary().prompt == warning));
}

#[test]
fn fire_with_no_aim_goes_to_the_machine_that_was_countered_wherever_the_nose_points() {
    let mut tank = facing("bastion", 300);
    tank.counter();
    tank.hold("A", 0.3);
    let before = tank.one("bastion").hull;
    tank.hold("Space", 1.0);
    assert!(tank.one("bastion").hull < before - 0.1);
}

#[test]
fn letting_go_a_sixth_of_a_second_after_the_last_urging_is_still_a_counter() {
    let mut tank = facing("bastion", 300);
    let is_urged = |tank: &mut Tank| tank.summary().prompt == Some("Now! Let go to counter");
    tank.feed("0 key E down").unwrap();
    assert!(tank.within(5.0, is_urged) && tank.within(2.0, |tank| !is_urged(tank)));
    // The urging may have ended a twentieth of a second ago.
    tank.feed("0.11 key E up").unwrap();
    tank.run_for(1.0);
    assert_eq!(tank.summary().counters, Some(1));
}

#[test]
fn a_brace_turns_shots() {
    let harm = ["L Space", "L Space E"].map(|keys| {
        let mut tank = facing("harvester", 600);
        tank.hold(keys, 1.25);
        1.0 - tank.one("harvester").hull
    });
    assert!(harm[0] > 0.05 && harm[1] < harm[0] / 4.0, "{harm:?}");
}

#[test]
fn a_boss_shuts_again_before_one_counter_can_end_its_phase() {
    let mut tank = facing("maw", 1500);
    tank.counter();
    tank.feed("0 key Space down").unwrap();
    assert!(is_open(&tank) && tank.within(4.0, |tank| !is_open(tank)));
    let boss = tank.one("maw");
    assert!(boss.awake && (0.45..0.56).contains(&boss.hull), "{boss:?}");
}
