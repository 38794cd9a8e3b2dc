//! Slips of the hand, and moments in which a player has no control, cost them nothing and gain them nothing.

use tidewell_sim::combat::Weapons;
use tidewell_sim::space::{
    Ephemeris, Forecast, MeetingKind, ObjectiveScorer, Planner, SpaceObjective, Stray,
};
use tidewell_sim::{PlayerAccess, Players, SceneCameraHold, Vitals};
use tidewell_testing::fixture;

use super::Player;
use crate::input::Device;

/// Latching on to the pod, which is in reach, starts a scene that looks away.
const LOOKS_AWAY: &str = r#"(version: 3, start: Sea(planet: "Tarn", at: (0, -400)),
    bodies: [(name: "Tarn", mass: 21000, radius: 100, atmosphere: 22, sea: (
        ocean: "reef", width: 4400, depth: 1000,
        pods: [(name: "Pod", at: (60, -440))], spots: [(name: "Far", at: (1500, -400))]))],
    goals: [(task: Rescue("Pod"), text: "Tow the pod up")],
    scenes: [(when: Latched("Pod"), look: "Far")])"#;

fn taps(times: &[f32]) -> String {
    times.iter().map(|at| format!("{at} key F down\n{} key F up\n", at + 0.08)).collect()
}

#[test]
fn planning_the_longest_burn_in_any_direction_takes_a_bounded_time() {
    let mut player = Player::new(Device::Keyboard, &["first-splash"]);
    player.play("1 key C down\n1.1 key C up\n1.5 key W down\n1.5 key A down", 20.0);
    let plan = player.app.world().primary::<Planner>().plan().unwrap();
    assert!(plan.burn.change.length() > 249.0 && !plan.is_affordable);
}

#[test]
fn no_second_or_late_tap_on_skip_drops_the_pod() {
    let double: &[f32] = &[0.5, 1.2, 1.4];
    let mashed = &[0.5, 1.2, 1.5, 1.8, 2.1, 2.4];
    let too_late = &[0.5, 3.9];
    for times in [double, mashed, too_late] {
        let mut player = Player::of_mission(LOOKS_AWAY, &[]);
        player.play(&format!("{}4.5 key W down", taps(times)), 16.0);
        assert_eq!(player.summary().crew_saved, Some(3), "{times:?}");
    }
    let mut player = Player::of_mission(LOOKS_AWAY, &[]);
    player.play(&format!("{}4.5 key W down", taps(&[0.5, 1.2, 2.5])), 16.0);
    assert_eq!(player.summary().crew_saved, Some(0), "a press that is meant still lets go");
}

#[test]
fn what_a_pickup_gives_does_not_drain_while_a_scene_holds_the_ship() {
    let mut player = Player::of_mission(LOOKS_AWAY, &[]);
    player.play(&taps(&[0.2]), 0.5);
    player.app.world_mut().primary_mut::<Weapons>().overdrive = 5.0;
    player.app.world_mut().primary_mut::<Vitals>().aegis = 5.0;
    let left = |player: &Player| {
        let world = player.app.world();
        [world.primary::<Weapons>().overdrive, world.primary::<Vitals>().aegis]
    };
    player.run_for(2.0);
    assert!(player.app.world().resource::<SceneCameraHold>().holds_ships());
    assert_eq!(left(&player), [5.0; 2]);
    player.run_for(3.0);
    assert!(left(&player).iter().all(|seconds| *seconds < 4.0));
}

fn with_wrecked_partner(settings: &str, before: &str) -> Player {
    let arguments = [fixture!("playground.ron"), "--players", "2"];
    let mut player = Player::with_settings(Device::Keyboard, settings, &arguments);
    player.play("0 pad2 connect", 0.2);
    player.play(before, 0.5);
    player
        .app
        .world_mut()
        .change_players(|seat, vitals: &mut Vitals| vitals.hull = [1.0, 0.0][seat]);
    player.run_for(0.2);
    player
}

#[test]
fn a_wreck_that_leaves_and_joins_again_is_still_a_wreck() {
    let mut player = with_wrecked_partner("", "");
    player.press("Pause");
    player.choose("Two players/Player 2 leaves/Two players/Keyboard and gamepad");
    player.run_for(0.5);
    let hulls: Vec<_> = player.summary().ships.unwrap().iter().map(|ship| ship.hull).collect();
    assert_eq!(hulls, [1.0, 0.0]);
}

#[test]
fn a_revived_ship_does_not_fire_by_itself() {
    let tap_fire = "0 pad2 button RightTrigger2 1\n0.1 pad2 button RightTrigger2 0";
    let mut player = with_wrecked_partner("[handling]\nfire = \"toggle\"", tap_fire);
    let fired = player.summary().shots_fired;
    assert!(fired > Some(1));
    player.run_for(6.0);
    assert!(player.summary().ships.unwrap()[1].hull > 0.0);
    assert_eq!(player.summary().shots_fired, fired);
}

#[test]
fn player_2_can_leave_from_the_title_and_from_the_carrier() {
    for way in ["Player 2 leaves", "Missions/Player 2 leaves"] {
        let mut player = Player::new(Device::Keyboard, &["--players", "2"]);
        player.choose(way);
        assert!(!player.app.world().resource::<Players>().is_pair(), "{way}");
        assert!(!player.labels().contains(&"Player 2 leaves"));
    }
}

#[test]
fn the_planners_panel_and_the_path_agree_on_whether_a_stray_is_in_reach() {
    let mut player = Player::new(Device::Keyboard, &["three-strays", "--fps", "20"]);
    player
        .play(&format!("{}22 key C down\n22.1 key C up\n23 key W down", taps(&[8.4, 13.5])), 22.5);
    let mut seen = Vec::new();
    for _ in 0..40 {
        player.play("0 key A down\n0.1 key A up", 0.15);
        let mut strays = player.app.world_mut().query::<&Stray>();
        let world = player.app.world();
        let path = &world.primary::<Planner>().outlook(world.primary::<Forecast>()).path;
        let ephemeris = world.resource::<Ephemeris>();
        for stray in strays.iter(world) {
            let quest = ObjectiveScorer::new(
                SpaceObjective::Stray(stray.id),
                world.resource(),
                world.resource(),
                [stray],
            );
            let Some(meeting) = quest.meeting(path, ephemeris) else { continue };
            let reaches = quest.arrival(path, ephemeris, path.start()).is_some();
            assert_eq!(meeting.kind == MeetingKind::InReach, reaches);
            seen.push(reaches);
        }
    }
    assert!(seen.contains(&true) && seen.contains(&false));
}
