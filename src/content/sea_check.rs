//! Checks a sea: its limits, its names, and that everything in it is in the water.

use bevy::math::Vec2;

use super::check::Checker;
use super::named::numbered;
use super::{HazardId, LandmarkId, OceanId, SeaDef, SpeciesId, StableId, Terrain};

const MOST_FISH: u64 = 100_000;
const MOST_THINGS: usize = 200;
const MOST_CURRENTS: usize = 32;
const MOST_LANDMARKS: usize = 32;
const MOST_CORNERS: usize = 2000;
/// The most that all the faces of its rock may add up to, in sea units.
const LONGEST_SHORE: f32 = 200_000.0;
/// Anything nearer rock than this many sea units is in it.
const CLEARANCE: f32 = 10.0;

impl SeaDef {
    /// Returns its terrain, unless its shape has a mistake.
    pub(super) fn check(&mut self, checker: &mut Checker) -> Option<Terrain> {
        let oceans = numbered(OceanId, checker.catalog.oceans.iter().map(|ocean| &ocean.name));
        checker.find_in_catalog("ocean", &mut self.ocean, "ocean", oceans);
        checker.within("bearing", self.bearing, -720.0..=720.0);
        let sized = checker.limit("width", "sea's width", self.width, 2000.0..=20_000.0)
            & checker.limit("depth", "sea's depth", self.depth, 500.0..=6000.0);
        let shaped = sized && checker.passes(|checker| self.check_rock(checker));
        let tidal = sized && checker.within("tide", self.tide, 0.0..=self.depth / 4.0);
        let terrain = shaped.then(|| Terrain::new(self));
        if self.check_counts(checker) {
            self.check_contents(sized, checker);
            if sized {
                self.check_places(terrain.as_ref(), checker);
            }
        }
        if let Some((west, east)) = self.landing.filter(|_| sized) {
            checker.limit("landing", "west end of `landing`", west, -self.width / 2.0..=self.entry);
            checker.limit("landing", "east end of `landing`", east, self.entry..=self.width / 2.0);
        }
        let entry = Vec2::new(self.entry, -self.tide - 30.0);
        if tidal && self.obstacle(entry, terrain.as_ref()).is_some() {
            checker.refuse_place("entry", "the `entry` is not over open water");
        }
        terrain
    }

    /// Whether its lists are short enough to go through.
    fn check_counts(&self, checker: &mut Checker) -> bool {
        let mut fish = 0;
        checker.each("schools", &self.schools, |checker, school| {
            if fish <= MOST_FISH {
                fish += u64::from(school.count);
                checker.limit("count", "number of fish", fish, 0..=MOST_FISH);
            }
        });
        checker.passes(|checker| {
            for (list, count, most) in [
                ("schools", self.schools.len(), MOST_THINGS),
                ("enemies", self.enemies.len(), MOST_THINGS),
                ("pods", self.pods.len(), MOST_THINGS),
                ("raids", self.raids.len(), MOST_THINGS),
                ("hazards", self.hazards.len(), MOST_THINGS),
                ("pickups", self.pickups.len(), MOST_THINGS),
                ("currents", self.currents.len(), MOST_CURRENTS),
                ("landmarks", self.landmarks.len(), MOST_LANDMARKS),
            ] {
                checker.limit(list, &format!("number of {list}"), count, 0..=most);
            }
        })
    }

    fn check_rock(&self, checker: &mut Checker) {
        let rocks = || self.rocks.iter().chain(self.slabs.iter().map(|it| &it.corners));
        let corners = self.floor.len() + rocks().map(Vec::len).sum::<usize>();
        let list = if self.floor.len() > MOST_CORNERS { "floor" } else { "rocks" };
        if !(checker.limit("rocks", "number of rocks", self.rocks.len(), 0..=MOST_THINGS)
            & checker.limit(
                "slabs",
                "number of slabs",
                self.slabs.len(),
                0..=super::places::MOST_SLABS,
            )
            & checker.limit(list, "number of rock corners", corners, 0..=MOST_CORNERS))
        {
            return;
        }
        let check_corner = |checker: &mut Checker, corner: &Vec2| {
            checker.limit(
                Checker::HERE,
                "x of a rock corner",
                corner.x,
                -self.width / 2.0..=self.width / 2.0,
            );
            checker.limit(
                Checker::HERE,
                "y of a rock corner",
                corner.y,
                -self.depth..=Terrain::HIGHEST,
            );
        };
        let check_outline = |checker: &mut Checker, rock: &Vec<Vec2>| {
            let inside = checker.passes(|checker| checker.each(Checker::HERE, rock, check_corner));
            if checker.limit(
                Checker::HERE,
                "number of corners in a rock",
                rock.len(),
                3..=MOST_CORNERS,
            ) && inside
                && rock.iter().all(|corner| corner.distance(rock[0]) == 0.0)
            {
                checker.refuse(
                    Checker::HERE,
                    "this rock has no size: all its corners are at one place",
                );
            }
        };
        let inside = checker.passes(|checker| {
            checker.each("floor", &self.floor, check_corner);
            checker.each("rocks", &self.rocks, check_outline);
            checker.each("slabs", &self.slabs, |checker, slab| {
                checker.field("corners", |it| check_outline(it, &slab.corners))
            });
        });
        if inside {
            let sides = rocks().chain([&self.floor]).flat_map(|rock| rock.windows(2));
            let shore: f32 = sides.map(|side| side[0].distance(side[1])).sum();
            checker.limit(list, "total length of rock faces", shore, 0.0..=LONGEST_SHORE);
        }
    }

