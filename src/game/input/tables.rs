//! The tables of bindings that two players need beside a lone player's, and who uses which.

use bevy::prelude::*;
use strum::{EnumCount, EnumIter, IntoEnumIterator};

use super::{Action, Binding, Bindings, Device, Preset};

/// How much of the keyboard a player has. The mouse goes with the whole of it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub enum Keys {
    /// The player has no keys, and uses only a pad.
    #[default]
    None,
    /// The player has the whole keyboard and the mouse.
    Whole,
    /// The first player has the left half, and the second the right.
    Half,
}

/// Names one of the tables of bindings in the settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumCount, EnumIter)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum Table {
    /// The first player's bindings, which a lone player uses too.
    #[default]
    First,
    /// The second player's bindings.
    Second,
    /// The first player's keys when two share a keyboard.
    LeftHalf,
    /// The second player's keys when two share a keyboard.
    RightHalf,
}

impl Table {
    /// The table that the player in `seat` uses for `device`, given their share of the keyboard.
    pub fn of(seat: usize, keys: Keys, device: Device) -> Self {
        match (seat, keys == Keys::Half && device == Device::Keyboard) {
            (0, false) => Self::First,
            (_, false) => Self::Second,
            (0, true) => Self::LeftHalf,
            (_, true) => Self::RightHalf,
        }
    }

    /// The table whose keys it must not share.
    pub fn other_half(self) -> Option<Self> {
        match self {
            Self::First | Self::Second => None,
            Self::LeftHalf => Some(Self::RightHalf),
            Self::RightHalf => Some(Self::LeftHalf),
        }
    }

    /// This table's default bindings.
    pub fn standard(self) -> Bindings {
        let mut bindings = Bindings::default();
        match self {
            Self::First | Self::Second => {}
            Self::LeftHalf => Preset::LeftHand.apply(&mut bindings, Device::Keyboard),
            Self::RightHalf => {
                for action in Action::iter().filter(|it| it.is_rebindable()) {
                    let keys = right_half(action).map(Binding::Key);
                    bindings.set(action, Device::Keyboard, Vec::from_iter(keys));
                }
            }
        }
        bindings
    }
}

/// The second player's key for an action on a shared keyboard. One hand is on the arrows, and the
/// other beside them.
fn right_half(action: Action) -> Option<KeyCode> {
    use Action::{
        Advise, Boost, FineThrust, Fire, Grab, HoldHeading, Map, MatchVelocity, NextTarget,
        NextWeapon, Pause, PlanBurn, Retry, Sonar, SwimDown, SwimFire, SwimLeft, SwimRight, SwimUp,
        Thrust, TurnLeft, TurnRight, WarpDown, WarpUp, ZoomIn, ZoomOut,
    };
    use KeyCode as K;
    Some(match action {
        TurnLeft | SwimLeft => K::ArrowLeft,
        TurnRight | SwimRight => K::ArrowRight,
        Thrust | SwimUp => K::ArrowUp,
        MatchVelocity | SwimDown => K::ArrowDown,
        FineThrust | Boost => K::KeyM,
        HoldHeading | Sonar => K::Comma,
        Fire | SwimFire => K::Period,
        Grab => K::Slash,
        NextWeapon => K::KeyL,
        NextTarget | Map => K::KeyK,
        PlanBurn => K::KeyJ,
        Advise => K::KeyU,
        WarpDown => K::BracketLeft,
        WarpUp => K::BracketRight,
        ZoomOut => K::Minus,
        ZoomIn => K::Equal,
        Retry => K::Backspace,
        Pause => K::KeyP,
        _ => return None,
    })
}

/// The bindings of every [`Table`], which is also its index.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Tables([Bindings; Table::COUNT]);

impl Default for Tables {
    fn default() -> Self {
        Self([Table::First, Table::Second, Table::LeftHalf, Table::RightHalf].map(Table::standard))
    }
}

impl std::ops::Index<Table> for Tables {
    type Output = Bindings;

    fn index(&self, table: Table) -> &Bindings {
        &self.0[table as usize]
    }
}

impl std::ops::IndexMut<Table> for Tables {
    fn index_mut(&mut self, table: Table) -> &mut Bindings {
        &mut self.0[table as usize]
    }
}

impl Tables {
    /// What one player's inputs ask for.
    pub fn for_player(&self, seat: usize, keys: Keys) -> Bindings {
        let [keyboard, pad] =
            [Device::Keyboard, Device::Gamepad].map(|it| &self[Table::of(seat, keys, it)]);
        let mut own = pad.clone();
        for action in Action::iter() {
            let slots =
                if keys == Keys::None { &[] } else { keyboard.of(action, Device::Keyboard) };
            own.set(action, Device::Keyboard, slots.to_vec());
        }
        own
    }

    /// The keys that both halves of the keyboard would use, if `table` were `bindings`. Both may
    /// pause with one.
    pub fn shared_keys(&self, table: Table, bindings: &Bindings) -> Vec<Binding> {
        let uses = |bindings: &Bindings| -> Vec<(Action, Binding)> {
            let actions = Action::iter().filter(|it| it.is_rebindable());
            actions
                .flat_map(|it| bindings.of(it, Device::Keyboard).iter().map(move |key| (it, *key)))
                .collect()
        };
        let theirs = table.other_half().map_or(Vec::new(), |other| uses(&self[other]));
        let mut shared = Vec::new();
        for (action, key) in uses(bindings) {
            let clashes = |(other, it): &(Action, Binding)| {
                *it == key && [action, *other] != [Action::Pause; 2]
            };
            shared.extend((theirs.iter().any(clashes) && !shared.contains(&key)).then_some(key));
        }
        shared
    }
}
