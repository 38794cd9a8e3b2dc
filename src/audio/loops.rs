//! The effects that never end: the engine, the sea and the escort.

use std::time::Duration;

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;
use strum::{EnumIter, IntoEnumIterator};
use tidewell_content::{AssetName, sound};
use tidewell_game::flow::Playing;
use tidewell_game::storage::Settings;
use tidewell_math::ease::catch_up;
use tidewell_sim::Paused;
use tidewell_sim::ocean::{Dive, Escort};
use tidewell_view::Interpolation;

use super::bank::SoundBank;
use super::recovery::OutputReopened;
use super::{AudioSystems, EffectsChannel, Immersion, decibels};

/// How fast a gain approaches its target, per second.
const FADE_RATE: f32 = 14.0;
/// The escort's sound grows louder until the escort has this many fish.
const LOUDEST_ESCORT_FISH: f32 = 1500.0;

pub(super) fn plugin(app: &mut App) {
    let clear_voices = |mut voices: ResMut<Voices>| voices.0.clear();
    app.init_resource::<Voices>().add_systems(
        Update,
        (clear_voices.run_if(on_message::<OutputReopened>), start_loops, mix_loops)
            .chain()
            .in_set(AudioSystems::Loops),
    );
}

/// A sound that always plays, and is silent when it is not wanted.
#[derive(Clone, Copy, PartialEq, EnumIter)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
enum Loop {
    Engine,
    Swim,
    Sea,
    Escort,
}

impl Loop {
    fn sound(self) -> &'static AssetName {
        match self {
            Self::Engine => sound!("engine"),
            Self::Swim => sound!("swim"),
            Self::Sea => sound!("sea"),
            Self::Escort => sound!("escort"),
        }
    }
}

/// A playing loop. Its clear and muffled copies run in step, and are crossfaded.
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct Voice {
    kind: Loop,
    clear: Handle<AudioInstance>,
    muffled: Handle<AudioInstance>,
    gain: f32,
}

/// The loops that have been started.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct Voices(Vec<Voice>);

fn start_loops(
    channel: Res<AudioChannel<EffectsChannel>>,
    bank: Res<SoundBank>,
    mut voices: ResMut<Voices>,
) {
    let start = |source: &Handle<AudioSource>| {
        channel.play(source.clone()).looped().with_volume(Decibels::SILENCE).handle()
    };
    for kind in Loop::iter() {
        if voices.0.iter().all(|it| it.kind != kind)
            && let Some(sound) = bank.get(kind.sound().as_str())
        {
            voices.0.push(Voice {
                kind,
                clear: start(&sound.clear),
                muffled: start(&sound.muffled),
                gain: 0.0,
            });
        }
    }
}

fn mix_loops(
    (settings, immersion, interpolation): (Res<Settings>, Res<Immersion>, Res<Interpolation>),
    (time, playing, paused): (Res<Time<Real>>, Res<Playing>, Res<Paused>),
    (dive, escorts): (Option<Res<Dive>>, Query<&Escort>),
    mut voices: ResMut<Voices>,
    mut instances: ResMut<Assets<AudioInstance>>,
) {
    let tween = || AudioTween::linear(Duration::from_millis(30));
    let loudness = settings.volume.master * settings.volume.effects * f32::from(!paused.0);
    let throttle = interpolation.throttle.max(interpolation.partner.map_or(0.0, |it| it.throttle));
    let power = throttle.sqrt() * f32::from(playing.is_mission());
    let fish = escorts.iter().map(Escort::count).max().unwrap_or(0);
    for voice in &mut voices.0 {
        let target_gain = match voice.kind {
            Loop::Engine => power * 0.8 * (1.0 - immersion.0),
            Loop::Swim => power * 0.55 * immersion.0,
            Loop::Sea => dive.as_ref().map_or(0.0, |dive| 0.45 + dive.ocean().swell / 40.0),
            Loop::Escort => (fish as f32 / LOUDEST_ESCORT_FISH).sqrt().min(1.0) * 0.8,
        };
        voice.gain =
            voice.gain.lerp(target_gain * loudness, catch_up(FADE_RATE, time.delta_secs()));
        for (handle, share) in [(&voice.clear, 1.0 - immersion.0), (&voice.muffled, immersion.0)] {
            let Some(mut instance) = instances.get_mut(handle) else { continue };
            instance.set_decibels(decibels(voice.gain * share), tween());
            if matches!(voice.kind, Loop::Engine | Loop::Swim) {
                instance.set_playback_rate(f64::from(0.8 + 0.35 * throttle), tween());
            }
        }
    }
}
