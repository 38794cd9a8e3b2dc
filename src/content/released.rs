//! The campaign as it was first released. Saves of that time refer to things by their places in
//! these files, so the copies under `assets/released` must never change.

use super::{AssetFiles, MissionDef, MissionRevision};

impl MissionDef {
    pub fn released(id: &str) -> Option<Self> {
        let (_, path) =
            AssetFiles::built_in_under("released", "ron").find(|(name, _)| name == id)?;
        Self::parse(&path, &AssetFiles::BuiltIn.text(&path).ok()?).ok()
    }
}

impl MissionRevision {
    /// The course of anything stored for a mission before saves named their course.
    pub fn released(id: &str) -> Self {
        MissionDef::released(id).map_or(Self::unknown(), |mission| Self::of(&mission))
    }
}

const FIRST_CAMPAIGN: [&str; 12] = [
    "first-splash",
    "moonfall",
    "borrowed-speed",
    "the-maw",
    "spring-tide",
    "lights-out",
    "dead-weight",
    "the-warden",
    "double-or-nothing",
    "the-twins",
    "salt",
    "the-foundry",
];

/// The mission that used to open this one. Passing it still does, whatever has come between.
pub fn released_before(id: &str) -> Option<&'static str> {
    let pair = FIRST_CAMPAIGN.windows(2).find(|pair| super::named::same_name(pair[1], id))?;
    Some(pair[0])
}
