//! Who speaks on the radio.

use serde::Deserialize;

use super::check::Checker;
use super::named::numbered;
use super::{AssetName, Named, VoiceId};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    /// What missions call it.
    pub name: String,
    /// What the HUD calls it.
    pub title: String,
    /// An SVG under `assets/art`, beside a `-talk` one with its mouth open.
    pub face: AssetName,
    pub sound: AssetName,
}

impl Voice {
    pub fn talking_face(&self) -> AssetName {
        AssetName::derived(format!("{}-talk", self.face))
    }
}

impl Checker<'_> {
    pub(super) fn find_voice(&mut self, field: &'static str, voice: &mut Named<VoiceId>) {
        let known = numbered(VoiceId, self.catalog.voices.iter().map(|it| &it.name));
        self.find_in_catalog(field, voice, "voice", known);
    }
}
