//! Names in files, and the things that they stand for.

use serde::{Deserialize, Serialize};

use super::{StableId, short_name};

/// How alike two names must be, from 0 to 1, for one to be offered in place of the other.
const LEAST_SIMILARITY: f64 = 0.6;

/// A name as a file gives it. `id` means nothing until the file has been checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(from = "String", into = "String", bound = "Id: Clone + Default")]
pub struct Named<Id> {
    /// The name as it is written.
    pub name: String,
    /// What the name refers to.
    pub id: Id,
}

impl<Id: Default> Named<Id> {
    /// Makes a name that has not been looked up yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), id: Id::default() }
    }

    /// Finds this name among `known`, which are things of the kind `what`, or says why not.
    pub(super) fn resolve(
        &mut self,
        what: &str,
        known: impl IntoIterator<Item = (Id, impl AsRef<str>)>,
    ) -> Result<(), String> {
        let mut names = Vec::new();
        for (id, name) in known {
            if same_name(name.as_ref(), &self.name) {
                self.id = id;
                return Ok(());
            }
            names.push(name.as_ref().to_owned());
        }
        Err(no_such(what, &self.name, &names))
    }
}

impl<Id> PartialEq for Named<Id> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl<Id: Default> From<String> for Named<Id> {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

impl<Id> From<Named<Id>> for String {
    fn from(named: Named<Id>) -> Self {
        named.name
    }
}

/// Returns whether two names match, ignoring case and surrounding whitespace.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    StableId::new(a) == StableId::new(b)
}

/// The one of `known` that `typed` is most likely a slip for.
pub(super) fn near_name<'a>(typed: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and nobody mistypes a whole page.
    let start = |text: &str| text.trim().to_lowercase().chars().take(64).collect::<String>();
    let typed = start(typed);
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&typed, &start(name));
    let scored = known.iter().map(|name| (likeness(name.as_ref()), name.as_ref()));
    let best =
        scored.filter(|(score, _)| *score >= LEAST_SIMILARITY).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, name)| name)
}

/// Says that there is no `what` called `typed`, with a near name or else all that there are.
pub(super) fn no_such(what: &str, typed: &str, known: &[impl AsRef<str>]) -> String {
    let all: Vec<_> = known.iter().map(|name| short_name(name.as_ref())).collect();
    let (near, typed) = (near_name(typed, known).map(short_name), short_name(typed));
    match near {
        Some(near) => format!("there is no {what} {typed:?}; did you mean `{near}`?"),
        None if all.is_empty() => format!("there is no {what} {typed:?} (known: none)"),
        None => format!("there is no {what} {typed:?} (known: {})", all.join(", ")),
    }
}

/// Pairs each name with the id that `id` makes of its place in the list.
pub(super) fn numbered<Id, Name>(
    id: impl Fn(usize) -> Id,
    names: impl IntoIterator<Item = Name>,
) -> impl Iterator<Item = (Id, Name)> {
    names.into_iter().enumerate().map(move |(index, name)| (id(index), name))
}
