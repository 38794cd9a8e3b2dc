//! Everything that a player can ask for.

use bevy::prelude::*;
use leafwing_input_manager::prelude::Actionlike;
use strum::{Display, EnumCount, EnumIter, EnumString};

use super::Binding;

/// Displayed and parsed as in `settings.toml`.
#[derive(
    Actionlike,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Reflect,
    Display,
    EnumCount,
    EnumIter,
    EnumString,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Action {
    TurnLeft,
    TurnRight,
    #[actionlike(DualAxis)]
    Point,
    Thrust,
    FineThrust,
    HoldHeading,
    MatchVelocity,
    Fire,
    NextTarget,
    PlanBurn,
    Advise,

    SwimUp,
    SwimDown,
    SwimLeft,
    SwimRight,
    AimUp,
    AimDown,
    AimLeft,
    AimRight,
    SwimFire,
    Boost,
    Sonar,
    Map,

    Grab,
    NextWeapon,
    WarpDown,
    WarpUp,
    ZoomOut,
    ZoomIn,
    Retry,
    Pause,

    MenuUp,
    MenuDown,
    MenuLeft,
    MenuRight,
    MenuClear,
    MenuConfirm,
    MenuBack,
}

/// What the inputs mean at the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Flight,
    Ocean,
    Menu,
    /// A new binding is being listened for, so no input means anything.
    Listening,
}

impl Action {
    /// The one context that it belongs to, or `None` if it works in all.
    pub fn context(self) -> Option<Context> {
        if self < Self::SwimUp {
            Some(Context::Flight)
        } else if self < Self::Grab {
            Some(Context::Ocean)
        } else if self < Self::MenuUp {
            None
        } else {
            Some(Context::Menu)
        }
    }

    pub(super) fn shares_context(self, other: Self) -> bool {
        let apart = self.context().zip(other.context()).is_some_and(|(own, others)| own != others);
        self.is_rebindable() && other.is_rebindable() && !apart
    }

    /// `point`, and nothing else, takes a whole stick.
    pub fn takes(self, binding: Binding) -> bool {
        matches!(binding, Binding::Stick(_)) == (self == Self::Point)
    }

    /// Menus always take the same inputs, so that no bindings can lock a player out of them.
    pub fn is_rebindable(self) -> bool {
        self.context() != Some(Context::Menu)
    }
}
