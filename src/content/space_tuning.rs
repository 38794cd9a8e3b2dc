//! The numbers of play in space. `assets/data/space.ron` explains each and gives its unit.

use serde::Deserialize;

use super::StrayKind;

/// The numbers for the rope, lobbed shots, salvage and water in space.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpaceTuning {
    /// The rope that catches strays.
    pub rope: RopeTuning,
    masses: StrayMasses,
    /// Shots that are lobbed in space.
    pub lob: LobTuning,
    /// How near the carrier a pod is caught, in space units.
    pub net: f32,
    /// How near the ship salvage is collected, in space units.
    pub scoop: f32,
    /// The water that is gathered in a ring or beside a comet, in tanks a second.
    pub skim_rate: f32,
    /// The water that a comet holds, in tanks.
    pub comet_water: f32,
    /// The harm that a thrown rock or comet does, in whole hulls.
    pub missile_damage: f32,
    /// How far to each side a rock or comet that hits a sea wrecks machines, in sea units.
    pub strike_reach: f32,
    /// The least fuel after a retry in mid-crossing, in tanks.
    pub retry_fuel: f32,
}

/// The numbers for the ship's rope in space.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RopeTuning {
    /// How near a stray must be for the rope to catch it, in space units.
    pub reach: f32,
    /// The greatest relative speed at which a stray can be caught, in space units a second.
    pub fastest_catch: f32,
    /// The rope's length, in space units.
    pub length: f32,
    /// The speed at which the winch swings a light load round the ship, in space units a second.
    pub whirl: f32,
}

/// The mass of each kind of stray. The ship's is about 90.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct StrayMasses {
    pod: f32,
    rock: f32,
    moonlet: f32,
}

/// The numbers for a lob. A weapon whose shots sink in water lobs them in space, slowly enough for
/// gravity to bend their path.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LobTuning {
    /// The speed at which a lob leaves the ship, in space units a second.
    pub speed: f32,
    /// Seconds until a lob is spent.
    pub life: f32,
    /// How near an enemy a lob must pass to go off, in space units.
    pub fuse: f32,
    /// The harm that a lob does, in whole hulls.
    pub damage: f32,
}

impl SpaceTuning {
    /// Returns the mass of a kind of stray. The ship's is about 90.
    pub fn mass(&self, kind: StrayKind) -> f32 {
        match kind {
            StrayKind::Pod { .. } => self.masses.pod,
            StrayKind::Rock | StrayKind::Comet => self.masses.rock,
            StrayKind::Moonlet { .. } | StrayKind::Freighter { .. } => self.masses.moonlet,
        }
    }
}
