//! The Expedition's worlds. Each is a definition, so it is checked like any other mission.

use bevy::color::Srgba;

use bevy::math::Vec2;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::goals::*;
use super::*;

const SYLLABLES: [&str; 16] = [
    "al", "bre", "cor", "da", "el", "fen", "ga", "hal", "is", "kel", "lo", "mer", "no", "or", "sa",
    "tir",
];
/// Each swimming enemy, its price in a wave, and the first world that it is met on.
const MENACES: [(&str, u32, u32); 5] =
    [("mite", 1, 1), ("sower", 4, 2), ("bastion", 4, 2), ("stalker", 6, 3), ("trawler", 6, 4)];
/// Every this many worlds, one of these waits in place of a raid.
const BOSSES: (u32, [&str; 2]) = (5, ["maw", "warden"]);
/// The distance between corners of the floor, in sea units.
const STRIDE: f32 = 400.0;

struct WorldMaker<'a> {
    rng: Pcg32,
    /// From 1.
    world: u32,
    ocean: &'a Ocean,
    floor: Vec<Vec2>,
}

/// Places are whole numbers, as a person would write them.
fn rounded(at: Vec2) -> Vec2 {
    at.map(f32::round_ties_even)
}

fn circling(parent: &str, distance: f32, phase: i32) -> Orbit {
    Orbit::circle(Named::new(parent), distance, phase as f32)
}

fn enemy(name: &str, kind: &str, at: Vec2) -> EnemyPlan {
    EnemyPlan { name: name.to_owned(), kind: Named::new(kind), at: rounded(at) }
}

fn destroy(name: &str, text: &str) -> Goal {
    Goal::new(Task::Destroy(Destroy { enemy: Named::new(name) }), text)
}

pub fn expedition_world(seed: u64, world: u32, catalog: &Catalog) -> MissionDef {
    // The oceans come in turn from a first that the seed picks, so none comes twice running.
    let ocean = &catalog.oceans[(seed as usize % 997 + world as usize) % catalog.oceans.len()];
    let rng = Pcg32::seed_from_u64(seed.wrapping_mul(1009).wrapping_add(world.into()));
    WorldMaker { rng, world, ocean, floor: Vec::new() }.mission()
}

