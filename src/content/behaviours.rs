//! What an enemy can do, as `enemies.ron` gives it. Lengths are in sea units, or in space units for
//! one that flies; times are in seconds, and damage in whole hulls of the player's ship.

use bevy::math::Vec2;
use serde::Deserialize;
use strum::{EnumDiscriminants, EnumIter};
use tidewell_math::ease::turn;

use super::{BlastSpec, EnemyKindId, Named, Volley};

/// One thing that a kind of enemy can do. Within a tick, behaviours run in this order.
#[derive(Clone, Debug, Deserialize, EnumDiscriminants)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[strum_discriminants(name(BehaviourKind), derive(EnumIter, Hash))]
#[cfg_attr(feature = "inspect", strum_discriminants(derive(bevy::reflect::Reflect)))]
pub enum Behaviour {
    /// It lives in space, and falls freely there.
    Flies,
    /// It swims under water, and may sense the ship.
    Swims(SwimSpec),
    /// It floats on the waves or flies above them.
    Hovers(HoverSpec),
    /// It is built to work in the air, so the tide does not strand it.
    Stands,
    /// It is a gate, which a surge can push aside.
    Slides(SlideSpec),
    /// It lunges at the ship.
    Dash(DashSpec),
    /// It tows a net.
    Tows(TrawlSpec),
    /// It winches its net up, and stores the catch.
    Hauls(HaulSpec),
    /// It drops depth charges.
    Drops(DropSpec),
    /// It steals fish from an escort with a false ping.
    Mimics(MimicSpec),
    /// It looks for the ship with a searchlight.
    Watches(WatchSpec),
    /// The ship passes into it, and keeps only this share of its speed there.
    Snare(f32),
    /// It throws other enemies, such as mines.
    Lays(LayingSpec),
    /// It explodes when the ship comes near.
    Mine(MineSpec),
    /// It leaves the sea, with this much more acceleration each second, and then counts as
    /// destroyed.
    Flees(f32),
    /// It flies into the ship, in space.
    Ram(RamSpec),
    /// It sucks in fish.
    Intake(IntakeSpec),
    /// Most harm glances off it until it is stunned, when it is drawn with its `-open` art.
    Plated,
    /// It has a shield that stops shots.
    Shield(ShieldSpec),
    /// It shoots at the ship.
    Gun(GunSpec),
}

impl Behaviour {
    /// The kind of enemy that it puts into the water, if any.
    pub(super) fn offspring_mut(&mut self) -> Option<&mut Named<EnemyKindId>> {
        match self {
            Self::Lays(LayingSpec { kind, .. }) | Self::Tows(TrawlSpec { kind, .. }) => Some(kind),
            _ => None,
        }
    }
}

/// A gun that aims at the ship, shows a warning and then fires.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct GunSpec {
    /// How near the ship must be for it to take aim, in sea units or space units.
    pub range: f32,
    /// Seconds for which the aim is shown, and no longer follows the ship, before the shot.
    pub warning: f32,
    /// Seconds from one attack until it can aim again.
    pub reload: f32,
    /// What each shot fires.
    pub volley: Volley,
    /// How many volleys one attack has, and how they fan out. The default is a single volley.
    #[serde(default)]
    pub sweep: Sweep,
}

/// Volleys in a row, each turned from the last, across the place that was aimed at.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    /// The number of volleys in one attack.
    pub volleys: u32,
    /// Seconds between one volley and the next.
    pub gap: f32,
    /// Degrees between the aim of one volley and the next.
    pub turn: f32,
}

impl Default for Sweep {
    fn default() -> Self {
        Self { volleys: 1, gap: 0.0, turn: 0.0 }
    }
}

impl Sweep {
    /// Returns the direction of one volley, counted from 0, in a sweep that is centred on `middle`.
    pub fn aim(self, middle: Vec2, volley: u32) -> Vec2 {
        turn(middle, (volley as f32 - (self.volleys as f32 - 1.0) / 2.0) * self.turn.to_radians())
    }
}

/// An engine that drives its owner into the ship.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct RamSpec {
    /// How near the ship must come to wake it, in space units.
    pub range: f32,
    /// Seconds for which it shows that it has woken, before it moves.
    pub warning: f32,
    /// Its greatest acceleration, in space units a second squared.
    pub thrust: f32,
    /// The speed at which it closes on the ship, in space units a second.
    pub speed: f32,
    /// Seconds of chase, after which it bursts by itself.
    pub fuse: f32,
    /// The harm that it does, in whole hulls of the player's ship.
    pub damage: f32,
}

/// A mouth that inhales fish.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct IntakeSpec {
    /// The mouth's offset from the machine's centre, in sea units. It turns with a machine whose
    /// stance is `Free`.
    pub mouth: Vec2,
    /// How far from the mouth fish are pulled, in sea units.
    pub reach: f32,
    /// Fish within this many sea units of the mouth can be swallowed.
    pub gullet: f32,
    /// The acceleration of fish toward the mouth, in sea units a second squared.
    pub suction: f32,
    /// The acceleration of fish round the mouth, in sea units a second squared.
    pub swirl: f32,
    /// It stops when it holds this many fish.
    pub capacity: usize,
    /// How many it has swallowed before the ship comes, if a school can spare them.
    #[serde(default)]
    pub stowed: usize,
    /// The most fish swallowed in a second.
    pub appetite: f32,
    /// When it is full, it is stunned for this many seconds and coughs up its catch.
    pub chokes: Option<f32>,
}

