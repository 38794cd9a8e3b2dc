//! The names of pictures and sounds. A misspelt one is never a silent blank: in the code it does not
//! compile, and in a data file it is reported by [`Library::missing_assets`](super::Library).

use std::borrow::Cow;
use std::fmt::{self, Display};

use serde::Deserialize;

/// A path under `assets/art` or `assets/audio`, without its extension.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub struct AssetName(Cow<'static, str>);

impl AssetName {
    /// Only for the macros, which have checked it.
    pub const fn checked(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }

    /// One that a data file implies. It must be among [`Catalog::asset_paths`](super::Catalog).
    pub(super) fn derived(name: String) -> Self {
        Self(name.into())
    }

    /// A mission's picture. A folder of assets may have missions without one, so ask before drawing it.
    pub fn emblem(mission: &str) -> Self {
        Self::derived(format!("emblems/{}", mission.to_lowercase()))
    }

    /// An upgrade's picture by itself, and as it looks on the ship. Likewise, either may be missing.
    pub fn of_upgrade(id: &super::StableId) -> [Self; 2] {
        ["upgrades/", "rooms/fitted-"]
            .map(|stem| Self::derived(format!("{stem}{id}").replace(' ', "-")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Display for AssetName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

macro_rules! asset_name {
    ($folder:literal, $name:expr, $extension:literal) => {{
        // It is never used, so it adds nothing to the program.
        const _: &[u8] = include_bytes!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/assets/",
            $folder,
            $name,
            $extension
        ));
        const NAME: &$crate::content::AssetName = &$crate::content::AssetName::checked($name);
        NAME
    }};
}

/// `art!("craft/pod")`
macro_rules! art {
    ($name:literal) => {
        $crate::content::asset_name!("art/", $name, ".svg")
    };
}

/// `icon!("fuel")` is `art!("marks/fuel")`.
macro_rules! icon {
    ($name:literal) => {
        $crate::content::asset_name!("art/", concat!("marks/", $name), ".svg")
    };
}

/// `sound!("splash")`
macro_rules! sound {
    ($name:literal) => {
        $crate::content::asset_name!("audio/", $name, ".ogg")
    };
}

pub(crate) use {art, asset_name, icon, sound};
