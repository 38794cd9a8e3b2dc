//! Armour that only one thing opens. A mission gives it to an enemy, phase by phase.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::Checker;
use super::{Behaviour, BehaviourKind, Catalog, EnemyKind, EnemyKindId, EnemyPlan};

/// No boss has more phases. It ends a chain that leads back into itself.
const MOST_PHASES: usize = 16;

/// Armour on one phase of an enemy, which only one thing opens. While it is shut, nothing harms the
/// enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum Seal {
    /// This phase has no seal.
    Open,
    /// It opens when its mouth chokes on fish.
    Feeding,
    /// It is open while it is out of the water.
    Tide,
    /// It opens for a while after a slam or a hard entry reaches it.
    Slam,
    /// A surge of at least this many fish opens it.
    Surge(u32),
    /// Nothing opens it. Only a `Deliver` goal ends it.
    Shut,
}

impl Catalog {
    /// Returns a kind of enemy, and then each kind that it turns into.
    pub fn phases(&self, first: EnemyKindId) -> impl Iterator<Item = EnemyKindId> {
        std::iter::successors(Some(first), |it| Some(self[*it].next.as_ref()?.id)).take(MOST_PHASES)
    }
}

impl EnemyPlan {
    /// Returns the seal on a phase, counted from 0, if that phase has one.
    pub fn seal(&self, phase: usize) -> Option<Seal> {
        self.seals.get(phase).copied().filter(|it| *it != Seal::Open)
    }

    /// The largest escort that any of its seals takes to open.
    pub fn fish_to_unseal(&self, catalog: &Catalog) -> u32 {
        let phases = self.seals.iter().zip(catalog.phases(self.kind.id));
        phases.map(|(seal, kind)| seal.fish_to_open(&catalog[kind])).max().unwrap_or(0)
    }

    /// Checks that each seal suits its phase. The enemy's kind must have been looked up already.
    pub(super) fn check_seals(&self, most_fish: u32, checker: &mut Checker) {
        let catalog = checker.catalog;
        let phases: Vec<_> = catalog.phases(self.kind.id).map(|it| &catalog[it]).collect();
        checker.limit("seals", "number of seals", self.seals.len(), 0..=phases.len());
        checker.each("seals", self.seals.iter().zip(phases), |checker, (seal, kind)| match seal {
            Seal::Surge(fish) => {
                _ = checker.limit(Checker::HERE, "size of the surge", *fish, 20..=most_fish)
            }
            Seal::Feeding if choking_capacity(kind).is_none() => {
                checker.refuse(Checker::HERE, format!("`{}` has no mouth that chokes", kind.name))
            }
            Seal::Tide if kind.has(BehaviourKind::Swims) || kind.has(BehaviourKind::Hovers) => {
                checker.refuse(Checker::HERE, format!("`{}` goes down with the tide", kind.name))
            }
            _ => {}
        });
    }
}

impl Seal {
    /// How many fish it takes to open it on an enemy of this `kind`.
    pub fn fish_to_open(self, kind: &EnemyKind) -> u32 {
        match self {
            Self::Surge(fish) => fish,
            Self::Feeding => choking_capacity(kind).unwrap_or(0),
            Self::Open | Self::Tide | Self::Slam | Self::Shut => 0,
        }
    }
}

/// How many fish choke its mouth, if it has one that chokes.
fn choking_capacity(kind: &EnemyKind) -> Option<u32> {
    kind.behaviours.iter().find_map(|behaviour| match behaviour {
        Behaviour::Intake(mouth) if mouth.chokes.is_some() => Some(mouth.capacity as u32),
        _ => None,
    })
}
