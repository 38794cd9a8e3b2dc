//! The page fetches, decodes and plays the music, all off the game's one thread.

use tidewell_content::{AssetFiles, AssetName};
use tidewell_platform::page;

/// Plays music in a browser, by calling the page's scripts.
pub struct MusicPlayer;

impl MusicPlayer {
    /// Returns the player. It never fails, because the page owns the output.
    pub fn open() -> Option<Self> {
        Some(Self)
    }

    /// Asks the page to fetch the layers, and to loop them in step once all have arrived.
    pub fn play(&mut self, layers: &[AssetName], _: &AssetFiles) -> PlayingMusic {
        PlayingMusic(page::play_music(layers.iter().map(AssetName::to_string).collect()))
    }

    /// Sets the cutoff frequency of the low-pass filter that all music goes through.
    pub fn set_cutoff(&mut self, hertz: f32) {
        page::filter_music(hertz);
    }
}

/// A piece of music that is playing. Dropping it stops the music.
pub struct PlayingMusic(page::Music);

impl PlayingMusic {
    /// Sets the linear gain of each layer, in the order in which they were given to `play`.
    pub fn set_gains(&self, gains: &[f32]) {
        self.0.set_gains(gains);
    }
}

impl Drop for PlayingMusic {
    fn drop(&mut self) {
        self.0.stop();
    }
}
