//! What is brighter than white has a halo.

use bevy::prelude::*;
use tidewell_content::{AquariumStock, MissionSource};
use tidewell_effects::Glow;
use tidewell_sim::Controller;

use super::{SMALL, Shoot};

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_sun_lights_the_sky_round_it_and_nothing_grows_darker() {
    let tank = MissionSource::Aquarium(AquariumStock { fish: 1000, ..AquariumStock::USUAL });
    let mut shoot = Shoot::of(SMALL, tank, Controller::Human);
    shoot.game.run_for(0.5);
    let glowing = shoot.photograph();
    let world = shoot.game.app.world_mut();
    let camera = world.query_filtered::<Entity, With<Glow>>().single(world).unwrap();
    world.entity_mut(camera).remove::<Glow>();
    let plain = shoot.photograph();

    let gains = || glowing.0.iter().zip(&plain.0).map(|(glowing, plain)| glowing - plain);
    let lit = gains().filter(|it| *it > 0.02).count();
    assert!((200..plain.0.len() / 8).contains(&lit), "{lit}");
    assert!(gains().all(|it| it > -0.01));
}
