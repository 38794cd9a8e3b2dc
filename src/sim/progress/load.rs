//! The parts of a ship's vitals that depend on the mission's progress.

use tidewell_content::Tuning;

use super::Progress;
use crate::Vitals;

impl Vitals {
    /// The ship's mass, with its fuel, the rescued pods, and in space any school and any load on its rope.
    pub fn mass(&self, progress: &Progress, tuning: &Tuning) -> f32 {
        let ship = &tuning.ship;
        // A voyage never docks, so its crews are taken off as they are rescued.
        let pods = if progress.voyage.has_begun() { 0 } else { progress.pods.rescued.len() };
        ship.dry_mass
            + ship.fuel_mass * self.fuel
            + ship.pod_mass * pods as f32
            + progress.voyage.school_mass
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
