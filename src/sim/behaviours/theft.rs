//! Fish that a machine has taken from an escort, while they are still in the water.

use bevy::prelude::*;
use tidewell_math::train::FishTrain;

/// The fish that a machine has stolen from an escort, and that are still in the water.
#[derive(Component, Default, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct StolenFish(pub(super) FishTrain);

impl StolenFish {
    /// Takes up to `most` of those within `reach` of `point`, and returns how many that was.
    pub(super) fn steal(
        &mut self,
        from: &mut FishTrain,
        point: Vec2,
        reach: f32,
        most: u32,
    ) -> u32 {
        let stolen = from.take_near(point, reach, most);
        stolen.iter().for_each(|fish| self.0.add(fish.tag, fish.wild()));
        stolen.len() as u32
    }
}
