//! An escort as a checkpoint keeps it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tidewell_content::SeaIndex;
use tidewell_math::flock::Fish;
use tidewell_math::noise::unit;

use super::Escort;
use crate::ocean::{Dive, Schools};
use crate::{Flies, Modifiers, Players, Session};

/// How many fish of each school are in an escort.
pub(crate) type SchoolCounts = BTreeMap<SeaIndex, u32>;

impl Escort {
    /// Counts its fish by school, for a checkpoint to keep.
    pub(crate) fn muster(&self, schools: &Schools) -> SchoolCounts {
        let mut muster = SchoolCounts::new();
        for fish in self.train.followers() {
            *muster.entry(schools[fish.tag.school].placed).or_default() += 1;
        }
        muster
    }
}

/// Gives each player their escort back, from a sea that has just been stocked.
pub(crate) fn restore_escorts(world: &mut World, musters: &[SchoolCounts]) {
    let Some(mut schools) = world.remove_resource::<Schools>() else { return };
    let catalog = world.resource::<Session>().catalog.clone();
    for (player, muster) in world.resource::<Players>().to_vec().into_iter().zip(musters) {
        let ship = world.get::<Flies>(player).and_then(|ship| world.get::<Transform>(**ship));
        let dive = world.resource::<Dive>();
        let centre = dive.nearest_water(ship.map_or(Vec2::ZERO, |it| it.translation.xy()));
        let whole = muster.values().fold(0_u32, |sum, it| sum.saturating_add(*it));
        let most = world.get::<Modifiers>(player).map_or(0.0, |it| it.escort.room);
        let mut escort = world.get_mut::<Escort>(player).expect("a player has an escort");
        // Machines begin with a catch. If that leaves a school short, the others make it up.
        for from_any in [false, true] {
            for school in schools.0.iter_mut().filter(|it| catalog[it.species].is_prey()) {
                let own =
                    if from_any { whole } else { muster.get(&school.placed).copied().unwrap_or(0) };
                let fitting = ((most - escort.exact_room()) / school.tag.room) as u32;
                let heads = own.min(whole - escort.count()).min(fitting);
                for fish in school.free.take_any(heads as usize) {
                    let outward = Vec2::from_angle(unit(fish.id.0, 1) * std::f32::consts::TAU);
                    let position = centre + outward * 15.0;
                    escort.add(school.tag, Fish { position, velocity: outward * 300.0, ..fish });
                }
            }
        }
    }
    world.insert_resource(schools);
}
