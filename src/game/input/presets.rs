//! Whole sets of bindings for one device.

use bevy::prelude::*;
use strum::{Display, IntoEnumIterator};

use super::Action::{
    self, Advise, AimDown, AimLeft, AimRight, AimUp, Boost, FineThrust, Fire, Grab, HoldHeading,
    Map, MatchVelocity, MenuBack, MenuClear, MenuConfirm, MenuDown, MenuLeft, MenuRight, MenuUp,
    NextTarget, NextWeapon, Pause, PlanBurn, Point, Retry, Sonar, SwimDown, SwimFire, SwimLeft,
    SwimRight, SwimUp, Thrust, TurnLeft, TurnRight, WarpDown, WarpUp, ZoomIn, ZoomOut,
};
use super::Binding::{self, Button, Key, Mouse, Tilt, WheelDown, WheelUp};
use super::binding::{Stick, StickDirection};
use super::{Bindings, Device, HoldMode};

/// A ready-made set of bindings for one device.
#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum Preset {
    /// The default bindings.
    Standard,
    /// The default bindings, with the two sticks swapped.
    Southpaw,
    /// Bindings that the left hand can reach by itself.
    #[strum(to_string = "Left hand only")]
    LeftHand,
    /// Bindings that the right hand can reach by itself.
    #[strum(to_string = "Right hand only")]
    RightHand,
}

impl Preset {
    /// The presets that exist for `device`.
    pub fn all(device: Device) -> &'static [Self] {
        match device {
            Device::Keyboard => &[Self::Standard, Self::LeftHand, Self::RightHand],
            Device::Gamepad => &[Self::Standard, Self::Southpaw, Self::LeftHand, Self::RightHand],
        }
    }

    /// How a surge is wound up with this preset. One hand cannot hold the sonar and do the rest, so
    /// the one-handed presets toggle it.
    pub fn surge(self) -> HoldMode {
        if matches!(self, Self::LeftHand | Self::RightHand) {
            HoldMode::Toggle
        } else {
            HoldMode::Hold
        }
    }

    /// Replaces the bindings on `device` with this preset's. Those of the menus stay as they are.
    pub fn apply(self, bindings: &mut Bindings, device: Device) {
        let standard = Bindings::default();
        for action in Action::iter().filter(|action| action.is_rebindable()) {
            let usual = standard.of(action, device).iter().copied();
            let slots = match (self, device) {
                (Self::Standard, _) => usual.collect(),
                (Self::Southpaw, _) => usual.map(other_stick).collect(),
                (Self::LeftHand, Device::Keyboard) => Vec::from_iter(left_keys(action).map(Key)),
                (Self::RightHand, Device::Keyboard) => Vec::from_iter(right_keys(action).map(Key)),
                (_, Device::Gamepad) => Vec::from_iter(half_pad(action, self == Self::LeftHand)),
            };
            bindings.set(action, device, slots);
        }
    }
}

fn other_stick(binding: Binding) -> Binding {
    let other = |stick| if stick == Stick::Left { Stick::Right } else { Stick::Left };
    match binding {
        Tilt(stick, way) => Tilt(other(stick), way),
        Binding::Stick(stick) => Binding::Stick(other(stick)),
        _ => binding,
    }
}

/// The left hand's key for an action. There are no aim keys, since held fire stays on its target.
fn left_keys(action: Action) -> Option<KeyCode> {
    use KeyCode::{
        Digit1, Digit2, Digit3, Digit4, Escape, KeyA, KeyC, KeyD, KeyE, KeyF, KeyG, KeyQ, KeyR,
        KeyS, KeyW, ShiftLeft, Space, Tab,
    };
    Some(match action {
        TurnLeft | SwimLeft => KeyA,
        TurnRight | SwimRight => KeyD,
        Thrust | SwimUp => KeyW,
        MatchVelocity | SwimDown => KeyS,
        FineThrust | Boost => ShiftLeft,
        HoldHeading | Sonar => KeyE,
        Fire | SwimFire => Space,
        NextTarget | Map => Tab,
        PlanBurn => KeyC,
        Advise => KeyG,
        Grab => KeyF,
        NextWeapon => KeyQ,
        WarpDown => Digit1,
        WarpUp => Digit2,
        Action::ZoomOut => Digit3,
        Action::ZoomIn => Digit4,
        Retry => KeyR,
        Action::Pause => Escape,
        _ => return None,
    })
}

fn right_keys(action: Action) -> Option<KeyCode> {
    use KeyCode::{
        Backspace, Comma, Equal, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyU, KeyY,
        Minus, Period, Semicolon, Space,
    };
    Some(match action {
        TurnLeft | SwimLeft => KeyJ,
        TurnRight | SwimRight => KeyL,
        Thrust | SwimUp => KeyI,
        MatchVelocity | SwimDown => KeyK,
        FineThrust | Boost => Semicolon,
        HoldHeading | Sonar => KeyU,
        Fire | SwimFire => Space,
        NextTarget | Map => KeyM,
        PlanBurn => KeyN,
        Advise => KeyY,
        Grab => KeyH,
        NextWeapon => KeyO,
        WarpDown => Comma,
        WarpUp => Period,
        Action::ZoomOut => Minus,
        Action::ZoomIn => Equal,
        Retry => Backspace,
        Action::Pause => KeyP,
        _ => return None,
    })
}

