//! Players who come and go in the middle of a dive.

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use tidewell_sim::ocean::Pod;
use tidewell_sim::{Players, Progress, Vitals};

use super::fish::census;
use super::players::pair;
use super::{Tank, posted, school_astern};

const FISH: usize = 700;
const PODS: &str = r#"pods: [(name: "A", at: (30, -780)), (name: "B", at: (-140, -780))]"#;

impl Tank {
    fn knock(&mut self) {
        self.feed("0 pad2 connect\n0.05 pad2 button LeftTrigger 1").unwrap();
        self.feed("0.05 pad2 button RightTrigger 1\n1.2 pad2 button LeftTrigger 0\n1.2 pad2 button RightTrigger 0").unwrap();
        self.run_for(1.3);
    }

    /// By the keyboard, from the game or its pause menu.
    fn choose(&mut self, labels: &[&str]) {
        if self.summary().screen == "playing" {
            self.tap("Escape");
        }
        for label in labels {
            self.run_for(0.7);
            let is_focused = |tank: &mut Self| {
                let menu = tank.world().resource::<tidewell_game::flow::Menu>();
                let is_there = menu.focused().is_some_and(|it| it.label.starts_with(label));
                tank.tap(if is_there { "Enter" } else { "Down" });
                is_there
            };
            assert!(self.within(1.0, is_focused), "no {label} in {:?}", self.summary());
        }
    }

    fn leave(&mut self, seat: usize) {
        self.choose(&["Two players", &format!("Player {} leaves", seat + 1), "Resume"]);
    }

    fn seated(&self) -> usize {
        self.world().resource::<Players>().len()
    }

    fn pods(&mut self) -> usize {
        let afloat = self.app.world_mut().query::<&Pod>().iter(self.world()).count();
        afloat + self.world().resource::<Progress>().pods.rescued.len()
    }
}

#[test]
fn whoever_stays_has_the_fish_the_points_and_the_pod() {
    for seat in [0, 1] {
        let mut tank = pair(&format!("{} {PODS}", school_astern(600)));
        tank.tap("F");
        tank.hold_pad("button South", 1.0, 0.05);
        tank.gather(600);
        tank.hold_pad("button LeftTrigger", 1.0, 0.03);
        tank.run_for(1.7);

        assert_eq!((tank.escorts(), tank.towers().iter().flatten().count()), (vec![300, 300], 2));
        let (points, stays) = (tank.points(), tank.ships()[1 - seat]);

        tank.leave(seat);
        assert_eq!((tank.escorts(), tank.pods(), tank.points()), (vec![600], 2, points));
        assert!((tank.position().x - stays.x).abs() < 20.0, "{stays:?} {}", tank.position());
    }
}

#[test]
fn leaving_and_joining_again_mends_nothing() {
    let mut tank = pair("");
    let second = tank.player(1);
    tank.app.world_mut().get_mut::<Vitals>(second).unwrap().hull = 0.3;
    tank.leave(1);
    tank.knock();
    assert_eq!(tank.ships().map(|it| it.hull), [1.0, 0.3]);
}

#[test]
fn a_player_joins_in_mid_fight_and_is_spared_for_a_moment() {
    let mut tank = Tank::new(&format!("enemies: [{}]", posted("bastion", &[[-600, -700]])));
    assert!(tank.within(10.0, |tank| tank.hull() < 1.0));
    tank.knock();
    let joined = tank.ships()[1];
    assert!(tank.summary().screen == "playing" && (joined.x - tank.position().x).abs() < 250.0);
    tank.run_for(0.3);
    assert_eq!(tank.ships()[1].hull, joined.hull);
}

#[test]
fn no_order_of_joins_leaves_unplugs_wrecks_retries_and_breaches_loses_anything() {
    let (mut pairs, mut breaches, mut losses) = (0, 0, 0);
    for seed in 0..5 {
        let sea = format!("{} {PODS}", school_astern(FISH as u32));
        let (mut tank, mut rng) =
            (Tank::with(&sea, "", &["--fps", "30"]), Pcg32::seed_from_u64(seed));
        let mut deeds = Vec::new();
        for _ in 0..30 {
            let (deed, seat) = (rng.random_range(0..10), rng.random_range(0..tank.seated()));
            deeds.push((deed, seat));
            match deed {
                0 | 1 => tank.knock(),
                2 if tank.seated() == 2 => tank.leave(seat),
                3 => {
                    tank.feed("0 pad2 disconnect\n0.1 pad2 connect").unwrap();
                    tank.run_for(0.2);
                    tank.hold_pad("button North", 1.0, 0.05);
                }
                4 => tank.wreck(seat),
                5 => tank.retry(),
                6 => tank.hold("W C", rng.random_range(0.5..7.0)),
                _ if seat == 0 => tank.hold(["E", "F"][deed % 2], rng.random_range(0.05..0.6)),
                _ => tank.hold_pad(
                    ["button LeftTrigger", "button South"][deed % 2],
                    1.0,
                    rng.random_range(0.05..0.6),
                ),
            }
            tank.run_for(rng.random_range(0.1..1.0));
            match tank.summary().screen {
                "paused" => tank.choose(&["Resume"]),
                "debrief" => {
                    losses += 1;
                    tank.choose(&["Retry"]);
                }
                _ => {}
            }
            let summary = tank.summary();
            assert_eq!(summary.screen, "playing", "seed {seed}: {deeds:?}");
            assert_eq!(summary.ships.unwrap().len(), tank.seated());
            pairs += tank.seated() - 1;
            if summary.view == Some("space") {
                breaches += 1;
            } else {
                let counts = (census(tank.world()).iter().sum(), tank.pods());
                assert_eq!(counts, (FISH, 2), "seed {seed}: {deeds:?}");
            }
        }
    }
    assert!(pairs > 35 && breaches > 3 && losses > 2, "{pairs} {breaches} {losses}");
}
