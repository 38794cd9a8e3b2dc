//! A world's star system, and what there is to do on the way down.

use bevy::color::Srgba;
use rand::RngExt;

use super::WorldMaker;
use crate::goals::{Catch, Collect, Task, Throw};
use crate::named::Named;
use crate::{
    BodyDef, BodyKind, MissionDef, Orbit, Patrol, Ring, Start, StrayKind, StrayPlan, Trail,
};

fn circular_orbit(parent: &str, distance: f32, phase: i32) -> Orbit {
    Orbit::circle(Named::new(parent), distance, phase as f32)
}

/// The mass and size of a generated body. Lengths are in space units.
#[derive(Clone, Copy)]
struct BodySize {
    mass: f32,
    radius: f32,
    atmosphere: f32,
}

const CARRIER: BodySize = BodySize { mass: 0.0, radius: 0.0, atmosphere: 0.0 };
const GIANT: BodySize = BodySize { mass: 40_000.0, radius: 120.0, atmosphere: 26.0 };
const OCEAN_MOON: BodySize = BodySize { mass: 3000.0, radius: 44.0, atmosphere: 14.0 };
const OCEAN_PLANET: BodySize = BodySize { mass: 23_333.0, radius: 100.0, atmosphere: 24.0 };
const DRY_MOON: BodySize = BodySize { mass: 500.0, radius: 27.0, atmosphere: 0.0 };

fn body(name: &str, BodySize { mass, radius, atmosphere }: BodySize, orbit: Orbit) -> BodyDef {
    BodyDef { atmosphere, orbit: Some(orbit), ..BodyDef::new(name, mass, radius) }
}

fn carrier(orbit: Orbit) -> BodyDef {
    BodyDef { kind: BodyKind::Carrier, ..body("Halcyon", CARRIER, orbit) }
}

impl WorldMaker<'_> {
    /// Every other world is a moon, to be reached from its giant.
    pub(super) fn system(&mut self) -> MissionDef {
        let mut mission =
            if self.world.is_multiple_of(2) { self.giant() } else { self.lone_planet() };
        mission.bodies.push(BodyDef {
            kind: BodyKind::Star,
            colour: Srgba::rgb_u8(0xff, 0xe0, 0xb8),
            ..BodyDef::new("Sun", 700_000.0, 420.0)
        });
        mission
    }

    fn salvage(&mut self, around: &str, distance: f32) -> Trail {
        let tilt = self.rng.random_range(0..360) as f32;
        let orbit = Orbit {
            eccentricity: 0.42,
            tilt,
            clockwise: true,
            ..circular_orbit(around, distance, 0)
        };
        Trail { name: "Jetsam".to_owned(), count: 12, orbit }
    }

    fn giant(&mut self) -> MissionDef {
        let [year, month, start] = [(); 3].map(|()| self.rng.random_range(0..360));
        let giant = body("Giant", GIANT, circular_orbit("Sun", 13_000.0, year));
        let bodies = vec![
            BodyDef { colour: Srgba::rgb_u8(0xc8, 0xa0, 0xd8), ..giant },
            body(&self.planet, OCEAN_MOON, circular_orbit("Giant", 1250.0, month)),
            carrier(circular_orbit(&self.planet, 124.0, 0)),
        ];
        let ring = Ring {
            name: "Giant's ring".to_owned(),
            around: Named::new("Giant"),
            distance: 190.0,
            width: 44.0,
            water: 0.2,
        };
        MissionDef {
            rings: vec![ring],
            salvage: vec![self.salvage("Giant", 380.0)],
            ..MissionDef::new(Start::Orbit(circular_orbit("Giant", 240.0, start)), bodies)
        }
    }

    fn lone_planet(&mut self) -> MissionDef {
        let [year, month, start] = [(); 3].map(|()| self.rng.random_range(0..360));
        let planet = self.planet.clone();
        let bodies = vec![
            body(&planet, OCEAN_PLANET, circular_orbit("Sun", 9500.0, year)),
            body("Moon", DRY_MOON, circular_orbit(&planet, 620.0, month)),
            carrier(circular_orbit(&planet, 240.0, start + 40)),
        ];
        let limpet = |number| Patrol {
            moored: false,
            name: String::new(),
            kind: Named::new("limpet"),
            orbit: circular_orbit(&planet, 350.0, number * 90),
        };
        let mut mission = MissionDef {
            patrols: (0..(self.world / 3).min(4) as i32).map(limpet).collect(),
            salvage: vec![self.salvage(&planet, 320.0)],
            ..MissionDef::new(Start::Orbit(circular_orbit(&planet, 200.0, start)), bodies)
        };
        let stray = |name: &str, kind, distance, lead| StrayPlan {
            name: name.to_owned(),
            kind,
            orbit: circular_orbit(&planet, distance, start + lead),
        };
        // The first world asks nothing of a crossing.
        match self.rng.random_range(0..3) {
            _ if self.world == 1 => {}
            0 => {
                mission.strays.push(stray("Lifeboat", StrayKind::Pod { crew: 2 }, 215.0, 18));
                self.add_goal(Task::Catch(Catch { pods: 1 }), "Get the lifeboat to the Halcyon");
            }
            1 => {
                mission.strays.push(stray("Comet", StrayKind::Comet, 215.0, 18));
                let throw = Throw { missile: Named::new("Comet"), planet: Named::new(&planet) };
                self.add_goal(Task::Throw(throw), format!("Throw the comet at {planet}"));
            }
            _ => {
                _ = self.add_goal(
                    Task::Collect(Collect { trail: Named::new("Jetsam"), pieces: 3 }),
                    "Gather the jetsam",
                )
            }
        }
        mission
    }
}
