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
use super::binding::{Stick, Way};
use super::{Bindings, Device, HoldMode};

#[derive(Clone, Copy, Debug, PartialEq, Display)]
pub enum Preset {
    Standard,
    /// The sticks change places.
    Southpaw,
    #[strum(to_string = "Left hand only")]
    LeftHand,
    #[strum(to_string = "Right hand only")]
    RightHand,
}

impl Preset {
    pub fn all(device: Device) -> &'static [Self] {
        match device {
            Device::Keyboard => &[Self::Standard, Self::LeftHand, Self::RightHand],
            Device::Gamepad => &[Self::Standard, Self::Southpaw, Self::LeftHand, Self::RightHand],
        }
    }

    /// One hand cannot hold the sonar and do the rest.
    pub fn surge(self) -> HoldMode {
        if matches!(self, Self::LeftHand | Self::RightHand) {
            HoldMode::Toggle
        } else {
            HoldMode::Hold
        }
    }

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

/// With no aim keys: held fire stays on its target.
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

/// Half a pad has room for all that a mission needs. Retry, planning and advice are in the pause menu too.
fn half_pad(action: Action, left: bool) -> Option<Binding> {
    use GamepadButton::{
        DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftThumb, LeftTrigger, LeftTrigger2, North,
        RightThumb, RightTrigger, RightTrigger2, Select, South, Start, West,
    };
    let stick = if left { Stick::Left } else { Stick::Right };
    let (on_left, on_right) = match action {
        Point => return Some(Binding::Stick(stick)),
        SwimUp => return Some(Tilt(stick, Way::Up)),
        SwimDown => return Some(Tilt(stick, Way::Down)),
        SwimLeft => return Some(Tilt(stick, Way::Left)),
        SwimRight => return Some(Tilt(stick, Way::Right)),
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
        SwimUp => &[Key(K::KeyW), Key(ArrowUp), Tilt(Stick::Left, Way::Up)],
        SwimDown => &[Key(K::KeyS), Key(ArrowDown), Tilt(Stick::Left, Way::Down)],
        SwimLeft => &[Key(K::KeyA), Key(ArrowLeft), Tilt(Stick::Left, Way::Left)],
        SwimRight => &[Key(K::KeyD), Key(ArrowRight), Tilt(Stick::Left, Way::Right)],
        AimUp => &[Key(K::KeyI), Tilt(Stick::Right, Way::Up)],
        AimDown => &[Key(K::KeyK), Tilt(Stick::Right, Way::Down)],
        AimLeft => &[Key(K::KeyJ), Tilt(Stick::Right, Way::Left)],
        AimRight => &[Key(K::KeyL), Tilt(Stick::Right, Way::Right)],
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
        MenuUp => &[Key(ArrowUp), Button(DPadUp), Tilt(Stick::Left, Way::Up)],
        MenuDown => &[Key(ArrowDown), Button(DPadDown), Tilt(Stick::Left, Way::Down)],
        MenuLeft => &[Key(ArrowLeft), Button(DPadLeft), Tilt(Stick::Left, Way::Left)],
        MenuRight => &[Key(ArrowRight), Button(DPadRight), Tilt(Stick::Left, Way::Right)],
        MenuClear => &[Key(K::Delete), Key(K::Backspace), Button(West)],
        MenuConfirm => &[Key(K::Enter), Key(K::NumpadEnter), Button(South)],
        MenuBack => &[Key(K::Escape), Button(East)],
    }
}
