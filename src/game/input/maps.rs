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
use super::echoes::DuplicatePresses;
use super::presets::standard;
use super::presses::Presses;
use super::{
    Action, ActiveDevice, Binding, Bindings, Context, ControlSystems, Handling, HasFocus,
    InputMode, binding,
};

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
                refresh_input_maps.in_set(ControlSystems::Maps),
                update_action_state::<Action>
                    .in_set(InputManagerSystem::Update)
                    .run_if(any_input_is_active),
            ),
        );
}

/// What a player's map was built for.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct MapInputs {
    pub context: Option<Context>,
    /// Every input that they have bound, in any context.
    inputs: Vec<(Binding, Box<dyn Buttonlike>)>,
    held: Vec<Binding>,
    /// Whether any input was held in this frame or the last.
    is_active: bool,
    /// These were held when their meaning changed. Each is left out of the map until it is let go.
    muted: Vec<Binding>,
    echoes: DuplicatePresses,
}

/// The components that hold one player's input.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct PlayerInput {
    bindings: Ref<'static, Bindings>,
    device: &'static ActiveDevice,
    map_inputs: &'static mut MapInputs,
    map: &'static mut InputMap<Action>,
    pub state: &'static mut ActionState<Action>,
    pub presses: &'static mut Presses,
}

/// Builds a player's `InputMap` for the current context.
#[derive(SystemParam)]
pub(super) struct MapBuilder<'w> {
    pub handling: Res<'w, Handling>,
    mode: Res<'w, InputMode>,
    place: Option<Res<'w, Place>>,
    store: Res<'w, CentralInputStore>,
    focus: Res<'w, HasFocus>,
}

/// Whether menus use `binding`. In a menu it then means nothing else, or a pause that is bound to
/// Enter would close the menu.
fn works_menus(binding: Binding) -> bool {
    let mut fixed = Action::iter().filter(|action| !action.is_rebindable()).flat_map(standard);
    matches!(binding, Binding::Mouse(_) | Binding::WheelUp | Binding::WheelDown)
        || fixed.any(|own| own.overlaps(binding))
}

fn bound(bindings: &Bindings) -> Vec<(Action, Binding)> {
    let each = |action| bindings.in_effect(action).into_iter().map(move |it| (action, it));
    Action::iter().flat_map(each).collect()
}

fn applies_in_context(action: Action, binding: Binding, context: Context) -> bool {
    match (action.context(), context) {
        (_, Context::Listening) => false,
        (None, Context::Menu) => !works_menus(binding),
        (own, now) => own.is_none_or(|own| own == now),
    }
}

impl MapBuilder<'_> {
    /// What the inputs mean just now.
    pub fn context(&self) -> Context {
        match (*self.mode, self.place.as_deref()) {
            (InputMode::Play, Some(Place::Space)) => Context::Flight,
            (InputMode::Play, Some(Place::Ocean(_))) => Context::Ocean,
            (InputMode::Listening, _) => Context::Listening,
            _ => Context::Menu,
        }
    }

    /// The leafwing inputs for one binding. A whole stick gives its four directions.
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
                return binding::StickDirection::iter().map(|way| tilt(stick, way)).collect();
            }
        }]
    }

    /// Brings a player's map into the current context, if it is not there.
    pub fn enter_context(&self, player_input: &mut PlayerInputItem) {
        let context = self.context();
        let left = player_input.map_inputs.context.replace(context);
        if left == Some(context) {
            return;
        }
        let bound = bound(&player_input.bindings);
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
        let MapInputs { held, muted, .. } = &mut *player_input.map_inputs;
        muted.extend(held.iter().filter(|binding| !keeps_meaning(binding)));
        let still_held = bound.iter().filter(|(_, it)| held.contains(it) && !muted.contains(it));
        player_input.presses.start_afresh(still_held.map(|(action, _)| *action));
        self.rebuild(player_input);
    }

    fn rebuild(&self, player_input: &mut PlayerInputItem) {
        let PlayerInputItem { bindings, device, map_inputs, map, state, presses } = player_input;
        **map = InputMap::default().with_gamepad(device.pad_to_read(&self.focus));
        map_inputs.inputs.clear();
        let mut tilting = Vec::new();
        for (action, binding) in bound(bindings) {
            let inputs = self.inputs(action, binding);
            map_inputs.inputs.extend(inputs.iter().map(|input| (binding, input.clone())));
            if map_inputs.muted.contains(&binding)
                || !applies_in_context(action, binding, self.context())
            {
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

fn refresh_input_maps(time: Res<Time<Real>>, builder: MapBuilder, mut players: Query<PlayerInput>) {
    for mut player_input in &mut players {
        let pad = player_input.device.pad_to_read(&builder.focus);
        let held_now = |map_inputs: &MapInputs| -> Vec<Binding> {
            let held =
                map_inputs.inputs.iter().filter(|(_, it)| it.value(&builder.store, pad) > 0.0);
            held.map(|(binding, _)| *binding).collect()
        };
        let is_new = player_input.map_inputs.context.is_none();
        builder.enter_context(&mut player_input);
        let rebound = (player_input.bindings.is_changed() || builder.focus.is_changed()) && !is_new;
        if rebound || builder.handling.is_changed() || player_input.map.gamepad() != Some(pad) {
            builder.rebuild(&mut player_input);
        }

        let held = held_now(&player_input.map_inputs);
        let map_inputs = &mut *player_input.map_inputs;
        let muted = map_inputs.muted.len();
        map_inputs.muted.retain(|binding| held.contains(binding));
        let released = map_inputs.muted.len() < muted;
        if rebound {
            // Whatever is down now was down before its new binding existed, or for another window.
            map_inputs.muted.clone_from(&held);
        }
        map_inputs.echoes.listen(
            &map_inputs.held,
            &held,
            pad,
            time.delta(),
            &player_input.bindings,
        );
        player_input.presses.echoing = map_inputs.echoes.actions(&player_input.bindings);
        map_inputs.is_active = !(held.is_empty() && map_inputs.held.is_empty());
        map_inputs.held = held;
        if rebound || released {
            builder.rebuild(&mut player_input);
        }
    }
}

fn any_input_is_active(players: Query<&MapInputs>) -> bool {
    players.iter().any(|map_inputs| map_inputs.is_active)
}
