//! One number that differs if two runs do.

use std::hash::Hasher;

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use fnv::FnvHasher;

use crate::combat::Health;
use crate::ocean::{Escort, Schools};
use crate::{Clock, Heading, Place, PlayerAccess, Progress, Vitals};

/// Covers the clock, the players, the mission's progress, everything that moves and every fish.
pub fn checksum(world: &World) -> u64 {
    let mut hasher = FnvHasher::default();
    let mut add =
        |numbers: &[f32]| numbers.iter().for_each(|number| add_word(&mut hasher, number.to_bits()));

    world.each_player().for_each(|vitals: &Vitals| add(&[vitals.fuel, vitals.hull]));
    for school in world.get_resource::<Schools>().iter().flat_map(|schools| schools.iter()) {
        for fish in school.visible() {
            add(&[fish.position.x, fish.position.y, fish.velocity.x, fish.velocity.y, fish.fear]);
        }
    }
    for fish in world.each_player().flat_map(|escort: &Escort| escort.train().all()) {
        add(&[fish.position.x, fish.position.y, fish.velocity.x, fish.velocity.y]);
        add(&[fish.tag.species as f32]);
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
    movers.iter().flatten().for_each(|bits| add_word(&mut hasher, *bits));

    let progress = world.resource::<Progress>();
    let mut words = vec![progress.goals_done as u32, progress.ledger.total()];
    for things in [&progress.wrecks.destroyed, &progress.pods.rescued, &progress.repelled] {
        words.push(things.len() as u32);
        words.extend(things.iter().flat_map(|it| [it.planet.0 as u32, it.index as u32]));
    }
    words.extend(progress.fittings.iter().map(|id| id.0 as u32));
    words.push(progress.outcome.map_or(0, |outcome| 1 + outcome as u32));
    words.push(world.resource::<Clock>().now.0);
    words.push((*world.resource::<Place>() == Place::Space).into());
    words.into_iter().for_each(|word| add_word(&mut hasher, word));
    hasher.finish()
}

/// `Hash` is not used, because it feeds in lengths and variants at the width of a pointer, which is
/// narrower in a browser.
fn add_word(hasher: &mut FnvHasher, word: u32) {
    hasher.write(&word.to_le_bytes());
}
