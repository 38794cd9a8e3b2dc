//! A world's sea before its idea is staged in it, and the machines that it can be stocked with.

use bevy::math::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{WorldMaker, rounded};
use crate::named::Named;
use crate::{HazardMotion, HazardPlan, Sanctuary, SchoolPlan, SeaDef, SpeciesId, Squad};

/// A kind of swimming enemy that a world's squads can be made of.
struct SquadKind {
    /// Its name in `enemies.ron`.
    name: &'static str,
    /// What one takes from a wave's budget, in mites.
    price: u32,
    /// The first world that it is met on, counted from 1.
    first_world: u32,
}

/// The cheap enemy that fills the rest of every wave.
const MITE: &str = "mite";
/// The heavier enemies. A wave has at most one of these kinds.
const HEAVY_KINDS: [SquadKind; 4] = [
    SquadKind { name: "sower", price: 4, first_world: 2 },
    SquadKind { name: "bastion", price: 4, first_world: 2 },
    SquadKind { name: "stalker", price: 6, first_world: 3 },
    SquadKind { name: "trawler", price: 6, first_world: 4 },
];
/// The distance between corners of the floor, in sea units.
const CORNER_SPACING: f32 = 400.0;

impl WorldMaker<'_> {
    /// Returns a point `height` sea units above a corner of the floor, clear of the slopes to both
    /// sides.
    pub(super) fn above_corner(&self, corner: usize, height: f32) -> Vec2 {
        let highest =
            self.floor[corner - 1..=corner + 1].iter().map(|it| it.y).fold(f32::MIN, f32::max);
        self.floor[corner].with_y(self.floor[corner].y.midpoint(highest) + height)
    }

    /// Makes a random sea with rocks, hazards, schools and a sanctuary. It also keeps the floor's
    /// corners in `self.floor`.
    pub(super) fn sea(&mut self) -> SeaDef {
        let corners = 15 + 2 * self.world.min(6) as usize;
        let width = (corners - 1) as f32 * CORNER_SPACING;
        let depth = self.rng.random_range(1500.0..2000.0_f32).round();
        let mut height = -depth * 0.75;
        for corner in 0..corners {
            height = (height + self.rng.random_range(-230.0..230.0)).clamp(60.0 - depth, -950.0);
            let shore = if corner == 0 || corner == corners - 1 { 220.0 } else { height };
            self.floor.push(Vec2::new(corner as f32 * CORNER_SPACING - width / 2.0, shore));
        }
        let mut sea = SeaDef {
            tide: 40.0,
            floor: self.floor.iter().copied().map(rounded).collect(),
            sanctuary: Some(Sanctuary {
                at: rounded(self.above_corner(corners / 2, 220.0)),
                radius: 170.0,
            }),
            hazards: self.hazards(),
            ..SeaDef::new(&self.ocean.name, width, depth)
        };
        sea.rocks = [-1.0, 1.0]
            .map(|side| self.rock(Vec2::new(side * (width / 2.0 - 950.0), -430.0)))
            .into();
        sea.schools = self.schools(width);
        sea.scatter_landmarks(self.ocean);
        sea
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
                range: crate::sea::usual_range(),
            }
        };
        self.ocean.residents.iter().map(school).collect()
    }

    fn hazards(&self) -> Vec<HazardPlan> {
        let corners =
            (5..self.floor.len() - 5).filter(|corner| corner.abs_diff(self.floor.len() / 2) > 1);
        let place = |corner: usize| match self.ocean.hazard.motion {
            HazardMotion::Still | HazardMotion::Erupts(..) => self.floor[corner] + Vec2::Y * 75.0,
            HazardMotion::Drifts(..) => self.above_corner(corner, 330.0),
            HazardMotion::Falls(..) | HazardMotion::Strikes(_) => self.floor[corner].with_y(-60.0),
        };
        corners.map(|corner| HazardPlan { kind: None, at: rounded(place(corner)) }).collect()
    }

    /// Picks kinds of enemy and how many of each, worth about `budget` mites in all.
    pub(super) fn squads(&mut self, budget: u32) -> Vec<(&'static str, u32)> {
        let budget = budget.min(40);
        let heavies =
            HEAVY_KINDS.iter().filter(|kind| kind.first_world <= self.world && kind.price < budget);
        let heavy =
            heavies.collect::<Vec<_>>().choose(&mut self.rng).map(|kind| (kind.name, kind.price));
        let count = heavy.map_or(0, |(_, price)| (budget / 2 / price).clamp(1, 3));
        let mites = (budget - heavy.map_or(0, |(_, price)| price * count)).clamp(1, 12);
        heavy.map(|(kind, _)| (kind, count)).into_iter().chain([(MITE, mites)]).collect()
    }

    /// Spends `budget` on at most two squads, which start on opposite sides.
    pub(super) fn wave(&mut self, budget: u32) -> Vec<Squad> {
        let side = if self.rng.random() { 1.0 } else { -1.0 };
        let squad = |((kind, count), side): ((&str, u32), f32)| Squad {
            kind: Named::new(kind),
            count,
            at: Vec2::new(side * 720.0, -480.0),
        };
        self.squads(budget).into_iter().zip([side, -side]).map(squad).collect()
    }
}
