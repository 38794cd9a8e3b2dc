//! Keeps each player's `InputMap` to the bindings that mean something just now.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::math::FloatOrd;
use bevy::prelude::*;
use leafwing_input_manager::plugin::{CentralInputStorePlugin, InputManagerSystem};
use leafwing_input_manager::prelude::updating::CentralInputStore;
use leafwing_input_manager::prelude::*;
use leafwing_input_manager::systems::{
    clear_central_input_store, tick_action_state, update_action_state,
};
use strum::IntoEnumIterator;
use tidewell_sim::{Place, Player};

use super::analogue::{PadButton, StickTilt};
use super::echoes::Echoes;
use super::presets::standard;
use super::presses::Presses;
use super::*;

pub(super) fn plugin(app: &mut App) {
    // leafwing's own plugin compares every pair of bindings twice a frame, which costs more than a
    // tick of the game. These are its systems, run once, and only while something is held.
    app.add_plugins(CentralInputStorePlugin)
        .insert_resource(ClashStrategy::PressAll)
        .register_required_components::<Player, InputMap<Action>>()
        .register_required_components::<Player, MapInputs>()
        .add_systems(
            PreUpdate,
            (
                (tick_action_state::<Action>, clear_central_input_store)
                    .before(InputManagerSystem::Unify),
                refresh.in_set(ControlSystems::Maps),
                update_action_state::<Action>
                    .in_set(InputManagerSystem::Update)
                    .run_if(is_stirring),
            ),
        );
}

/// What a player's map was built for.
#[derive(Component, Default)]
pub(super) struct MapInputs {
    pub context: Option<Context>,
    /// Every input that they have bound, in any context.
    inputs: Vec<(Binding, Box<dyn Buttonlike>)>,
    held: Vec<Binding>,
    /// Whether any was held in this frame or the last.
    stirring: bool,
    /// These were held when their meaning changed. Each is left out of the map until it is let go.
    muted: Vec<Binding>,
    echoes: Echoes,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Listener {
    bindings: Ref<'static, Bindings>,
    device: &'static ActiveDevice,
    hearing: &'static mut MapInputs,
    map: &'static mut InputMap<Action>,
    pub state: &'static mut ActionState<Action>,
    pub presses: &'static mut Presses,
}

#[derive(SystemParam)]
pub(super) struct MapBuilder<'w> {
    pub handling: Res<'w, Handling>,
    mode: Res<'w, InputMode>,
    place: Option<Res<'w, Place>>,
    store: Res<'w, CentralInputStore>,
    focus: Res<'w, HasFocus>,
}

/// Whether menus use it. There it means nothing else, or pause bound to Enter would shut them.
fn works_menus(binding: Binding) -> bool {
    let mut fixed = Action::iter().filter(|action| !action.is_rebindable()).flat_map(standard);
    matches!(binding, Binding::Mouse(_) | Binding::WheelUp | Binding::WheelDown)
        || fixed.any(|own| own.overlaps(binding))
}

fn bound(bindings: &Bindings) -> Vec<(Action, Binding)> {
    let each = |action| bindings.in_effect(action).into_iter().map(move |it| (action, it));
    Action::iter().flat_map(each).collect()
}

fn is_heard(action: Action, binding: Binding, context: Context) -> bool {
    match (action.context(), context) {
        (_, Context::Listening) => false,
        (None, Context::Menu) => !works_menus(binding),
        (own, now) => own.is_none_or(|own| own == now),
    }
}

