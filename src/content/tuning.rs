//! The ship's numbers. `assets/data/tuning.ron` explains each and gives its unit.

use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub ship: ShipTuning,
    pub flight: FlightTuning,
    pub entry: EntryTuning,
    pub swim: SwimTuning,
    pub tow: TowTuning,
    pub sonar: SonarTuning,
    pub cover: CoverTuning,
    pub pickups: PickupTuning,
    pub breach: BreachTuning,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipTuning {
    pub dry_mass: f32,
    pub fuel_mass: f32,
    pub pod_mass: f32,
    pub frailty: f32,
    pub invulnerable: f32,
    pub retry_hull: f32,
    pub aim_assist: f32,
    pub lock_on: f32,
}

/// Damage that grows in a straight line between two speeds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpeedLimit {
    pub harmless: f32,
    pub fatal: f32,
}

impl SpeedLimit {
    /// In whole hulls.
    pub fn damage(self, speed: f32) -> f32 {
        ((speed - self.harmless) / (self.fatal - self.harmless)).max(0.0)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlightTuning {
    pub length: f32,
    pub radius: f32,
    pub thrust: f32,
    pub fine_share: f32,
    pub tank_seconds: f32,
    pub turn_rate: f32,
    pub turn_ramp: f32,
    pub point_rate: f32,
    pub impact: SpeedLimit,
    pub dock_range: f32,
    pub dock_speed: f32,
    pub shot_scale: f32,
    pub air_drag: f32,
    pub air_heat: f32,
    pub star_heat: f32,
    pub star_heat_reach: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EntryTuning {
    pub skip_angle: f32,
    pub deep_speed: f32,
    pub burn: SpeedLimit,
    pub worst_burn: f32,
    pub speed_scale: f32,
    pub fall_seconds: f32,
    pub stun_radius: f32,
    pub stun_seconds: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwimTuning {
    pub length: f32,
    pub radius: f32,
    pub speed: f32,
    pub boost_speed: f32,
    pub response: f32,
    pub glide: f32,
    pub turn_rate: f32,
    pub gravity: f32,
    pub air_control: f32,
    pub refuel_seconds: f32,
    pub ramming: f32,
    pub impact: SpeedLimit,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TowTuning {
    pub reach: f32,
    pub rope: f32,
    pub pod_radius: f32,
    pub pod_mass: f32,
    pub pod_drag: f32,
    pub pod_sinking: f32,
    pub pod_hull: f32,
    pub snag_seconds: f32,
    pub rescue_depth: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SonarTuning {
    pub recharge: f32,
    pub speed: f32,
    pub reach: f32,
    pub call_reach: f32,
    pub stun: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BreachTuning {
    pub height: f32,
    pub lift: f32,
    pub climb_seconds: f32,
    pub fuel: f32,
    pub brine_share: f32,
    /// In tanks: what a retry among brine seas leaves for each crossing to come.
    pub brine_reserve: f32,
    pub carrier_lead: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoverTuning {
    pub radius: f32,
    pub fish: usize,
    pub muzzle_flash: f32,
    pub mending: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PickupTuning {
    pub repair: f32,
    pub overdrive_seconds: f32,
    pub overdrive_rate: f32,
    pub aegis_seconds: f32,
    pub magnet: f32,
    pub lasts: f32,
}
