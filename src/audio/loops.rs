//! The sounds that never end: music and the engine.

use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_kira_audio::prelude::*;

use super::bank::Bank;
use super::{EffectsChannel, Immersion, MusicChannel, decibels};
use crate::flow::Playing;
use crate::math::ease::catch_up;
use crate::sim::Paused;
use crate::sim::combat::Enemy;
use crate::sim::ocean::Dive;
use crate::storage::Levels;
use crate::view::Moment;

/// How fast a gain follows its wish, per second.
const MUSIC_FADE: f32 = 1.6;
const ENGINE_FADE: f32 = 14.0;
/// An enemy this near brings in the combat layer, in sea units.
const FIGHT_DISTANCE: f32 = 1000.0;
/// Music keeps this much of its clear copy under water, so that its tune is not lost.
const MUSIC_CLARITY: f32 = 0.2;

struct Voice {
    clear: Handle<AudioInstance>,
    muffled: Handle<AudioInstance>,
    gain: f32,
}

/// Each loop that has been needed so far. They play on in silence, which keeps layers in step.
#[derive(Resource, Default)]
pub(super) struct Loops(HashMap<String, Voice>);

pub(super) fn mix(
    time: Res<Time>,
    bank: Res<Bank>,
    sources: Res<Assets<AudioSource>>,
    music: Res<AudioChannel<MusicChannel>>,
    effects: Res<AudioChannel<EffectsChannel>>,
    levels: Res<Levels>,
    immersion: Res<Immersion>,
    playing: Res<Playing>,
    paused: Res<Paused>,
    moment: Res<Moment>,
    dive: Option<Res<Dive>>,
    enemies: Query<&Transform, With<Enemy>>,
    mut loops: ResMut<Loops>,
    mut instances: ResMut<Assets<AudioInstance>>,
) {
    let loudness = levels.music * if paused.0 { 0.45 } else { 1.0 };
    let fighting = enemies
        .iter()
        .any(|enemy| enemy.translation.xy().distance(moment.ship.position) < FIGHT_DISTANCE);
    let piece = match dive {
        _ if !playing.is_mission() => vec![("music/title".to_owned(), loudness)],
        None => vec![("music/space".to_owned(), loudness)],
        Some(dive) => {
            let name = format!("music/{}", dive.ocean().music);
            vec![(format!("{name}-combat"), loudness * f32::from(fighting)), (name, loudness)]
        }
    };
    let power = if paused.0 || !playing.is_mission() {
        0.0
    } else {
        moment.throttle.sqrt() * levels.effects
    };
    let engine = vec![
        ("engine".to_owned(), power * 0.8 * (1.0 - immersion.0)),
        ("swim".to_owned(), power * 0.55 * immersion.0),
    ];

    for (group, is_music) in [(&piece, true), (&engine, false)] {
        // A piece's layers start together or not at all.
        let Some(sounds) =
            group.iter().map(|(name, _)| bank.get(name, &sources)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        for ((name, _), sound) in group.iter().zip(sounds) {
            let start = |source: &Handle<AudioSource>| {
                let mut playing = if is_music {
                    music.play(source.clone())
                } else {
                    effects.play(source.clone())
                };
                playing.looped().with_volume(Decibels::SILENCE).handle()
            };
            loops.0.entry_ref(name).or_insert_with(|| Voice {
                clear: start(&sound.clear),
                muffled: start(&sound.muffled),
                gain: 0.0,
            });
        }
    }

    let tween = || AudioTween::linear(Duration::from_millis(30));
    for (name, voice) in &mut loops.0 {
        let wish = piece
            .iter()
            .chain(&engine)
            .find(|(wished, _)| wished == name)
            .map_or(0.0, |(_, gain)| *gain);
        let is_music = name.starts_with("music/");
        voice.gain = voice.gain.lerp(
            wish,
            catch_up(if is_music { MUSIC_FADE } else { ENGINE_FADE }, time.delta_secs()),
        );
        let muffling = immersion.0 * if is_music { 1.0 - MUSIC_CLARITY } else { 1.0 };
        for (handle, share) in [(&voice.clear, 1.0 - muffling), (&voice.muffled, muffling)] {
            let Some(mut instance) = instances.get_mut(handle) else { continue };
            instance.set_decibels(decibels(voice.gain * share), tween());
            if !is_music {
                instance.set_playback_rate(f64::from(0.8 + 0.35 * moment.throttle), tween());
            }
        }
    }
}
