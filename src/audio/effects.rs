//! Plays the one-shot sounds for simulation events and menus.

use bevy::prelude::*;
use bevy_kira_audio::prelude::*;
use tidewell_content::{AssetName, sound};
use tidewell_game::flow::{MenuFeedback, Notices, Playing, TakePhoto};
use tidewell_game::storage::Settings;
use tidewell_math::noise::unit;
use tidewell_sim::combat::HitOutcome;
use tidewell_sim::points::Award;
use tidewell_sim::space::PlanEvent;
use tidewell_sim::{
    CheckpointKind, MachineSound, Outcome, Progress, Session, SimEvent, SimEventKind, SurgeOutcome,
};
use tidewell_view::{CameraView, Thunder};

use super::bank::SoundBank;
use super::{AudioSystems, EffectsChannel, Immersion, MenuChannel, decibels};

/// Kira plays at most 128 sounds. Stopping well short always leaves room for the music.
const MAX_VOICES: usize = 64;
/// A sound this many picture heights from the middle is half as loud.
const HALF_VOLUME_DISTANCE: f32 = 1.1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (remove_finished_instances, play_effects).chain().in_set(AudioSystems::Effects),
    );
}

/// Where a sound comes from.
#[derive(PartialEq)]
enum Source {
    /// It comes from the event's position, so it is panned, and muffled under water.
    World,
    /// It is always centred and never muffled.
    Cockpit,
}

