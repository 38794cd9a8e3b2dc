//! The parts of a ship's vitals that depend on the mission's progress.

use tidewell_content::Tuning;

use super::Progress;
use crate::Vitals;

impl Vitals {
    /// The ship's mass, with its fuel, the rescued pods and any load on its rope in space.
    pub fn mass(&self, progress: &Progress, tuning: &Tuning) -> f32 {
        let ship = &tuning.ship;
        ship.dry_mass
            + ship.fuel_mass * self.fuel
            + ship.pod_mass * progress.pods.rescued.len() as f32
            + progress.adrift.load
    }

    /// Takes up to `fuel` from the tank, and returns what there was to take.
    pub(crate) fn burn(&mut self, fuel: f32, progress: &mut Progress) -> f32 {
        let burned = fuel.min(self.fuel);
        self.fuel -= burned;
        progress.fuel_burned += burned;
        burned
    }
}
