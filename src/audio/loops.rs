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

/// How fast a gain follows its wish, per second.
const FADE: f32 = 14.0;
/// An escort's voice swells until it has this many fish.
const LOUDEST_ESCORT: f32 = 1500.0;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut voices: ResMut<Voices>| voices.0.clear();
    app.init_resource::<Voices>().add_systems(
        Update,
        (forget.run_if(on_message::<OutputReopened>), start, mix)
            .chain()
            .in_set(AudioSystems::Loops),
    );
}

#[derive(Clone, Copy, PartialEq, EnumIter)]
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

struct Voice {
    kind: Loop,
    clear: Handle<AudioInstance>,
    muffled: Handle<AudioInstance>,
    gain: f32,
}

#[derive(Resource, Default)]
struct Voices(Vec<Voice>);

fn start(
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

fn mix(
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
        let wish = match voice.kind {
            Loop::Engine => power * 0.8 * (1.0 - immersion.0),
            Loop::Swim => power * 0.55 * immersion.0,
            Loop::Sea => dive.as_ref().map_or(0.0, |dive| 0.45 + dive.ocean().swell / 40.0),
            Loop::Escort => (fish as f32 / LOUDEST_ESCORT).sqrt().min(1.0) * 0.8,
        };
        voice.gain = voice.gain.lerp(wish * loudness, catch_up(FADE, time.delta_secs()));
        for (handle, share) in [(&voice.clear, 1.0 - immersion.0), (&voice.muffled, immersion.0)] {
            let Some(mut instance) = instances.get_mut(handle) else { continue };
            instance.set_decibels(decibels(voice.gain * share), tween());
            if matches!(voice.kind, Loop::Engine | Loop::Swim) {
                instance.set_playback_rate(f64::from(0.8 + 0.35 * throttle), tween());
            }
        }
    }
}
