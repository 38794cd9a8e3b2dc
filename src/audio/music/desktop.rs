//! Streams the music through a Kira output of its own, because `bevy_kira_audio` does not expose
//! its output.

use bevy::prelude::*;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Tween};
use tidewell_content::{AssetFiles, AssetName};

use super::blend::{Blend, Gains};

/// Plays music on a desktop, through one low-pass filter.
pub struct MusicPlayer {
    output: AudioManager,
    filter: FilterHandle,
}

impl MusicPlayer {
    /// Opens the audio device. Logs a warning and returns `None` if that fails.
    pub fn open() -> Option<Self> {
        let mut settings = AudioManagerSettings::default();
        let filter = settings.main_track_builder.add_effect(FilterBuilder::new().resonance(0.3));
        let output = AudioManager::new(settings)
            .inspect_err(|error| warn!("there is no output for music: {error}"));
        Some(Self { output: output.ok()?, filter })
    }

    /// Starts looping the layers in step, each at a gain of zero. A piece that cannot be played
    /// logs a warning and stays silent.
    pub fn play(&mut self, layers: &[AssetName], files: &AssetFiles) -> PlayingMusic {
        let gains = Gains::silent(layers.len());
        let mut start = || -> Result<_> {
            let files = layers.iter().map(|name| files.bytes(&format!("audio/{name}.ogg")));
            let blend = Blend::new(files.collect::<std::io::Result<_>>()?, gains.clone())?;
            Ok(self.output.play(StreamingSoundData::from_decoder(blend))?)
        };
        let sound = start().inspect_err(|error| warn!("{layers:?} cannot be played: {error}")).ok();
        PlayingMusic { gains, sound }
    }

    /// Sets the cutoff frequency of the low-pass filter that all music goes through.
    pub fn set_cutoff(&mut self, hertz: f32) {
        self.filter.set_cutoff(f64::from(hertz), Tween::default());
    }
}

/// A piece of music that is playing. Dropping it stops the music.
pub struct PlayingMusic {
    gains: Gains,
    sound: Option<StreamingSoundHandle<std::convert::Infallible>>,
}

impl PlayingMusic {
    /// Sets the linear gain of each layer, in the order in which they were given to `play`.
    pub fn set_gains(&self, gains: &[f32]) {
        self.gains.set(gains);
    }
}

impl Drop for PlayingMusic {
    fn drop(&mut self) {
        self.sound.iter_mut().for_each(|it| it.stop(Tween::default()));
    }
}
