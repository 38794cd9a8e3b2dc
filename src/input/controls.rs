//! The state of every action: how far it is held, and each fresh press.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use leafwing_input_manager::prelude::{ActionState, InputMap};
use strum::EnumCount;

use super::bindings::Bound;
use super::{Action, Binding, Bindings, Context};
use crate::sim::Place;

/// A trigger that rests below this is not touched.
pub(super) const TRIGGER_DEAD_ZONE: f32 = 0.07;
/// An input presses above the first value and is released at the second, so a tremor is one press.
const BUTTON_EDGES: (f32, f32) = (0.03, 0.0);
const STICK_EDGES: (f32, f32) = (0.45, 0.25);

/// Whether a menu has the inputs. Set by whoever opens one.
#[derive(Resource, Default, PartialEq)]
pub struct InMenu(pub bool);

#[derive(Clone, Copy, Default)]
struct Channel {
    value: f32,
    stick: Vec2,
    down: bool,
    /// It was held when its meaning changed, and counts as released until it is.
    stale: bool,
}

#[derive(Resource)]
pub struct Controls {
    context: Option<Context>,
    channels: HashMap<Bound, Channel>,
    pressed_this_frame: [bool; Action::COUNT],
    /// Presses that no tick has taken yet.
    waiting: [u8; Action::COUNT],
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            context: None,
            channels: default(),
            pressed_this_frame: [false; Action::COUNT],
            waiting: [0; Action::COUNT],
        }
    }
}

impl Controls {
    fn live(&self, action: Action) -> impl Iterator<Item = &Channel> {
        let in_context = action.context().is_none_or(|context| Some(context) == self.context);
        let channels =
            self.channels.iter().filter(move |(bound, _)| in_context && bound.action == action);
        channels.map(|(_, channel)| channel).filter(|channel| !channel.stale)
    }

    /// From 0 to 1.
    pub fn value(&self, action: Action) -> f32 {
        self.live(action).map(|channel| channel.value).fold(0.0, f32::max)
    }

    pub fn held(&self, action: Action) -> bool {
        self.live(action).any(|channel| channel.down)
    }

    pub fn just_pressed(&self, action: Action) -> bool {
        self.pressed_this_frame[action as usize]
    }

    pub fn in_menu(&self) -> bool {
        self.context == Some(Context::Menu)
    }

    pub(super) fn stick(&self, action: Action) -> Vec2 {
        self.live(action).map(|channel| channel.stick).sum::<Vec2>().clamp_length_max(1.0)
    }

    /// Takes one press that no tick has yet acted on.
    pub(super) fn take_press(&mut self, action: Action) -> bool {
        let waiting = &mut self.waiting[action as usize];
        let pressed = *waiting > 0;
        *waiting = waiting.saturating_sub(1);
        pressed
    }

    pub(super) fn enter(&mut self, in_menu: &InMenu, place: Option<&Place>) {
        let context = match place {
            Some(Place::Space) if !in_menu.0 => Context::Flight,
            Some(Place::Ocean(_)) if !in_menu.0 => Context::Ocean,
            _ => Context::Menu,
        };
        let Some(left) = self.context.replace(context).filter(|left| *left != context) else {
            return;
        };
        self.waiting.fill(0);
        let by_menu = left == Context::Menu || context == Context::Menu;
        let fires = |action, binding| self.channels.contains_key(&Bound { action, binding });
        let keeps_meaning = |bound: &Bound| {
            bound.action.context().is_none()
                || (fires(Action::Fire, bound.binding) && fires(Action::SwimFire, bound.binding))
        };
        let changed: Vec<Bound> = self
            .channels
            .keys()
            .filter(|bound| by_menu || !keeps_meaning(bound))
            .copied()
            .collect();
        for bound in changed {
            self.channels.entry(bound).and_modify(|channel| channel.stale = channel.value > 0.0);
        }
    }

    fn update(&mut self, bound: Bound, state: &ActionState<Bound>) {
        let (stick, value, (press, release)) = match bound.binding {
            Binding::Stick(_) => {
                (state.axis_pair(&bound), state.axis_pair(&bound).length(), STICK_EDGES)
            }
            Binding::Tilt(_, way) => {
                (Vec2::ZERO, state.axis_pair(&bound).dot(way.vector()), STICK_EDGES)
            }
            _ => (
                Vec2::ZERO,
                state.button_value(&bound).remap(TRIGGER_DEAD_ZONE, 1.0, 0.0, 1.0),
                BUTTON_EDGES,
            ),
        };
        let channel = self.channels.entry(bound).or_default();
        let value = value.clamp(0.0, 1.0);
        let down = value > if channel.down { release } else { press };
        let fresh = down && !channel.down && !channel.stale;
        *channel = Channel { value, stick, down, stale: channel.stale && value > 0.0 };

        let index = bound.action as usize;
        if fresh && bound.action.context().is_none_or(|context| Some(context) == self.context) {
            self.pressed_this_frame[index] = true;
            self.waiting[index] = self.waiting[index].saturating_add(1);
        }
    }
}

pub(super) fn read(
    bindings: Res<Bindings>,
    maps: Query<(&InputMap<Bound>, &ActionState<Bound>)>,
    in_menu: Res<InMenu>,
    place: Option<Res<Place>>,
    mut controls: ResMut<Controls>,
) {
    if bindings.is_changed() {
        controls.channels.clear();
    }
    controls.enter(&in_menu, place.as_deref());
    controls.pressed_this_frame.fill(false);
    for (map, state) in &maps {
        for bound in map.buttonlike_actions().chain(map.dual_axislike_actions()) {
            controls.update(*bound, state);
        }
    }
}
