//! Loose things that the ship can take on its rope: pods, rocks, comets, moonlets and freighters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tidewell_math::kepler::Ellipse;

use super::check::Checker;
use super::{Orbit, StableId, SystemDraft};

const MOST_STRAYS: usize = 24;

/// A stray's place in its mission's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct StrayId(pub usize);

/// A loose thing that a mission places in space, and that the ship can take on its rope.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StrayPlan {
    /// What goals, scenes and saves call it.
    pub name: String,
    /// What sort of thing it is.
    pub kind: StrayKind,
    /// The orbit that it keeps to until something moves it.
    pub orbit: Orbit,
}

/// The sorts of loose thing in space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(deny_unknown_fields)]
pub enum StrayKind {
    /// A lifeboat that must be brought to the carrier.
    Pod {
        /// The number of people aboard.
        crew: u32,
    },
    /// A rock that can be thrown.
    Rock,
    /// A rock that also gives water.
    Comet,
    /// A small moon that can be towed. Near enough to its planet, it holds the sea at one level.
    Moonlet {
        /// The greatest semi-major axis at which it holds the tide, in space units.
        within: f32,
        /// The level at which it holds the sea, in sea units above the mean.
        tide: f32,
    },
    /// A ship that flees while it is chased, in short burns.
    Freighter {
        /// Seconds between its burns.
        every: f32,
        /// The speed that each burn adds, in space units a second.
        boost: f32,
        /// The distance from the body that it circles at which it has escaped, in space units.
        escapes: f32,
    },
}

impl StrayKind {
    /// Returns its radius, in space units.
    pub fn radius(self) -> f32 {
        match self {
            Self::Pod { .. } => 7.0,
            Self::Rock => 10.0,
            Self::Comet => 12.0,
            Self::Moonlet { .. } | Self::Freighter { .. } => 20.0,
        }
    }

    /// Returns the number of people aboard, which is 0 for anything but a pod.
    pub fn crew(self) -> u32 {
        if let Self::Pod { crew } = self { crew } else { 0 }
    }

    /// Whether it wrecks what it is thrown at.
    pub fn is_missile(self) -> bool {
        matches!(self, Self::Rock | Self::Comet)
    }

    /// Whether the winch whirls it round, ready to be slung.
    pub fn is_light(self) -> bool {
        self.is_missile() || matches!(self, Self::Pod { .. })
    }
}

impl StrayPlan {
    /// Whether it is a moonlet for which `orbit` is near enough.
    pub fn holds_tide_from(&self, orbit: &Ellipse) -> bool {
        matches!(self.kind, StrayKind::Moonlet { within, .. } if orbit.semi_major as f32 <= within)
    }

    /// Returns what saves call it.
    pub fn id(&self) -> StableId {
        StableId::new(&self.name)
    }
}

/// Checks the strays' number, names and orbits, and the kind of each one whose orbit is sound.
pub(super) fn check(strays: &mut [StrayPlan], system: &SystemDraft, checker: &mut Checker) {
    checker.limit("strays", "number of strays", strays.len(), 0..=MOST_STRAYS);
    let mut names = Vec::new();
    checker.each("strays", strays, |checker, StrayPlan { name, kind, orbit }| {
        checker.claim("name", name, &mut names);
        let is_placed = checker.passes(|checker| {
            checker.field("orbit", |it| system.check_orbit(name, orbit, kind.radius(), it));
        });
        checker.about(name);
        if is_placed {
            checker.field("kind", |checker| kind.check(orbit, system, checker));
        }
    });
}

impl StrayKind {
    fn check(self, orbit: &Orbit, system: &SystemDraft, checker: &mut Checker) {
        let parent = &system.bodies[orbit.around.id.0];
        match self {
            Self::Pod { crew } => {
                checker.within("crew", crew, 1..=99);
                checker.require(system.has_carrier(), "a stray pod needs a body of kind `Carrier`");
            }
            Self::Rock | Self::Comet => {}
            Self::Moonlet { within, tide } => {
                checker.within("within", within, parent.air_radius() * 2.0..=orbit.distance * 0.95);
                match &parent.sea {
                    Some(sea) => _ = checker.within("tide", tide, -sea.tide..=sea.tide),
                    None => {
                        checker.refuse(Checker::HERE, "a moonlet must circle a planet with a sea")
                    }
                }
            }
            Self::Freighter { every, boost, escapes } => {
                checker.within("every", every, 2.0..=600.0);
                checker.within("boost", boost, 0.0..=50.0);
                checker.within("escapes", escapes, orbit.farthest() * 1.1..=50_000.0);
            }
        }
    }
}
