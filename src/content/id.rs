//! The ids by which saves and data refer to things. They outlast a change of title or of order.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A name by which saves and data files refer to a thing. Letter case and spaces at its ends are
/// ignored.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(from = "String", into = "String")]
pub struct StableId(String);

impl From<StableId> for String {
    fn from(id: StableId) -> Self {
        id.0
    }
}

impl StableId {
    /// Makes an id from text, by trimming it and putting it in lower case.
    pub fn new(text: &str) -> Self {
        Self(text.trim().to_lowercase())
    }

    /// The id with a capital letter, as the name that it was made from is shown.
    pub fn to_name(&self) -> String {
        crate::sentence_case(&self.0)
    }

    /// Stands for whatever is at a place in a list, for an old save whose mission is not known.
    pub fn of_place(index: usize) -> Self {
        Self(format!("#{index}"))
    }

    /// Returns the index of this id in `ids`. An id from `of_place` gives the index that it stands
    /// for.
    pub fn place_in(&self, ids: &[Self]) -> Option<usize> {
        let by_place = || (0..ids.len()).find(|index| Self::of_place(*index) == *self);
        ids.iter().position(|id| id == self).or_else(by_place)
    }

    /// The id of something whose file may leave it to be its name.
    pub(super) fn or_name(id: &Option<Self>, name: &str) -> Self {
        id.clone().unwrap_or_else(|| Self::new(name))
    }

    /// The words that a file would give `value` in, joined by hyphens.
    pub(super) fn words_of(value: &impl Serialize) -> String {
        let written = ron::to_string(value).unwrap_or_default();
        let words = written.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        words.collect::<Vec<_>>().join("-")
    }

    /// Returns an id for each thing: the one that it is given, or else its stem with the first free
    /// number.
    pub(super) fn fill_in(things: impl Iterator<Item = (Option<Self>, String)>) -> Vec<Self> {
        let things: Vec<_> = things.collect();
        let mut taken: Vec<Self> = things.iter().filter_map(|(id, _)| id.clone()).collect();
        let fill = |(given, stem): (Option<Self>, String)| {
            given.unwrap_or_else(|| {
                let (stem, mut number) = (Self::new(&stem), 1);
                let mut id = stem.clone();
                while taken.contains(&id) {
                    number += 1;
                    id = Self(format!("{stem}-{number}"));
                }
                taken.push(id.clone());
                id
            })
        };
        things.into_iter().map(fill).collect()
    }
}

impl From<String> for StableId {
    fn from(text: String) -> Self {
        Self::new(&text)
    }
}

impl Display for StableId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
