//! Two players in one sea: the first on the keyboard, and the second on the second pad.

use bevy::prelude::*;
use tidewell_game::headless::ShipSummary;
use tidewell_sim::combat::Shot;
use tidewell_sim::ocean::{Escort, Pod};
use tidewell_sim::{FlownBy, PlayerAccess, Players, TowedBy};

use super::{Tank, posted};

/// The first ship starts at (0, -700), and the second 110 to its left.
pub(super) fn pair(contents: &str) -> Tank {
    let mut tank = Tank::with(contents, "", &["--players", "2"]);
    tank.feed("0 pad2 connect").unwrap();
    tank.run_for(0.1);
    tank
}

impl Tank {
    pub(super) fn ships(&self) -> [ShipSummary; 2] {
        [0, 1].map(|seat| ShipSummary::of(self.world(), self.player(seat)).unwrap())
    }

    pub(super) fn player(&self, seat: usize) -> Entity {
        self.world().resource::<Players>()[seat]
    }

    /// Holds one of the second pad's inputs, such as `button South`.
    pub(super) fn hold_pad(&mut self, input: &str, value: f32, seconds: f64) {
        self.feed(&format!("0 pad2 {input} {value}\n{seconds} pad2 {input} 0")).unwrap();
        self.run_for(seconds + 0.02);
    }

    pub(super) fn escorts(&self) -> Vec<u32> {
        self.world().each_player().map(Escort::count).collect()
    }

    pub(super) fn wreck(&mut self, seat: usize) {
        let player = self.player(seat);
        self.app.world_mut().get_mut::<tidewell_sim::Vitals>(player).unwrap().hull = 0.0;
        self.run_for(0.1);
    }

    fn shots_of(&mut self, seat: usize) -> usize {
        let mut shots = self.app.world_mut().query::<&Shot>();
        shots.iter(self.world()).filter(|shot| shot.owner == Some(self.player(seat))).count()
    }

    /// Who has each pod on a rope, in the order of the sea's list.
    pub(super) fn towers(&mut self) -> Vec<Option<Entity>> {
        let mut pods = self.app.world_mut().query::<(&Pod, Option<&TowedBy>)>();
        let mut pods: Vec<_> = pods.iter(self.world()).collect();
        pods.sort_by_key(|(pod, _)| pod.placed);
        pods.iter().map(|(_, by)| Some(self.world().get::<FlownBy>((*by)?.0)?.0)).collect()
    }
}

#[test]
fn each_swims_and_fires_by_their_own_controls_alone() {
    let mut tank = pair("");
    let start = tank.ships();
    tank.hold("D Space", 0.6);
    let [first, second] = tank.ships();
    assert!(first.x > start[0].x + 60.0 && second == start[1], "{first:?} {second:?}");
    assert!(tank.shots_of(0) > 0 && tank.shots_of(1) == 0);

    tank.run_for(6.0);
    let rested = tank.ships();
    tank.feed("0 pad2 button RightTrigger2 1").unwrap();
    tank.hold_pad("axis LeftStickY", -1.0, 0.6);
    let [first, second] = tank.ships();
    assert!(
        second.y < rested[1].y - 60.0 && (first.y - rested[0].y).abs() < 0.01,
        "{first:?} {second:?}"
    );
    assert!(tank.shots_of(0) == 0 && tank.shots_of(1) > 0);
}

#[test]
fn each_is_hurt_alone_and_the_mission_is_lost_only_when_both_are_down() {
    let mut tank =
        pair(&format!("enemies: [{}]", posted("bastion", &[[-1100, -700], [1000, -700]])));
    tank.hold_pad("axis LeftStickX", -1.0, 1.5);
    assert!(tank.within(10.0, |tank| tank.ships()[1].hull < 1.0));
    assert_eq!(tank.ships()[0].hull, 1.0);

    let steer = |tank: &mut Tank| {
        let way = ((-700.0 - tank.ships()[1].x) / 100.0).clamp(-1.0, 1.0);
        tank.feed(&format!("0 pad2 axis LeftStickX {way}")).unwrap();
    };
    assert!(tank.within(40.0, |tank| {
        steer(tank);
        tank.ships()[1].hull == 0.0
    }));
    tank.hold_pad("button RightTrigger2", 1.0, 0.5);
    assert_eq!((tank.summary().outcome, tank.ships()[0].hull, tank.shots_of(1)), (None, 1.0, 0));

    assert!(tank.within(40.0, |tank| {
        tank.tilt("Left", (Vec2::new(600.0, -700.0) - tank.position()) / 100.0);
        tank.summary().outcome == Some("lost")
    }));
    tank.hold_pad("button Select", 1.0, 1.0);
    assert_eq!(tank.ships().map(|ship| ship.hull), [1.0; 2], "either can ask for the retry");
}

#[test]
fn each_tows_a_pod_of_their_own() {
    let mut tank = pair(
        r#"pods: [(name: "East", at: (30, -780), crew: 1), (name: "West", at: (-140, -780), crew: 2)]"#,
    );
    let [first, second] = [0, 1].map(|seat| Some(tank.player(seat)));
    tank.hold_pad("button South", 1.0, 0.05);
    assert_eq!(tank.towers(), [None, second]);
    tank.tap("F");
    assert_eq!(tank.towers(), [first, second]);
    tank.tap("F");
    assert_eq!(tank.towers(), [None, second]);
    tank.tap("F");

    tank.feed("0 pad2 axis LeftStickY 1").unwrap();
    assert!(tank.within(15.0, |tank| tank.summary().crew_saved == Some(2)));
    tank.feed("0 pad2 axis LeftStickY 0\n0 key W down").unwrap();
    assert_eq!(tank.towers(), [first]);
    assert!(tank.within(15.0, |tank| tank.summary().crew_saved == Some(3)));
}

#[test]
fn two_who_grab_one_pod_at_once_do_not_both_get_it() {
    let mut tank = pair(r#"pods: [(name: "Pod", at: (-55, -760))]"#);
    tank.feed("0 key F down").unwrap();
    tank.hold_pad("button South", 1.0, 0.1);
    assert_eq!(tank.towers(), [Some(tank.player(0))]);
}
