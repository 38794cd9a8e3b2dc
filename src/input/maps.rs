//! The bindings, as leafwing's input maps.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;
use strum::IntoEnumIterator;

use super::binding::Stick;
use super::{Action, ActiveDevice, Binding, Bindings, Handling};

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
    handling: Res<Handling>,
    device: Res<ActiveDevice>,
    mut maps: Query<(Entity, &mut InputMap<Bound>)>,
) {
    // With no pad named, leafwing would read the first, whether or not it is in use.
    let pad = device.pad.unwrap_or(Entity::PLACEHOLDER);
    if bindings.is_changed() || handling.is_changed() {
        maps.iter().for_each(|(entity, _)| commands.entity(entity).despawn());
        for action in Action::iter() {
            let mut map = InputMap::default().with_gamepad(pad);
            for binding in bindings.in_effect(action) {
                Bound { action, binding }.add_to(&mut map, handling.stick_dead_zone);
            }
            commands.spawn(map);
        }
    } else if device.is_changed() {
        for (_, mut map) in &mut maps {
            map.set_gamepad(pad);
        }
    }
}

impl Bound {
    fn add_to(self, map: &mut InputMap<Self>, dead_zone: f32) {
        match self.binding {
            Binding::Key(key) => map.insert(self, key),
            Binding::Mouse(button) => map.insert(self, button),
            Binding::WheelUp => map.insert(self, MouseScrollDirection::UP),
            Binding::WheelDown => map.insert(self, MouseScrollDirection::DOWN),
            Binding::Button(button) => map.insert(self, button),
            Binding::Tilt(stick, _) | Binding::Stick(stick) => {
                let stick =
                    if stick == Stick::Left { GamepadStick::LEFT } else { GamepadStick::RIGHT };
                map.insert_dual_axis(self, stick.with_circle_deadzone(dead_zone))
            }
        };
    }
}
