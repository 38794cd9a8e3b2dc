//! Every sound, with a muffled copy made as it loads. Kira has no filters to do that live.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy_kira_audio::prelude::{AudioSource, Frame, StaticSoundData};
use biquad::{Biquad, Coefficients, DirectForm2Transposed, Q_BUTTERWORTH_F32, ToHertz, Type};

use crate::content::AssetFiles;

pub const MUSIC: &str = "music/";
/// Under water, sound falls away above this many hertz.
const CUTOFF: f32 = 950.0;
/// The filter first hears this many frames of a sound's end, so that a loop has no click.
const RUN_UP: usize = 2048;
/// With no highs left, a muffled copy needs only one frame in up to this many.
const THINNEST: usize = 5;

pub struct Sound {
    pub clear: Handle<AudioSource>,
    pub muffled: Handle<AudioSource>,
}

enum Entry {
    Loading(Handle<AudioSource>),
    Muffling(Handle<AudioSource>, Task<Option<StaticSoundData>>),
    Ready(Sound),
}

/// Effects are always in it. Music is in it only while it is wanted, as a piece takes 30 MB.
#[derive(Resource)]
pub struct Bank(HashMap<String, Entry>);

impl FromWorld for Bank {
    fn from_world(world: &mut World) -> Self {
        let mut bank = Self(HashMap::new());
        for (name, _) in AssetFiles::embedded_under("audio", "ogg") {
            if !name.starts_with(MUSIC) {
                bank.request(&name, world.resource());
            }
        }
        bank
    }
}

impl Bank {
    /// By its path under `assets/audio`, without the extension. `None` until it is ready to play.
    pub fn get(&self, name: &str) -> Option<&Sound> {
        match self.0.get(name)? {
            Entry::Ready(sound) => Some(sound),
            _ => None,
        }
    }

    pub fn request(&mut self, name: &str, server: &AssetServer) {
        self.0
            .entry_ref(name)
            .or_insert_with(|| Entry::Loading(server.load(format!("audio/{name}.ogg"))));
    }

    pub fn keep_music(&mut self, wanted: impl Fn(&str) -> bool) {
        self.0.retain(|name, _| !name.starts_with(MUSIC) || wanted(name));
    }
}

pub(super) fn muffle(mut bank: ResMut<Bank>, mut sources: ResMut<Assets<AudioSource>>) {
    for entry in bank.0.values_mut() {
        *entry = match entry {
            Entry::Loading(clear) if let Some(source) = sources.get(&*clear) => {
                let sound = source.sound.clone();
                Entry::Muffling(
                    clear.clone(),
                    AsyncComputeTaskPool::get().spawn(async move { low_pass(&sound) }),
                )
            }
            Entry::Muffling(clear, task) => {
                let Some(muffled) = check_ready(task) else { continue };
                let muffled =
                    muffled.map_or(clear.clone(), |sound| sources.add(AudioSource { sound }));
                Entry::Ready(Sound { clear: clear.clone(), muffled })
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
    let stride = (1..=THINNEST).rfind(divides)?;
    Some(StaticSoundData {
        sample_rate: clear.sample_rate / stride as u32,
        frames: clear
            .frames
            .iter()
            .map(filter)
            .collect::<Vec<_>>()
            .into_iter()
            .step_by(stride)
            .collect(),
        ..clear.clone()
    })
}
