//! The state of every action: how far it is held, and each fresh press.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use leafwing_input_manager::prelude::{ActionState, InputMap};
use strum::{EnumCount, IntoEnumIterator};

use super::maps::Bound;
use super::presets::standard;
use super::{Action, Binding, Bindings, Context, Handling, HoldMode};
use crate::sim::Place;

/// An input presses above the first value and is released at the second, so a tremor is one press.
const BUTTON_EDGES: (f32, f32) = (0.02, 0.0);
const STICK_EDGES: (f32, f32) = (0.45, 0.25);

/// What has the inputs. Set by whoever opens a menu.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum InputMode {
    #[default]
    Play,
    Menu,
    Listening,
}

#[derive(Clone, Copy, Default)]
struct Channel {
    value: f32,
    stick: Vec2,
    down: bool,
    /// It was held when its meaning changed, and counts as released until it is.
    stale: bool,
}

#[derive(Clone, Copy, Default)]
struct Presses {
    this_frame: bool,
    /// Those that no tick has taken yet, and how hard the last was.
    waiting: u8,
    strength: f32,
    /// For an action that toggles.
    latched: bool,
}

#[derive(Resource)]
pub struct Controls {
    context: Option<Context>,
    channels: HashMap<Bound, Channel>,
    presses: [Presses; Action::COUNT],
}

impl Default for Controls {
    fn default() -> Self {
        Self { context: None, channels: default(), presses: [default(); Action::COUNT] }
    }
}

/// Whether menus use it. There it means nothing else, or pause bound to Enter would shut them.
fn works_menus(binding: Binding) -> bool {
    let mut fixed = Action::iter().filter(|action| !action.is_rebindable()).flat_map(standard);
    matches!(binding, Binding::Mouse(_) | Binding::WheelUp | Binding::WheelDown)
        || fixed.any(|own| own.overlaps(binding))
}

impl Controls {
    fn is_heard(&self, bound: &Bound) -> bool {
        match (bound.action.context(), self.context) {
            (_, Some(Context::Listening)) => false,
            (None, Some(Context::Menu)) => !works_menus(bound.binding),
            (own, now) => own.is_none() || own == now,
        }
    }

    fn live(&self, action: Action) -> impl Iterator<Item = &Channel> {
        let channels = self.channels.iter().filter(move |(bound, channel)| {
            bound.action == action && !channel.stale && self.is_heard(bound)
        });
        channels.map(|(_, channel)| channel)
    }

    /// From 0 to 1.
    pub fn value(&self, action: Action) -> f32 {
        self.live(action).map(|channel| channel.value).fold(0.0, f32::max)
    }

    pub fn held(&self, action: Action) -> bool {
        self.live(action).any(|channel| channel.down)
    }

    pub fn just_pressed(&self, action: Action) -> bool {
        self.presses[action as usize].this_frame
    }

    pub fn in_menu(&self) -> bool {
        matches!(self.context, Some(Context::Menu | Context::Listening))
    }

    pub(super) fn stick(&self, action: Action) -> Vec2 {
        self.live(action).map(|channel| channel.stick).sum::<Vec2>().clamp_length_max(1.0)
    }

    /// Takes one press that no tick has yet acted on.
    pub(super) fn take_press(&mut self, action: Action) -> bool {
        let waiting = &mut self.presses[action as usize].waiting;
        let pressed = *waiting > 0;
        *waiting = waiting.saturating_sub(1);
        pressed
    }

    /// How far to apply it for one tick. A tap that is over before any tick still counts for one.
    pub(super) fn take_amount(&mut self, action: Action, mode: HoldMode) -> f32 {
        let (pressed, value) = (self.take_press(action), self.value(action));
        let presses = &mut self.presses[action as usize];
        presses.latched = mode == HoldMode::Toggle && presses.latched != pressed;
        match mode {
            HoldMode::Toggle => presses.latched.into(),
            HoldMode::Hold if pressed && value == 0.0 => presses.strength,
            HoldMode::Hold => value,
        }
    }

    /// Those that are waiting, and those that toggled something on.
    pub(super) fn forget_presses(&mut self) {
        self.presses.iter_mut().for_each(|it| (it.waiting, it.latched) = (0, false));
    }

    pub(super) fn enter(&mut self, mode: InputMode, place: Option<&Place>) {
        let context = match (mode, place) {
            (InputMode::Play, Some(Place::Space)) => Context::Flight,
            (InputMode::Play, Some(Place::Ocean(_))) => Context::Ocean,
            (InputMode::Listening, _) => Context::Listening,
            _ => Context::Menu,
        };
        let was_in_menu = self.in_menu();
        if self.context.replace(context).is_none_or(|left| left == context) {
            return;
        }
        self.forget_presses();
        let by_menu = was_in_menu || self.in_menu();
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

    /// `rebuilt` says that whatever is down now was down before this binding existed.
    fn update(
        &mut self,
        bound: Bound,
        state: &ActionState<Bound>,
        handling: &Handling,
        rebuilt: bool,
    ) {
        // Menus go by the stick as it is, so that no setting can make them hard to use.
        let tilt = |stick| match bound.action.is_rebindable() {
            true => handling.shape(stick, state.axis_pair(&bound)),
            false => state.axis_pair(&bound),
        };
        let (stick, value, (press, release)) = match bound.binding {
            Binding::Stick(stick) => (tilt(stick), tilt(stick).length(), STICK_EDGES),
            Binding::Tilt(stick, way) => (Vec2::ZERO, tilt(stick).dot(way.vector()), STICK_EDGES),
            _ => {
                let pull = state.button_value(&bound);
                (Vec2::ZERO, pull.remap(handling.trigger_dead_zone, 1.0, 0.0, 1.0), BUTTON_EDGES)
            }
        };
        let channel = self.channels.entry(bound).or_insert(Channel { stale: rebuilt, ..default() });
        let value = value.clamp(0.0, 1.0);
        let down = value > if channel.down { release } else { press };
        let fresh = down && !channel.down && !channel.stale;
        *channel = Channel { value, stick, down, stale: channel.stale && value > 0.0 };

        if fresh && self.is_heard(&bound) {
            let presses = &mut self.presses[bound.action as usize];
            (presses.this_frame, presses.strength) = (true, value);
            presses.waiting = presses.waiting.saturating_add(1);
        }
    }
}

pub(super) fn read(
    bindings: Res<Bindings>,
    handling: Res<Handling>,
    maps: Query<(&InputMap<Bound>, &ActionState<Bound>)>,
    mode: Res<InputMode>,
    place: Option<Res<Place>>,
    mut controls: ResMut<Controls>,
) {
    let rebuilt = bindings.is_changed() && controls.context.is_some();
    if rebuilt {
        controls.channels.clear();
    }
    controls.enter(*mode, place.as_deref());
    controls.presses.iter_mut().for_each(|presses| presses.this_frame = false);
    for (map, state) in &maps {
        for bound in map.buttonlike_actions().chain(map.dual_axislike_actions()) {
            controls.update(*bound, state, &handling, rebuilt);
        }
    }
}
