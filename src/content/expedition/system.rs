//! A world's star system, and what there is to do on the way down.

use bevy::color::Srgba;
use rand::RngExt;

use super::WorldMaker;
use crate::goals::{Catch, Collect, Task, Throw};
use crate::named::Named;
use crate::{
    BodyDef, BodyKind, MissionDef, Orbit, Patrol, Ring, Start, StrayKind, StrayPlan, Trail,
};

fn circling(parent: &str, distance: f32, phase: i32) -> Orbit {
    Orbit::circle(Named::new(parent), distance, phase as f32)
}

fn body(name: &str, (mass, radius, atmosphere): (f32, f32, f32), orbit: Orbit) -> BodyDef {
    BodyDef { atmosphere, orbit: Some(orbit), ..BodyDef::new(name, mass, radius) }
}

fn carrier(orbit: Orbit) -> BodyDef {
    BodyDef { kind: BodyKind::Carrier, ..body("Halcyon", (0.0, 0.0, 0.0), orbit) }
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
        let orbit =
            Orbit { eccentricity: 0.42, tilt, clockwise: true, ..circling(around, distance, 0) };
        Trail { name: "Jetsam".to_owned(), count: 12, orbit }
    }

    fn giant(&mut self) -> MissionDef {
        let [year, month, start] = [(); 3].map(|()| self.rng.random_range(0..360));
        let giant = body("Giant", (40_000.0, 120.0, 26.0), circling("Sun", 13_000.0, year));
        let bodies = vec![
            BodyDef { colour: Srgba::rgb_u8(0xc8, 0xa0, 0xd8), ..giant },
            body(&self.planet, (3000.0, 44.0, 14.0), circling("Giant", 1250.0, month)),
            carrier(circling(&self.planet, 124.0, 0)),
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
            ..MissionDef::new(Start::Orbit(circling("Giant", 240.0, start)), bodies)
        }
    }

    fn lone_planet(&mut self) -> MissionDef {
        let [year, month, start] = [(); 3].map(|()| self.rng.random_range(0..360));
        let planet = self.planet.clone();
        let bodies = vec![
            body(&planet, (23_333.0, 100.0, 24.0), circling("Sun", 9500.0, year)),
            body("Moon", (500.0, 27.0, 0.0), circling(&planet, 620.0, month)),
            carrier(circling(&planet, 240.0, start + 40)),
        ];
        let limpet = |number| Patrol {
            moored: false,
            name: String::new(),
            kind: Named::new("limpet"),
            orbit: circling(&planet, 350.0, number * 90),
        };
        let mut mission = MissionDef {
            patrols: (0..(self.world / 3).min(4) as i32).map(limpet).collect(),
            salvage: vec![self.salvage(&planet, 320.0)],
            ..MissionDef::new(Start::Orbit(circling(&planet, 200.0, start)), bodies)
        };
        let stray = |name: &str, kind, distance, lead| StrayPlan {
            name: name.to_owned(),
            kind,
            orbit: circling(&planet, distance, start + lead),
        };
        // The first world asks nothing of a crossing.
        match self.rng.random_range(0..3) {
            _ if self.world == 1 => {}
            0 => {
                mission.strays.push(stray("Lifeboat", StrayKind::Pod { crew: 2 }, 215.0, 18));
                self.ask(Task::Catch(Catch { pods: 1 }), "Get the lifeboat to the Halcyon");
            }
            1 => {
                mission.strays.push(stray("Comet", StrayKind::Comet, 215.0, 18));
                let throw = Throw { missile: Named::new("Comet"), planet: Named::new(&planet) };
                self.ask(Task::Throw(throw), format!("Throw the comet at {planet}"));
            }
            _ => {
                _ = self.ask(
                    Task::Collect(Collect { trail: Named::new("Jetsam"), pieces: 3 }),
                    "Gather the jetsam",
                )
            }
        }
        mission
    }
}
