//! The Aquarium's sea, sized and stocked to order from `missions/aquarium.ron`.

use bevy::math::Vec2;

use super::{
    Catalog, FileError, FileErrors, Mission, MissionDef, ModeRules, OceanId, SchoolPlan, Sea,
    SpeciesId, Start,
};
use crate::named::Named;

/// The number of fish that the file's sea is drawn for. The sea's area grows with any more.
const BASE_FISH: f32 = 8000.0;
/// The least factor by which the sea's width and depth are scaled.
const SMALLEST_SCALE: f32 = 0.85;
/// The greatest factors by which the sea's width and depth are scaled.
const LARGEST_SCALE: Vec2 = Vec2::new(3.8, 7.0);
/// The most fish in a school of the usual sea.
const LARGEST_SCHOOL: f32 = 2600.0;
/// One species fills no more than this share of the sea, so there are never thousands of whales.
const MOST_SHARE_FILLED: f32 = 0.3;
/// Steps of these spread points evenly over a square.
const SCATTER_STEP: Vec2 = Vec2::new(0.754_878, 0.569_84);
/// The corners of the ice shelves that a frozen ocean has besides the file's rocks.
const FLOES: [[[f32; 2]; 5]; 2] = [
    [[520.0, 40.0], [760.0, 110.0], [1500.0, 70.0], [1380.0, -170.0], [820.0, -240.0]],
    [[-1750.0, 60.0], [-980.0, 130.0], [-700.0, 30.0], [-900.0, -200.0], [-1600.0, -130.0]],
];

/// What the Aquarium is filled with: an ocean, its species and a number of fish.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct AquariumStock {
    /// The ocean that gives the sea its look and its life.
    pub ocean: OceanId,
    /// The only species to stock. With `None`, the ocean's own residents are stocked.
    pub species: Option<SpeciesId>,
    /// How many fish are asked for in all. A large species may get fewer.
    pub fish: u32,
}

impl AquariumStock {
    pub(super) const FILE: &str = "missions/aquarium.ron";
    /// The Aquarium's default: 10,000 of the first ocean's own residents.
    pub const USUAL: Self = Self { ocean: OceanId(0), species: None, fish: 10_000 };

    /// Builds `tank` as a mission in this stock's ocean, with its sea stretched to suit
    /// the number of fish and its schools replaced.
    pub(super) fn fill(
        self,
        mut tank: MissionDef,
        catalog: &Catalog,
    ) -> Result<Mission, FileErrors> {
        let (ocean, area) = (&catalog[self.ocean], self.fish as f32 / BASE_FISH);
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
        let across = area.sqrt().clamp(SMALLEST_SCALE, LARGEST_SCALE.x);
        let size = Vec2::new(across, (area / across).clamp(across, LARGEST_SCALE.y));
        // After the check, whose limits are for players' files.
        sea.stretch(size);
        *sea.schools_mut() = self.schools(sea, size, catalog);
        tank.rules = ModeRules::SIGHTSEEING;
        Ok(tank)
    }

    /// Builds the carrier's tank: the usual sea, with only the given numbers of each species in it.
    pub(super) fn tank(
        fish: &[(SpeciesId, u32)],
        sea: MissionDef,
        catalog: &Catalog,
    ) -> Result<Mission, FileErrors> {
        let mut tank = Self { fish: 0, ..Self::USUAL }.fill(sea, catalog)?;
        for sea in tank.system.bodies.iter_mut().filter_map(|body| body.sea.as_mut()) {
            let home = |place: usize| {
                let share = (SCATTER_STEP * place as f32 + 0.5).fract();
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
        Ok(Mission { rules: ModeRules::TANK, ..tank })
    }

    fn schools(self, sea: &Sea, size: Vec2, catalog: &Catalog) -> Vec<SchoolPlan> {
        let residents = catalog[self.ocean].residents.iter().map(|(it, part)| (it.id, *part));
        let parts: Vec<_> = self.species.map_or(residents.collect(), |only| vec![(only, 1.0)]);
        let whole: f32 = parts.iter().map(|(_, part)| part).sum();
        let places =
            (0..10_000).map(|place| (SCATTER_STEP * place as f32 + Vec2::new(0.52, 0.1)).fract());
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
            let most = sea.width * sea.depth * MOST_SHARE_FILLED / catalog[id].temperament.room();
            let fish = (self.fish as f32 * part / whole).min(most).ceil() as u32;
            let count = fish.div_ceil((LARGEST_SCHOOL * size.y) as u32);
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
