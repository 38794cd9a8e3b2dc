//! Which letters the game's font can draw.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::{FontRef, MetadataProvider};

static LETTERS: LazyLock<Charmap> = LazyLock::new(|| {
    FontRef::new(damascene_fonts_inter::INTER_VARIABLE).expect("the font is built in").charmap()
});

/// Returns the letters of `text` that the font lacks, each once. They would be drawn as boxes.
pub fn missing_letters(text: &str) -> Vec<char> {
    let mut missing = Vec::new();
    for letter in text.chars().filter(|it| !it.is_whitespace() && LETTERS.map(*it).is_none()) {
        if !missing.contains(&letter) {
            missing.push(letter);
        }
    }
    missing
}
