//! Everything that a player can ask for.

use bevy::prelude::*;
use leafwing_input_manager::prelude::Actionlike;
use strum::{Display, EnumCount, EnumIter, EnumString};

use super::Binding;

/// Something that a player can ask for with a key, a button or a stick. It is displayed and parsed
/// by its name in `settings.toml`.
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
    /// In flight, turns the nose anticlockwise.
    TurnLeft,
    /// In flight, turns the nose clockwise.
    TurnRight,
    /// In flight, points the nose the way that a stick is pushed.
    #[actionlike(DualAxis)]
    Point,
    /// In flight, fires the main engine.
    Thrust,
    /// In flight, fires the weak thrusters, for small corrections.
    FineThrust,
    /// In flight, holds the nose prograde, then retrograde, and then lets it go.
    HoldHeading,
    /// In flight, matches the target's velocity.
    MatchVelocity,
    /// In flight, fires the weapon.
    Fire,
    /// In flight, selects the next target.
    NextTarget,
    /// In flight, starts to plan a burn, or flies the one that is planned.
    PlanBurn,
    /// In flight, turns the navigator's advice on or off.
    Advise,

    /// In a sea, swims up.
    SwimUp,
    /// In a sea, swims down.
    SwimDown,
    /// In a sea, swims to the left.
    SwimLeft,
    /// In a sea, swims to the right.
    SwimRight,
    /// In a sea, aims up.
    AimUp,
    /// In a sea, aims down.
    AimDown,
    /// In a sea, aims to the left.
    AimLeft,
    /// In a sea, aims to the right.
    AimRight,
    /// In a sea, fires the weapon.
    SwimFire,
    /// In a sea, swims faster.
    Boost,
    /// In a sea, pings. Holding it winds the escort up, and letting go starts a surge.
    Sonar,
    /// In a sea, shows or hides the map.
    Map,

    /// Docks, catches something on the rope, or lets it go.
    Grab,
    /// Selects the next weapon.
    NextWeapon,
    /// Slows time down.
    WarpDown,
    /// Speeds time up.
    WarpUp,
    /// Pulls the camera back.
    ZoomOut,
    /// Moves the camera closer.
    ZoomIn,
    /// Goes back to the latest checkpoint.
    Retry,
    /// Opens or closes the pause menu.
    Pause,

    /// In a menu, moves the focus up.
    MenuUp,
    /// In a menu, moves the focus down.
    MenuDown,
    /// In a menu, moves the focus to the left or lowers a value.
    MenuLeft,
    /// In a menu, moves the focus to the right or raises a value.
    MenuRight,
    /// In a menu, clears the binding that has the focus.
    MenuClear,
    /// In a menu, chooses the item that has the focus.
    MenuConfirm,
    /// In a menu, goes back or cancels.
    MenuBack,
}

/// What the inputs mean at the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Context {
    /// The player is flying in space.
    Flight,
    /// The player is in a sea.
    Ocean,
    /// A menu is open.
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

    /// Returns whether both actions can be rebound and can be in use in the same context.
    pub(super) fn shares_context(self, other: Self) -> bool {
        let apart = self.context().zip(other.context()).is_some_and(|(own, others)| own != others);
        self.is_rebindable() && other.is_rebindable() && !apart
    }

    /// Whether `binding` suits this action. `Point`, and nothing else, takes a whole stick.
    pub fn takes(self, binding: Binding) -> bool {
        matches!(binding, Binding::Stick(_)) == (self == Self::Point)
    }

    /// Whether the player can change this action's bindings. Menus always take the same inputs, so
    /// that no bindings can lock a player out of them.
    pub fn is_rebindable(self) -> bool {
        self.context() != Some(Context::Menu)
    }
}
