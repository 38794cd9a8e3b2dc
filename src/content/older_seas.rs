//! Brings a sea from a mission of format 3 or earlier up to date, as it is read.
//!
//! In those formats each ocean gave the escort a power, and a sardine counted as a whole fish.

use bevy::math::Vec2;

use super::{Catalog, SchoolPlan, SeaDef};

/// The size of the shoal that a sea gains. It is enough for a strong trait, with some to lose.
const GAINED_FISH: u32 = 600;
/// A sea with this much room of fish can fill an escort twice over, so it needs no more.
const AMPLE_ROOM: u64 = 3000;

impl SeaDef {
    /// Its names must have been looked up. Schools are only added at the end, so ids still hold.
    pub(super) fn bring_up_to_date(&mut self, catalog: &Catalog) {
        if self.prey_room(catalog) < AMPLE_ROOM {
            for school in &mut self.schools {
                school.count = (school.count as f32 / catalog[school.species.id].room) as u32;
            }
        }
        let Some(species) = &catalog[self.ocean.id].own_species else { return };
        let own = self.schools.iter().filter(|school| school.species.id == species.id);
        if own.fold(0, |sum, school| school.count.saturating_add(sum)) >= GAINED_FISH {
            return;
        }
        // The check has made sure that there is water under the entry, and at each school's home.
        let entry = Vec2::new(self.entry, -self.tide - 30.0);
        let prey = self.schools.iter().filter(|school| catalog[school.species.id].is_prey());
        let nearest = prey.min_by(|a, b| a.home.distance(entry).total_cmp(&b.home.distance(entry)));
        let (home, range) =
            nearest.map_or((entry, super::sea::usual_range()), |it| (it.home, it.range));
        let (name, species) = (String::new(), species.clone());
        self.schools.push(SchoolPlan { name, species, count: GAINED_FISH, home, range });
    }
}
