//! Kira streams the music through an output of its own, since `bevy_kira_audio` lends its to nobody.

use bevy::prelude::*;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Tween};
use tidewell_content::{AssetFiles, AssetName};

use super::blend::{Blend, Gains};

pub struct Jukebox {
    output: AudioManager,
    filter: FilterHandle,
}

impl Jukebox {
    pub fn open() -> Option<Self> {
        let mut settings = AudioManagerSettings::default();
        let filter = settings.main_track_builder.add_effect(FilterBuilder::new().resonance(0.3));
        let output = AudioManager::new(settings)
            .inspect_err(|error| warn!("there is no output for music: {error}"));
        Some(Self { output: output.ok()?, filter })
    }

    /// A piece that cannot be played is silent.
    pub fn play(&mut self, layers: &[AssetName], files: &AssetFiles) -> Piece {
        let gains = Gains::silent(layers.len());
        let mut start = || -> Result<_> {
            let files = layers.iter().map(|name| files.bytes(&format!("audio/{name}.ogg")));
            let blend = Blend::new(files.collect::<std::io::Result<_>>()?, gains.clone())?;
            Ok(self.output.play(StreamingSoundData::from_decoder(blend))?)
        };
        let sound = start().inspect_err(|error| warn!("{layers:?} cannot be played: {error}")).ok();
        Piece { gains, sound }
    }

    pub fn filter(&mut self, hertz: f32) {
        self.filter.set_cutoff(f64::from(hertz), Tween::default());
    }
}

pub struct Piece {
    gains: Gains,
    sound: Option<StreamingSoundHandle<std::convert::Infallible>>,
}

impl Piece {
    pub fn set_gains(&self, gains: &[f32]) {
        self.gains.set(gains);
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        self.sound.iter_mut().for_each(|it| it.stop(Tween::default()));
    }
}
