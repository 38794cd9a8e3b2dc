//! What an enemy can do, as `enemies.ron` gives it. Lengths are in sea units, or in space units for
//! one that flies; times are in seconds, and damage in whole hulls of the player's ship.

use bevy::math::Vec2;
use serde::Deserialize;
use strum::{EnumDiscriminants, EnumIter};
use tidewell_math::ease::turn;

use super::{BlastSpec, EnemyKindId, Named, Volley};

/// Within a tick, behaviours take their turns in this order.
#[derive(Clone, Debug, Deserialize, EnumDiscriminants)]
#[strum_discriminants(name(BehaviourKind), derive(EnumIter, Hash))]
pub enum Behaviour {
    /// It lives in space, and falls freely there.
    Flies,
    Swims(SwimSpec),
    Hovers(HoverSpec),
    /// It is built to work in the air, so the tide does not strand it.
    Stands,
    Slides(SlideSpec),
    Dash(DashSpec),
    Tows(TrawlSpec),
    Hauls(HaulSpec),
    Drops(DropSpec),
    Mimics(MimicSpec),
    Watches(WatchSpec),
    /// The ship passes into it, and keeps only this share of its speed there.
    Snare(f32),
    Lays(LayingSpec),
    Mine(MineSpec),
    /// It leaves the sea, with this much more acceleration each second, and then counts as destroyed.
    Flees(f32),
    Ram(RamSpec),
    Intake(IntakeSpec),
    /// Most harm glances off it until it is stunned, when it is drawn with its `-open` art.
    Plated,
    Shield(ShieldSpec),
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

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GunSpec {
    pub range: f32,
    /// Seconds for which the aim is shown, and no longer follows the ship, before the shot.
    pub warning: f32,
    pub reload: f32,
    pub volley: Volley,
    #[serde(default)]
    pub sweep: Sweep,
}

/// Volleys in a row, each turned from the last, across the place that was aimed at.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    pub volleys: u32,
    /// Seconds and degrees between them.
    pub gap: f32,
    pub turn: f32,
}

impl Default for Sweep {
    fn default() -> Self {
        Self { volleys: 1, gap: 0.0, turn: 0.0 }
    }
}

impl Sweep {
    /// The aim of one volley, counted from 0.
    pub fn aim(self, middle: Vec2, volley: u32) -> Vec2 {
        turn(middle, (volley as f32 - (self.volleys as f32 - 1.0) / 2.0) * self.turn.to_radians())
    }
}

/// An engine that drives its owner into the ship.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RamSpec {
    pub range: f32,
    /// Seconds for which it shows that it has woken, before it moves.
    pub warning: f32,
    /// Its acceleration, and the speed at which it closes.
    pub thrust: f32,
    pub speed: f32,
    /// Seconds of chase, after which it bursts by itself.
    pub fuse: f32,
    /// In whole hulls of the player's ship.
    pub damage: f32,
}

/// A mouth that inhales fish.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IntakeSpec {
    /// From the machine's centre. It turns with a machine whose stance is `Free`.
    pub mouth: Vec2,
    pub reach: f32,
    /// Fish this near the mouth can be swallowed.
    pub gullet: f32,
    /// Acceleration toward the mouth and round it.
    pub suction: f32,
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
#[serde(deny_unknown_fields)]
pub struct ShieldSpec {
    /// In degrees.
    pub arc: f32,
    /// In radians a second.
    pub turn_rate: f32,
}

/// Without it, an enemy in the sea stays where it is put.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SwimSpec {
    pub mass: f32,
    pub speed: f32,
    /// How fast it takes up the velocity that it wants, per second.
    pub response: f32,
    /// How far it patrols to each side of its post.
    #[serde(default)]
    pub patrol_range: f32,
    /// The distance that it keeps from the ship.
    #[serde(default)]
    pub standoff: f32,
    #[serde(default)]
    pub senses: Senses,
}

/// How it finds the ship, and from how far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum Senses {
    #[default]
    Oblivious,
    Sight(f32),
    /// Shots, boosts, pings, splashes and blasts.
    Hearing(f32),
}

/// A lunge along a line that is shown first.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DashSpec {
    pub range: f32,
    pub warning: f32,
    pub speed: f32,
    pub seconds: f32,
    /// Seconds before the next.
    pub rest: f32,
    pub damage: f32,
    pub knock: f32,
    /// Seconds for which it is stunned after a miss, and after running into rock.
    #[serde(default)]
    pub winded: f32,
    #[serde(default)]
    pub dazed: f32,
}

/// It goes off when it is wrecked, or `warning` seconds after the ship comes within `trigger`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MineSpec {
    pub trigger: f32,
    pub warning: f32,
    pub blast: BlastSpec,
}

/// Throws others toward the ship while it knows where that is.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayingSpec {
    pub kind: Named<EnemyKindId>,
    pub every: f32,
    /// It waits while this many of its own are in the water.
    pub most: usize,
    pub speed: f32,
}

/// Drags a net. When that is cut, it is stunned for the `mending` seconds that a new one takes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrawlSpec {
    pub kind: Named<EnemyKindId>,
    pub rope: f32,
    pub mending: f32,
    /// How fast the net sinks.
    #[serde(default = "usual_sag")]
    pub sag: f32,
}

fn usual_sag() -> f32 {
    22.0
}

/// It rides the waves, or flies over them, and keeps above the ship.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HoverSpec {
    pub mass: f32,
    pub speed: f32,
    /// Above the surface. At 0 it is a boat.
    pub height: f32,
    /// How far it follows a ship from its post.
    pub range: f32,
}

/// A surge that opens it shoves it aside by this much, for good.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlideSpec {
    pub by: Vec2,
    pub speed: f32,
}

/// It winds its net in once that holds `load` fish, and stows them in its own intake.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HaulSpec {
    pub load: usize,
    pub warning: f32,
    /// Seconds to wind it in, and to let it out.
    pub seconds: f32,
}

/// It sinks a charge, fused for the depth of a ship below.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DropSpec {
    pub range: f32,
    pub warning: f32,
    pub reload: f32,
    pub speed: f32,
    pub blast: BlastSpec,
}

/// A false ping, which takes fish from an escort that is not wound up. They screen it from shots.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MimicSpec {
    pub range: f32,
    pub warning: f32,
    pub reload: f32,
    pub takes: u32,
}

/// A searchlight that goes round and round. It turns to a noise, and burns a ship that it has found.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WatchSpec {
    pub range: f32,
    /// The beam's width, in degrees.
    pub arc: f32,
    /// Seconds for a turn anticlockwise.
    pub period: f32,
    /// Seconds in the beam that raise the alarm.
    pub warning: f32,
    pub hearing: f32,
    pub damage: f32,
}
