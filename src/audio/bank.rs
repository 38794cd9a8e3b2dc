//! Loads every sound except the music, and makes a muffled copy of each for use under water. The
//! copy is needed because `bevy_kira_audio` has no live filters.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_kira_audio::prelude::{AudioSource, Frame, StaticSoundData};
use biquad::{Biquad, Coefficients, DirectForm2Transposed, Q_BUTTERWORTH_F32, ToHertz, Type};
use tidewell_content::AssetFiles;
use tidewell_game::flow::MissionList;
use tidewell_platform::{SOUND_SOURCE, can_be_heard};

use super::AudioSystems;

const MUSIC_FOLDER: &str = "music/";
/// Under water, sound falls away above this many hertz.
const CUTOFF: f32 = 950.0;
/// The filter first runs over this many frames of a sound's end, so that a loop has no click.
const FILTER_WARM_UP_FRAMES: usize = 2048;
/// A muffled copy has no high frequencies, so it needs only this many frames a second.
const MUFFLED_MIN_SAMPLE_RATE: u32 = 8820;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SoundBank>().add_systems(
        Update,
        (
            load_sounds.run_if(can_be_heard.and_then(resource_changed::<MissionList>)),
            make_muffled_copies,
        )
            .chain()
            .in_set(AudioSystems::Prepare),
    );
}

/// A loaded sound, in its two versions.
pub struct Sound {
    /// The sound as it is in its file.
    pub clear: Handle<AudioSource>,
    /// The low-pass filtered copy, which is heard under water.
    pub muffled: Handle<AudioSource>,
}

/// How far a sound is on its way from a file to being playable.
enum LoadState {
    Loading(Handle<AudioSource>),
    Muffling(Handle<AudioSource>, Task<Option<StaticSoundData>>),
    Ready(Sound),
}

/// Every sound that has been requested, by name.
#[derive(Resource, Default)]
pub struct SoundBank(HashMap<String, LoadState>);

impl SoundBank {
    /// Finds a sound by its path under `assets/audio`, without the extension. Returns `None` until
    /// the sound is ready to play.
    pub fn get(&self, name: &str) -> Option<&Sound> {
        match self.0.get(name)? {
            LoadState::Ready(sound) => Some(sound),
            _ => None,
        }
    }

    fn request(&mut self, name: &str, server: &AssetServer) {
        self.0.entry_ref(name).or_insert_with(|| {
            LoadState::Loading(server.load(format!("{SOUND_SOURCE}audio/{name}.ogg")))
        });
    }
}

fn load_sounds(missions: Res<MissionList>, server: Res<AssetServer>, mut bank: ResMut<SoundBank>) {
    let built_in = AssetFiles::built_in_under("audio", "ogg");
    built_in
        .filter(|(name, _)| !name.starts_with(MUSIC_FOLDER))
        .for_each(|(name, _)| bank.request(&name, &server));
    // A folder of assets may have sounds of its own.
    let catalog = &missions.library.catalog;
    let weapons = catalog.weapons.iter().map(|it| &it.sound);
    let voices = catalog.voices.iter().map(|it| &it.sound);
    let fittings = catalog.fittings.iter().map(|it| &it.sound);
    for sound in
        weapons.chain(voices).chain(fittings).chain(catalog.traits.iter().map(|it| &it.sound))
    {
        bank.request(sound.as_str(), &server);
    }
}

fn make_muffled_copies(mut bank: ResMut<SoundBank>, mut sources: ResMut<Assets<AudioSource>>) {
    for entry in bank.0.values_mut() {
        *entry = match entry {
            LoadState::Loading(clear) if let Some(source) = sources.get(&*clear) => {
                let sound = source.sound.clone();
                LoadState::Muffling(
                    clear.clone(),
                    AsyncComputeTaskPool::get().spawn(async move { low_pass(&sound) }),
                )
            }
            LoadState::Muffling(clear, task) => {
                let Some(muffled) = check_ready(task) else { continue };
                let muffled =
                    muffled.map_or(clear.clone(), |sound| sources.add(AudioSource { sound }));
                LoadState::Ready(Sound { clear: clear.clone(), muffled })
            }
            _ => continue,
        };
    }
}

/// Makes the muffled copy of a sound: filtered at `CUTOFF`, and at a lower sample rate.
fn low_pass(clear: &StaticSoundData) -> Option<StaticSoundData> {
    let rate = (clear.sample_rate as f32).hz();
    let coefficients =
        Coefficients::<f32>::from_params(Type::LowPass, rate, CUTOFF.hz(), Q_BUTTERWORTH_F32)
            .ok()?;
    let [mut left, mut right] = [DirectForm2Transposed::<f32>::new(coefficients); 2];
    let mut filter = |frame: &Frame| Frame::new(left.run(frame.left), right.run(frame.right));
    for frame in &clear.frames[clear.frames.len().saturating_sub(FILTER_WARM_UP_FRAMES)..] {
        filter(frame);
    }
    // Only a stride that divides both keeps the two copies of a loop in step for ever.
    let divides = |stride: &usize| {
        clear.frames.len().is_multiple_of(*stride)
            && (clear.sample_rate as usize).is_multiple_of(*stride)
    };
    let stride =
        (1..=(clear.sample_rate / MUFFLED_MIN_SAMPLE_RATE).max(1) as usize).rfind(divides)?;
    // The filter hears every frame, but only the first of each run is ever stored.
    let thin = |run: &[Frame]| run.iter().map(&mut filter).reduce(|first, _| first);
    Some(StaticSoundData {
        sample_rate: clear.sample_rate / stride as u32,
        frames: clear.frames.chunks(stride).map(thin).map(Option::unwrap_or_default).collect(),
        ..clear.clone()
    })
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use super::*;

    fn tone(hertz: f32, frames: u32) -> StaticSoundData {
        let at = |frame| Frame::from_mono((TAU * hertz * frame as f32 / 44_100.0).sin());
        let frames = (0..frames).map(at).collect();
        StaticSoundData { sample_rate: 44_100, frames, settings: default(), slice: None }
    }

    #[test]
    fn a_muffled_copy_keeps_the_lows_and_loses_the_highs() {
        let peak = |hertz| {
            let muffled = low_pass(&tone(hertz, 44_100)).unwrap();
            muffled.frames.iter().map(|frame| frame.left.abs()).fold(0.0, f32::max)
        };
        assert!(peak(200.0) > 0.95);
        assert!(peak(6000.0) < 0.05);
    }

    #[test]
    fn a_muffled_loop_lasts_exactly_as_long_as_its_clear_copy() {
        for frames in 4400..4420 {
            let muffled = low_pass(&tone(200.0, frames)).unwrap();
            assert_eq!(muffled.frames.len() as u32 * 44_100, frames * muffled.sample_rate);
        }
    }
}
