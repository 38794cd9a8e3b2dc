//! A world's sea before its task is staged in it: its rock, its hazards and its fish.

use super::SystemMaker;
use super::parts::{Piece, suits};
use super::tasks::WorldTask;
use crate::sea::usual_range;
use crate::{
    HazardMotion, HazardPlan, LandmarkId, LandmarkPlan, Named, Ocean, Sanctuary, SchoolPlan,
    SeaDef, Terrain,
};
use bevy::math::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// The width of the shore at each end of a sea, in sea units.
const SHORE_WIDTH: f32 = 500.0;
/// The height at which common fish, whales and raiders swim, in sea units.
pub(super) const MIDWATER: f32 = -450.0;
/// The ship can land this many sea units to either side of the middle of the open water.
const LANDING_REACH: f32 = 600.0;
/// A resident with no greater part of its ocean than this is a big animal, and not a school.
const MOST_BIG_ANIMALS: f32 = 20.0;

/// A world whose sea is being made.
pub(super) struct World<'a> {
    pub name: String,
    pub ocean: &'a Ocean,
    pub danger: u32,
    pub sea: SeaDef,
    /// The piece that the ship lands in.
    pub landing: Piece,
    /// The `x` of the middle of that piece, in sea units.
    pub middle: f32,
    /// The piece in which the crew lies.
    pub near: Piece,
    /// The piece on the other side of the landing. A flagship is fought there.
    pub far: Piece,
    /// The `x` of the middle of that piece, in sea units.
    pub far_middle: f32,
}

impl World<'_> {
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        [&self.near, &self.landing, &self.far].into_iter()
    }

    /// A name for something in this sea that no other sea of the system has.
    pub fn own(&self, what: &str) -> String {
        format!("{} {what}", self.name)
    }

    /// The point in midwater that is `offset` sea units east of the middle of the landing.
    pub fn midwater(&self, offset: f32) -> Vec2 {
        Vec2::new(self.middle + offset, MIDWATER)
    }

    pub fn add_school(&mut self, species: &str, count: u32, home: Vec2, range: Vec2) {
        let (name, species) = (String::new(), Named::new(species));
        self.sea.schools.push(SchoolPlan { name, species, count, home, range });
    }

    /// Adds a shoal that keeps close to its home.
    pub fn add_prized_shoal(&mut self, species: &str, count: u32, home: Vec2) {
        self.add_school(species, count, home, Vec2::new(110.0, 40.0));
    }
}

