//! Upgrades and difficulties. Both are lists of changes to the game's numbers.

use crate::VoyageTuning;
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
    pub fn stat(&self) -> &Stat {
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

    /// What it makes of `value`.
    pub fn applied_to(&self, mut value: f32) -> f32 {
        self.apply(&mut value);
        value
    }

    fn apply(&self, value: &mut f32) {
        match self {
            Self::Times(_, factor) => *value *= factor,
            Self::Plus(_, more) => *value += more,
        }
    }

    fn apply_to_count(&self, count: &mut u32) {
        let mut value = *count as f32;
        self.apply(&mut value);
        *count = value as u32;
    }
}

/// A number in the data files that an upgrade, a fitting, a tier or a difficulty can change.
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
    /// The change of speed in a bump under water that would wreck a whole hull: `SwimTuning::impact`.
    FatalBump,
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
    /// The time from one ping to the next: `SonarTuning::recharge`.
    PingRecharge,
    /// How long a lost fish ignores pings: `EscortTuning::deaf_seconds`.
    DeafSeconds,
    /// The size of the shield: `ShieldTuning::radius`.
    ShieldRadius,
    /// The harm of a surge: `SurgeTuning::damage`.
    SurgeDamage,
    /// The share of a surge that a brace costs: `SurgeTuning::spent_on_brace`.
    SpentOnBrace,
    /// How long a surge opens a machine: `SurgeTuning::open_seconds`.
    OpenSeconds,
    /// How much longer a counter does: `SurgeTuning::counter_opening`.
    CounterOpening,
    /// The heads that wake a trait, and that make it strong: both numbers of `TraitTuning`.
    TraitHeads,
    /// The hull that a repair mends: `PickupTuning::repair`.
    RepairSize,
    /// The retries of a voyage: `VoyageTuning::retries`.
    Retries,
    /// The time until the fleet strips each world: both numbers of `VoyageTuning`.
    FleetSeconds,
    /// The time that a dive gives the fleet: `VoyageTuning::dive_seconds`.
    DiveSeconds,
    /// The mass of a school in flight: `VoyageTuning::school_mass`.
    SchoolMass,
    /// The speed that a breach leaves: `VoyageTuning::breach_speed`.
    BreachSpeed,
    /// The fittings in an offer: `VoyageTuning::choices`.
    Choices,
    /// The fish that a sanctuary asks for a fitting: both numbers of `VoyageTuning`.
    SanctuaryPrice,
    /// The heads in a prized shoal: `VoyageTuning::prized_shoal`.
    PrizedShoal,
    /// The budget for a world's machines: `Budget::scale`.
    Machines,
    /// The share by which prized fish breed on a crossing: `VoyageTuning::breeding`.
    Breeding,
    /// The seconds by which a flyby puts the fleet back: `VoyageTuning::flyby_delay`.
    FlybyDelay,
    /// The fuel that a flyby gives: `VoyageTuning::flyby_fuel`.
    FlybyFuel,
    /// The charges that a flyby stores: `VoyageTuning::flyby_charge`.
    FlybyCharge,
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
    /// The harm of every sentry's searchlight.
    SearchlightDamage,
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
    /// The numbers of a voyage.
    pub voyage: VoyageTuning,
}

impl Catalog {
    /// The upgrade that saves and commands call `id`.
    pub fn upgrade_with_id(&self, id: &StableId) -> Option<UpgradeId> {
        self.upgrades.iter().position(|upgrade| upgrade.id() == *id).map(UpgradeId)
    }

    /// Returns a copy of the catalog as it is on `difficulty`, for players who begin with
    /// `upgrades`. Of those it takes only what they do to enemies, which the players share.
    pub fn on_difficulty(&self, difficulty: &StatModifiers, upgrades: &[UpgradeId]) -> Self {
        let mut changed = self.with_changes(&difficulty.changes);
        let of_upgrades = upgrades.iter().flat_map(|upgrade| &self[*upgrade].changes).cloned();
        changed.enemy_changes.splice(..0, of_upgrades);
        Self { advises: difficulty.advises, ..changed }
    }

    /// Returns a copy of the catalog with `changes` applied, for everyone who plays with it.
    pub fn with_changes(&self, changes: &[Change]) -> Self {
        let ShipStats { tuning, escort, weapons, voyage } = ShipStats::new(self, changes);
        let enemy_changes = [&self.enemy_changes, changes].concat();
        Self { tuning, escort, weapons, voyage, enemy_changes, ..self.clone() }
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
            voyage: catalog.voyage.clone(),
        };
        changes.into_iter().for_each(|change| stats.apply(change));
        stats
    }

    fn apply(&mut self, change: &Change) {
        let Self { tuning, escort, weapons, voyage } = self;
        let weapon = change.stat().weapon();
        let weapon = weapon.and_then(|id| weapons.iter_mut().find(|weapon| weapon.id() == *id));
        let value = match change.stat() {
            Stat::Frailty => Some(&mut tuning.ship.frailty),
            Stat::Mending => Some(&mut tuning.cover.mending),
            Stat::TankSeconds => Some(&mut tuning.flight.tank_seconds),
            Stat::BoostSpeed => Some(&mut tuning.swim.boost_speed),
            Stat::Ramming => Some(&mut tuning.swim.ramming),
            Stat::FatalBump => Some(&mut tuning.swim.impact.fatal),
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
                return weapon
                    .into_iter()
                    .for_each(|it| change.apply_to_count(&mut it.volley.pellets));
            }
            Stat::PingRecharge => Some(&mut tuning.sonar.recharge),
            Stat::DeafSeconds => Some(&mut escort.deaf_seconds),
            Stat::ShieldRadius => Some(&mut escort.shield.radius),
            Stat::SurgeDamage => Some(&mut escort.surge.damage),
            Stat::SpentOnBrace => Some(&mut escort.surge.spent_on_brace),
            Stat::OpenSeconds => Some(&mut escort.surge.open_seconds),
            Stat::CounterOpening => Some(&mut escort.surge.counter_opening),
            Stat::TraitHeads => {
                change.apply_to_count(&mut escort.traits.wakes_at);
                return change.apply_to_count(&mut escort.traits.strong_at);
            }
            Stat::RepairSize => Some(&mut tuning.pickups.repair),
            Stat::Retries => return change.apply_to_count(&mut voyage.retries),
            Stat::FleetSeconds => {
                change.apply(&mut voyage.first_strip_seconds);
                Some(&mut voyage.strip_seconds)
            }
            Stat::DiveSeconds => Some(&mut voyage.dive_seconds),
            Stat::SchoolMass => Some(&mut voyage.school_mass),
            Stat::BreachSpeed => Some(&mut voyage.breach_speed),
            Stat::Choices => return change.apply_to_count(&mut voyage.choices),
            Stat::SanctuaryPrice => {
                change.apply_to_count(&mut voyage.sanctuary_price);
                return change.apply_to_count(&mut voyage.price_rise);
            }
            Stat::PrizedShoal => return change.apply_to_count(&mut voyage.prized_shoal),
            Stat::Machines => Some(&mut voyage.budget.scale),
            Stat::Breeding => Some(&mut voyage.breeding),
            Stat::FlybyDelay => Some(&mut voyage.flyby_delay),
            Stat::FlybyFuel => Some(&mut voyage.flyby_fuel),
            Stat::FlybyCharge => return change.apply_to_count(&mut voyage.flyby_charge),
            Stat::EnemyHull | Stat::EnemyWarning | Stat::EnemyReload | Stat::SearchlightDamage => {
                None
            }
        };
        value.into_iter().for_each(|value| change.apply(value));
    }
}
