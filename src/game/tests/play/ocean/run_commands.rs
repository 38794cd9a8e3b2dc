//! The commands that change a run from outside a tick.

use bevy::prelude::*;
use tidewell_content::StableId;
use tidewell_sim::RunCommand;

use super::Tank;

#[test]
fn an_upgrade_that_is_gained_in_mid_dive_works_at_once_and_for_that_player_alone() {
    let mut tank = Tank::with("", "", &["--players", "2"]);
    RunCommand::GainUpgrade { seat: 1, upgrade: StableId::new("ram prow") }
        .apply(tank.app.world_mut());
    tank.feed("0 pad2 connect").unwrap();
    tank.run_for(0.1);
    for pad in ["pad1", "pad2"] {
        tank.feed(&format!("0 {pad} axis LeftStickX 1\n0 {pad} button LeftTrigger2 1")).unwrap();
    }
    tank.run_for(1.5);
    let ships = tank.summary().ships.unwrap();
    assert!((ships[1].vx / ships[0].vx - 1.12).abs() < 0.01, "{ships:?}");
}

#[test]
fn a_retry_from_the_pause_menu_is_a_command_that_can_be_written_down_and_given_again() {
    let [mut played, mut replayed] = [(); 2].map(|()| Tank::new(""));
    let mut given = played.world().resource::<Messages<RunCommand>>().get_cursor_current();
    played.hold("D", 1.0);
    played.tap("Escape");
    played.tap("ArrowDown");
    played.feed("0 key Enter down").unwrap();
    played.run_for(1.0 / 60.0);
    let messages = played.world().resource::<Messages<RunCommand>>();
    let written = serde_json::to_string(&given.read(messages).collect::<Vec<_>>()).unwrap();

    replayed.hold("D", 1.0);
    for command in serde_json::from_str::<Vec<RunCommand>>(&written).unwrap() {
        command.apply(replayed.app.world_mut());
    }
    for tank in [played, replayed] {
        assert_eq!((tank.summary().retries, tank.position().x), (Some(1), 0.0));
    }
}
