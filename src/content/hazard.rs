//! The hazards of the sea. Where one is and what it is doing follow from the clock alone.

use std::f64::consts::TAU;
use std::fmt;

use bevy::math::{Vec2, ops};
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{AssetName, HazardId, Named};
use crate::schema::Point;

/// A kind of hazard: a part of a sea that hurts or holds the ship, and cannot be shot.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HazardSpec {
    /// What missions call it. If it is left out, it is its ocean's name.
    #[serde(default)]
    pub name: String,
    /// Its picture, if it has one: an SVG under `assets/art`.
    pub art: Option<AssetName>,
    /// How it moves, and when it is dangerous.
    pub motion: HazardMotion,
    /// How far its danger reaches from its line, in sea units.
    pub radius: f32,
    /// The harm that a touch does, in whole hulls.
    #[serde(default)]
    pub damage: f32,
    /// The speed at which a touch pushes a ship's mass away, in sea units a second.
    #[serde(default)]
    pub knock: f32,
    /// The share of its speed that the ship keeps inside it.
    pub snare: Option<f32>,
}

/// How a hazard moves, and when it is dangerous.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum HazardMotion {
    /// It stays in its place, and is always dangerous.
    Still,
    /// It moves up and down by this many sea units, once in this many seconds.
    Drifts(f32, f32),
    /// It drops this many sea units, once in each cycle.
    Falls(f32, Cycle),
    /// It shoots up a column this many sea units high, once in each cycle.
    Erupts(f32, Cycle),
    /// It strikes the surface above its place, once in each cycle.
    Strikes(Cycle),
}

/// The timing of a hazard that repeats. Each period ends with the warning and then the danger.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cycle {
    /// The length of one whole cycle, in seconds.
    pub period: f32,
    /// Seconds of warning before the danger.
    pub warning: f32,
    /// Seconds for which it is dangerous.
    pub danger: f32,
}

/// The part of its cycle that a hazard is in. Each variant holds how far through that part it is,
/// from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HazardPhase {
    /// It is harmless, and shows no warning.
    Quiet(f32),
    /// It shows that danger is coming.
    Warning(f32),
    /// It hurts or holds what it touches.
    Danger(f32),
}

/// Where a hazard is at one moment. It covers everything within its radius of an upright line.
#[derive(Clone, Copy, Debug)]
pub struct HazardZone {
    /// The line's lower end, in sea units.
    pub from: Vec2,
    /// The line's upper end, in sea units. For most hazards it equals `from`.
    pub to: Vec2,
    /// The part of its cycle that the hazard is in.
    pub phase: HazardPhase,
}

impl Cycle {
    fn phase(self, seconds: f64) -> HazardPhase {
        let (age, quiet) = (
            seconds.rem_euclid(self.period.into()) as f32,
            self.period - self.warning - self.danger,
        );
        if age < quiet {
            HazardPhase::Quiet(age / quiet)
        } else if age < quiet + self.warning {
            HazardPhase::Warning((age - quiet) / self.warning)
        } else {
            HazardPhase::Danger((age - quiet - self.warning) / self.danger)
        }
    }
}

impl HazardSpec {
    /// Returns the zone of a hazard placed `at`, at the time `seconds`, with the sea at `level`.
    /// Neighbours take their turns in a wave.
    pub fn zone(&self, at: Vec2, seconds: f64, level: f32) -> HazardZone {
        let seconds = seconds - f64::from(at.x) / 270.0;
        let spot = |at, phase| HazardZone { from: at, to: at, phase };
        match self.motion {
            HazardMotion::Still => spot(at, HazardPhase::Danger(0.0)),
            HazardMotion::Drifts(reach, period) => {
                let phase = (seconds / f64::from(period) * TAU % TAU) as f32;
                spot(at + Vec2::Y * reach * ops::sin(phase), HazardPhase::Danger(0.0))
            }
            HazardMotion::Falls(drop, cycle) => match cycle.phase(seconds) {
                phase @ HazardPhase::Danger(share) => {
                    spot(at - Vec2::Y * drop * share * (0.4 + 0.6 * share), phase)
                }
                phase => spot(at, phase),
            },
            HazardMotion::Erupts(height, cycle) => {
                HazardZone { to: at + Vec2::Y * height, ..spot(at, cycle.phase(seconds)) }
            }
            HazardMotion::Strikes(cycle) => spot(at.with_y(level), cycle.phase(seconds)),
        }
    }
}

impl HazardZone {
    /// Returns the offset from its line to `point`, or `None` while it is not dangerous.
    pub fn offset(&self, point: Vec2) -> Option<Vec2> {
        let nearest = self.from.with_y(point.y.clamp(self.from.y, self.to.y));
        matches!(self.phase, HazardPhase::Danger(_)).then_some(point - nearest)
    }
}

/// A hazard in a sea. A file gives `(kind: "name", at: (x, y))`, or only `(x, y)` for the ocean's
/// own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct HazardPlan {
    /// Its kind. With `None`, it is the ocean's own kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Named<HazardId>>,
    /// Where it is placed, in sea units.
    #[schemars(with = "Point")]
    pub at: Vec2,
}

impl Serialize for HazardPlan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.kind {
            Some(_) => Self::serialize(self, serializer),
            None => self.at.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for HazardPlan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EitherForm)
    }
}

/// Reads a `HazardPlan` in either of its forms. Serde's own untagged enums would lose the message
/// and the place of a mistake inside.
struct EitherForm;

impl<'de> Visitor<'de> for EitherForm {
    type Value = HazardPlan;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("`(x, y)` or `(kind: \"name\", at: (x, y))`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<HazardPlan, A::Error> {
        Ok(HazardPlan { kind: None, at: Vec2::deserialize(SeqAccessDeserializer::new(numbers))? })
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<HazardPlan, A::Error> {
        HazardPlan::deserialize(MapAccessDeserializer::new(fields))
    }
}
