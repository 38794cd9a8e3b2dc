//! The Aquarium's sea, sized and stocked to order from `missions/aquarium.ron`.

use bevy::math::Vec2;

use super::{
    Catalog, FileError, FileErrors, Mission, MissionDef, OceanId, SchoolPlan, Sea, SpeciesId, Start,
};
use crate::named::Named;

/// The fish that the file's sea is drawn for. Its area grows with any more, within these bounds.
const USUAL: f32 = 8000.0;
const SMALLEST: f32 = 0.85;
const LARGEST: Vec2 = Vec2::new(3.8, 7.0);
/// The most fish in a school of the usual sea.
const SCHOOL: f32 = 2600.0;
/// One species fills no more than this share of the sea, so there are never thousands of whales.
const FULLEST: f32 = 0.3;
/// Steps of these spread points evenly over a square.
const SPREAD: Vec2 = Vec2::new(0.754_878, 0.569_84);
/// The shelves that a frozen ocean has besides the file's rocks.
const FLOES: [[[f32; 2]; 5]; 2] = [
    [[520.0, 40.0], [760.0, 110.0], [1500.0, 70.0], [1380.0, -170.0], [820.0, -240.0]],
    [[-1750.0, 60.0], [-980.0, 130.0], [-700.0, 30.0], [-900.0, -200.0], [-1600.0, -130.0]],
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stock {
    pub ocean: OceanId,
    /// Without one, the ocean's own residents.
    pub species: Option<SpeciesId>,
    pub fish: u32,
}

impl Stock {
    pub(super) const FILE: &str = "missions/aquarium.ron";
    pub const USUAL: Self = Self { ocean: OceanId(0), species: None, fish: 10_000 };

    pub(super) fn fill(
        self,
        mut tank: MissionDef,
        catalog: &Catalog,
    ) -> Result<Mission, FileErrors> {
        let (ocean, area) = (&catalog[self.ocean], self.fish as f32 / USUAL);
        for sea in tank.bodies.iter_mut().filter_map(|body| body.sea.as_mut()) {
            sea.ocean = Named::new(&ocean.name);
            sea.scatter_landmarks(ocean);
            if ocean.climate.frost > 0.0 {
                sea.rocks.extend(FLOES.map(|floe| floe.map(Vec2::from).to_vec()));
            }
        }
        let mut tank = tank.build(Self::FILE, catalog)?;

        let wrong = |cause: &str| FileError::new(Self::FILE, cause);
        let Start::Sea { planet, .. } = &tank.start else {
            return Err(wrong("must start in a sea").into());
        };
        let sea = tank.system.bodies[planet.id.0].sea.as_mut().ok_or(wrong("has no sea"))?;
        let across = area.sqrt().clamp(SMALLEST, LARGEST.x);
        let size = Vec2::new(across, (area / across).clamp(across, LARGEST.y));
        // After the check, whose limits are for players' files.
        sea.stretch(size);
        *sea.schools_mut() = self.schools(sea, size, catalog);
        tank.peaceful = true;
        Ok(tank)
    }

    /// The usual sea, with only these in it.
    pub(super) fn tank(
        fish: &[(SpeciesId, u32)],
        sea: MissionDef,
        catalog: &Catalog,
    ) -> Result<Mission, FileErrors> {
        let mut tank = Self { fish: 0, ..Self::USUAL }.fill(sea, catalog)?;
        for sea in tank.system.bodies.iter_mut().filter_map(|body| body.sea.as_mut()) {
            let home = |place: usize| {
                let share = (SPREAD * place as f32 + 0.5).fract();
                Vec2::new(sea.entry + (share.x - 0.4) * 600.0, -250.0 - share.y * 330.0)
            };
            let schools = fish.iter().enumerate().map(|(place, &(id, count))| SchoolPlan {
                name: String::new(),
                species: Named { name: catalog[id].name.clone(), id },
                count,
                home: home(place),
                range: Vec2::new(300.0, 70.0),
            });
            *sea.schools_mut() = schools.collect();
        }
        Ok(Mission { is_tank: true, ..tank })
    }

    fn schools(self, sea: &Sea, size: Vec2, catalog: &Catalog) -> Vec<SchoolPlan> {
        let residents = catalog[self.ocean].residents.iter().map(|(it, part)| (it.id, *part));
        let parts: Vec<_> = self.species.map_or(residents.collect(), |only| vec![(only, 1.0)]);
        let whole: f32 = parts.iter().map(|(_, part)| part).sum();
        let places =
            (0..10_000).map(|place| (SPREAD * place as f32 + Vec2::new(0.52, 0.1)).fract());
        let mut homes = places
            .map(|at| {
                Vec2::new(
                    (at.x - 0.5) * sea.width * 0.75,
                    -260.0 - at.y * sea.depth * (0.5 + 0.04 * size.y),
                )
            })
            .filter(|at| sea.terrain().field().distance(*at) > 140.0);

        let mut schools = Vec::new();
        for (id, part) in parts {
            let most = sea.width * sea.depth * FULLEST / catalog[id].temperament.room();
            let fish = (self.fish as f32 * part / whole).min(most).ceil() as u32;
            let count = fish.div_ceil((SCHOOL * size.y) as u32);
            schools.extend(homes.by_ref().zip(0..count).map(|(home, school)| SchoolPlan {
                name: String::new(),
                species: Named { name: catalog[id].name.clone(), id },
                count: (fish + school) / count,
                home,
                range: Vec2::new(620.0, 120.0) * size,
            }));
        }
        schools
    }
}
