//! Each rule of "fish are play".

use bevy::prelude::*;
use tidewell_math::flock::Fish;
use tidewell_sim::behaviours::{Intake, Spill, StolenFish};
use tidewell_sim::combat::{Cover, Shot};
use tidewell_sim::ocean::{Dive, Escort, Schools};
use tidewell_sim::{PlayerAccess, Progress};

use super::{Tank, posted};

fn sardines(count: u32, home: [i32; 2], range: i32) -> String {
    format!(
        "(species: \"sardine\", count: {count}, home: ({}, {}), range: ({range}, 40)),",
        home[0], home[1]
    )
}

fn middle(fish: &[Fish]) -> Vec2 {
    fish.iter().map(|fish| fish.position).sum::<Vec2>() / fish.len() as f32
}

fn spread(fish: &[Fish]) -> f32 {
    let middle = middle(fish);
    fish.iter().map(|fish| fish.position.distance(middle)).sum::<f32>() / fish.len() as f32
}

/// 1 when every fish circles the middle the same way, and 0 when they do not circle.
fn milling(fish: &[Fish]) -> f32 {
    let middle = middle(fish);
    let turning =
        |fish: &Fish| (fish.position - middle).normalize().perp_dot(fish.velocity.normalize());
    (fish.iter().map(turning).sum::<f32>() / fish.len() as f32).abs()
}

/// Wild or following, caught, eaten and saved.
pub(super) fn census(world: &World) -> [usize; 4] {
    let schools = world.resource::<Schools>();
    let mut holds = world.try_query::<&Intake>();
    let held = holds.iter_mut().flat_map(|holds| holds.iter(world)).map(|it| it.caught().len());
    let mut spills = world.try_query::<&Spill>();
    let pouring = spills.iter_mut().flat_map(|spills| spills.iter(world)).map(|it| it.catch.len());
    let mut thieves = world.try_query::<&StolenFish>();
    let stolen = thieves.iter_mut().flat_map(|all| all.iter(world)).map(|it| it.all().count());
    let following = world.each_player().map(|it: &Escort| it.train().all().count()).sum::<usize>();
    [
        schools.iter().map(|school| school.free.fish().len()).sum::<usize>() + following,
        held.chain(pouring).chain(stolen).sum(),
        schools.iter().map(|school| school.eaten.len()).sum(),
        world.resource::<Progress>().fish_saved() as usize,
    ]
}

fn assert_all_in_open_water(world: &World) {
    let dive = world.resource::<Dive>();
    for fish in world.resource::<Schools>().iter().flat_map(|school| school.visible()) {
        let room = dive.sea().terrain().field().distance(fish.position);
        assert!(dive.depth(fish.position) > 0.0 && room > 0.0, "{fish:?}");
    }
}

/// Sardines strewn about at random, with these `others` schools.
fn scattered(others: &str) -> Tank {
    let rocks = "tide: 120, floor: [(-2500, 100), (-1500, -900), (-900, -250), (-300, -1200), (2500, -900)],
        rocks: [[(-1700, -300), (-1500, -200), (-1400, -420)]]";
    let sea = format!("{rocks}, schools: [{} {others}]", sardines(1500, [-1300, -260], 600));
    let mut tank = Tank::with(&sea, "", &["--fps", "4"]);
    let mut schools = tank.app.world_mut().resource_mut::<Schools>();
    let rng = tidewell_math::noise::unit;
    let scatter = schools[0].free.fish().iter().map(|fish| Fish {
        position: Vec2::new(400.0, -750.0)
            + Vec2::new(rng(fish.id.0, 1) * 1500.0, rng(fish.id.0, 2) * 500.0),
        velocity: Vec2::from_angle(rng(fish.id.0, 3) * std::f32::consts::TAU) * 80.0,
        ..*fish
    });
    schools.0[0].free = tidewell_math::flock::Flock::new(scatter.collect());
    tank
}

/// How well each fish is lined up with those in sight, and how near the nearest is.
fn order(all: &[Fish]) -> (f32, f32) {
    let each = all.iter().map(|fish| {
        let gap = |other: &Fish| other.position.distance(fish.position);
        let near = all.iter().filter(|other| gap(other) < 90.0).map(|it| it.velocity.normalize());
        let lined_up = near.clone().sum::<Vec2>().length() / near.count() as f32;
        let others = all.iter().filter(|other| other.id != fish.id);
        Vec2::new(lined_up, others.map(gap).fold(f32::MAX, f32::min))
    });
    (each.sum::<Vec2>() / all.len() as f32).into()
}

