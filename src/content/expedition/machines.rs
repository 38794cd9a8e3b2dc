//! Spending a world's budget on machines, and finding places for them.

use super::SystemMaker;
use super::parts::Piece;
use super::sea::World;
use crate::{BehaviourKind, Catalog, EnemyPlan, Named, SeaDef, Squad};
use bevy::math::Vec2;

/// The cheap enemy that takes up what is left of a budget.
const MITE: &str = "mite";
/// The most mites in one pack.
const LARGEST_PACK: u32 = 12;
/// The most of one heavy kind that a budget buys, since a piece has so many places.
const MOST_OF_A_KIND: u32 = 3;
/// The machines of a pack stand within this many sea units of its middle.
const PACK_RADIUS: f32 = 130.0;

/// So many machines of one kind.
pub(super) type Group<'a> = (&'a str, u32);

pub(super) fn enemy(name: &str, kind: &str, at: Vec2) -> EnemyPlan {
    // Places are whole numbers, as a person would write them.
    EnemyPlan {
        name: name.to_owned(),
        kind: Named::new(kind),
        at: at.round(),
        facing: 0.0,
        seals: Vec::new(),
    }
}

impl<'a> SystemMaker<'a> {
    /// What the machines of `world` may cost in all.
    pub(super) fn budget(&self, world: &World) -> u32 {
        self.catalog.voyage.budget.of(self.system.number, world.danger)
    }

    /// Spends `budget` on heavy kinds that `fits` accepts, and the rest on mites. Each system mixes
    /// one more kind than the last.
    fn buy(&mut self, budget: u32, fits: impl Fn(&str) -> bool) -> Vec<Group<'a>> {
        let all = self.catalog.voyage.machines.iter();
        let number = self.system.number;
        let known = self.shuffled(all.filter(|it| it.first_system <= number && fits(&it.kind)));
        let (mut groups, mut left) = (Vec::new(), budget);
        for machine in known.into_iter().take(number as usize + 1) {
            let count = (left * 3 / 4 / machine.price).min(MOST_OF_A_KIND);
            left -= count * machine.price.get();
            groups.push((&*machine.kind, count));
        }
        groups.push((MITE, left.clamp(1, LARGEST_PACK)));
        groups.retain(|(_, count)| *count > 0);
        groups
    }

    /// Whether machines of this kind move. One that a mod has left out is reported by the check.
    fn moves(catalog: &Catalog, kind: &str) -> bool {
        let kind = catalog.enemies.iter().find(|it| it.name == kind);
        kind.is_none_or(|it| it.has(BehaviourKind::Swims) || it.has(BehaviourKind::Hovers))
    }

    /// Puts machines worth `budget` in `piece`.
    pub(super) fn guard(&mut self, sea: &mut SeaDef, piece: &Piece, budget: u32) {
        for group in self.buy(budget, |_| true) {
            self.place(sea, piece, group);
        }
    }

    /// Puts a group in `piece`, in the least crowded of the places that suit its kind.
    pub(super) fn place(&self, sea: &mut SeaDef, piece: &Piece, (kind, count): Group) {
        let neighbours = |sea: &SeaDef, site: &Vec2| {
            sea.enemies.iter().filter(|it| it.at.distance(*site) <= PACK_RADIUS + 1.0).count()
        };
        for _ in 0..count {
            let at = if Self::moves(self.catalog, kind) {
                let site = piece.waters.iter().min_by_key(|site| neighbours(sea, site));
                site.map(|site| *site + place_in_pack(neighbours(sea, site)))
            } else {
                piece.posts.into_iter().find(|site| neighbours(sea, site) == 0)
            };
            sea.enemies.extend(at.map(|at| enemy("", kind, at)));
        }
    }

    /// Spends `budget` on squads that swim, which start at each of `starts` in turn.
    pub(super) fn wave(&mut self, budget: u32, starts: &[Vec2]) -> Vec<Squad> {
        let catalog = self.catalog;
        let groups = self.buy(budget, |kind| Self::moves(catalog, kind));
        let squad =
            |((kind, count), at): (Group, &Vec2)| Squad { kind: Named::new(kind), count, at: *at };
        groups.into_iter().zip(starts.iter().cycle()).map(squad).collect()
    }
}

/// The offset of the machine that joins so many `others` in a pack.
fn place_in_pack(others: usize) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.4;
    let others = others as f32;
    Vec2::from_angle(others * GOLDEN_ANGLE) * (others.sqrt() * 75.0).min(PACK_RADIUS)
}
