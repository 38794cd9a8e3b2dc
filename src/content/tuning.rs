//! The ship's numbers. `assets/data/tuning.ron` explains each and gives its unit.

use serde::Deserialize;

/// The numbers for the player's ship, from `tuning.ron`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    /// What holds both in space and in the sea.
    pub ship: ShipTuning,
    /// How it flies in space.
    pub flight: FlightTuning,
    /// How it enters a planet's air and falls to the sea.
    pub entry: EntryTuning,
    /// How it moves in the sea.
    pub swim: SwimTuning,
    /// How it tows pods in the sea.
    pub tow: TowTuning,
    /// What its sonar does.
    pub sonar: SonarTuning,
    /// How it hides in a school.
    pub cover: CoverTuning,
    /// What pickups do for it.
    pub pickups: PickupTuning,
    /// How it leaves a sea for space.
    pub breach: BreachTuning,
}

/// The ship's numbers that hold both in space and in the sea.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct ShipTuning {
    /// The ship's mass with no fuel and no cargo.
    pub dry_mass: f32,
    /// The mass of a full tank of fuel.
    pub fuel_mass: f32,
    /// The mass that each pod aboard adds.
    pub pod_mass: f32,
    /// The factor on the harm of every blow.
    pub frailty: f32,
    /// Seconds after a hit for which nothing harms the ship.
    pub invulnerable: f32,
    /// The least hull that a retry begins with, as a share from 0 to 1.
    pub retry_hull: f32,
    /// The most degrees that a shot bends toward an enemy.
    pub aim_assist: f32,
    /// Degrees from the nose within which a gun that is not aimed picks an enemy.
    pub lock_on: f32,
}

/// Damage that grows in a straight line between two speeds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct SpeedLimit {
    /// The greatest speed that does no harm, in sea units or space units a second.
    pub harmless: f32,
    /// The speed that costs a whole hull, in the same units.
    pub fatal: f32,
}

impl SpeedLimit {
    /// Returns the harm that `speed` does, in whole hulls.
    pub fn damage(self, speed: f32) -> f32 {
        ((speed - self.harmless) / (self.fatal - self.harmless)).max(0.0)
    }
}

/// The numbers for flying the ship in space.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct FlightTuning {
    /// The ship's length, in space units.
    pub length: f32,
    /// The radius of its collider, in space units.
    pub radius: f32,
    /// The engine's force. Divided by the ship's mass, it gives space units a second squared.
    pub thrust: f32,
    /// The share of full thrust, from 0 to 1, that fine thrust gives.
    pub fine_share: f32,
    /// Seconds that a full tank lasts at full thrust.
    pub tank_seconds: f32,
    /// How fast a key turns the ship, in radians a second.
    pub turn_rate: f32,
    /// Seconds until a held key turns the ship at the full rate, so that taps are fine.
    pub turn_ramp: f32,
    /// How fast a stick or an attitude hold turns the ship, in radians a second.
    pub point_rate: f32,
    /// The harm of a collision, by its speed in space units a second.
    pub impact: SpeedLimit,
    /// How near the carrier the ship must be to dock, in space units.
    pub dock_range: f32,
    /// The greatest speed relative to the carrier at which it docks, in space units a second.
    pub dock_speed: f32,
    /// The space units that stand for each sea unit of a weapon's numbers.
    pub shot_scale: f32,
    /// The share of its speed that the ship loses each second at the bottom of a dry atmosphere.
    pub air_drag: f32,
    /// The hull that is lost each second there, for each space unit a second of speed.
    pub air_heat: f32,
    /// The hull that is lost each second at a star's surface.
    pub star_heat: f32,
    /// How far a star's heat reaches, in star radii from its centre.
    pub star_heat_reach: f32,
}

/// The numbers for entering a planet's air and falling to its sea.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct EntryTuning {
    /// An entry at fewer degrees than this below the horizon skips.
    pub skip_angle: f32,
    /// An entry that falls faster than this many space units a second plunges deep.
    pub deep_speed: f32,
    /// The harm of an entry's heat, by its speed in space units a second.
    pub burn: SpeedLimit,
    /// The most hull that an entry costs, as a share from 0 to 1.
    pub worst_burn: f32,
    /// The sea units of speed that each space unit of the entry's speed becomes.
    pub speed_scale: f32,
    /// Seconds that the fall from the sky to the water takes.
    pub fall_seconds: f32,
    /// How far round a deep plunge enemies are stunned, in sea units.
    pub stun_radius: f32,
    /// Seconds for which a deep plunge stuns them.
    pub stun_seconds: f32,
}

