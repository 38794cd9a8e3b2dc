//! One number that differs if two runs do.

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use fnv::FnvHasher;

use super::combat::Health;
use super::ocean::{Escort, Schools};
use super::*;

/// Covers the clock, the players, the mission's progress, everything that moves and every fish.
pub fn checksum(world: &World) -> u64 {
    let mut hasher = FnvHasher::default();
    let mut add =
        |numbers: &[f32]| numbers.iter().for_each(|number| hasher.write_u32(number.to_bits()));

    world.each_player().for_each(|vitals: &Vitals| add(&[vitals.fuel, vitals.hull]));
    for school in world.get_resource::<Schools>().iter().flat_map(|schools| schools.iter()) {
        for fish in school.visible() {
            add(&[fish.position.x, fish.position.y, fish.velocity.x, fish.velocity.y, fish.fear]);
        }
    }
    for fish in world.each_player().flat_map(|escort: &Escort| escort.train().all()) {
        add(&[fish.position.x, fish.position.y, fish.velocity.x, fish.velocity.y]);
    }
    let mut movers: Vec<[u32; 7]> = Vec::new();
    for entity in world.iter_entities() {
        if let (Some(transform), Some(heading)) =
            (entity.get::<Transform>(), entity.get::<Heading>())
        {
            let position = transform.translation;
            let velocity = entity.get::<Velocity>().map_or(Vec2::ZERO, |velocity| velocity.linear);
            let health = entity.get::<Health>().map_or(0.0, Health::share);
            let state =
                [position.x, position.y, velocity.x, velocity.y, heading.x, heading.y, health];
            movers.push(state.map(f32::to_bits));
        }
    }
    // Entity order depends on what else the app has spawned.
    movers.sort_unstable();
    movers.hash(&mut hasher);

    let progress = world.resource::<Progress>();
    (
        progress.goals_done,
        &progress.destroyed,
        &progress.rescued,
        &progress.repelled,
        progress.outcome,
        progress.ledger.total(),
    )
        .hash(&mut hasher);
    (world.resource::<Clock>().now, world.resource::<Place>()).hash(&mut hasher);
    hasher.finish()
}