impl<'a> SystemMaker<'a> {
    /// Makes a sea of three pieces between two shores, and stocks it with fish.
    pub(super) fn world(
        &mut self,
        name: &str,
        ocean: &'a Ocean,
        danger: u32,
        task: WorldTask,
    ) -> Option<World<'a>> {
        let mut deal = |is_open: bool| {
            self.pieces
                .deal_where(|it| it.sanctuary.is_some() == is_open && suits(&it.oceans, ocean))
        };
        let mut row = [deal(false)?, deal(true)?, deal(task == WorldTask::Flagship)?];
        let is_crew_east = self.rng.random();
        if is_crew_east {
            row.reverse();
        }
        let width = row.iter().map(|piece| piece.width).sum::<f32>() + 2.0 * SHORE_WIDTH;
        let mut west = SHORE_WIDTH - width / 2.0;
        let mut floor = vec![Vec2::new(-width / 2.0, 220.0), Vec2::new(west - 280.0, -260.0)];
        let mut placed = row.map(|piece| {
            let (piece, middle) = (piece.placed(west, self.rng.random()), west + piece.width / 2.0);
            floor.push(Vec2::new(west, Piece::EDGE_HEIGHT));
            floor.extend(&piece.floor);
            west += piece.width;
            (piece, middle.round())
        });
        floor.extend([
            Vec2::new(west, Piece::EDGE_HEIGHT),
            Vec2::new(west + 280.0, -260.0),
            Vec2::new(width / 2.0, 220.0),
        ]);
        let rocks: Vec<_> = placed.iter().flat_map(|(piece, _)| piece.rocks.clone()).collect();
        let lowest = floor.iter().chain(rocks.iter().flatten()).map(|it| it.y).fold(0.0, f32::min);
        if is_crew_east {
            placed.reverse();
        }
        let [(near, _), (landing, middle), (far, far_middle)] = placed;
        let sea = SeaDef {
            entry: middle,
            landing: Some((middle - LANDING_REACH, middle + LANDING_REACH)),
            tide: 60.0,
            bearing: self.rng.random_range(0..360) as f32,
            floor,
            rocks,
            sanctuary: landing.sanctuary.map(|at| Sanctuary { at, radius: 170.0 }),
            currents: [&near, &landing, &far].iter().flat_map(|it| it.currents.clone()).collect(),
            ..SeaDef::new(&ocean.name, width, 80.0 - lowest)
        };
        let mut world = World {
            name: name.to_owned(),
            ocean,
            danger,
            sea,
            landing,
            middle,
            near,
            far,
            far_middle,
        };
        self.add_scenery(&mut world);
        self.add_fish(&mut world)?;
        Some(world)
    }

    fn add_scenery(&mut self, world: &mut World) {
        let kinds = self.shuffled(world.ocean.landmarks.iter());
        let sites = world.pieces().filter_map(|piece| piece.landmark);
        let landmark = |(kind, at): (&Named<LandmarkId>, Vec2)| LandmarkPlan {
            kind: kind.clone(),
            at,
            scale: 1.0,
            flipped: at.x > 0.0,
        };
        world.sea.landmarks = kinds.into_iter().zip(sites).map(landmark).collect();

        let terrain = Terrain::new(&world.sea);
        let sites = [&world.near, &world.far].into_iter().flat_map(|piece| &piece.hazards);
        let places = sites.map(|site| match world.ocean.hazard.motion {
            HazardMotion::Still | HazardMotion::Erupts(..) => *site,
            HazardMotion::Drifts(..) => *site + Vec2::Y * 255.0,
            HazardMotion::Falls(..) | HazardMotion::Strikes(_) => site.with_y(-60.0),
        });
        let in_water = places.filter(|at| at.y < 0.0 && terrain.distance(*at) > 30.0);
        world.sea.hazards = in_water.map(|at| HazardPlan { kind: None, at }).collect();
    }

    /// Common fish are everywhere. Of the two prized shoals, the larger is one of the ocean's own.
    fn add_fish(&mut self, world: &mut World) -> Option<()> {
        let (catalog, tuning) = (self.catalog, &self.catalog.voyage);
        let common = catalog.species.iter().find(|species| species.is_common)?;
        for home in [world.midwater(-350.0), world.midwater(600.0), world.far.waters[2]] {
            world.add_school(&common.name, tuning.common_shoal, home, usual_range());
        }

        let residents = world.ocean.residents.iter().map(|(species, _)| &catalog[species.id]);
        let natives: Vec<_> = residents.filter(|species| species.is_prized()).collect();
        let prized: Vec<_> = catalog.species.iter().filter(|species| species.is_prized()).collect();
        let own = world.ocean.own_species.as_ref().map(|species| &catalog[species.id]);
        let own = own
            .filter(|_| self.rng.random_bool(0.6))
            .or_else(|| natives.choose(&mut self.rng).copied());
        let own = own.or(prized.first().copied())?;
        let others: Vec<_> =
            prized.into_iter().filter(|species| species.name != own.name).collect();
        let stranger = others.choose(&mut self.rng)?;
        world.add_prized_shoal(&own.name, tuning.prized_shoal, world.landing.shoals[0]);
        world.add_prized_shoal(&stranger.name, tuning.prized_shoal * 2 / 3, world.far.shoals[0]);

        for (species, part) in &world.ocean.residents {
            if *part <= MOST_BIG_ANIMALS && self.rng.random_bool(0.6) {
                let home = world.midwater(self.rng.random_range(-800..800) as f32);
                world.add_school(&species.name, (part / 2.0).ceil() as u32, home, usual_range());
            }
        }
        Some(())
    }
}