/// Chooses an event's sound, its gain and its source. Returns `None` for a silent event.
fn sound_of<'a>(
    event: &SimEvent,
    session: &'a Session,
    progress: &Progress,
) -> Option<(&'a AssetName, f32, Source)> {
    use Source::{Cockpit, World};
    Some(match event.kind {
        SimEventKind::Arrived(CheckpointKind::Plunge(..)) => (sound!("entry"), 0.8, Cockpit),
        SimEventKind::Arrived(
            CheckpointKind::Start | CheckpointKind::InOrbit(_) | CheckpointKind::InSea(..),
        ) => (sound!("radio"), 0.35, Cockpit),
        SimEventKind::Arrived(CheckpointKind::Breach(_)) | SimEventKind::Shockwave { .. } => {
            return None;
        }
        SimEventKind::Staged(scene) => {
            session.mission.scenes.get(scene)?.tide.as_ref().filter(|it| it.seconds > 0.0)?;
            (sound!("drain"), 0.8, Cockpit)
        }
        SimEventKind::Collapsed(_) => (sound!("collapse"), 1.0, Cockpit),
        SimEventKind::BossArrived(_) => (sound!("boss-arrive"), 1.0, Cockpit),
        SimEventKind::BossTurned => (sound!("growl"), 0.9, Cockpit),
        SimEventKind::BossFell(_) => (sound!("boss-death"), 1.0, Cockpit),
        SimEventKind::Echoed => (sound!("echo"), 0.5, Cockpit),
        SimEventKind::Glimpsed => (sound!("spotted"), 0.6, Cockpit),
        SimEventKind::Spotted => (sound!("siren"), 0.7, Cockpit),
        SimEventKind::CalfCalled { is_hurt: true } => (sound!("calf"), 0.6, Cockpit),
        SimEventKind::CalfCalled { is_hurt: false } => (sound!("whale"), 0.7, Cockpit),
        SimEventKind::Fired { weapon, .. } => (&session.catalog[weapon].sound, 0.45, World),
        SimEventKind::WeaponChanged => (sound!("release"), 0.4, Cockpit),
        SimEventKind::EnemyWarned => (sound!("enemy-charge"), 0.6, World),
        SimEventKind::EnemyFired => (sound!("enemy-shot"), 0.7, World),
        SimEventKind::ShotLanded { landing: HitOutcome::Hull, .. } => (sound!("hit"), 0.5, World),
        SimEventKind::ShotLanded { landing: HitOutcome::Glancing, .. } => {
            (sound!("deflect"), 0.45, World)
        }
        SimEventKind::EnemyWindingUp { heavy: true } => (sound!("growl"), 0.8, World),
        SimEventKind::EnemyWindingUp { heavy: false } => (sound!("enemy-charge"), 0.22, World),
        SimEventKind::EnemyDashed => (sound!("dash"), 0.5, World),
        SimEventKind::EnemyCrashed | SimEventKind::Blasted { .. } => (sound!("blast"), 0.9, World),
        SimEventKind::EnemyArrived | SimEventKind::MineLaid => (sound!("mine-drop"), 0.5, World),
        SimEventKind::WaveAnnounced => (sound!("raid"), 0.5, Cockpit),
        SimEventKind::MineTripped => (sound!("mine-arm"), 0.5, World),
        SimEventKind::PickedUp(_) => (sound!("pickup"), 0.55, Cockpit),
        SimEventKind::Revived => (sound!("rescue"), 0.8, Cockpit),
        SimEventKind::Whisked => (sound!("warp"), 0.7, Cockpit),
        SimEventKind::SurgesJoined { .. } => (sound!("slam"), 0.8, Cockpit),
        SimEventKind::Hid => (sound!("hide"), 0.35, Cockpit),
        SimEventKind::RopeParted => (sound!("snag"), 0.8, World),
        SimEventKind::PodLost => (sound!("pod-lost"), 0.7, Cockpit),
        SimEventKind::FishEaten => (sound!("bite"), 0.25, World),
        SimEventKind::Exploded { radius: ..50.0 } => (sound!("pop"), 0.7, World),
        SimEventKind::ShotLanded { .. } => (sound!("bump"), 0.12, World),
        SimEventKind::Hurt { .. } => (sound!("hurt"), 0.9, World),
        SimEventKind::Bumped => (sound!("bump"), 0.7, World),
        SimEventKind::Exploded { .. } => (sound!("explosion"), 1.0, World),
        SimEventKind::Splashed => {
            (sound!("splash"), (event.at.velocity.length() / 900.0).clamp(0.15, 1.0), Cockpit)
        }
        SimEventKind::Pinged => (sound!("sonar"), 0.45, Cockpit),
        SimEventKind::Latched => (sound!("latch"), 0.8, World),
        SimEventKind::Released => (sound!("release"), 0.7, World),
        SimEventKind::Rescued { .. } => (sound!("rescue"), 0.6, Cockpit),
        SimEventKind::FishSheltered => (sound!("menu-move"), 0.08, World),
        SimEventKind::ClimbBegan => (sound!("breach"), 0.8, Cockpit),
        SimEventKind::GoalReached if progress.outcome.is_some() => return None,
        SimEventKind::GoalReached => (sound!("goal"), 0.4, Cockpit),
        SimEventKind::Docked => (sound!("dock"), 0.7, Cockpit),
        SimEventKind::Gathered => (sound!("gather"), 0.55, Cockpit),
        SimEventKind::WoundUp => (sound!("wind"), 0.6, Cockpit),
        SimEventKind::Surged { force } => (sound!("surge"), (0.6 + force * 0.1).min(1.0), Cockpit),
        SimEventKind::SurgeLanded { outcome: SurgeOutcome::Glanced, .. } => {
            (sound!("bump"), 0.8, World)
        }
        SimEventKind::SurgeLanded { outcome: SurgeOutcome::Braced, .. } => {
            (sound!("brace-hit"), 0.9, Cockpit)
        }
        SimEventKind::SurgeLanded { outcome: SurgeOutcome::Countered, .. } => {
            (sound!("counter"), 1.0, Cockpit)
        }
        SimEventKind::SurgeLanded { force, .. } => {
            (sound!("surge-hit"), (0.5 + force * 0.3).min(1.0), World)
        }
        SimEventKind::Turned { .. } => (sound!("turned"), 0.8, Cockpit),
        SimEventKind::Stolen => (sound!("stolen"), 0.6, Cockpit),
        SimEventKind::EnemyBraced => (sound!("brace"), 0.7, World),
        SimEventKind::CounterOffered => (sound!("counter-window"), 0.8, Cockpit),
        SimEventKind::TraitRose { id, .. } if session.catalog[id].pair_of.is_some() => {
            (sound!("pair"), 0.7, Cockpit)
        }
        SimEventKind::TraitRose { id, .. } => (&session.catalog[id].sound, 0.75, Cockpit),
        SimEventKind::TraitActed { id, .. } => (&session.catalog[id].sound, 0.5, World),
        SimEventKind::FittingActed { id, .. } => (&session.catalog[id].sound, 0.45, World),
        SimEventKind::WorldStripped(_) => (sound!("drain"), 0.6, Cockpit),
        SimEventKind::Fetched => (sound!("dock"), 0.7, Cockpit),
        SimEventKind::TraitSlept(_) | SimEventKind::FishLetGo(_) => {
            (sound!("let-go"), 0.5, Cockpit)
        }
        SimEventKind::SecretFound => (sound!("secret"), 0.8, Cockpit),
        SimEventKind::Slammed { power, .. } => (sound!("slam"), 0.7 + 0.3 * power, Cockpit),
        SimEventKind::PodThrown => (sound!("lob"), 0.7, World),
        SimEventKind::PodCaught => (sound!("catch"), 0.6, Cockpit),
        // These have sounds of their own.
        SimEventKind::Scored { award: Award::Fish | Award::Salvage | Award::Skim, .. }
        | SimEventKind::FlewBy { .. } => return None,
        SimEventKind::Scored { .. } => (sound!("points"), 0.35, Cockpit),
        SimEventKind::MultiplierRose => (sound!("multiplier"), 0.4, Cockpit),
        SimEventKind::Signalled(signal) => match signal {
            MachineSound::MimicWarning => (sound!("mimic-warn"), 0.75, World),
            MachineSound::MimicCall => (sound!("mimic-call"), 0.6, World),
            MachineSound::DropWarning => (sound!("skiff-warn"), 0.75, World),
            MachineSound::Drop => (sound!("skiff-drop"), 0.7, World),
            MachineSound::HaulWarning => (sound!("crane-warn"), 0.85, World),
            MachineSound::Haul => (sound!("crane-haul"), 0.75, World),
            MachineSound::Slide => (sound!("gate"), 0.85, World),
        },
        SimEventKind::Planned(news) => match news {
            PlanEvent::Opened => (sound!("hide"), 0.5, Cockpit),
            PlanEvent::Committed => (sound!("latch"), 0.6, Cockpit),
            PlanEvent::Refused => (sound!("deflect"), 0.6, Cockpit),
            PlanEvent::Dropped => (sound!("menu-back"), 0.5, Cockpit),
        },
        SimEventKind::Salvaged => (sound!("salvage"), 0.55, Cockpit),
        SimEventKind::Skimmed => (sound!("skim"), 0.6, Cockpit),
        SimEventKind::SlingReady => (sound!("sling-ready"), 0.6, Cockpit),
        SimEventKind::Slung => (sound!("sling"), 0.7, Cockpit),
        SimEventKind::FreighterBurned => (sound!("freighter-burn"), 0.8, World),
        SimEventKind::Struck => (sound!("comet-strike"), 0.9, World),
        SimEventKind::Nearing => (sound!("flyby"), 0.85, Cockpit),
        SimEventKind::WarpChanged => (sound!("warp"), 0.3, Cockpit),
    })
}

