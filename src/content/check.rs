//! Collects the mistakes of meaning in a definition, each with the path to the value at fault.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Catalog, Named, StableId, short_name, shortened};

/// The most mistakes that are reported for one file.
pub(super) const MOST_MISTAKES: usize = 100;

/// A name that nothing has. Looking it up makes the checker note the names that would do.
pub const UNCHOSEN: &str = "\0";
/// The longest message, in characters. A message may quote names, which have no limit.
const LONGEST_MESSAGE: usize = 600;

/// One step of the path from the top of a file to a value: into a field, or into an item of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathStep {
    /// Into the field of this name.
    Field(&'static str),
    /// Into the item with this index.
    Item(usize),
}

/// One thing that is wrong in a definition, with the path to the value at fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// The way from the top of the definition to the value.
    pub path: Vec<PathStep>,
    /// What is wrong, in words for the author.
    pub cause: String,
    pub(super) kind: MistakeKind,
}

/// What sort of thing a [`Mistake`] says is wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MistakeKind {
    /// The value itself is not allowed.
    Value,
    /// Something else is missing from the file.
    CrossReference,
    /// A thing cannot be played where it is, though it can be drawn there.
    Placement,
}

/// Walks a definition, and remembers where in it each mistake was found. Wherever a method takes a
/// `field`, an empty one means the value that the walk is at.
pub struct Checker<'a> {
    pub catalog: &'a Catalog,
    path: Vec<PathStep>,
    /// What messages call the thing that is being checked.
    subject: Option<String>,
    mistakes: Vec<Mistake>,
    /// How many mistakes were found, including those past the most that are kept.
    count: usize,
    /// The names that were known where [`UNCHOSEN`] was looked up.
    choices: Vec<String>,
}

impl<'a> Checker<'a> {
    /// In place of the name of a field, this means the value that is being checked itself.
    pub const HERE: &'static str = "";

    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            path: Vec::new(),
            subject: None,
            mistakes: Vec::new(),
            count: 0,
            choices: Vec::new(),
        }
    }

    /// Returns the mistakes that were recorded, in the order in which they were found.
    pub fn finish(self) -> Vec<Mistake> {
        self.mistakes
    }

    /// Returns the names that could stand in the place of [`UNCHOSEN`].
    pub fn into_choices(self) -> Vec<String> {
        self.choices
    }

    fn step<R>(&mut self, step: PathStep, check: impl FnOnce(&mut Self) -> R) -> R {
        let subject = self.subject.clone();
        self.path.push(step);
        let result = check(self);
        self.path.pop();
        self.subject = subject;
        result
    }

    /// Runs `check` with `field` added to the path at which mistakes are reported.
    pub fn field<R>(&mut self, field: &'static str, check: impl FnOnce(&mut Self) -> R) -> R {
        self.step(PathStep::Field(field), check)
    }

    /// Runs `check` with a list's `index` added to the path at which mistakes are reported.
    pub fn item<R>(&mut self, index: usize, check: impl FnOnce(&mut Self) -> R) -> R {
        self.step(PathStep::Item(index), check)
    }

    /// Checks each item of the list in `field`.
    pub fn each<T>(
        &mut self,
        field: &'static str,
        items: impl IntoIterator<Item = T>,
        mut check: impl FnMut(&mut Self, T),
    ) {
        self.field(field, |checker| {
            for (index, item) in items.into_iter().enumerate() {
                if checker.count < MOST_MISTAKES {
                    checker.item(index, |checker| check(checker, item));
                }
            }
        });
    }

    /// Names what messages are about, until the walk leaves the value that it is at.
    pub fn about(&mut self, subject: &str) {
        self.subject = Some(short_name(subject));
    }

    /// Whether `check` finds nothing wrong. What depends on it is skipped otherwise, so that one
    /// mistake is not reported as several.
    pub fn passes(&mut self, check: impl FnOnce(&mut Self)) -> bool {
        let before = self.count;
        check(self);
        self.count == before && self.count < MOST_MISTAKES
    }

    fn report(&mut self, field: &'static str, cause: String, kind: MistakeKind) {
        self.count += 1;
        if self.count <= MOST_MISTAKES {
            let steps = self.path.iter().copied().chain([PathStep::Field(field)]);
            let path = steps.filter(|step| *step != PathStep::Field(Self::HERE)).collect();
            self.mistakes.push(Mistake { path, cause: shortened(&cause, LONGEST_MESSAGE), kind });
        }
    }

    /// Records a mistake in `field`, or at the current path if `field` is empty.
    pub fn refuse(&mut self, field: &'static str, cause: impl Display) {
        self.report(field, cause.to_string(), MistakeKind::Value);
    }

    /// Records that the thing in `field` is where it cannot be played, such as inside rock.
    pub fn refuse_place(&mut self, field: &'static str, cause: impl Display) {
        self.report(field, cause.to_string(), MistakeKind::Placement);
    }

    /// Reports `cause` unless `is_there`. Use it for something that the rest of the file must
    /// provide.
    pub fn require(&mut self, is_there: bool, cause: &str) {
        if !is_there {
            self.report(Checker::HERE, cause.to_owned(), MistakeKind::CrossReference);
        }
    }

    /// Refuses a value outside `range`, which NaN always is.
    pub fn within<T: PartialOrd + Display>(
        &mut self,
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> bool {
        self.limit(field, field, value, range)
    }

    /// Like `within`, but for a `measure` that is worked out from `field`.
    pub fn limit<T: PartialOrd + Display>(
        &mut self,
        field: &'static str,
        measure: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> bool {
        let fits = range.contains(&value);
        if !fits {
            let what = match &self.subject {
                Some(subject) => format!("the {measure} of {subject:?}"),
                None if measure == field => format!("`{field}`"),
                None => format!("the {measure}"),
            };
            let (least, most) = range.into_inner();
            self.refuse(field, format!("{what} is {value}, but must be from {least} to {most}"));
        }
        fits
    }

    /// Looks a name up among things that the data files define.
    pub fn find_in_catalog<Id: Default>(
        &mut self,
        field: &'static str,
        name: &mut Named<Id>,
        what: &str,
        known: impl IntoIterator<Item = (Id, impl AsRef<str>)>,
    ) -> bool {
        self.find(field, name, what, known, MistakeKind::Value)
    }

    /// Looks a name up among things that this file defines.
    pub fn find_in_file<Id: Default>(
        &mut self,
        field: &'static str,
        name: &mut Named<Id>,
        what: &str,
        known: impl IntoIterator<Item = (Id, impl AsRef<str>)>,
    ) -> bool {
        self.find(field, name, what, known, MistakeKind::CrossReference)
    }

    fn find<Id: Default>(
        &mut self,
        field: &'static str,
        name: &mut Named<Id>,
        what: &str,
        known: impl IntoIterator<Item = (Id, impl AsRef<str>)>,
        kind: MistakeKind,
    ) -> bool {
        if name.name == UNCHOSEN {
            self.choices = known.into_iter().map(|(_, it)| it.as_ref().to_owned()).collect();
            self.report(field, format!("no {what} has been chosen"), kind);
            return false;
        }
        name.resolve(what, known).map_err(|cause| self.report(field, cause, kind)).is_ok()
    }

    /// Refuses a name that is among `taken`, and otherwise adds it to them.
    pub fn claim(&mut self, field: &'static str, name: &str, taken: &mut Vec<StableId>) {
        let id = StableId::new(name);
        if taken.contains(&id) {
            self.refuse(field, format!("the {field} {name:?} is used twice"));
        } else {
            taken.push(id);
        }
    }
}
