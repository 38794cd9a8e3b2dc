//! The one thing that a sea hides off the marked way.

use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::Checker;
use super::mission_def::check_text;
use super::named::{Named, numbered};
use super::{SchoolPlan, TraitId, UpgradeId, VoiceId};
use crate::schema::{Point, is_default};

/// A cache that no arrow points to, and what is in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Secret")]
pub struct SecretPlan {
    /// What the star map calls it once it is found.
    pub name: String,
    /// Where it lies, in sea units.
    #[schemars(with = "Point")]
    pub at: Vec2,
    /// What opens it.
    pub lock: SecretLock,
    /// The lines that are said over the radio when it is found, each with its speaker.
    #[serde(default, skip_serializing_if = "is_default")]
    pub say: Vec<(Named<VoiceId>, String)>,
    /// A school of the same sea that stays inside until it is opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shoal: Option<Named<usize>>,
    /// An upgrade that the finder gains.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upgrade: Option<Named<UpgradeId>>,
}

/// What opens a secret. The ship must then swim up to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum SecretLock {
    /// An escort in which this trait is awake.
    Trait(Named<TraitId>),
    /// The shockwave of a slam or a hard entry.
    Shockwave,
    /// A tide that leaves it dry.
    Tide,
}

impl SecretPlan {
    /// The most lines that finding one can have.
    const MOST_LINES: usize = 8;

    /// Looks up what it names. `schools` are those of its sea.
    pub(super) fn check(&mut self, schools: &[SchoolPlan], checker: &mut Checker) {
        let catalog = checker.catalog;
        check_text("name", &self.name, checker);
        if let SecretLock::Trait(key) = &mut self.lock {
            let keys = numbered(TraitId, &catalog.traits).filter(|(_, it)| it.opens.is_some());
            let keys = keys.map(|(id, it)| (id, &it.id));
            checker.find_in_catalog("lock", key, "trait that opens secrets", keys);
        }
        if checker.limit("say", "number of lines", self.say.len(), 0..=Self::MOST_LINES) {
            checker.each("say", &mut self.say, |checker, (voice, words)| {
                checker.find_voice(Checker::HERE, voice);
                check_text(Checker::HERE, words, checker);
            });
        }
        if let Some(shoal) = &mut self.shoal {
            let named = schools.iter().map(|it| it.name.as_str()).enumerate();
            checker.find_in_file("shoal", shoal, "school", named.filter(|(_, it)| !it.is_empty()));
        }
        if let Some(upgrade) = &mut self.upgrade {
            let known = numbered(UpgradeId, catalog.upgrades.iter().map(|it| it.id().to_string()));
            checker.find_in_catalog("upgrade", upgrade, "upgrade", known);
        }
    }
}
