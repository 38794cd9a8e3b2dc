//! Armour that only one thing opens. A mission gives it to an enemy, phase by phase.

use serde::{Deserialize, Serialize};

use super::check::Checker;
use super::{Behaviour, BehaviourKind, Catalog, EnemyKind, EnemyKindId, EnemyPlan, SeaDef};

/// No boss has more phases. It ends a chain that leads back into itself.
const MOST_PHASES: usize = 16;

/// While one is shut, nothing harms its owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seal {
    /// This phase has none.
    Open,
    /// It opens when its mouth chokes on fish.
    Feeding,
    /// It is open while it is out of the water.
    Tide,
    Slam,
    /// A surge of at least this many fish opens it.
    Surge(u32),
    /// Nothing opens it. Only a `Deliver` goal ends it.
    Shut,
}

impl Catalog {
    /// A kind, and all that it turns into.
    pub fn phases(&self, first: EnemyKindId) -> impl Iterator<Item = EnemyKindId> {
        std::iter::successors(Some(first), |it| Some(self[*it].next.as_ref()?.id)).take(MOST_PHASES)
    }
}

impl EnemyPlan {
    /// Phases count from 0.
    pub fn seal(&self, phase: usize) -> Option<Seal> {
        self.seals.get(phase).copied().filter(|it| *it != Seal::Open)
    }

    /// Its kind must have been found.
    pub(super) fn check_seals(&self, most_fish: u32, checker: &mut Checker) {
        let catalog = checker.catalog;
        let phases: Vec<_> = catalog.phases(self.kind.id).map(|it| &catalog[it]).collect();
        checker.limit("seals", "number of seals", self.seals.len(), 0..=phases.len());
        checker.each("seals", self.seals.iter().zip(phases), |checker, (seal, kind)| match seal {
            Seal::Surge(fish) => _ = checker.limit("", "size of the surge", *fish, 20..=most_fish),
            Seal::Feeding if !chokes(kind) => {
                checker.refuse("", format!("`{}` has no mouth that chokes", kind.name))
            }
            Seal::Tide if kind.has(BehaviourKind::Swims) || kind.has(BehaviourKind::Hovers) => {
                checker.refuse("", format!("`{}` goes down with the tide", kind.name))
            }
            _ => {}
        });
    }
}

fn chokes(kind: &EnemyKind) -> bool {
    kind.behaviours
        .iter()
        .any(|it| matches!(it, Behaviour::Intake(mouth) if mouth.chokes.is_some()))
}

impl SeaDef {
    /// The largest escort that its ocean allows.
    pub(super) fn largest_escort(&self, catalog: &Catalog) -> u32 {
        catalog.escort.in_ocean(&catalog[self.ocean.id]).most
    }
}
