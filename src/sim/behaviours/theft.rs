//! Fish that a machine has taken from an escort, while they are still in the water.

use bevy::prelude::*;
use tidewell_math::train::FishTrain;

#[derive(Component, Default, Deref)]
pub struct Captives(pub(super) FishTrain);

impl Captives {
    /// Takes up to `most` of those within `reach` of `point`, and returns how many that was.
    pub(super) fn steal(
        &mut self,
        from: &mut FishTrain,
        point: Vec2,
        reach: f32,
        most: u32,
    ) -> u32 {
        let stolen = from.take_near(point, reach, most);
        stolen.iter().for_each(|fish| self.0.add(fish.school, fish.wild()));
        stolen.len() as u32
    }
}