fn play_effects(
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
    mut calls: MessageReader<tidewell_game::flow::RadioCall>,
    mut known_outcome: Local<Option<Outcome>>,
    mut played: Local<u32>,
) {
    let new_outcome = progress
        .outcome
        .filter(|_| std::mem::replace(&mut *known_outcome, progress.outcome).is_none());
    *known_outcome = progress.outcome;
    // With no sound device not even the music starts, and Kira would queue every request for ever.
    if instances.is_empty() || instances.len() >= MAX_VOICES {
        events.clear();
        return feedback.clear();
    }

    let volume = settings.volume;
    let in_menus = feedback.read().map(|feedback| match feedback {
        MenuFeedback::Moved => (sound!("menu-move"), 0.3),
        MenuFeedback::Confirmed => (sound!("menu-confirm"), 0.45),
        MenuFeedback::Counted => (sound!("points"), 0.4),
        MenuFeedback::Ranked => (sound!("rank"), 0.7),
        MenuFeedback::WentBack => (sound!("menu-back"), 0.45),
    });
    let ending = new_outcome
        .map(|outcome| (if outcome == Outcome::Won { sound!("won") } else { sound!("lost") }, 0.7));
    for (name, gain) in in_menus
        .chain(ending)
        .chain(
            calls.read().filter_map(|it| Some((&session.catalog.voices.get(it.0.0)?.sound, 0.5))),
        )
        .chain(photos.read().map(|_| (sound!("shutter"), 0.6)))
        .chain(notices.is_changed().then_some((sound!("alarm"), 0.35)))
    {
        if let Some(sound) = bank.get(name.as_str()) {
            menus
                .play(sound.clear.clone())
                .with_volume(decibels(gain * volume.master * volume.menus));
        }
    }

    let sounds = events
        .read()
        .filter_map(|event| Some((sound_of(event, &session, &progress)?, event.at.position)));
    let thunder = thunder.read().map(|_| ((sound!("thunder"), 0.8, Source::World), view.centre));
    let mut this_frame = Vec::new();
    for ((name, gain, source), position) in sounds.chain(thunder) {
        // Copies that start together only add up to a louder one.
        let Some(sound) = bank.get(name.as_str()).filter(|_| !this_frame.contains(&name)) else {
            continue;
        };
        this_frame.push(name);
        let gain = gain
            * volume.master
            * volume.effects
            * if playing.is_mission() || playing.is_opening() { 1.0 } else { 0.25 };
        if source == Source::Cockpit {
            effects.play(sound.clear.clone()).with_volume(decibels(gain));
            continue;
        }
        *played += 1;
        let offset = (position - view.centre) / view.height;
        effects
            .play(if immersion.0 > 0.5 { &sound.muffled } else { &sound.clear }.clone())
            .with_volume(decibels(
                gain / (1.0 + offset.length_squared() / HALF_VOLUME_DISTANCE.powi(2)),
            ))
            .with_panning((offset.x * 0.7).clamp(-0.7, 0.7))
            .with_playback_rate(f64::from(0.95 + 0.1 * unit(*played, 0)));
    }
}

/// bevy_kira_audio keeps every instance that it has ever played.
fn remove_finished_instances(mut instances: ResMut<Assets<AudioInstance>>) {
    let finished =
        instances.iter().filter(|(_, instance)| instance.state() == PlaybackState::Stopped);
    for id in finished.map(|(id, _)| id).collect::<Vec<_>>() {
        instances.remove(id);
    }
}