/// Half a pad has room for all that a mission needs. Retry, planning and advice are in the pause
/// menu too.
fn half_pad(action: Action, left: bool) -> Option<Binding> {
    use GamepadButton::{
        DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftThumb, LeftTrigger, LeftTrigger2, North,
        RightThumb, RightTrigger, RightTrigger2, Select, South, Start, West,
    };
    let stick = if left { Stick::Left } else { Stick::Right };
    let (on_left, on_right) = match action {
        Point => return Some(Binding::Stick(stick)),
        SwimUp => return Some(Tilt(stick, StickDirection::Up)),
        SwimDown => return Some(Tilt(stick, StickDirection::Down)),
        SwimLeft => return Some(Tilt(stick, StickDirection::Left)),
        SwimRight => return Some(Tilt(stick, StickDirection::Right)),
        Thrust | SwimFire => (LeftTrigger2, RightTrigger2),
        Fire | Boost => (LeftTrigger, RightTrigger),
        MatchVelocity | Sonar => (DPadDown, South),
        Grab => (LeftThumb, RightThumb),
        NextWeapon => (DPadUp, North),
        WarpDown => (DPadLeft, West),
        WarpUp => (DPadRight, East),
        Pause => (Select, Start),
        _ => return None,
    };
    Some(Button(if left { on_left } else { on_right }))
}

/// Returns the default keyboard, mouse and pad bindings of `action`.
pub(super) fn standard(action: Action) -> &'static [Binding] {
    use GamepadButton::{
        DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftThumb, LeftTrigger, LeftTrigger2, North,
        RightThumb, RightTrigger, RightTrigger2, Select, South, Start, West,
    };
    use KeyCode::{self as K, ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    match action {
        TurnLeft => &[Key(K::KeyA), Key(ArrowLeft)],
        TurnRight => &[Key(K::KeyD), Key(ArrowRight)],
        Point => &[Binding::Stick(Stick::Left)],
        Thrust => &[Key(K::KeyW), Key(ArrowUp), Button(RightTrigger2)],
        FineThrust => &[Key(K::KeyX), Key(K::ShiftLeft), Button(LeftTrigger2)],
        HoldHeading => &[Key(K::KeyE), Button(West)],
        MatchVelocity => &[Key(K::KeyS), Key(ArrowDown), Button(East)],
        Fire => &[Key(K::Space), Button(RightTrigger)],
        NextTarget => &[Key(K::Tab), Button(LeftTrigger)],
        PlanBurn => &[Key(K::KeyC), Button(LeftThumb)],
        Advise => &[Key(K::KeyH), Button(RightThumb)],
        SwimUp => &[Key(K::KeyW), Key(ArrowUp), Tilt(Stick::Left, StickDirection::Up)],
        SwimDown => &[Key(K::KeyS), Key(ArrowDown), Tilt(Stick::Left, StickDirection::Down)],
        SwimLeft => &[Key(K::KeyA), Key(ArrowLeft), Tilt(Stick::Left, StickDirection::Left)],
        SwimRight => &[Key(K::KeyD), Key(ArrowRight), Tilt(Stick::Left, StickDirection::Right)],
        AimUp => &[Key(K::KeyI), Tilt(Stick::Right, StickDirection::Up)],
        AimDown => &[Key(K::KeyK), Tilt(Stick::Right, StickDirection::Down)],
        AimLeft => &[Key(K::KeyJ), Tilt(Stick::Right, StickDirection::Left)],
        AimRight => &[Key(K::KeyL), Tilt(Stick::Right, StickDirection::Right)],
        SwimFire => &[Key(K::Space), Mouse(MouseButton::Left), Button(RightTrigger2)],
        Boost => &[Key(K::KeyC), Key(K::ShiftLeft), Button(LeftTrigger2)],
        Sonar => &[Key(K::KeyE), Mouse(MouseButton::Right), Button(LeftTrigger), Button(West)],
        Map => &[Key(K::Tab), Button(East)],
        Grab => &[Key(K::KeyF), Button(South)],
        NextWeapon => &[Key(K::KeyQ), Button(North)],
        WarpDown => &[Key(K::Comma), Button(DPadLeft)],
        WarpUp => &[Key(K::Period), Button(DPadRight)],
        ZoomOut => &[Key(K::Minus), WheelDown, Button(DPadDown)],
        ZoomIn => &[Key(K::Equal), WheelUp, Button(DPadUp)],
        Retry => &[Key(K::KeyR), Button(Select)],
        Pause => &[Key(K::Escape), Button(Start)],
        MenuUp => &[Key(ArrowUp), Button(DPadUp), Tilt(Stick::Left, StickDirection::Up)],
        MenuDown => &[Key(ArrowDown), Button(DPadDown), Tilt(Stick::Left, StickDirection::Down)],
        MenuLeft => &[Key(ArrowLeft), Button(DPadLeft), Tilt(Stick::Left, StickDirection::Left)],
        MenuRight => {
            &[Key(ArrowRight), Button(DPadRight), Tilt(Stick::Left, StickDirection::Right)]
        }
        MenuClear => &[Key(K::Delete), Key(K::Backspace), Button(West)],
        MenuConfirm => &[Key(K::Enter), Key(K::NumpadEnter), Button(South)],
        MenuBack => &[Key(K::Escape), Button(East)],
    }
}