impl WorldMaker<'_> {
    fn name(&mut self) -> String {
        let syllables = SYLLABLES.sample(&mut self.rng, 3).copied().collect::<String>();
        super::worded(&syllables)
    }

    fn mission(mut self) -> MissionDef {
        let name = self.name();
        let plunge = Task::Plunge(Plunge { planet: Named::new(&name) });
        let mut goals = vec![Goal::new(plunge, format!("Splash down on {name}"))];
        let sea = self.sea(&name, &mut goals);
        goals.push(Goal::new(Task::Breach(Breach {}), "Breach to orbit"));
        goals.push(Goal::new(Task::Dock(Dock {}), "Dock with the Halcyon"));
        let title = format!("World {}: {name}", self.world);
        MissionDef { title, fuel: 0.5, goals, ..self.system(&name, sea) }
    }

    fn system(&mut self, name: &str, sea: SeaDef) -> MissionDef {
        let [year, month, start, home] = [(); 4].map(|()| self.rng.random_range(0..360));
        let body = |name, (mass, radius, atmosphere), orbit| BodyDef {
            atmosphere,
            orbit: Some(orbit),
            ..BodyDef::new(name, mass, radius)
        };
        let carrier =
            |orbit| BodyDef { kind: BodyKind::Carrier, ..body("Halcyon", (0.0, 0.0, 0.0), orbit) };
        let sun = BodyDef {
            kind: BodyKind::Star,
            colour: Srgba::rgb_u8(0xff, 0xe0, 0xb8),
            ..BodyDef::new("Sun", 700_000.0, 420.0)
        };
        let sea = Some(sea);

        // Every other world is a moon, to be reached from its giant.
        if self.world.is_multiple_of(2) {
            let giant = body("Giant", (40_000.0, 120.0, 26.0), circling("Sun", 13_000.0, year));
            let bodies = vec![
                BodyDef { colour: Srgba::rgb_u8(0xc8, 0xa0, 0xd8), dust_ring: true, ..giant },
                BodyDef {
                    sea,
                    ..body(name, (3000.0, 44.0, 14.0), circling("Giant", 1250.0, month))
                },
                carrier(circling(name, 124.0, 0)),
                sun,
            ];
            return MissionDef::new(Start::Orbit(circling("Giant", 240.0, start)), bodies);
        }
        let bodies = vec![
            BodyDef { sea, ..body(name, (23_333.0, 100.0, 24.0), circling("Sun", 9500.0, year)) },
            body("Moon", (500.0, 27.0, 0.0), circling(name, 620.0, month)),
            carrier(circling(name, 240.0, home)),
            sun,
        ];
        let limpet = |number| Patrol {
            moored: false,
            name: String::new(),
            kind: Named::new("limpet"),
            orbit: circling(name, 350.0, number * 90),
        };
        MissionDef {
            patrols: (0..(self.world / 3).min(4) as i32).map(limpet).collect(),
            ..MissionDef::new(Start::Orbit(circling(name, 200.0, start)), bodies)
        }
    }

    /// Above a corner of the floor, clear of the slopes to both sides.
    fn above(&self, corner: usize, height: f32) -> Vec2 {
        let highest =
            self.floor[corner - 1..=corner + 1].iter().map(|it| it.y).fold(f32::MIN, f32::max);
        self.floor[corner].with_y(self.floor[corner].y.midpoint(highest) + height)
    }

    fn sea(&mut self, planet: &str, goals: &mut Vec<Goal>) -> SeaDef {
        let corners = 15 + 2 * self.world.min(6) as usize;
        let width = (corners - 1) as f32 * STRIDE;
        let depth = self.rng.random_range(1500.0..2000.0_f32).round();
        let mut height = -depth * 0.75;
        for corner in 0..corners {
            height = (height + self.rng.random_range(-230.0..230.0)).clamp(60.0 - depth, -950.0);
            let shore = if corner == 0 || corner == corners - 1 { 220.0 } else { height };
            self.floor.push(Vec2::new(corner as f32 * STRIDE - width / 2.0, shore));
        }
        let mut sea = SeaDef {
            tide: 40.0,
            floor: self.floor.iter().copied().map(rounded).collect(),
            sanctuary: Some(Sanctuary {
                at: rounded(self.above(corners / 2, 220.0)),
                radius: 170.0,
            }),
            hazards: self.hazards(),
            ..SeaDef::new(&self.ocean.name, width, depth)
        };
        self.add_rescues(&mut sea, goals);
        self.add_climax(&mut sea, goals);
        if self.rng.random_bool(0.5) {
            let shelter = Task::Shelter(Shelter { planet: Named::new(planet), fish: 600 });
            goals.push(Goal::new(shelter, "Lead fish to the sanctuary"));
        }
        sea.rocks = [-1.0, 1.0]
            .map(|side| self.rock(Vec2::new(side * (width / 2.0 - 950.0), -430.0)))
            .into();
        sea.schools = self.schools(width);
        sea.scatter_landmarks(self.ocean);
        sea
    }

    /// One or two pods, each under the guard of a harvester and its squads.
    fn add_rescues(&mut self, sea: &mut SeaDef, goals: &mut Vec<Goal>) {
        let corners = self.floor.len();
        let mut sites = [2, corners - 3];
        sites.rotate_left(self.rng.random_range(0..2));
        for (number, site) in (1..).zip(&sites[..if self.world > 1 { 2 } else { 1 }]) {
            let inward = if *site == 2 { 4 } else { corners - 5 };
            let (guard, name) = (format!("Harvester {number}"), format!("Pod {number}"));
            sea.enemies.push(enemy(&guard, "harvester", self.above(inward, 170.0)));
            goals.push(destroy(&guard, "Destroy the harvester"));
            let rescue = Task::Rescue(Rescue { pod: Named::new(&name) });
            goals.push(Goal::new(rescue, "Tow the pod to the surface"));
            let at = rounded(self.above(*site, 70.0));
            sea.pods.push(PodPlan { name, at, crew: self.rng.random_range(2..6) });
            for (kind, count) in self.squads(2 + self.world) {
                let along = |place: u32| Vec2::X * 70.0 * (place as f32 - count as f32 / 2.0);
                let places = (0..count).map(|place| self.above(inward, 430.0) + along(place));
                sea.enemies.extend(places.map(|at| enemy("", kind, at)));
            }
        }
    }

    fn add_climax(&mut self, sea: &mut SeaDef, goals: &mut Vec<Goal>) {
        if self.world.is_multiple_of(BOSSES.0) {
            let boss = BOSSES.1[(self.world / BOSSES.0 - 1) as usize % BOSSES.1.len()];
            sea.enemies.push(enemy("Flagship", boss, Vec2::new(1300.0, -500.0)));
            return goals.push(destroy("Flagship", "Destroy the flagship"));
        }
        sea.raids.push(RaidPlan {
            name: "Raid".to_owned(),
            at: Vec2::new(0.0, -450.0),
            radius: 700.0,
            rest: super::raid::usual_rest(),
            waves: (1..=3).map(|wave| self.wave(wave * 2 + self.world * 2)).collect(),
        });
        goals.push(Goal::new(Task::Repel(Repel { raid: Named::new("Raid") }), "Hold off the raid"));
    }

    fn rock(&mut self, middle: Vec2) -> Vec<Vec2> {
        let corner = |step: u32| {
            let way = Vec2::from_angle(step as f32 / 6.0 * std::f32::consts::TAU);
            rounded(middle + way * Vec2::new(300.0, 100.0) * self.rng.random_range(0.6..1.1))
        };
        (0..6).map(corner).collect()
    }

    fn schools(&mut self, width: f32) -> Vec<SchoolPlan> {
        let school = |(species, part): &(Named<SpeciesId>, f32)| {
            let reach = width / 2.0 - 1500.0;
            let home = Vec2::new(
                self.rng.random_range(-reach..reach),
                self.rng.random_range(-760.0..-260.0),
            );
            SchoolPlan {
                name: String::new(),
                species: species.clone(),
                count: (part * 0.5).ceil() as u32,
                home: rounded(home),
                range: super::sea::usual_range(),
            }
        };
        self.ocean.residents.iter().map(school).collect()
    }

    fn hazards(&self) -> Vec<HazardPlan> {
        let corners =
            (5..self.floor.len() - 5).filter(|corner| corner.abs_diff(self.floor.len() / 2) > 1);
        let place = |corner: usize| match self.ocean.hazard.motion {
            HazardMotion::Still | HazardMotion::Erupts(..) => self.floor[corner] + Vec2::Y * 75.0,
            HazardMotion::Drifts(..) => self.above(corner, 330.0),
            HazardMotion::Falls(..) | HazardMotion::Strikes(_) => self.floor[corner].with_y(-60.0),
        };
        corners.map(|corner| HazardPlan { kind: None, at: rounded(place(corner)) }).collect()
    }

    /// Kinds and their numbers, worth about `budget` mites.
    fn squads(&mut self, budget: u32) -> Vec<(&'static str, u32)> {
        let budget = budget.min(40);
        let heavies =
            MENACES[1..].iter().filter(|(_, price, first)| *first <= self.world && *price < budget);
        let heavy = heavies
            .collect::<Vec<_>>()
            .choose(&mut self.rng)
            .map(|(kind, price, _)| (*kind, *price));
        let count = heavy.map_or(0, |(_, price)| (budget / 2 / price).clamp(1, 3));
        let mites = (budget - heavy.map_or(0, |(_, price)| price * count)).clamp(1, 12);
        heavy.map(|(kind, _)| (kind, count)).into_iter().chain([(MENACES[0].0, mites)]).collect()
    }

    fn wave(&mut self, budget: u32) -> Vec<Squad> {
        let side = if self.rng.random() { 1.0 } else { -1.0 };
        let squad = |((kind, count), side): ((&str, u32), f32)| Squad {
            kind: Named::new(kind),
            count,
            at: Vec2::new(side * 720.0, -480.0),
        };
        self.squads(budget).into_iter().zip([side, -side]).map(squad).collect()
    }
}
