//! The sounds that never end: music, the engine, the sea and the escort.

use std::time::Duration;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_kira_audio::prelude::*;

use super::AudioSystems;
use super::bank::{MUSIC, SoundBank};
use super::recovery::OutputReopened;
use super::{EffectsChannel, Immersion, MusicChannel, decibels};
use crate::content::{AssetName, sound};
use crate::flow::Playing;
use crate::flow::Screen;
use crate::math::ease::catch_up;
use crate::sim::behaviours::Watch;
use crate::sim::combat::Enemy;
use crate::sim::ocean::{Dive, Escort, Raids};
use crate::sim::{Paused, Primary, Session};
use crate::storage::Settings;
use crate::view::Interpolation;

const ENGINE: &AssetName = sound!("engine");
const SWIM: &AssetName = sound!("swim");
/// Each layer with the least multiplier that brings it in.
const BOSS_MUSIC: [(&AssetName, u32); 4] = [
    (sound!("music/tempest-soar"), 4),
    (sound!("music/tempest-shimmer"), 2),
    (sound!("music/tempest-combat"), 1),
    (sound!("music/tempest"), 1),
];
/// How fast a gain follows its wish, per second.
const MUSIC_FADE: f32 = 1.6;
const ENGINE_FADE: f32 = 14.0;
/// An enemy this near brings in the combat layer, in sea units.
const FIGHT_DISTANCE: f32 = 1000.0;
/// Music keeps this much of its clear copy under water, so that its tune is not lost.
const MUSIC_CLARITY: f32 = 0.15;
/// A piece that is no longer wanted stops once it has faded to this.
const INAUDIBLE: f32 = 0.002;

/// An escort's voice swells until it has this many fish.
const LOUDEST_ESCORT: f32 = 1500.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LoopLevels>().init_resource::<Voices>().add_systems(
        Update,
        (forget.run_if(on_message::<OutputReopened>), set_levels, start, mix)
            .chain()
            .in_set(AudioSystems::Loops),
    );
}

struct Voice {
    clear: Handle<AudioInstance>,
    muffled: Handle<AudioInstance>,
    gain: f32,
}

/// How loud each loop should be. A layer at zero plays on in silence, which keeps it in step.
#[derive(Resource, Default)]
struct LoopLevels {
    music: Vec<(String, f32)>,
    effects: Vec<(String, f32)>,
}

#[derive(Resource, Default)]
struct Voices(HashMap<String, Voice>);

fn forget(mut voices: ResMut<Voices>) {
    voices.0.clear();
}

fn set_levels(
    (settings, immersion, interpolation): (Res<Settings>, Res<Immersion>, Res<Interpolation>),
    (playing, paused, screen): (Res<Playing>, Res<Paused>, Res<State<Screen>>),
    dive: Option<(Res<Dive>, Res<Raids>)>,
    session: Res<Session>,
    enemies: Query<(&Enemy, &Transform), Without<Watch>>,
    escorts: Query<&Escort>,
    mut levels: ResMut<LoopLevels>,
) {
    let (volume, interpolation) = (settings.volume, &*interpolation);
    let fish = escorts.iter().map(Escort::count).max().unwrap_or(0);
    let loudness = volume.master * volume.music * if paused.0 { 0.45 } else { 1.0 };
    let within = |range: f32| {
        enemies
            .iter()
            .filter(move |(_, at)| interpolation.ship_distance(at.translation.xy()) < range)
    };
    let is_boss = |(enemy, _): (&Enemy, _)| session.catalog[enemy.kind].boss.is_some();
    let multiplier = session.catalog.escort.multiplier(fish);
    let rising = |(name, least): (AssetName, u32)| {
        (name.to_string(), loudness * f32::from(multiplier >= least))
    };
    levels.music = match &dive {
        _ if screen.is_room() || **screen == Screen::Credits => {
            vec![(sound!("music/home").to_string(), volume.master * volume.music)]
        }
        _ if within(FIGHT_DISTANCE * 2.5).any(is_boss) => {
            BOSS_MUSIC.into_iter().map(|(name, least)| rising((name.clone(), least))).collect()
        }
        _ if !playing.is_mission() => vec![(sound!("music/title").to_string(), loudness)],
        None => vec![(sound!("music/space").to_string(), loudness)],
        Some((dive, raids)) => {
            let fighting = within(FIGHT_DISTANCE).next().is_some()
                || raids.iter().any(|raid| raid.wave().is_some());
            let [name, combat] = dive.ocean().music().map(|layer| layer.to_string());
            let layers = [(combat, loudness * f32::from(fighting)), (name, loudness)];
            dive.ocean().rising_music().map(rising).chain(layers).collect()
        }
    };
    let world = volume.master * volume.effects * f32::from(!paused.0);
    let throttle = interpolation.throttle.max(interpolation.partner.map_or(0.0, |it| it.throttle));
    let power = throttle.sqrt() * world * f32::from(playing.is_mission());
    let surf = dive.map_or(0.0, |(dive, _)| (0.45 + dive.ocean().swell / 40.0) * world);
    let effects = [
        (ENGINE, power * 0.8 * (1.0 - immersion.0)),
        (SWIM, power * 0.55 * immersion.0),
        (sound!("sea"), surf),
        (sound!("escort"), (fish as f32 / LOUDEST_ESCORT).sqrt().min(1.0) * 0.8 * world),
    ];
    levels.effects = effects.map(|(name, gain)| (name.to_string(), gain)).into();
}