/// The numbers for moving the ship in the sea.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct SwimTuning {
    /// The ship's length, in sea units.
    pub length: f32,
    /// The radius of its collider, in sea units.
    pub radius: f32,
    /// Its top speed without a boost, in sea units a second.
    pub speed: f32,
    /// Its top speed with a boost, in sea units a second.
    pub boost_speed: f32,
    /// How fast it takes up the wanted velocity, per second.
    pub response: f32,
    /// How fast it coasts to a stop, per second.
    pub glide: f32,
    /// How fast it turns, in radians a second.
    pub turn_rate: f32,
    /// The downward acceleration out of the water, in sea units a second squared.
    pub gravity: f32,
    /// Its sideways acceleration in a leap, in sea units a second squared.
    pub air_control: f32,
    /// Seconds in the water that fill an empty tank.
    pub refuel_seconds: f32,
    /// The harm to what it boosts into, in whole hulls. An upgrade raises it.
    pub ramming: f32,
    /// The harm of a collision, by its speed in sea units a second.
    pub impact: SpeedLimit,
}

/// The numbers for towing pods in the sea.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct TowTuning {
    /// How near a pod must be for the ship to latch on, in sea units.
    pub reach: f32,
    /// The rope's length, in sea units.
    pub rope: f32,
    /// A pod's radius, in sea units.
    pub pod_radius: f32,
    /// A pod's mass in the water. The ship's is about 100.
    pub pod_mass: f32,
    /// How fast the water slows a pod, per second.
    pub pod_drag: f32,
    /// A pod's downward acceleration in water, in sea units a second squared.
    pub pod_sinking: f32,
    /// How much harm a pod can take, in whole hulls. It can be harmed once it has been latched.
    pub pod_hull: f32,
    /// Seconds after which a rope that is bent over rock parts.
    pub snag_seconds: f32,
    /// A towed pod within this many sea units of the surface is hauled aboard.
    pub rescue_depth: f32,
}

/// The numbers for the ship's sonar.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct SonarTuning {
    /// Seconds from one ping until the next can be sent.
    pub recharge: f32,
    /// How fast a ping's ring spreads, in sea units a second.
    pub speed: f32,
    /// How far a ping's ring spreads, in sea units.
    pub reach: f32,
    /// Fish within this many sea units of a ping join the escort.
    pub call_reach: f32,
    /// Seconds for which a ping stuns enemies within half its reach. An upgrade raises it.
    pub stun: f32,
}

/// The numbers for leaving a sea for space.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct BreachTuning {
    /// The height above the sea at which a leap becomes a breach, in sea units.
    pub height: f32,
    /// The upward acceleration in air with up and boost held, in sea units a second squared.
    pub lift: f32,
    /// Seconds that the climb to space takes.
    pub climb_seconds: f32,
    /// The fuel that a breach costs an empty ship, in tanks. Cargo adds to it by mass.
    pub fuel: f32,
    /// The share of that fuel, from 0 to 1, that a breach from a sea of brine costs.
    pub brine_share: f32,
    /// The fuel that a retry among brine seas leaves for each crossing to come, in tanks.
    pub brine_reserve: f32,
    /// How far ahead the carrier is when the climb ends, in space units.
    pub carrier_lead: f32,
}

/// The numbers for hiding from enemies inside a wild school.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct CoverTuning {
    /// How near the ship a fish must be to help hide it, in sea units.
    pub radius: f32,
    /// How many fish must be within `radius`, and on every side, to hide the ship.
    pub fish: usize,
    /// Seconds for which a shot that is not silent gives the ship away.
    pub muzzle_flash: f32,
    /// The hull that is repaired each second while the ship is hidden. An upgrade raises it.
    pub mending: f32,
}

/// The numbers for pickups.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct PickupTuning {
    /// The hull that a repair restores, as a share from 0 to 1.
    pub repair: f32,
    /// Seconds that an overdrive lasts.
    pub overdrive_seconds: f32,
    /// How many times faster weapons reload during an overdrive.
    pub overdrive_rate: f32,
    /// Seconds for which an aegis keeps the ship from harm.
    pub aegis_seconds: f32,
    /// Pickups move toward a ship within this many sea units.
    pub magnet: f32,
    /// Seconds until a pickup that a wreck has left disappears.
    pub lasts: f32,
}
