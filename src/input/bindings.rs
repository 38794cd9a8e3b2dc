//! Which inputs ask for which actions.

use std::collections::BTreeMap;

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use strum::IntoEnumIterator;

use super::binding::{Stick, Way};
use super::{Action, ActiveDevice, Binding, Device};

/// A stick that rests up to 0.15 off centre both ways is still inside this.
const STICK_DEAD_ZONE: f32 = 0.22;

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Bindings(BTreeMap<(Action, Device), Vec<Binding>>);

impl Bindings {
    pub fn of(&self, action: Action, device: Device) -> &[Binding] {
        self.0.get(&(action, device)).map_or(&[], Vec::as_slice)
    }

    pub fn set(&mut self, action: Action, device: Device, bindings: Vec<Binding>) {
        self.0.insert((action, device), bindings);
    }

    fn all(&self) -> impl Iterator<Item = Bound> {
        let each = |(&(action, _), bindings): (&(Action, Device), &Vec<Binding>)| {
            bindings.clone().into_iter().map(move |binding| Bound { action, binding })
        };
        self.0.iter().flat_map(each)
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for action in Action::iter() {
            for binding in usual(action) {
                all.entry((action, binding.device())).or_default().push(*binding);
            }
        }
        Self(all)
    }
}

fn usual(action: Action) -> &'static [Binding] {
    use Binding::{Button, Key, Mouse, Tilt, WheelDown, WheelUp};
    use GamepadButton::*;
    use KeyCode::{self as K, ArrowDown, ArrowLeft, ArrowRight, ArrowUp};
    match action {
        Action::TurnLeft => &[Key(K::KeyA), Key(ArrowLeft)],
        Action::TurnRight => &[Key(K::KeyD), Key(ArrowRight)],
        Action::Point => &[Binding::Stick(Stick::Left)],
        Action::Thrust => &[Key(K::KeyW), Key(ArrowUp), Button(RightTrigger2)],
        Action::FineThrust => &[Key(K::KeyX), Key(K::ShiftLeft), Button(LeftTrigger2)],
        Action::HoldHeading => &[Key(K::KeyE), Button(West)],
        Action::MatchVelocity => &[Key(K::KeyS), Key(ArrowDown), Button(East)],
        Action::Fire => &[Key(K::Space), Button(RightTrigger)],
        Action::NextTarget => &[Key(K::Tab), Button(LeftTrigger)],
        Action::SwimUp => &[Key(K::KeyW), Key(ArrowUp), Tilt(Stick::Left, Way::Up)],
        Action::SwimDown => &[Key(K::KeyS), Key(ArrowDown), Tilt(Stick::Left, Way::Down)],
        Action::SwimLeft => &[Key(K::KeyA), Key(ArrowLeft), Tilt(Stick::Left, Way::Left)],
        Action::SwimRight => &[Key(K::KeyD), Key(ArrowRight), Tilt(Stick::Left, Way::Right)],
        Action::AimUp => &[Key(K::KeyI), Tilt(Stick::Right, Way::Up)],
        Action::AimDown => &[Key(K::KeyK), Tilt(Stick::Right, Way::Down)],
        Action::AimLeft => &[Key(K::KeyJ), Tilt(Stick::Right, Way::Left)],
        Action::AimRight => &[Key(K::KeyL), Tilt(Stick::Right, Way::Right)],
        Action::SwimFire => &[Key(K::Space), Mouse(MouseButton::Left), Button(RightTrigger2)],
        Action::Boost => &[Key(K::KeyC), Key(K::ShiftLeft), Button(LeftTrigger2)],
        Action::Sonar => &[Key(K::KeyE), Button(LeftTrigger), Button(West)],
        Action::Map => &[Key(K::Tab), Button(East)],
        Action::Grab => &[Key(K::KeyF), Button(South)],
        Action::NextWeapon => &[Key(K::KeyQ), Button(North)],
        Action::WarpDown => &[Key(K::Comma), Button(DPadLeft)],
        Action::WarpUp => &[Key(K::Period), Button(DPadRight)],
        Action::ZoomOut => &[Key(K::Minus), WheelDown, Button(DPadDown)],
        Action::ZoomIn => &[Key(K::Equal), WheelUp, Button(DPadUp)],
        Action::Retry => &[Key(K::KeyR), Button(Select)],
        Action::Pause => &[Key(K::Escape), Button(Start)],
        Action::MenuUp => &[Key(ArrowUp), Button(DPadUp), Tilt(Stick::Left, Way::Up)],
        Action::MenuDown => &[Key(ArrowDown), Button(DPadDown), Tilt(Stick::Left, Way::Down)],
        Action::MenuConfirm => &[Key(K::Enter), Key(K::NumpadEnter), Button(South)],
        Action::MenuBack => &[Key(K::Escape), Button(East)],
    }
}

/// leafwing's action: one of ours by way of one binding. Keeping bindings apart gives each its own
/// edges and analogue value, and stops two of them from adding up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
pub(super) struct Bound {
    pub action: Action,
    pub binding: Binding,
}

impl Actionlike for Bound {
    fn input_control_kind(&self) -> InputControlKind {
        match self.binding {
            Binding::Tilt(..) | Binding::Stick(_) => InputControlKind::DualAxis,
            _ => InputControlKind::Button,
        }
    }
}

/// Gives each action an input map of its own. leafwing compares every pair of actions in a map
/// every frame, which for one map of them all costs more than a tick of the game.
pub(super) fn apply(
    mut commands: Commands,
    bindings: Res<Bindings>,
    device: Res<ActiveDevice>,
    mut maps: Query<(Entity, &mut InputMap<Bound>)>,
) {
    // With no pad named, leafwing would read the first, whether or not it is in use.
    let pad = device.pad.unwrap_or(Entity::PLACEHOLDER);
    if bindings.is_changed() {
        maps.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
        for action in Action::iter() {
            let mut map = InputMap::default().with_gamepad(pad);
            bindings
                .all()
                .filter(|bound| bound.action == action)
                .for_each(|bound| bound.add_to(&mut map));
            commands.spawn(map);
        }
    } else if device.is_changed() {
        for (_, mut map) in &mut maps {
            map.set_gamepad(pad);
        }
    }
}

impl Bound {
    fn add_to(self, map: &mut InputMap<Self>) {
        match self.binding {
            Binding::Key(key) => map.insert(self, key),
            Binding::Mouse(button) => map.insert(self, button),
            Binding::WheelUp => map.insert(self, MouseScrollDirection::UP),
            Binding::WheelDown => map.insert(self, MouseScrollDirection::DOWN),
            Binding::Button(button) => map.insert(self, button),
            Binding::Tilt(stick, _) | Binding::Stick(stick) => {
                let stick =
                    if stick == Stick::Left { GamepadStick::LEFT } else { GamepadStick::RIGHT };
                map.insert_dual_axis(self, stick.with_circle_deadzone(STICK_DEAD_ZONE))
            }
        };
    }
}
