//! Upgrades and difficulties. Both are lists of changes to the game's numbers.

use serde::Deserialize;

use super::{Catalog, EscortTuning, Reaction, StableId, Tuning, UpgradeId, Weapon};

/// An upgrade or a difficulty: a named list of changes to the game's numbers.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatModifiers {
    /// What saves call it, if not its name.
    id: Option<StableId>,
    /// The name that players see.
    pub name: String,
    /// The description that players see.
    pub text: String,
    /// An upgrade's price, in salvage.
    #[serde(default)]
    pub cost: u32,
    /// Whether it is an upgrade that is found in a secret, and never bought.
    #[serde(default)]
    pub is_found: bool,
    /// Whether it is a difficulty that keeps the advice on in space, and gives hints at once.
    #[serde(default)]
    advises: bool,
    /// The changes that it makes, in order.
    #[serde(default)]
    pub changes: Vec<Change>,
    /// What an upgrade does in play.
    #[serde(default)]
    pub reactions: Vec<Reaction>,
}

impl StatModifiers {
    /// Returns what saves call it.
    pub fn id(&self) -> StableId {
        StableId::or_name(&self.id, &self.name)
    }
}

/// A change to one of the game's numbers: multiplying it, or adding to it.
#[derive(Clone, Debug, Deserialize)]
pub enum Change {
    /// Multiplies the number by a factor.
    Times(Stat, f32),
    /// Adds to the number.
    Plus(Stat, f32),
}

impl Change {
    /// Returns the stat that is multiplied or added to.
    pub(super) fn stat(&self) -> &Stat {
        let (Self::Times(stat, _) | Self::Plus(stat, _)) = self;
        stat
    }

    /// The same change, but only this `share` of it, from 0 to 1.
    pub fn scaled(&self, share: f32) -> Self {
        match self.clone() {
            Self::Times(stat, factor) => Self::Times(stat, 1.0 + (factor - 1.0) * share),
            Self::Plus(stat, more) => Self::Plus(stat, more * share),
        }
    }

    fn apply(&self, value: &mut f32) {
        match self {
            Self::Times(_, factor) => *value *= factor,
            Self::Plus(_, more) => *value += more,
        }
    }
}

/// A number in the data files that an upgrade or a difficulty can change.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Stat {
    /// The factor on all harm to the ship: `ShipTuning::frailty`.
    Frailty,
    /// How fast the hull mends in cover: `CoverTuning::mending`.
    Mending,
    /// How long a tank lasts: `FlightTuning::tank_seconds`.
    TankSeconds,
    /// The speed of a boost in the sea: `SwimTuning::boost_speed`.
    BoostSpeed,
    /// The harm to what the ship boosts into: `SwimTuning::ramming`.
    Ramming,
    /// The drag on a pod: `TowTuning::pod_drag`.
    PodDrag,
    /// How far a ping calls fish from: `SonarTuning::call_reach`.
    CallReach,
    /// How many fish a ping gathers: `EscortTuning::gather`.
    Gather,
    /// How many fish an escort holds: `EscortTuning::room`.
    Room,
    /// How many fish loud fire frightens off: `EscortTuning::startled`.
    Startled,
    /// How many fish a blow knocks loose: both numbers of `ShieldTuning::cost`.
    BlowCost,
    /// The share of losses that fall first on small fish: `EscortTuning::small_losses`.
    SmallLosses,
    /// How far the escort lights the water: `EscortTuning::light`.
    Light,
    /// How far a surge reaches: `SurgeTuning::range`.
    SurgeRange,
    /// How fast a surge goes: `SurgeTuning::speed`.
    SurgeSpeed,
    /// The share of a surge that does not come back: `SurgeTuning::spent`.
    SurgeSpent,
    /// How long a surge takes to come back: `SurgeTuning::return_seconds`.
    SurgeReturn,
    /// How long a ping stuns enemies: `SonarTuning::stun`.
    SonarStun,
    /// The number of pellets that this weapon fires.
    Pellets(StableId),
    /// The width of this weapon's fan, in degrees.
    Spread(StableId),
    /// The harm of each of this weapon's pellets, in whole hulls.
    Damage(StableId),
    /// The seconds between this weapon's firings.
    Reload(StableId),
    /// The radius of this weapon's blast, in sea units.
    BlastRadius(StableId),
    /// The hull of every enemy.
    EnemyHull,
    /// The seconds of warning before every enemy's attack.
    EnemyWarning,
    /// The seconds between every enemy's attacks.
    EnemyReload,
}

impl Stat {
    /// Returns the weapon that this stat belongs to, or `None` if it is not a weapon's stat.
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

/// The numbers that an upgrade can change, as one player has them.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct ShipStats {
    /// The ship's numbers.
    pub tuning: Tuning,
    /// The escort's numbers.
    pub escort: EscortTuning,
    /// The ship's weapons, in the catalog's order.
    pub weapons: Vec<Weapon>,
}

impl Catalog {
    /// The upgrade that saves and commands call `id`.
    pub fn upgrade_with_id(&self, id: &StableId) -> Option<UpgradeId> {
        self.upgrades.iter().position(|upgrade| upgrade.id() == *id).map(UpgradeId)
    }

    /// Returns a copy of the catalog as it is on `difficulty`, for players who begin with
    /// `upgrades`. Of those it takes only what they do to enemies, which the players share.
    pub fn on_difficulty(&self, difficulty: &StatModifiers, upgrades: &[UpgradeId]) -> Self {
        let ShipStats { tuning, escort, weapons } = ShipStats::new(self, &difficulty.changes);
        let all = upgrades.iter().map(|upgrade| &self[*upgrade]).chain([difficulty]);
        let enemy_changes = all.flat_map(|it| &it.changes).cloned().collect();
        Self { tuning, escort, weapons, enemy_changes, advises: difficulty.advises, ..self.clone() }
    }

    /// One of an enemy's numbers, as the difficulty and upgrades leave it. Each behaviour asks for
    /// its own.
    pub fn enemy_stat(&self, stat: Stat, mut value: f32) -> f32 {
        let changes = self.enemy_changes.iter().filter(|change| *change.stat() == stat);
        changes.for_each(|change| change.apply(&mut value));
        value
    }
}

impl ShipStats {
    /// The catalog's numbers, with these `changes` applied in order.
    pub fn new<'a>(catalog: &Catalog, changes: impl IntoIterator<Item = &'a Change>) -> Self {
        let mut stats = Self {
            tuning: catalog.tuning.clone(),
            escort: catalog.escort.clone(),
            weapons: catalog.weapons.clone(),
        };
        changes.into_iter().for_each(|change| stats.apply(change));
        stats
    }

    fn apply(&mut self, change: &Change) {
        let Self { tuning, escort, weapons } = self;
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
            Stat::Room => Some(&mut escort.room),
            Stat::Startled => Some(&mut escort.startled),
            Stat::BlowCost => {
                change.apply(&mut escort.shield.burst);
                Some(&mut escort.shield.fish_for_hull)
            }
            Stat::SmallLosses => Some(&mut escort.small_losses),
            Stat::Light => Some(&mut escort.light),
            Stat::SurgeRange => Some(&mut escort.surge.range),
            Stat::SurgeSpeed => Some(&mut escort.surge.speed),
            Stat::SurgeSpent => Some(&mut escort.surge.spent),
            Stat::SurgeReturn => Some(&mut escort.surge.return_seconds),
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
            Stat::EnemyHull | Stat::EnemyWarning | Stat::EnemyReload => None,
        };
        value.into_iter().for_each(|value| change.apply(value));
    }
}
