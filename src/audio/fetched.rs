//! Music in a browser, which fetches it when it is wanted and decodes it off the game's one thread.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_kira_audio::prelude::{AudioSource, Frame, StaticSoundData};

use super::AudioSystems;
use super::bank::{LoadState, SoundBank};
use crate::platform::page::{self, Music};

/// In hertz. It is that of the files, so nothing is resampled.
const SAMPLE_RATE: u32 = 44_100;

pub(super) fn plugin(app: &mut App) {
    app.init_non_send::<Fetching>().add_systems(Update, fetch.in_set(AudioSystems::Recover));
}

#[derive(Default)]
struct Fetching(HashMap<String, Music>);

/// Takes in one layer a frame, since each is tens of megabytes to copy.
fn fetch(
    mut fetching: NonSendMut<Fetching>,
    mut bank: ResMut<SoundBank>,
    mut sources: ResMut<Assets<AudioSource>>,
) {
    fetching.0.retain(|name, _| matches!(bank.0.get(name), Some(LoadState::Wanted)));
    for (name, state) in bank.0.iter_mut().filter(|(_, it)| matches!(it, LoadState::Wanted)) {
        let music =
            fetching.0.entry_ref(name).or_insert_with(|| page::fetch_music(name, SAMPLE_RATE));
        if let (Some(left), Some(right)) = (music.channel(0), music.channel(1)) {
            let frames = left.into_iter().zip(right).map(|(left, right)| Frame::new(left, right));
            let sound = StaticSoundData {
                sample_rate: SAMPLE_RATE,
                frames: frames.collect(),
                settings: default(),
                slice: None,
            };
            *state = LoadState::Loading(sources.add(AudioSource { sound }));
            return;
        }
    }
}
