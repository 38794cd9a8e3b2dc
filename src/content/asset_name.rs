//! The names of pictures and sounds. A misspelt one is never a silent blank: a test looks up each
//! that the code names, and [`Library::missing_assets`](super::Library) reports one in a data file.

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::Deserialize;

/// A path under `assets/art` or `assets/audio`, without its extension.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(transparent)]
pub struct AssetName(Cow<'static, str>);

impl AssetName {
    /// Makes a name from a literal. Call it only through the macros, whose names the test can find.
    pub const fn literal(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }

    /// Makes a name that a data file implies. It must be among
    /// [`Catalog::asset_paths`](super::Catalog).
    pub(super) fn derived(name: String) -> Self {
        Self(name.into())
    }

    /// Names a mission's picture. A folder of assets may have missions without one, so check that
    /// it exists before drawing it.
    pub fn emblem(mission: &str) -> Self {
        Self::derived(format!("emblems/{}", mission.to_lowercase()))
    }

    /// Whether it names a mark, which is white so that it can be tinted.
    pub fn is_mark(&self) -> bool {
        self.as_str().starts_with("marks/")
    }

    /// Names an upgrade's two pictures: by itself, and as it looks on the ship. Either may be
    /// missing.
    pub fn of_upgrade(id: &super::StableId) -> [Self; 2] {
        ["upgrades/", "rooms/fitted-"]
            .map(|stem| Self::derived(format!("{stem}{id}").replace(' ', "-")))
    }

    /// Returns the path as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for AssetName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// `art!("craft/pod")` names a picture.
#[macro_export]
macro_rules! art {
    ($name:expr) => {{
        const NAME: &$crate::AssetName = &$crate::AssetName::literal($name);
        NAME
    }};
}

/// `icon!("fuel")` is the picture `marks/fuel`.
#[macro_export]
macro_rules! icon {
    ($name:literal) => {
        $crate::art!(concat!("marks/", $name))
    };
}

/// `sound!("splash")` names a sound.
#[macro_export]
macro_rules! sound {
    ($name:literal) => {
        $crate::art!($name)
    };
}