#[test]
fn scattered_fish_school_and_five_minutes_on_none_is_in_rock_or_air() {
    let is_schooling = |tank: &Tank| {
        let (polarisation, spacing) = order(tank.fish());
        polarisation > 0.9 && (5.5..14.0).contains(&spacing)
    };
    let mut alone = scattered("");
    assert!(order(alone.fish()).0 < 0.3);
    alone.run_for(15.0);
    assert!(is_schooling(&alone), "{:?}", order(alone.fish()));

    // A shark closes them into a ball for as long as it hunts. They school again when it rests.
    let mut hunted = scattered("(species: \"shark\", count: 1, home: (-600, -300))");
    let (mut schooling, mut has_fed) = (Vec::new(), false);
    for time in (5..=300).step_by(5) {
        hunted.run_until(time.into(), |world| {
            assert_all_in_open_water(world);
            has_fed |= census(world)[2] > 0;
            false
        });
        schooling.push(is_schooling(&hunted));
    }
    let recoveries = schooling.windows(2).filter(|pair| pair == &[false, true]).count();
    assert!(recoveries >= 2 && has_fed, "{schooling:?}");
}

#[test]
fn every_fish_is_wild_following_caught_eaten_or_saved_on_every_tick() {
    let sea = format!(
        "schools: [{}{} (species: \"shark\", count: 3, home: (900, -500))], enemies: [{}{}],
        sanctuary: (at: (-1700, -500), radius: 180)",
        sardines(1500, [1000, -700], 400),
        sardines(600, [-500, -500], 300),
        r#"(name: "Harvester", kind: "harvester", at: (1300, -1000)),"#,
        [
            posted("trawler", &[[1200, -600]]),
            posted("mimic", &[[700, -900]]),
            posted("crane", &[[0, 0]])
        ]
        .concat(),
    );
    let goals = r#"Destroy("Harvester"), text: "Free them"), (task: Shelter("Tank", 1200)"#;
    let mut tank = Tank::with(&sea, goals, &["--pilot"]);
    let (mut most, mut freed) = ([0; 4], 0);
    tank.run_until(120.0, |world| {
        let counts = census(world);
        assert_eq!(counts.iter().sum::<usize>(), 2103, "{counts:?}");
        freed = world.resource::<Progress>().fish.freed;
        most = std::array::from_fn(|fate| most[fate].max(counts[fate]));
        world.resource::<Progress>().outcome.is_some()
    });
    assert!(tank.summary().surges > Some(0));
    assert!(freed > 220, "the first catch alone is 220 fish, but {freed} were freed");
    assert!(most.iter().all(|count| *count > 0), "some fate never came: {most:?}");
    assert_eq!(
        tank.summary().outcome,
        Some("won"),
        "{:?} {:?}",
        tank.summary(),
        census(tank.world())
    );
}

#[test]
fn thirty_thousand_fish_have_one_checksum_on_one_thread_and_on_two() {
    let schools = [sardines(18_000, [0, -600], 1200), sardines(12_000, [900, -800], 900)].concat();
    let sea = format!("schools: [{schools}], enemies: [{}]", posted("harvester", &[[500, -1000]]));
    let [one, two] = ["1", "2"].map(|threads| {
        let mut tank = Tank::with(&sea, "", &["--threads", threads]);
        tank.hold("D Space", 4.0);
        assert_all_in_open_water(tank.world());
        tank.summary().checksum
    });
    assert_eq!(one, two);
}

#[test]
fn a_school_parts_round_the_ship() {
    let mut tank = Tank::new(&format!("schools: [{}]", sardines(2500, [600, -700], 150)));
    let count = |tank: &Tank, radius| {
        let ship = tank.position();
        tank.fish().iter().filter(|fish| fish.position.distance(ship) < radius).count()
    };
    tank.run_for(3.0);
    tank.swim_to(middle(tank.fish()).into());
    tank.run_for(1.0);
    assert!(count(&tank, 35.0) < 5 && count(&tank, 250.0) > 500, "{}", count(&tank, 35.0));
}

#[test]
fn a_shot_kills_no_fish_and_its_fright_spreads_beyond_it_and_fades() {
    let mut tank = Tank::new(&format!("schools: [{}]", sardines(2500, [550, -700], 100)));
    tank.run_for(4.0);
    let afraid = |tank: &Tank, off_line: f32| {
        let beside = tank.fish().iter().filter(|fish| (fish.position.y + 700.0).abs() > off_line);
        beside.filter(|fish| fish.fear > 0.05).count()
    };
    assert_eq!(afraid(&tank, 0.0), 0);
    tank.hold("Space", 0.8);
    // A shot's own fright reaches 62 units.
    assert!(afraid(&tank, 110.0) > 30, "{}", afraid(&tank, 110.0));
    tank.run_for(4.0);
    assert_eq!((afraid(&tank, 0.0), tank.fish().len()), (0, 2500));
}

