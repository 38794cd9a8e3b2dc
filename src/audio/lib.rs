//! Sound through Kira, driven by the simulation's events. It only reads the game.

#![allow(clippy::disallowed_methods, reason = "nothing here affects a run")]

mod bank;
mod effects;
mod loops;
mod music;
mod recovery;

use bevy::prelude::*;
use bevy_kira_audio::prelude::{AudioApp, AudioPlugin, Decibels};
use tidewell_math::ease::catch_up;
use tidewell_sim::ocean::Swimmer;
use tidewell_view::{DrawSystems, PrimaryShip};

/// Every sound's amplitude is scaled by this, which leaves headroom for a fight over music.
const MASTER_GAIN: f32 = 0.6;

/// The audio channel for the sounds of the game world, loops included.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct EffectsChannel;

/// The audio channel for menus, the radio and other sounds of the interface.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct MenuChannel;

/// How far under water the listener is, from 0 to 1. It crossfades every sound to its muffled copy.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct Immersion(f32);

/// The parts of a frame's sound, in order, all in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum AudioSystems {
    /// Reopens the audio device if it has gone away.
    Recover,
    /// Loads sounds and updates `Immersion`.
    Prepare,
    /// Starts and mixes the looping sounds and the music.
    Loops,
    /// Plays the one-shot sounds.
    Effects,
}

/// Adds all of the game's sound: the effects, the loops and the music.
pub fn plugin(app: &mut App) {
    use AudioSystems::{Effects, Loops, Prepare, Recover};
    app.add_plugins(channels)
        .init_resource::<Immersion>()
        .configure_sets(
            Update,
            (Recover, Prepare, Loops, Effects).chain().after(DrawSystems::Frame),
        )
        // What was asked for before a browser let sound start would all play at once.
        .configure_sets(Update, (Loops, Effects).run_if(tidewell_platform::can_be_heard))
        .add_systems(Update, update_immersion.in_set(Prepare))
        .add_plugins((
            bank::plugin,
            loops::plugin,
            music::plugin,
            effects::plugin,
            recovery::plugin,
        ));
}

fn channels(app: &mut App) {
    app.add_plugins(AudioPlugin)
        .add_audio_channel::<EffectsChannel>()
        .add_audio_channel::<MenuChannel>();
}

fn update_immersion(
    time: Res<Time>,
    playing: Res<tidewell_game::flow::Playing>,
    swimmer: Option<Single<&Swimmer, With<PrimaryShip>>>,
    mut immersion: ResMut<Immersion>,
) {
    let under = playing.is_mission() && swimmer.is_some_and(|swimmer| swimmer.submerged);
    immersion.0 = immersion.0.lerp(f32::from(under), catch_up(9.0, time.delta_secs()));
}

/// Converts a linear gain to decibels, after scaling it by `MASTER_GAIN`.
fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * (gain * MASTER_GAIN).log10()).max(Decibels::SILENCE.0))
}
