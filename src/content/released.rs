//! The campaign as it was first released. Saves of that time refer to things by their places in
//! these files, so the copies under `assets/released` must never change.

use super::{AssetFiles, MissionDef, MissionRevision};

impl MissionDef {
    /// Returns the mission with this id as it was first released, if it was in that campaign.
    pub fn released(id: &str) -> Option<Self> {
        let (_, path) =
            AssetFiles::built_in_under("released", "ron").find(|(name, _)| name == id)?;
        Self::parse(&path, &AssetFiles::BuiltIn.text(&path).ok()?).ok()
    }
}

impl MissionRevision {
    /// Returns the revision to assume for records from saves that do not name one.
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

/// Returns the mission that unlocked this one in the first campaign. Passing it still does,
/// whatever has come between.
pub fn released_before(id: &str) -> Option<&'static str> {
    let pair = FIRST_CAMPAIGN.windows(2).find(|pair| super::named::same_name(pair[1], id))?;
    Some(pair[0])
}
