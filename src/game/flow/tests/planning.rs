//! Planning a burn from the pause menu, and beside bindings that players have already.

use tidewell_sim::PlayerAccess;
use tidewell_sim::space::Planner;

use super::{Player, TWO_BODY};
use crate::input::Device;

fn is_drafting(player: &Player) -> bool {
    player.app.world().primary::<Planner>().draft().is_some()
}

#[test]
fn the_pause_menu_opens_a_plan_and_flies_it() {
    let mut player = Player::new(Device::Keyboard, &[TWO_BODY]);
    let full = player.ship().fuel;
    player.key("Escape");
    player.choose("Plan a burn");
    player.play("0.1 key W down\n1.1 key W up", 1.3);
    assert!(is_drafting(&player) && player.ship().fuel == full);
    player.key("Escape");
    player.choose("Fly this burn");
    player.run_for(3.0);
    assert!(!is_drafting(&player) && player.ship().fuel < full);
}

#[test]
fn c_plans_a_burn_unless_the_player_has_a_use_for_it_in_space() {
    for (file, plans) in [
        ("", true),
        ("[keyboard]\nsonar = [\"KeyC\"]\nboost = []", true),
        ("[keyboard]\nthrust = [\"KeyC\"]", false),
        ("[keyboard]\nnext_weapon = [\"KeyC\"]\nboost = []", false),
    ] {
        let mut player = Player::with_settings(Device::Keyboard, file, &[TWO_BODY]);
        player.key("C");
        assert_eq!(is_drafting(&player), plans, "{file}");
        assert_eq!(player.summary().notices, [""; 0], "{file}");
    }
}
