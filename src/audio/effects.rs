//! The sounds that answer an event or a menu.

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;

use super::bank::SoundBank;
use super::{EffectsChannel, Immersion, MenuChannel, decibels};
use crate::flow::{MenuFeedback, Notices, Playing, TakePhoto};
use crate::math::noise::unit;
use crate::sim::combat::Landing;
use crate::sim::{Arrival, Outcome, Progress, Session, SimEvent, SimEventKind};
use crate::storage::Settings;
use crate::view::{CameraView, Thunder};

/// Kira plays at most 128 sounds. Stopping well short always leaves room for the music.
const MOST_VOICES: usize = 64;
/// A sound this many picture heights from the middle is half as loud.
const HALF_LOUD: f32 = 1.1;

/// Where a sound comes from.
#[derive(PartialEq)]
enum Source {
    /// The event's place: panned, and muffled under water.
    World,
    /// Always central and clear.
    Cockpit,
}

fn sound_of<'a>(
    event: &SimEvent,
    session: &'a Session,
    progress: &Progress,
) -> Option<(&'a str, f32, Source)> {
    use Source::*;
    Some(match event.kind {
        SimEventKind::Arrived(Arrival::Plunge(..)) => ("entry", 0.8, Cockpit),
        SimEventKind::Arrived(Arrival::Start) => ("radio", 0.35, Cockpit),
        SimEventKind::Arrived(Arrival::Breach(_)) | SimEventKind::Shockwave { .. } => return None,
        SimEventKind::Fired { weapon, .. } => (&session.catalog[weapon].sound, 0.45, World),
        SimEventKind::WeaponChanged => ("release", 0.4, Cockpit),
        SimEventKind::EnemyWarned => ("enemy-charge", 0.6, World),
        SimEventKind::EnemyFired => ("enemy-shot", 0.7, World),
        SimEventKind::ShotLanded { landing: Landing::Hull, .. } => ("hit", 0.5, World),
        SimEventKind::ShotLanded { landing: Landing::Glancing, .. } => ("deflect", 0.45, World),
        SimEventKind::EnemyCrouched { heavy: true } => ("growl", 0.8, World),
        SimEventKind::EnemyCrouched { heavy: false } => ("enemy-charge", 0.22, World),
        SimEventKind::EnemyDashed => ("dash", 0.5, World),
        SimEventKind::EnemyCrashed | SimEventKind::Blasted { .. } => ("blast", 0.9, World),
        SimEventKind::EnemyArrived | SimEventKind::MineLaid => ("mine-drop", 0.5, World),
        SimEventKind::WaveAnnounced => ("raid", 0.5, Cockpit),
        SimEventKind::MineTripped => ("mine-arm", 0.5, World),
        SimEventKind::PickedUp(_) => ("pickup", 0.55, Cockpit),
        SimEventKind::Hid => ("hide", 0.35, Cockpit),
        SimEventKind::RopeParted => ("snag", 0.8, World),
        SimEventKind::PodLost => ("pod-lost", 0.7, Cockpit),
        SimEventKind::FishEaten => ("bite", 0.25, World),
        SimEventKind::Exploded { radius: ..50.0 } => ("pop", 0.7, World),
        SimEventKind::ShotLanded { .. } => ("bump", 0.12, World),
        SimEventKind::Hurt { .. } => ("hurt", 0.9, World),
        SimEventKind::Bumped => ("bump", 0.7, World),
        SimEventKind::Exploded { .. } => ("explosion", 1.0, World),
        SimEventKind::Splashed => {
            ("splash", (event.at.velocity.length() / 900.0).clamp(0.15, 1.0), Cockpit)
        }
        SimEventKind::Pinged => ("sonar", 0.45, Cockpit),
        SimEventKind::Latched => ("latch", 0.8, World),
        SimEventKind::Released => ("release", 0.7, World),
        SimEventKind::Rescued => ("rescue", 0.6, Cockpit),
        SimEventKind::FishSheltered => ("menu-move", 0.08, World),
        SimEventKind::ClimbBegan => ("breach", 0.8, Cockpit),
        SimEventKind::GoalReached if progress.outcome.is_some() => return None,
        SimEventKind::GoalReached => ("goal", 0.4, Cockpit),
        SimEventKind::Docked => ("dock", 0.7, Cockpit),
        SimEventKind::WarpChanged => ("warp", 0.3, Cockpit),
    })
}

