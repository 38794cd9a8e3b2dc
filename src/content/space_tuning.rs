//! The numbers of play in space. `assets/data/space.ron` explains each and gives its unit.

use serde::Deserialize;

use super::StrayKind;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpaceTuning {
    pub rope: RopeTuning,
    masses: StrayMasses,
    pub lob: LobTuning,
    pub net: f32,
    pub scoop: f32,
    pub skim_rate: f32,
    pub comet_water: f32,
    pub missile_damage: f32,
    pub strike_reach: f32,
    pub retry_fuel: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RopeTuning {
    pub reach: f32,
    pub fastest_catch: f32,
    pub length: f32,
    pub whirl: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct StrayMasses {
    pod: f32,
    rock: f32,
    moonlet: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LobTuning {
    pub speed: f32,
    pub life: f32,
    pub fuse: f32,
    pub damage: f32,
}

impl SpaceTuning {
    pub fn mass(&self, kind: StrayKind) -> f32 {
        match kind {
            StrayKind::Pod { .. } => self.masses.pod,
            StrayKind::Rock | StrayKind::Comet => self.masses.rock,
            StrayKind::Moonlet { .. } | StrayKind::Freighter { .. } => self.masses.moonlet,
        }
    }
}