impl MapBuilder<'_> {
    fn context(&self) -> Context {
        match (*self.mode, self.place.as_deref()) {
            (InputMode::Play, Some(Place::Space)) => Context::Flight,
            (InputMode::Play, Some(Place::Ocean(_))) => Context::Ocean,
            (InputMode::Listening, _) => Context::Listening,
            _ => Context::Menu,
        }
    }

    /// A whole stick is its four ways.
    fn inputs(&self, action: Action, binding: Binding) -> Vec<Box<dyn Buttonlike>> {
        let tilt = |stick, way| {
            Box::new(StickTilt { stick: self.handling.stick(stick, action.is_rebindable()), way })
                as _
        };
        vec![match binding {
            Binding::Key(key) => Box::new(key),
            Binding::Mouse(button) => Box::new(button),
            Binding::WheelUp => Box::new(MouseScrollDirection::UP),
            Binding::WheelDown => Box::new(MouseScrollDirection::DOWN),
            Binding::Button(button) => {
                Box::new(PadButton { button, dead_zone: FloatOrd(self.handling.trigger_dead_zone) })
            }
            Binding::Tilt(stick, way) => tilt(stick, way),
            Binding::Stick(stick) => {
                return binding::Way::iter().map(|way| tilt(stick, way)).collect();
            }
        }]
    }

    /// Brings a player's map into the current context, if it is not there.
    pub fn enter_context(&self, listener: &mut ListenerItem) {
        let context = self.context();
        let left = listener.hearing.context.replace(context);
        if left == Some(context) {
            return;
        }
        let bound = bound(&listener.bindings);
        let in_play = [left, Some(context)]
            .iter()
            .all(|it| matches!(it, Some(Context::Flight | Context::Ocean)));
        let keeps_meaning = |binding: &Binding| {
            let fires =
                [Action::Fire, Action::SwimFire].iter().all(|it| bound.contains(&(*it, *binding)));
            let is_shared =
                bound.iter().any(|(action, it)| it == binding && action.context().is_none());
            in_play && (fires || is_shared)
        };
        let MapInputs { held, muted, .. } = &mut *listener.hearing;
        muted.extend(held.iter().filter(|binding| !keeps_meaning(binding)));
        let still_held = bound.iter().filter(|(_, it)| held.contains(it) && !muted.contains(it));
        listener.presses.start_afresh(still_held.map(|(action, _)| *action));
        self.rebuild(listener);
    }

    fn rebuild(&self, listener: &mut ListenerItem) {
        let ListenerItem { bindings, device, hearing, map, state, presses } = listener;
        **map = InputMap::default().with_gamepad(device.pad_to_hear(&self.focus));
        hearing.inputs.clear();
        let mut tilting = Vec::new();
        for (action, binding) in bound(bindings) {
            let inputs = self.inputs(action, binding);
            hearing.inputs.extend(inputs.iter().map(|input| (binding, input.clone())));
            if hearing.muted.contains(&binding) || !is_heard(action, binding, self.context()) {
                continue;
            }
            tilting.extend(matches!(binding, Binding::Tilt(..)).then_some(action));
            if let Binding::Stick(stick) = binding {
                map.insert_dual_axis(action, self.handling.stick(stick, true));
            } else {
                inputs.into_iter().for_each(|input| _ = map.insert_boxed(action, input));
            }
        }
        presses.tilting = tilting;
        **state = ActionState::default();
        state.update(map.process_actions(None, &self.store, ClashStrategy::PressAll));
    }
}

fn refresh(time: Res<Time<Real>>, builder: MapBuilder, mut players: Query<Listener>) {
    for mut listener in &mut players {
        let pad = listener.device.pad_to_hear(&builder.focus);
        let held_now = |hearing: &MapInputs| -> Vec<Binding> {
            let held = hearing.inputs.iter().filter(|(_, it)| it.value(&builder.store, pad) > 0.0);
            held.map(|(binding, _)| *binding).collect()
        };
        let is_new = listener.hearing.context.is_none();
        builder.enter_context(&mut listener);
        let rebound = (listener.bindings.is_changed() || builder.focus.is_changed()) && !is_new;
        if rebound || builder.handling.is_changed() || listener.map.gamepad() != Some(pad) {
            builder.rebuild(&mut listener);
        }

        let held = held_now(&listener.hearing);
        let hearing = &mut *listener.hearing;
        let muted = hearing.muted.len();
        hearing.muted.retain(|binding| held.contains(binding));
        let released = hearing.muted.len() < muted;
        if rebound {
            // Whatever is down now was down before its new binding existed, or for another window.
            hearing.muted.clone_from(&held);
        }
        hearing.echoes.listen(&hearing.held, &held, pad, time.delta(), &listener.bindings);
        listener.presses.echoing = hearing.echoes.actions(&listener.bindings);
        hearing.stirring = !(held.is_empty() && hearing.held.is_empty());
        hearing.held = held;
        if rebound || released {
            builder.rebuild(&mut listener);
        }
    }
}

fn is_stirring(players: Query<&MapInputs>) -> bool {
    players.iter().any(|hearing| hearing.stirring)
}
