//! The page fetches, decodes and plays the music, all off the game's one thread.

use tidewell_content::{AssetFiles, AssetName};
use tidewell_platform::page;

pub struct Jukebox;

impl Jukebox {
    pub fn open() -> Option<Self> {
        Some(Self)
    }

    pub fn play(&mut self, layers: &[AssetName], _: &AssetFiles) -> Piece {
        Piece(page::play_music(layers.iter().map(AssetName::to_string).collect()))
    }

    pub fn filter(&mut self, hertz: f32) {
        page::filter_music(hertz);
    }
}

pub struct Piece(page::Music);

impl Piece {
    pub fn set_gains(&self, gains: &[f32]) {
        self.0.set_gains(gains);
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        self.0.stop();
    }
}
