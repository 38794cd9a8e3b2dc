//! The Expedition's worlds. Each is written out as a mission file, so it is checked like any other.

use std::fmt::Write;

use bevy::math::Vec2;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{Catalog, HazardMotion, Ocean};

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

struct Maker<'a> {
    rng: Pcg32,
    /// From 1.
    world: u32,
    ocean: &'a Ocean,
    floor: Vec<Vec2>,
}

fn point(at: Vec2) -> String {
    format!("({:.0}, {:.0})", at.x, at.y)
}

/// The text of a mission file.
pub fn expedition_world(seed: u64, world: u32, catalog: &Catalog) -> String {
    // The oceans come in turn from a first that the seed picks, so none comes twice running.
    let ocean = &catalog.oceans[(seed as usize % 997 + world as usize) % catalog.oceans.len()];
    let rng = Pcg32::seed_from_u64(seed.wrapping_mul(1009).wrapping_add(world.into()));
    Maker { rng, world, ocean, floor: Vec::new() }.mission()
}

impl Maker<'_> {
    fn name(&mut self) -> String {
        let syllables = SYLLABLES.sample(&mut self.rng, 3).copied().collect::<String>();
        super::worded(&syllables)
    }

    fn mission(mut self) -> String {
        let (name, world) = (self.name(), self.world);
        let (sea, goals) = self.sea(&name);
        let mut angle = || self.rng.random_range(0..360);
        let (year, month, start, home) = (angle(), angle(), angle(), angle());
        let limpets = (0..(world / 3).min(4)).map(|number| {
            format!(
                "(kind: \"limpet\", orbit: (around: \"{name}\", distance: 350, phase: {})),",
                number * 90
            )
        });
        // Every other world is a moon, to be reached from its giant.
        let bodies = if world.is_multiple_of(2) {
            format!(
                "start: Orbit((around: \"Giant\", distance: 240, phase: {start})), bodies: [
                (name: \"Giant\", mass: 40000, radius: 120, atmosphere: 26, colour: \"#c8a0d8\",
                 orbit: (around: \"Sun\", distance: 13000, phase: {year})),
                (name: \"{name}\", mass: 3000, radius: 44, atmosphere: 14, sea: {sea},
                 orbit: (around: \"Giant\", distance: 1250, phase: {month})),
                (name: \"Halcyon\", kind: Carrier, orbit: (around: \"{name}\", distance: 124)),"
            )
        } else {
            format!(
                "start: Orbit((around: \"{name}\", distance: 200, phase: {start})), patrols: [{}], bodies: [
                (name: \"{name}\", mass: 23333, radius: 100, atmosphere: 24, sea: {sea},
                 orbit: (around: \"Sun\", distance: 9500, phase: {year})),
                (name: \"Moon\", mass: 500, radius: 27, orbit: (around: \"{name}\", distance: 620, phase: {month})),
                (name: \"Halcyon\", kind: Carrier, orbit: (around: \"{name}\", distance: 240, phase: {home})),",
                limpets.collect::<String>()
            )
        };
        format!(
            "(version: 2, title: \"World {world}: {name}\", fuel: 0.5, {bodies}
            (name: \"Sun\", kind: Star, mass: 700000, radius: 420, colour: \"#ffe0b8\")],
            goals: [(task: Plunge(\"{name}\"), text: \"Splash down on {name}\"), {goals}
            (task: Breach, text: \"Breach to orbit\"), (task: Dock, text: \"Dock with the Halcyon\")])"
        )
    }

    /// Above a corner of the floor, clear of the slopes to both sides.
    fn above(&self, corner: usize, height: f32) -> Vec2 {
        let highest =
            self.floor[corner - 1..=corner + 1].iter().map(|it| it.y).fold(f32::MIN, f32::max);
        self.floor[corner].with_y(self.floor[corner].y.midpoint(highest) + height)
    }

    /// The sea, and its goals.
    fn sea(&mut self, planet: &str) -> (String, String) {
        let world = self.world;
        let corners = 15 + 2 * world.min(6) as usize;
        let (width, depth) =
            ((corners - 1) as f32 * STRIDE, self.rng.random_range(1500.0..2000.0_f32).round());
        let mut height = -depth * 0.75;
        for corner in 0..corners {
            height = (height + self.rng.random_range(-230.0..230.0)).clamp(60.0 - depth, -950.0);
            let shore = if corner == 0 || corner == corners - 1 { 220.0 } else { height };
            self.floor.push(Vec2::new(corner as f32 * STRIDE - width / 2.0, shore));
        }

        let (mut enemies, mut pods, mut goals) = (String::new(), String::new(), String::new());
        let mut sites = [2, corners - 3];
        sites.rotate_left(self.rng.random_range(0..2));
        for (number, site) in (1..).zip(&sites[..if world > 1 { 2 } else { 1 }]) {
            let inward = if *site == 2 { 4 } else { corners - 5 };
            let (guard, pod) = (point(self.above(inward, 170.0)), point(self.above(*site, 70.0)));
            write!(enemies, "(name: \"Harvester {number}\", kind: \"harvester\", at: {guard}),")
                .ok();
            write!(
                pods,
                "(name: \"Pod {number}\", at: {pod}, crew: {}),",
                self.rng.random_range(2..6)
            )
            .ok();
            write!(
                goals,
                "(task: Destroy(\"Harvester {number}\"), text: \"Destroy the harvester\"),
                (task: Rescue(\"Pod {number}\"), text: \"Tow the pod to the surface\"),"
            )
            .ok();
            for (kind, count) in self.squads(2 + world) {
                for place in 0..count {
                    let at = self.above(inward, 430.0)
                        + Vec2::X * 70.0 * (place as f32 - count as f32 / 2.0);
                    write!(enemies, "(kind: \"{kind}\", at: {}),", point(at)).ok();
                }
            }
        }
        let mut raids = String::new();
        if world.is_multiple_of(BOSSES.0) {
            let boss = BOSSES.1[(world / BOSSES.0 - 1) as usize % BOSSES.1.len()];
            write!(enemies, "(name: \"Flagship\", kind: \"{boss}\", at: (1300, -500)),").ok();
            goals += "(task: Destroy(\"Flagship\"), text: \"Destroy the flagship\"),";
        } else {
            let waves: String = (1..=3).map(|wave| self.wave(wave * 2 + world * 2)).collect();
            raids = format!("(name: \"Raid\", at: (0, -450), radius: 700, waves: [{waves}])");
            goals += "(task: Repel(\"Raid\"), text: \"Hold off the raid\"),";
        }
        if self.rng.random_bool(0.5) {
            write!(
                goals,
                "(task: Shelter(\"{planet}\", 600), text: \"Lead fish to the sanctuary\"),"
            )
            .ok();
        }

        let rocks: String = [-1.0, 1.0]
            .map(|side| self.rock(Vec2::new(side * (width / 2.0 - 950.0), -430.0)))
            .concat();
        let sea = format!(
            "(ocean: \"{}\", width: {width}, depth: {depth}, tide: 40, floor: [{}], rocks: [{rocks}], schools: [{}],
            enemies: [{enemies}], pods: [{pods}], raids: [{raids}], hazards: [{}], sanctuary: (at: {}, radius: 170))",
            self.ocean.name,
            self.floor.iter().map(|corner| point(*corner) + ",").collect::<String>(),
            self.schools(width),
            self.hazards(),
            point(self.above(corners / 2, 220.0)),
        );
        (sea, goals)
    }

    fn rock(&mut self, middle: Vec2) -> String {
        let corner = |step: u32| {
            let way = Vec2::from_angle(step as f32 / 6.0 * std::f32::consts::TAU);
            point(middle + way * Vec2::new(300.0, 100.0) * self.rng.random_range(0.6..1.1)) + ","
        };
        format!("[{}],", (0..6).map(corner).collect::<String>())
    }

    fn schools(&mut self, width: f32) -> String {
        let school = |(species, part): &(super::Named<_>, f32)| {
            let reach = width / 2.0 - 1500.0;
            let home = Vec2::new(
                self.rng.random_range(-reach..reach),
                self.rng.random_range(-760.0..-260.0),
            );
            format!(
                "(species: \"{}\", count: {}, home: {}),",
                species.name,
                (part * 0.5).ceil(),
                point(home)
            )
        };
        self.ocean.residents.iter().map(school).collect()
    }

    fn hazards(&mut self) -> String {
        let corners =
            (5..self.floor.len() - 5).filter(|corner| corner.abs_diff(self.floor.len() / 2) > 1);
        let place = |corner| match self.ocean.hazard.habit {
            HazardMotion::Still | HazardMotion::Erupts(..) => self.floor[corner] + Vec2::Y * 75.0,
            HazardMotion::Drifts(..) => self.above(corner, 330.0),
            HazardMotion::Falls(..) | HazardMotion::Strikes(_) => self.floor[corner].with_y(-60.0),
        };
        corners.map(|corner| point(place(corner)) + ",").collect()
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

    fn wave(&mut self, budget: u32) -> String {
        let side = if self.rng.random() { 1 } else { -1 };
        let squads = self.squads(budget).into_iter().zip([side, -side]);
        let squads = squads.map(|((kind, count), side)| {
            format!("(kind: \"{kind}\", count: {count}, at: ({}, -480)),", side * 720)
        });
        format!("[{}],", squads.collect::<String>())
    }
}