#[test]
fn sharks_drive_a_school_into_a_spinning_ball_and_feed_on_it() {
    let school = sardines(1500, [1400, -600], 650);
    let mut calm = Tank::new(&format!("schools: [{school}]"));
    let mut hunted = Tank::new(&format!(
        "schools: [{school} (species: \"shark\", count: 3, home: (1400, -600))]"
    ));
    calm.run_for(22.0);
    hunted.run_for(22.0);
    let shape = |tank: &Tank| (spread(tank.fish()), milling(tank.fish()));
    let ((ribbon, _), (ball, spin)) = (shape(&calm), shape(&hunted));
    assert!(ball < ribbon * 0.8 && spin > 0.5, "{:?} against {:?}", shape(&hunted), shape(&calm));
    assert_eq!(census(calm.world())[2], 0);
    assert!((2..100).contains(&census(hunted.world())[2]), "{:?}", census(hunted.world()));
}

#[test]
fn fish_follow_a_ping_and_are_saved_only_when_led() {
    let led = |ping: bool| {
        let reef = "sanctuary: (at: (-900, -700), radius: 170)";
        let mut tank =
            Tank::new(&format!("schools: [{}], {reef}", sardines(500, [150, -700], 100)));
        for stop in [-300.0, -600.0, -900.0] {
            tank.tap(if ping { "E" } else { "Z" });
            tank.swim_to([stop, -700.0]);
            tank.run_for(1.5);
        }
        tank.run_for(3.0);
        tank.summary().fish_saved.unwrap()
    };
    assert_eq!(led(false), 0);
    assert!(led(true) > 400, "{}", led(true));
}

#[test]
fn a_harvester_inhales_and_its_catch_pours_out_when_it_bursts() {
    let harvester = posted("harvester", &[[900, -900]]);
    let mut tank = Tank::new(&format!(
        "schools: [{}], enemies: [{harvester}]",
        sardines(800, [900, -650], 250)
    ));
    tank.run_for(10.0);
    assert!(census(tank.world())[1] > 80, "{:?}", census(tank.world()));
    tank.take_weapon("Lance");
    tank.feed("0 key Space down").unwrap();
    let mut most_caught = 0;
    tank.run_until(26.0, |world| {
        most_caught = most_caught.max(census(world)[1]);
        world.resource::<Progress>().fish.freed > 0
    });
    assert!(tank.within(1.0, |tank| tank.all("harvester").is_empty()));
    tank.run_for(2.0);
    assert_eq!(census(tank.world()), [800, 0, 0, 0]);
    assert_eq!(tank.world().resource::<Progress>().fish.freed as usize, most_caught);
}

#[test]
fn a_harvester_starts_with_a_catch_unless_it_comes_in_a_raid() {
    let posted = format!("enemies: [{}]", posted("harvester", &[[900, -900]]));
    let raiding = r#"raids: [(name: "Raid", at: (0, -700), radius: 500,
        waves: [[(kind: "harvester", at: (900, -900))]])]"#;
    let held = [posted.as_str(), raiding].map(|harvester| {
        let school = sardines(1500, [-1800, -650], 250);
        let mut tank = Tank::new(&format!("schools: [{school}], {harvester}"));
        assert!(tank.within(10.0, |tank| !tank.all("harvester").is_empty()));
        census(tank.world())[1]
    });
    assert!(held[0] > 100 && held[1] == 0, "{held:?}");
}

#[test]
fn a_turret_loses_a_ship_inside_a_school_until_it_fires() {
    let turret = posted("bastion", &[[650, -700]]);
    let is_shot_at = |tank: &mut Tank| {
        let mut shots = tank.app.world_mut().query::<&Shot>();
        shots.iter(tank.world()).any(|shot| shot.is_hostile())
    };
    assert!(Tank::new(&format!("enemies: [{turret}]")).within(3.0, is_shot_at));

    let mut tank =
        Tank::new(&format!("enemies: [{turret}], schools: [{}]", sardines(3000, [0, -700], 30)));
    assert!(tank.within(1.0, |tank| tank.world().primary::<Cover>().hidden));
    let keeps_in_it = |tank: &mut Tank| {
        tank.tilt("Left", (middle(tank.fish()) - tank.position()) / 200.0);
        is_shot_at(tank)
    };
    assert!(!tank.within(6.0, keeps_in_it));
    tank.feed("0 key Space down").unwrap();
    assert!(tank.within(3.0, is_shot_at));
}

#[test]
fn a_steady_tick_allocates_nothing_for_each_fish() {
    let [few, many] = [2000, 40_000].map(|fish| {
        let school = format!("schools: [(species: \"sardine\", count: {fish}, home: (900, -700))]");
        let mut tank = Tank::with(&school, "", &["--threads", "1"]);
        tank.run_for(3.0);
        let ticks = || (0..60).for_each(|_| tidewell_sim::run_tick(tank.app.world_mut()));
        allocation_counter::measure(ticks).bytes_total / 60
    });
    assert!(many < few + 1000, "{many} bytes a tick against {few}");
}
