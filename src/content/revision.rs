//! Telling whether a time or a ghost was set on a mission as it is now.

use std::fmt::{self, Display};
use std::hash::Hasher;

use fnv::FnvHasher;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::MissionDef;

/// The fields that change what a mission says or shows, but not how it plays.
const COSMETIC_FIELDS: [&str; 21] = [
    "author_run",
    "meeting",
    "pieces",
    "hint",
    "people",
    "voice",
    "say",
    "look",
    "teaches",
    "version",
    "title",
    "summary",
    "debrief",
    "par",
    "text",
    "radio",
    "id",
    "name",
    "colour",
    "dust_ring",
    "landmarks",
];

/// The revision of a mission's course: a digest of all in its file that affects play. Saves hold
/// these, so the digest of an unchanged file must never change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(transparent)]
pub struct MissionRevision(String);

impl MissionRevision {
    /// Stands for the course of an old save, of a mission that was never part of the game.
    pub(super) fn unknown() -> Self {
        Self("unknown".to_owned())
    }

    /// Whether a time or a ghost from this revision still counts on `current`.
    pub fn holds_on(&self, current: &Self) -> bool {
        self == current || *self == Self::unknown()
    }

    /// Whether it is safe in the name of a file, which a value from a save need not be.
    pub fn is_digest(&self) -> bool {
        self.0.len() == 16 && self.0.chars().all(|digit| digit.is_ascii_hexdigit())
    }

    /// Works out the revision of a mission.
    pub fn of(mission: &MissionDef) -> Self {
        let mut hasher = FnvHasher::default();
        let mut mission = mission.clone();
        mission.scenes.retain(super::Scene::changes_play);
        digest(&serde_json::to_value(mission).unwrap_or_default(), &mut hasher);
        Self(format!("{:016x}", hasher.finish()))
    }
}

impl Display for MissionRevision {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// An empty field counts for nothing, so that a new one leaves old courses as they were.
fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Array(items) => items.is_empty(),
        other => other.as_f64() == Some(0.0),
    }
}

fn digest(value: &Value, hasher: &mut FnvHasher) {
    match value {
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.retain(|(key, value)| {
                !COSMETIC_FIELDS.contains(&key.as_str()) && !is_empty(value)
            });
            fields.sort_by_key(|(key, _)| *key);
            for (key, value) in fields {
                hasher.write(key.as_bytes());
                digest(value, hasher);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| digest(item, hasher)),
        Value::String(name) => hasher.write(name.trim().to_lowercase().as_bytes()),
        Value::Number(number) => {
            hasher.write(&(number.as_f64().unwrap_or(0.0) + 0.0).to_le_bytes())
        }
        Value::Bool(flag) => hasher.write_u8((*flag).into()),
        Value::Null => {}
    }
    hasher.write_u8(b';');
}
