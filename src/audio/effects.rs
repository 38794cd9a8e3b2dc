//! The sounds that answer a cue or a menu.

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;

use super::bank::Bank;
use super::{EffectsChannel, Immersion, MenuChannel, decibels};
use crate::flow::{MenuFeedback, Notices, Playing, TakePhoto};
use crate::math::noise::unit;
use crate::sim::combat::Landing;
use crate::sim::{Arrival, Cue, Happening, Outcome, Progress, Session};
use crate::storage::Settings;
use crate::view::{Lens, Thunder};

/// Kira plays at most 128 sounds. Stopping well short always leaves room for the music.
const MOST_VOICES: usize = 64;
/// A sound this many picture heights from the middle is half as loud.
const HALF_LOUD: f32 = 1.1;

/// Where a sound comes from.
#[derive(PartialEq)]
enum Source {
    /// The cue's place: panned, and muffled under water.
    World,
    /// Always central and clear.
    Cockpit,
}

fn sound_of<'a>(
    cue: &Cue,
    session: &'a Session,
    progress: &Progress,
) -> Option<(&'a str, f32, Source)> {
    use Source::*;
    Some(match cue.what {
        Happening::Arrived(Arrival::Plunge(..)) => ("entry", 0.8, Cockpit),
        Happening::Arrived(Arrival::Start) => ("radio", 0.35, Cockpit),
        Happening::Arrived(Arrival::Breach(_)) | Happening::Shockwave { .. } => return None,
        Happening::Fired { weapon, .. } => (&session.catalog[weapon].sound, 0.45, World),
        Happening::WeaponChanged => ("release", 0.4, Cockpit),
        Happening::EnemyWarned => ("enemy-charge", 0.6, World),
        Happening::EnemyFired => ("enemy-shot", 0.7, World),
        Happening::ShotLanded { landing: Landing::Hull, .. } => ("hit", 0.5, World),
        Happening::ShotLanded { landing: Landing::Glancing, .. } => ("deflect", 0.45, World),
        Happening::EnemyCrouched { heavy: true } => ("growl", 0.8, World),
        Happening::EnemyCrouched { heavy: false } => ("enemy-charge", 0.22, World),
        Happening::EnemyDashed => ("dash", 0.5, World),
        Happening::EnemyCrashed | Happening::Blasted { .. } => ("blast", 0.9, World),
        Happening::EnemyArrived | Happening::MineLaid => ("mine-drop", 0.5, World),
        Happening::WaveAnnounced => ("raid", 0.5, Cockpit),
        Happening::MineTripped => ("mine-arm", 0.5, World),
        Happening::PickedUp(_) => ("pickup", 0.55, Cockpit),
        Happening::Hid => ("hide", 0.35, Cockpit),
        Happening::RopeParted => ("snag", 0.8, World),
        Happening::PodLost => ("pod-lost", 0.7, Cockpit),
        Happening::FishEaten => ("bite", 0.25, World),
        Happening::Exploded { radius: ..50.0 } => ("pop", 0.7, World),
        Happening::ShotLanded { .. } => ("bump", 0.12, World),
        Happening::Hurt { .. } => ("hurt", 0.9, World),
        Happening::Bumped => ("bump", 0.7, World),
        Happening::Exploded { .. } => ("explosion", 1.0, World),
        Happening::Splashed => {
            ("splash", (cue.at.velocity.length() / 900.0).clamp(0.15, 1.0), Cockpit)
        }
        Happening::Pinged => ("sonar", 0.45, Cockpit),
        Happening::Latched => ("latch", 0.8, World),
        Happening::Released => ("release", 0.7, World),
        Happening::Rescued => ("rescue", 0.6, Cockpit),
        Happening::FishSheltered => ("menu-move", 0.08, World),
        Happening::ClimbBegan => ("breach", 0.8, Cockpit),
        Happening::GoalReached if progress.outcome.is_some() => return None,
        Happening::GoalReached => ("goal", 0.4, Cockpit),
        Happening::Docked => ("dock", 0.7, Cockpit),
        Happening::WarpChanged => ("warp", 0.3, Cockpit),
    })
}

pub(super) fn play(
    bank: Res<Bank>,
    instances: Res<Assets<AudioInstance>>,
    (effects, menus): (Res<AudioChannel<EffectsChannel>>, Res<AudioChannel<MenuChannel>>),
    (session, progress, playing, notices): (
        Res<Session>,
        Res<Progress>,
        Res<Playing>,
        Res<Notices>,
    ),
    (settings, immersion, lens): (Res<Settings>, Res<Immersion>, Res<Lens>),
    mut cues: MessageReader<Cue>,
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
        cues.clear();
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

    let sounds =
        cues.read().filter_map(|cue| Some((sound_of(cue, &session, &progress)?, cue.at.position)));
    let thunder = thunder.read().map(|_| (("thunder", 0.8, Source::World), lens.centre));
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
        let offset = (position - lens.centre) / lens.height;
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
