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
