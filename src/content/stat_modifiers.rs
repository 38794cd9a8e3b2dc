//! Upgrades and difficulties. Both are lists of changes to the game's numbers.

use serde::Deserialize;

use super::{Catalog, StableId};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatModifiers {
    /// What saves call it, if not its name.
    id: Option<StableId>,
    pub name: String,
    pub text: String,
    /// In salvage.
    #[serde(default)]
    pub cost: u32,
    /// A difficulty that keeps the advice on in space.
    #[serde(default)]
    advises: bool,
    pub changes: Vec<Change>,
}

impl StatModifiers {
    pub fn id(&self) -> StableId {
        StableId::or_name(&self.id, &self.name)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub enum Change {
    Times(Stat, f32),
    Plus(Stat, f32),
}

impl Change {
    pub(super) fn stat(&self) -> &Stat {
        let (Self::Times(stat, _) | Self::Plus(stat, _)) = self;
        stat
    }

    fn apply(&self, value: &mut f32) {
        match self {
            Self::Times(_, factor) => *value *= factor,
            Self::Plus(_, more) => *value += more,
        }
    }
}

/// A number in the data files.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Stat {
    Frailty,
    Mending,
    TankSeconds,
    BoostSpeed,
    Ramming,
    PodDrag,
    CallReach,
    Gather,
    SonarStun,
    Pellets(StableId),
    Spread(StableId),
    Damage(StableId),
    Reload(StableId),
    BlastRadius(StableId),
    EnemyHull,
    EnemyWarning,
    EnemyReload,
}

impl Stat {
    pub(super) fn weapon(&self) -> Option<&StableId> {
        match self {
            Self::Pellets(it)
            | Self::Spread(it)
            | Self::Damage(it)
            | Self::Reload(it)
            | Self::BlastRadius(it) => Some(it),
            _ => None,
        }
    }
}

impl Catalog {
    pub fn modified<'a>(&self, modifiers: impl IntoIterator<Item = &'a StatModifiers>) -> Self {
        let mut catalog = self.clone();
        for modifier in modifiers {
            modifier.changes.iter().for_each(|change| catalog.apply(change));
            catalog.advises |= modifier.advises;
        }
        catalog
    }

    /// One of an enemy's numbers, as the difficulty and upgrades leave it. Each behaviour asks for
    /// its own.
    pub fn enemy_stat(&self, stat: Stat, mut value: f32) -> f32 {
        let changes = self.enemy_changes.iter().filter(|change| *change.stat() == stat);
        changes.for_each(|change| change.apply(&mut value));
        value
    }

    fn apply(&mut self, change: &Change) {
        let Self { tuning, escort, weapons, enemy_changes, .. } = self;
        let weapon = change.stat().weapon();
        let weapon = weapon.and_then(|id| weapons.iter_mut().find(|weapon| weapon.id() == *id));
        let value = match change.stat() {
            Stat::Frailty => Some(&mut tuning.ship.frailty),
            Stat::Mending => Some(&mut tuning.cover.mending),
            Stat::TankSeconds => Some(&mut tuning.flight.tank_seconds),
            Stat::BoostSpeed => Some(&mut tuning.swim.boost_speed),
            Stat::Ramming => Some(&mut tuning.swim.ramming),
            Stat::PodDrag => Some(&mut tuning.tow.pod_drag),
            Stat::CallReach => Some(&mut tuning.sonar.call_reach),
            Stat::Gather => Some(&mut escort.gather),
            Stat::SonarStun => Some(&mut tuning.sonar.stun),
            Stat::Spread(_) => weapon.map(|it| &mut it.volley.spread),
            Stat::Damage(_) => weapon.map(|it| &mut it.volley.damage),
            Stat::Reload(_) => weapon.map(|it| &mut it.reload),
            Stat::BlastRadius(_) => {
                weapon.and_then(|it| it.volley.blast.as_mut()).map(|it| &mut it.radius)
            }
            Stat::Pellets(_) => {
                let Some(weapon) = weapon else { return };
                let mut pellets = weapon.volley.pellets as f32;
                change.apply(&mut pellets);
                return weapon.volley.pellets = pellets as u32;
            }
            Stat::EnemyHull | Stat::EnemyWarning | Stat::EnemyReload => {
                return enemy_changes.push(change.clone());
            }
        };
        value.into_iter().for_each(|value| change.apply(value));
    }
}