    fn check_contents(&mut self, sized: bool, checker: &mut Checker) {
        let catalog = checker.catalog;
        let claim = |checker: &mut Checker, name: &str, taken: &mut Vec<StableId>| {
            if !name.is_empty() {
                checker.claim("name", name, taken);
            }
        };
        let (names, mut school_names) = (&mut Vec::new(), Vec::new());
        checker.each("schools", &mut self.schools, |checker, school| {
            let known = numbered(SpeciesId, catalog.species.iter().map(|species| &species.name));
            checker.find_in_catalog("species", &mut school.species, "species", known);
            claim(checker, &school.name, &mut school_names);
            checker.about(&school.species.name);
            for reach in school.range.to_array().into_iter().filter(|_| sized) {
                checker.within("range", reach, 0.0..=self.width);
            }
        });
        if let Some(secret) = &mut self.secret {
            checker.field("secret", |checker| secret.check(&self.schools, checker));
        }
        let most_fish = catalog.escort.room as u32;
        checker.each("enemies", &mut self.enemies, |checker, enemy| {
            if checker.find_swimming_enemy("kind", &mut enemy.kind) {
                enemy.check_seals(most_fish, checker);
            }
            checker.within("facing", enemy.facing, -720.0..=720.0);
            claim(checker, &enemy.name, names);
        });
        checker.each("pods", &self.pods, |checker, pod| {
            claim(checker, &pod.name, names);
            checker.about(&pod.name);
            checker.within("crew", pod.crew, 1..=99);
        });
        checker.each("raids", &mut self.raids, |checker, raid| {
            claim(checker, &raid.name, names);
            raid.check(checker);
        });
        self.check_named_places(names, checker);
        let pickup_names = &mut Vec::new();
        checker.each("pickups", &self.pickups, |checker, pickup| {
            claim(checker, &pickup.name, pickup_names)
        });
        checker.each("hazards", &mut self.hazards, |checker, hazard| {
            if let Some(kind) = &mut hazard.kind {
                let known = numbered(HazardId, catalog.hazards.iter().map(|it| &it.name));
                checker.find_in_catalog("kind", kind, "hazard", known);
            }
        });
        checker.each("landmarks", &mut self.landmarks, |checker, landmark| {
            let known = numbered(LandmarkId, catalog.landmarks.iter().map(|it| &it.name));
            checker.find_in_catalog("kind", &mut landmark.kind, "landmark", known);
            checker.about(&landmark.kind.name);
            checker.within("scale", landmark.scale, 0.25..=3.0);
            if sized {
                checker.limit("at", "x", landmark.at.x, -self.width / 2.0..=self.width / 2.0);
                checker.limit("at", "y", landmark.at.y, -self.depth..=Terrain::HIGHEST);
            }
        });
        checker.each("currents", &self.currents, |checker, current| {
            checker.about("currents");
            checker.within("width", current.width, 40.0..=4000.0);
            checker.within("speed", current.speed, 0.0..=Self::FASTEST_CURRENT);
            checker.limit("to", "length", current.from.distance(current.to), 40.0..=40_000.0);
        });
        if let Some(sanctuary) = self.sanctuary {
            checker.field("sanctuary", |checker| {
                checker.limit("radius", "sanctuary's radius", sanctuary.radius, 50.0..=1000.0);
            });
        }
    }

    fn check_places(&self, terrain: Option<&Terrain>, checker: &mut Checker) {
        let place = |checker: &mut Checker, field, name: &str, at| {
            self.check_in_water(field, name, at, terrain, checker);
        };
        checker.each("schools", &self.schools, |it, school| {
            place(it, "home", &school.species.name, school.home)
        });
        checker.each("enemies", &self.enemies, |it, enemy| {
            place(it, "at", &enemy.kind.name, enemy.at)
        });
        self.check_places_are_wet(terrain, checker);
        checker.each("pods", &self.pods, |it, pod| place(it, "at", &pod.name, pod.at));
        checker.each("hazards", &self.hazards, |it, hazard| place(it, "at", "hazards", hazard.at));
        checker.each("pickups", &self.pickups, |it, pickup| place(it, "at", "pickups", pickup.at));
        checker.each("raids", &self.raids, |checker, raid| {
            place(checker, "at", &raid.name, raid.at);
            checker.each("waves", &raid.waves, |checker, wave| {
                checker.each(Checker::HERE, wave, |it, squad| {
                    place(it, "at", &squad.kind.name, squad.at)
                });
            });
        });
        if let Some(secret) = &self.secret {
            checker.field("secret", |it| place(it, "at", &secret.name, secret.at));
        }
        if let Some(sanctuary) = self.sanctuary {
            checker.field("sanctuary", |it| place(it, "at", "sanctuary", sanctuary.at));
        }
    }

    /// Reports a mistake in `field` if `at` is not in the water, saying what is in the way.
    pub(super) fn check_in_water(
        &self,
        field: &'static str,
        name: &str,
        at: Vec2,
        terrain: Option<&Terrain>,
        checker: &mut Checker,
    ) {
        if let Some(cause) = self.obstacle(at, terrain) {
            let cause = format!("{name:?} at ({}, {}) {cause}", at.x, at.y);
            match self.area().contains(at) {
                true => checker.refuse_place(field, cause),
                false => checker.refuse(field, cause),
            }
        }
    }

    fn obstacle(&self, at: Vec2, terrain: Option<&Terrain>) -> Option<&'static str> {
        if !self.area().contains(at) {
            return Some("is outside the sea");
        }
        terrain.filter(|terrain| terrain.distance(at) < CLEARANCE).map(|_| "is inside rock")
    }
}