/// A screen that turns to face the ship, and stops every shot.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct ShieldSpec {
    /// The angle that it covers, in degrees.
    pub arc: f32,
    /// How fast it turns, in radians a second.
    pub turn_rate: f32,
}

/// How an enemy swims. Without this, an enemy in the sea stays where it is put.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct SwimSpec {
    /// Its mass. The ship's is about 100.
    pub mass: f32,
    /// Its swimming speed, in sea units a second.
    pub speed: f32,
    /// How fast it takes up the velocity that it wants, per second.
    pub response: f32,
    /// How far it patrols to each side of its post, in sea units.
    #[serde(default)]
    pub patrol_range: f32,
    /// The distance that it keeps from the ship, in sea units.
    #[serde(default)]
    pub standoff: f32,
    /// How it finds the ship.
    #[serde(default)]
    pub senses: Senses,
}

/// How a swimming enemy finds the ship, and from how far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum Senses {
    /// It never notices the ship.
    #[default]
    Oblivious,
    /// It sees a ship within this many sea units.
    Sight(f32),
    /// It hears shots, boosts, pings, splashes and blasts within this many sea units.
    Hearing(f32),
}

/// A lunge along a line that is shown first.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct DashSpec {
    /// How near the ship must be for it to lunge, in sea units.
    pub range: f32,
    /// Seconds for which the line is shown before the lunge.
    pub warning: f32,
    /// The speed of the lunge, in sea units a second.
    pub speed: f32,
    /// How long the lunge lasts, in seconds.
    pub seconds: f32,
    /// Seconds of rest between lunges.
    pub rest: f32,
    /// The harm that a hit does, in whole hulls.
    pub damage: f32,
    /// The speed that a hit gives a ship's mass, in sea units a second.
    pub knock: f32,
    /// Seconds for which it is stunned after a miss.
    #[serde(default)]
    pub winded: f32,
    /// Seconds for which it is stunned after running into rock.
    #[serde(default)]
    pub dazed: f32,
}

/// A mine. It goes off when it is wrecked, or `warning` seconds after the ship comes within
/// `trigger`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct MineSpec {
    /// How near the ship must come to set it off, in sea units.
    pub trigger: f32,
    /// Seconds from being set off until it explodes.
    pub warning: f32,
    /// The explosion that it makes.
    pub blast: BlastSpec,
}

/// How an enemy throws other enemies toward the ship, while it knows where the ship is.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct LayingSpec {
    /// The kind of enemy that it throws.
    pub kind: Named<EnemyKindId>,
    /// Seconds between throws.
    pub every: f32,
    /// It waits while this many of its own are in the water.
    pub most: usize,
    /// The greatest speed of a throw, in sea units a second.
    pub speed: f32,
}

/// How an enemy drags a net. When the net is cut, the enemy is stunned until it has a new one.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct TrawlSpec {
    /// The kind of enemy that serves as the net.
    pub kind: Named<EnemyKindId>,
    /// The length of the net's rope, in sea units.
    pub rope: f32,
    /// Seconds that it takes to replace a net that has been cut.
    pub mending: f32,
    /// How fast the net sinks, in sea units a second.
    #[serde(default = "usual_sag")]
    pub sag: f32,
}

fn usual_sag() -> f32 {
    22.0
}

/// How an enemy rides the waves or flies over them, keeping above the ship.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct HoverSpec {
    /// Its mass. The ship's is about 100.
    pub mass: f32,
    /// Its greatest sideways speed, in sea units a second.
    pub speed: f32,
    /// Its height above the surface, in sea units. At 0 it is a boat.
    pub height: f32,
    /// How far from its post it follows a ship, in sea units.
    pub range: f32,
}

/// How a gate moves when a surge opens it. It never moves back.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct SlideSpec {
    /// The offset from where it starts to where it ends, in sea units.
    pub by: Vec2,
    /// How fast it slides, in sea units a second.
    pub speed: f32,
}

/// A winch that lifts a full net, and stows the fish in its owner's intake.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct HaulSpec {
    /// The number of fish in the net at which the haul begins.
    pub load: usize,
    /// Seconds of warning before the net starts to rise.
    pub warning: f32,
    /// Seconds to wind it in, and to let it out.
    pub seconds: f32,
}

/// A depth charge, whose fuse is set for the depth of a ship below.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct DropSpec {
    /// The farthest that it sends a charge, in sea units.
    pub range: f32,
    /// Seconds for which the target is marked before the charge drops.
    pub warning: f32,
    /// Seconds from one charge until it can aim again.
    pub reload: f32,
    /// How fast the charge sinks, in sea units a second.
    pub speed: f32,
    /// The charge's explosion.
    pub blast: BlastSpec,
}

/// A false ping, which takes fish from an escort that is not wound up. They screen it from shots.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct MimicSpec {
    /// How far the ping reaches, in sea units.
    pub range: f32,
    /// Seconds of warning before the ping.
    pub warning: f32,
    /// Seconds of rest after a ping.
    pub reload: f32,
    /// The most fish that one ping steals.
    pub takes: u32,
}

/// A searchlight that goes round and round. It turns to a noise, and burns a ship that it has
/// found.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub struct WatchSpec {
    /// The beam's length, in sea units.
    pub range: f32,
    /// The beam's width, in degrees.
    pub arc: f32,
    /// Seconds for a turn anticlockwise.
    pub period: f32,
    /// Seconds in the beam that raise the alarm.
    pub warning: f32,
    /// How far away it hears a noise, in sea units.
    pub hearing: f32,
    /// The harm of each hit on a ship in the beam once the alarm is raised, in whole hulls.
    pub damage: f32,
}
