//! What a menu shows beside its list.

use tidewell_content::{AssetName, Rarity};

/// A picture with some facts about it: a ship, a fitting or a voyage.
#[derive(Clone, Default)]
pub struct Card {
    /// The picture at its top.
    pub picture: Option<AssetName>,
    /// A small line of text above the title.
    pub eyebrow: String,
    /// What it is about.
    pub title: String,
    /// A sentence under the title.
    pub text: String,
    /// The facts, each on a line or two.
    pub facts: Vec<Fact>,
    /// Small pictures, in a row at its foot.
    pub icons: Vec<AssetName>,
    /// The colour of its edge, if it has one.
    pub rarity: Option<Rarity>,
}

/// One line of a [`Card`].
#[derive(Clone)]
pub struct Fact {
    /// The mark that stands before it.
    pub icon: AssetName,
    /// Its words.
    pub text: String,
    /// Whether it is good news or bad.
    pub tone: Tone,
}

/// Whether a [`Fact`] is good news or bad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// It is neither.
    Plain,
    /// It is in the player's favour.
    Good,
    /// It is a cost or a lack.
    Bad,
}

impl Fact {
    pub(super) fn new(icon: &AssetName, tone: Tone, text: impl Into<String>) -> Self {
        Self { icon: icon.clone(), text: text.into(), tone }
    }
}
