//! What earns points and what costs them, and that nothing pays twice.

use bevy::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_sim::points::Award;
use tidewell_sim::{CheckpointKind, Entry, Progress};

use super::{Tank, posted, school_astern};

const FAR_GOAL: &str = r#"(name: "It", kind: "bastion", at: (2400, -1300)),"#;

fn earned(tank: &Tank, award: Award) -> u32 {
    tank.world().resource::<Progress>().ledger.earned.get(&award).copied().unwrap_or(0)
}

/// Shoots to the right with the Lance until nothing of this kind is left.
fn snipe(tank: &mut Tank, kind: &str) {
    tank.feed("0 key Space down").unwrap();
    assert!(tank.within(30.0, |tank| {
        let Some(foe) = tank.all(kind).pop() else { return true };
        tank.tilt("Right", foe.at - tank.position());
        false
    }));
    tank.tilt("Right", Vec2::ZERO);
    tank.feed("0 key Space up").unwrap();
    tank.run_for(0.1);
}

/// Breaches by the controls, and comes straight down again.
fn dive_again(tank: &mut Tank) {
    let planet = tank.world().resource::<tidewell_sim::ocean::Dive>().planet;
    tank.feed("0 key W down\n0 key C down").unwrap();
    assert!(tank.within(10.0, |tank| tank.summary().view == Some("space")));
    tank.feed("0 key W up\n0 key C up").unwrap();
    tank.app.insert_resource(CheckpointKind::Plunge(planet, Entry::GENTLE));
    tank.run_for(3.0);
    tank.swim_to([0.0, -700.0]);
}

#[test]
fn wrecks_pay_times_the_multiplier_and_more_in_a_chain() {
    let [bare, escorted] = [0, 600].map(|fish| {
        let nets = format!("enemies: [{}]", posted("net", &[[700, -700], [950, -700]]));
        let mut tank =
            if fish > 0 { Tank::escorted("reef", fish, &nets) } else { Tank::new(&nets) };
        tank.take_weapon("Lance");
        snipe(&mut tank, "net");
        (earned(&tank, Award::Wreck), earned(&tank, Award::Chain))
    });
    assert_eq!((bare, escorted), ((200, 20), (600, 60)));
}

#[test]
fn hull_lost_costs_points_and_mending_does_not_give_them_back() {
    let mut tank = Tank::new(
        r#"pods: [(name: "Pod", at: (0, -810), crew: 4)], pickups: [(kind: Repair, at: (600, -200))]"#,
    );
    tank.tap("F");
    tank.hold("W", 3.0);
    tank.swim_to([0.0, -300.0]);
    assert_eq!(tank.points(), 1000);
    tank.meet("mine", [90.0, -300.0]);
    tank.run_for(1.5);
    assert_eq!(tank.points(), 1000 - 330);
    tank.swim_to([600.0, -200.0]);
    assert_eq!((tank.hull(), tank.points()), (1.0, 1000 - 330));
}

#[test]
fn a_win_pays_for_fuel_and_time_and_earns_a_rank_that_skill_raises() {
    let [full, plain] = ["full", "plain"].map(|style| {
        let mut game = Tank(
            SteppedGame::new(["first-splash", "--pilot", "--style", style, "--fps", "10"]).unwrap(),
        );
        game.run_for(20.0);
        assert_eq!(game.summary().rank, None);
        game.run_to_end();
        assert!(earned(&game, Award::Fuel) > 0 && earned(&game, Award::Time) > 0);
        (game.points(), "CBAS".find(game.summary().rank.unwrap()).unwrap())
    });
    assert!(full.0 > plain.0 && full.1 > plain.1, "{full:?} {plain:?}");
}

#[test]
fn what_others_lay_and_a_slam_that_hits_nothing_pay_nothing() {
    let mut tank = Tank::new(&format!("enemies: [{}]", posted("sower", &[[600, -700]])));
    tank.take_weapon("Scatter");
    assert!(tank.within(8.0, |tank| !tank.all("mine").is_empty()));
    tank.take_weapon("Scatter");
    snipe(&mut tank, "mine");
    assert!(tank.all("sower").len() == 1 && earned(&tank, Award::Wreck) == 0);

    let mut tank = Tank::new("");
    tank.slam(0.3);
    tank.run_for(1.0);
    assert_eq!((tank.summary().slams, tank.points()), (Some(1), 0));
}

#[test]
fn a_machine_pays_for_one_slam_however_often_it_is_slammed_or_met_again() {
    let sea = format!("enemies: [{FAR_GOAL} {}]", posted("gate", &[[-330, -200]]));
    let mut tank = Tank::with(&sea, "Destroy(\"It\")", &[]);
    for round in 0..3 {
        if round == 2 {
            dive_again(&mut tank);
        }
        tank.slam(0.3);
        assert!(tank.within(1.0, |tank| !tank.one("gate").awake));
        assert_eq!(earned(&tank, Award::Slam), 100, "{round}");
        tank.swim_to([0.0, -700.0]);
        tank.run_for(4.0);
    }
}

#[test]
fn fish_pay_once_however_often_they_are_carried_out() {
    let mut tank = Tank::escorted("reef", 300, "");
    dive_again(&mut tank);
    let once = earned(&tank, Award::Fish);
    tank.run_for(5.0);
    tank.gather(300);
    dive_again(&mut tank);
    assert!(once > 0 && earned(&tank, Award::Fish) == once);
}

#[test]
fn a_raid_that_is_left_and_begun_again_pays_each_wreck_once() {
    let raid = r#"raids: [(name: "Raid", at: (0, -700), radius: 300, rest: 30, waves: [
        [(kind: "net", at: (700, -700))], [(kind: "net", at: (700, -700))]])]"#;
    let mut tank = Tank::with(raid, "Repel(\"Raid\")", &[]);
    tank.take_weapon("Lance");
    for round in 0..2 {
        assert!(tank.within(5.0, |tank| !tank.all("net").is_empty()));
        snipe(&mut tank, "net");
        assert_eq!(earned(&tank, Award::Wreck), 100);
        if round == 0 {
            dive_again(&mut tank);
        }
    }
    assert!(tank.within(35.0, |tank| !tank.all("net").is_empty()));
    snipe(&mut tank, "net");
    assert_eq!(earned(&tank, Award::Wreck), 200);
}

#[test]
fn a_retry_restores_the_checkpoints_points_and_escort_less_its_cost() {
    let sea = format!(
        r#"{} enemies: [(name: "First", kind: "harvester", at: (900, -700)), {FAR_GOAL} {}]"#,
        school_astern(900),
        posted("net", &[[0, -1300]]),
    );
    let mut tank = Tank::with(&sea, r#"Destroy("First"), text: "One"), (task: Destroy("It")"#, &[]);
    tank.gather(600);
    tank.take_weapon("Lance");
    snipe(&mut tank, "harvester");
    let banked = (tank.points(), tank.escort());
    assert_eq!(banked, (1500, 600));
    tank.tap("E");
    snipe(&mut tank, "net");
    assert!(tank.points() > banked.0 && tank.escort() > banked.1);
    for retries in 1..=2 {
        tank.hold("R", 0.8);
        assert_eq!((tank.points(), tank.escort()), (banked.0 - 500 * retries, banked.1));
    }
}
