//! Names in files, and the ids that they stand for.

use serde::Deserialize;

use super::check::Mistake;

/// A name as a file gives it. Loading the file looks up its id, or fails.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String", bound = "Id: Default")]
pub struct Named<Id> {
    pub name: String,
    pub id: Id,
}

impl<Id: Default> From<String> for Named<Id> {
    fn from(name: String) -> Self {
        Self { name, id: Id::default() }
    }
}

impl<Id> Named<Id> {
    /// Finds this name among `known`, which are things of the kind `what`.
    pub(super) fn resolve<'a>(
        &mut self,
        what: &str,
        known: impl IntoIterator<Item = (Id, &'a str)>,
    ) -> Result<(), Mistake> {
        let mut names = Vec::new();
        for (id, name) in known {
            if same_name(name, &self.name) {
                self.id = id;
                return Ok(());
            }
            names.push(name);
        }
        let choice = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        Err(Mistake::about(
            &self.name,
            format!("there is no {what} {:?} (known: {choice})", self.name),
        ))
    }
}

/// Letter case and stray spaces do not make another name.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// Pairs each name with the id that `id` makes of its place in the list.
pub(super) fn numbered<'a, Id>(
    id: impl Fn(usize) -> Id,
    names: impl IntoIterator<Item = &'a String>,
) -> impl Iterator<Item = (Id, &'a str)> {
    names.into_iter().enumerate().map(move |(index, name)| (id(index), name.as_str()))
}
