//! The way from the top of a mission to one of its values.

use bevy::prelude::*;
use tidewell_content::PathStep;

/// The way to a value. A variant of an enum is a step too, as if it were a field.
#[derive(Clone, Debug, Default, PartialEq, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(opaque))]
pub struct ValuePath(Vec<PathStep>);

impl From<&[PathStep]> for ValuePath {
    fn from(steps: &[PathStep]) -> Self {
        Self(steps.to_vec())
    }
}

impl ValuePath {
    /// The path of one of the mission's own fields.
    pub fn of(field: &'static str) -> Self {
        Self::default().field(field)
    }

    pub fn field(&self, name: &'static str) -> Self {
        Self([&self[..], &[PathStep::Field(name)]].concat())
    }

    pub fn item(&self, index: usize) -> Self {
        Self([&self[..], &[PathStep::Item(index)]].concat())
    }

    /// The path of what holds this value. The mission itself is its own parent.
    pub fn parent(&self) -> Self {
        self[..self.len().saturating_sub(1)].into()
    }

    /// Its place in its list, if it is a member of one.
    pub fn index(&self) -> Option<usize> {
        if let PathStep::Item(index) = self.last()? { Some(*index) } else { None }
    }

    /// The name of the innermost field on the way, which for a member of a list is that list's.
    pub fn field_name(&self) -> &'static str {
        let name =
            |step: &PathStep| if let PathStep::Field(name) = step { Some(*name) } else { None };
        self.iter().rev().find_map(name).unwrap_or_default()
    }

    /// The path as the mission's checker gives it, which leaves out the variants of enums.
    pub fn without_variants(&self) -> Self {
        let is_variant = |step: &&PathStep| matches!(step, PathStep::Field(it) if it.starts_with(char::is_uppercase));
        Self(self.iter().filter(|step| !is_variant(step)).copied().collect())
    }
}
