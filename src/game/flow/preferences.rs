//! Putting the settings into effect, and saving them when they change.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use tidewell_sim::{Assists, Player, RunCommand};

use super::{OnInput, OnScreen, Playing, Saving};
use crate::input::{Bindings, Handling, Keys};
use crate::storage::{LastSaved, Settings, Store};

/// With any of these held, a key types something other than its own letter.
const MODIFIERS: [KeyCode; 6] = [
    KeyCode::ShiftLeft,
    KeyCode::ShiftRight,
    KeyCode::AltLeft,
    KeyCode::AltRight,
    KeyCode::ControlLeft,
    KeyCode::ControlRight,
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastSaved<Settings>>()
        .add_systems(PreUpdate, learn_key_labels.in_set(OnInput::KeyLabels))
        .add_systems(StateTransition, apply_settings.in_set(OnScreen::Settings))
        .add_systems(Last, save_settings.in_set(Saving::Settings));
}

/// Copies each part of the settings to the resource or component that the lower layers read.
fn apply_settings(
    mut commands: Commands,
    settings: Res<Settings>,
    mut players: Query<(&Player, Ref<Keys>, &mut Bindings)>,
    mut handling: ResMut<Handling>,
    (assists, playing): (Res<Assists>, Res<Playing>),
) {
    for (player, keys, mut bindings) in &mut players {
        if settings.is_changed() || keys.is_changed() {
            bindings.set_if_neq(settings.bindings.for_player(player.seat, *keys));
        }
    }
    if settings.is_changed() {
        handling.set_if_neq(settings.handling);
    }
    if settings.is_changed() && *assists != settings.assists && !playing.is_replay {
        commands.queue(RunCommand::SetAssists(settings.assists));
    }
}

/// Only what the player has changed is written, so a hand edit made meanwhile survives.
fn save_settings(
    settings: Res<Settings>,
    store: Res<Store>,
    last: Res<LastSaved<Settings>>,
    mut queued: Local<Option<Settings>>,
) {
    let queued = queued.get_or_insert_with(|| last.get());
    if settings.is_changed() && *queued != *settings {
        queued.clone_from(&settings);
        store.save_changes(Settings::FILE, settings.clone(), &last);
    }
}

fn learn_key_labels(
    held: Res<ButtonInput<KeyCode>>,
    mut keys: MessageReader<KeyboardInput>,
    mut settings: ResMut<Settings>,
) {
    let modified = held.any_pressed(MODIFIERS) || held.any_just_released(MODIFIERS);
    for key in keys.read().filter(|key| key.state.is_pressed() && !key.repeat && !modified) {
        if let Key::Character(letter) = &key.logical_key
            && !matches!(key.key_code, KeyCode::Unidentified(_))
            && let Some(label) = settings.key_labels.label_to_learn(key.key_code, letter)
        {
            settings.key_labels.learned.insert(key.key_code, label);
        }
    }
}
