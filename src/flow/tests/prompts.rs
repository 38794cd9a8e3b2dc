//! What the player is told, and when play stops.

use bevy::math::Vec2;

use crate::Simulation;
use crate::content::{AssetFiles, Catalog};
use crate::sim::PlayerAccess;
use crate::sim::space::{Navigator, Swerve};

const REACTION: f32 = 0.25;
/// Every burn is held this much too long.
const HEAVY_HAND: f32 = 1.1;

fn hold(game: &mut Simulation, key: &str, seconds: f32) {
    let release = REACTION + seconds.max(0.03);
    game.feed(&format!("{REACTION} key {key} down\n{release} key {key} up")).unwrap();
    game.run_for(f64::from(release) + 0.05);
}

/// The player has a keyboard, slow hands and no orbital mechanics.
#[test]
fn doing_only_what_the_prompts_say_reaches_every_missions_sea() {
    let campaign = Catalog::load(&AssetFiles::Embedded).unwrap().campaign;
    let failures: Vec<_> = campaign.iter().filter_map(|id| obey_the_prompts(id).err()).collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

fn obey_the_prompts(mission: &str) -> Result<(), String> {
    let mut game = Simulation::new([mission, "--fps", "30"]).unwrap();
    let mut said = Vec::new();
    while game.summary().view == Some("space") {
        let summary = game.summary();
        let (prompt, ship) = (summary.prompt.unwrap_or_default(), summary.ship.unwrap());
        said.push(prompt);
        if prompt.contains("retry") || said.len() > 600 || summary.outcome.is_some() {
            said.dedup();
            return Err(format!("{mission}: {summary:?} after {said:?}"));
        }
        let world = game.app.world();
        let turn_to = |game: &mut Simulation, way: Vec2| {
            let off = Vec2::from_angle(ship.heading.to_radians()).angle_to(way);
            hold(game, if off > 0.0 { "A" } else { "D" }, off.abs() / 3.6 + 0.06);
        };
        let Swerve(aside) = *world.primary();
        match (prompt, world.primary::<Navigator>().advice) {
            ("Point the nose at the amber mark", Some(advice)) => {
                turn_to(&mut game, advice.burn.change)
            }
            ("Asteroid! Turn to the red mark", _) => turn_to(&mut game, aside),
            ("Burn, and watch the path bend", Some(advice)) => {
                hold(&mut game, "W", advice.seconds * HEAVY_HAND)
            }
            ("Nudge with the fine thrusters", Some(advice)) => {
                hold(&mut game, "X", advice.seconds * 5.0 * HEAVY_HAND)
            }
            ("Burn to one side of the asteroid", _) => hold(&mut game, "W", 0.1),
            _ if prompt.contains("Speed up time") => {
                (0..4).for_each(|_| hold(&mut game, "Period", 0.05))
            }
            _ => game.run_for(0.2),
        }
    }
    println!("{mission}: arrived with {:.3} of a tank", game.summary().ship.unwrap().fuel);
    Ok(())
}

#[test]
fn a_player_who_wastes_the_slingshots_fuel_is_offered_the_checkpoint() {
    let mut game = Simulation::new(["borrowed-speed", "--fps", "10"]).unwrap();
    game.feed(
        "0 key E down\n0.1 key E up\n0.2 key E down\n0.3 key E up\n1 key W down\n2.4 key W up",
    )
    .unwrap();
    game.run_for(10.0);
    let summary = game.summary();
    assert!(summary.ship.unwrap().fuel > 0.0, "{summary:?}");
    assert_eq!(summary.prompt, Some("No course found on this fuel. Hold to retry"));
}

#[test]
fn a_window_that_has_never_had_focus_does_not_open_paused() {
    let mut game = Simulation::new(["first-splash"]).unwrap();
    let window = game.app.world_mut().spawn_empty().id();
    for (focused, screen) in [(false, "playing"), (true, "playing"), (false, "paused")] {
        game.app.world_mut().write_message(bevy::window::WindowFocused { window, focused });
        game.run_for(0.1);
        assert_eq!(game.summary().screen, screen);
    }
}
