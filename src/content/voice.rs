//! Who speaks on the radio.

use serde::Deserialize;

use super::check::Checker;
use super::named::numbered;
use super::{AssetName, Named, VoiceId};

/// Someone who speaks on the radio: an entry of `voices.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    /// What missions call it.
    pub name: String,
    /// What the HUD calls it.
    pub title: String,
    /// The portrait: an SVG under `assets/art`, beside a `-talk` one with its mouth open.
    pub face: AssetName,
    /// The sound of the voice, under `assets/audio`.
    pub sound: AssetName,
}

impl Voice {
    /// Names the portrait that has its mouth open.
    pub fn talking_face(&self) -> AssetName {
        AssetName::derived(format!("{}-talk", self.face))
    }
}

impl Checker<'_> {
    /// Resolves `voice` among the catalog's voices, and reports a mistake if it is not one of them.
    pub(super) fn find_voice(&mut self, field: &'static str, voice: &mut Named<VoiceId>) {
        let known = numbered(VoiceId, self.catalog.voices.iter().map(|it| &it.name));
        self.find_in_catalog(field, voice, "voice", known);
    }
}