fn start(
    (levels, server, instances): (Res<LoopLevels>, Res<AssetServer>, Res<Assets<AudioInstance>>),
    (music, effects): (Res<AudioChannel<MusicChannel>>, Res<AudioChannel<EffectsChannel>>),
    mut bank: ResMut<SoundBank>,
    mut voices: ResMut<Voices>,
) {
    // With no sound device not even the engine starts, and then no music is loaded or queued.
    let pieces = if instances.is_empty() { &[][..] } else { &levels.music };
    pieces.iter().for_each(|(name, _)| bank.request(name, &server));
    bank.keep_music(|name| voices.0.contains_key(name) || pieces.iter().any(|(it, _)| it == name));

    for group in [pieces, &levels.effects] {
        // A piece's layers start together or not at all.
        let sounds: Option<Vec<_>> = group.iter().map(|(name, _)| bank.get(name)).collect();
        for ((name, _), sound) in group.iter().zip(sounds.into_iter().flatten()) {
            let start = |source: &Handle<AudioSource>| {
                let source = source.clone();
                let mut playing =
                    if name.starts_with(MUSIC) { music.play(source) } else { effects.play(source) };
                playing.looped().with_volume(Decibels::SILENCE).handle()
            };
            let voice =
                || Voice { clear: start(&sound.clear), muffled: start(&sound.muffled), gain: 0.0 };
            voices.0.entry_ref(name).or_insert_with(voice);
        }
    }
}

fn mix(
    (time, levels): (Res<Time<Real>>, Res<LoopLevels>),
    (immersion, interpolation): (Res<Immersion>, Res<Interpolation>),
    mut voices: ResMut<Voices>,
    mut instances: ResMut<Assets<AudioInstance>>,
) {
    let tween = || AudioTween::linear(Duration::from_millis(30));
    let wish = |name: &str| levels.music.iter().chain(&levels.effects).find(|(it, _)| it == name);
    let fading =
        voices.0.iter().any(|(name, voice)| wish(name).is_none() && voice.gain > INAUDIBLE);
    voices.0.retain(|name, voice| {
        let is_music = name.starts_with(MUSIC);
        let share = catch_up(if is_music { MUSIC_FADE } else { ENGINE_FADE }, time.delta_secs());
        voice.gain = voice.gain.lerp(wish(name).map_or(0.0, |(_, gain)| *gain), share);
        let muffling = immersion.0 * if is_music { 1.0 - MUSIC_CLARITY } else { 1.0 };
        // A piece's layers stop together too, and only once Kira has really started them.
        let over = wish(name).is_none() && !fading && instances.contains(&voice.muffled);
        for (handle, share) in [(&voice.clear, 1.0 - muffling), (&voice.muffled, muffling)] {
            let Some(mut instance) = instances.get_mut(handle) else { continue };
            instance.set_decibels(decibels(voice.gain * share), tween());
            if over {
                instance.stop(tween());
            } else if [ENGINE.as_str(), SWIM.as_str()].contains(&name.as_str()) {
                instance.set_playback_rate(f64::from(0.8 + 0.35 * interpolation.throttle), tween());
            }
        }
        !over
    });
}