pub(super) fn play(
    bank: Res<SoundBank>,
    instances: Res<Assets<AudioInstance>>,
    (effects, menus): (Res<AudioChannel<EffectsChannel>>, Res<AudioChannel<MenuChannel>>),
    (session, progress, playing, notices): (
        Res<Session>,
        Res<Progress>,
        Res<Playing>,
        Res<Notices>,
    ),
    (settings, immersion, view): (Res<Settings>, Res<Immersion>, Res<CameraView>),
    mut events: MessageReader<SimEvent>,
    mut feedback: MessageReader<MenuFeedback>,
    (mut thunder, mut photos): (MessageReader<Thunder>, MessageReader<TakePhoto>),
    mut known_outcome: Local<Option<Outcome>>,
    mut played: Local<u32>,
) {
    let decided = progress
        .outcome
        .filter(|_| std::mem::replace(&mut *known_outcome, progress.outcome).is_none());
    *known_outcome = progress.outcome;
    // With no sound device not even the music starts, and Kira would queue every request for ever.
    if instances.is_empty() || instances.len() >= MOST_VOICES {
        events.clear();
        return feedback.clear();
    }

    let volume = settings.volume;
    let in_menus = feedback.read().map(|feedback| match feedback {
        MenuFeedback::Moved => ("menu-move", 0.3),
        MenuFeedback::Confirmed => ("menu-confirm", 0.45),
        MenuFeedback::WentBack => ("menu-back", 0.45),
    });
    let ending = decided.map(|outcome| (if outcome == Outcome::Won { "won" } else { "lost" }, 0.7));
    for (name, gain) in in_menus
        .chain(ending)
        .chain(photos.read().map(|_| ("shutter", 0.6)))
        .chain(notices.is_changed().then_some(("alarm", 0.35)))
    {
        if let Some(sound) = bank.get(name) {
            menus
                .play(sound.clear.clone())
                .with_volume(decibels(gain * volume.master * volume.menus));
        }
    }

    let sounds = events
        .read()
        .filter_map(|event| Some((sound_of(event, &session, &progress)?, event.at.position)));
    let thunder = thunder.read().map(|_| (("thunder", 0.8, Source::World), view.centre));
    let mut this_frame = Vec::new();
    for ((name, gain, source), position) in sounds.chain(thunder) {
        // Copies that start together only add up to a louder one.
        let Some(sound) = bank.get(name).filter(|_| !this_frame.contains(&name)) else {
            continue;
        };
        this_frame.push(name);
        let gain =
            gain * volume.master * volume.effects * if playing.is_mission() { 1.0 } else { 0.25 };
        if source == Source::Cockpit {
            effects.play(sound.clear.clone()).with_volume(decibels(gain));
            continue;
        }
        *played += 1;
        let offset = (position - view.centre) / view.height;
        effects
            .play(if immersion.0 > 0.5 { &sound.muffled } else { &sound.clear }.clone())
            .with_volume(decibels(gain / (1.0 + offset.length_squared() / HALF_LOUD.powi(2))))
            .with_panning((offset.x * 0.7).clamp(-0.7, 0.7))
            .with_playback_rate(f64::from(0.95 + 0.1 * unit(*played, 0)));
    }
}

/// bevy_kira_audio keeps every instance that it has ever played.
pub(super) fn forget_finished(mut instances: ResMut<Assets<AudioInstance>>) {
    let finished =
        instances.iter().filter(|(_, instance)| instance.state() == PlaybackState::Stopped);
    for id in finished.map(|(id, _)| id).collect::<Vec<_>>() {
        instances.remove(id);
    }
}
