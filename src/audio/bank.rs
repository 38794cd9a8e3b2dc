//! Every sound but the music, with a muffled copy made as it loads. `bevy_kira_audio` has no live filters.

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

const MUSIC: &str = "music/";
/// Under water, sound falls away above this many hertz.
const CUTOFF: f32 = 950.0;
/// The filter first hears this many frames of a sound's end, so that a loop has no click.
const RUN_UP: usize = 2048;
/// With no highs left, a muffled copy needs only this many frames a second.
const THINNEST: u32 = 8820;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SoundBank>().add_systems(
        Update,
        (load.run_if(can_be_heard.and_then(resource_changed::<MissionList>)), muffle)
            .chain()
            .in_set(AudioSystems::Prepare),
    );
}

pub struct Sound {
    pub clear: Handle<AudioSource>,
    pub muffled: Handle<AudioSource>,
}

enum LoadState {
    Loading(Handle<AudioSource>),
    Muffling(Handle<AudioSource>, Task<Option<StaticSoundData>>),
    Ready(Sound),
}

#[derive(Resource, Default)]
pub struct SoundBank(HashMap<String, LoadState>);

impl SoundBank {
    /// By its path under `assets/audio`, without the extension. `None` until it is ready to play.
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

fn load(missions: Res<MissionList>, server: Res<AssetServer>, mut bank: ResMut<SoundBank>) {
    let built_in = AssetFiles::built_in_under("audio", "ogg");
    built_in
        .filter(|(name, _)| !name.starts_with(MUSIC))
        .for_each(|(name, _)| bank.request(&name, &server));
    // A folder of assets may have sounds of its own.
    let catalog = &missions.library.catalog;
    for sound in
        catalog.weapons.iter().map(|it| &it.sound).chain(catalog.voices.iter().map(|it| &it.sound))
    {
        bank.request(sound.as_str(), &server);
    }
}

fn muffle(mut bank: ResMut<SoundBank>, mut sources: ResMut<Assets<AudioSource>>) {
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

fn low_pass(clear: &StaticSoundData) -> Option<StaticSoundData> {
    let rate = (clear.sample_rate as f32).hz();
    let coefficients =
        Coefficients::<f32>::from_params(Type::LowPass, rate, CUTOFF.hz(), Q_BUTTERWORTH_F32)
            .ok()?;
    let [mut left, mut right] = [DirectForm2Transposed::<f32>::new(coefficients); 2];
    let mut filter = |frame: &Frame| Frame::new(left.run(frame.left), right.run(frame.right));
    for frame in &clear.frames[clear.frames.len().saturating_sub(RUN_UP)..] {
        filter(frame);
    }
    // Only a stride that divides both keeps the two copies of a loop in step for ever.
    let divides = |stride: &usize| {
        clear.frames.len().is_multiple_of(*stride)
            && (clear.sample_rate as usize).is_multiple_of(*stride)
    };
    let stride = (1..=(clear.sample_rate / THINNEST).max(1) as usize).rfind(divides)?;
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
