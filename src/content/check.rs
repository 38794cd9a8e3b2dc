//! Mistakes of meaning in a file that parses.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::FileError;
use super::named::same_name;

#[derive(Debug)]
pub struct Mistake {
    /// Text to look for in the file to find the line, likeliest first.
    clues: Vec<String>,
    cause: String,
}

impl Mistake {
    /// A mistake in the thing called `name`, or in the section with that key.
    pub fn about(name: &str, cause: impl Display) -> Self {
        let clues = vec![format!("name: \"{name}\""), format!("\"{name}\""), format!("{name}:")];
        Self { clues, cause: cause.to_string() }
    }

    /// A mistake in the value of `field`.
    pub fn in_field(field: &str, cause: impl Display) -> Self {
        Self { clues: vec![format!("{field}:")], cause: cause.to_string() }
    }

    pub fn locate(self, file: &str, text: &str) -> FileError {
        let offset = self.clues.iter().find_map(|clue| text.find(clue));
        FileError::new(file, self.cause).at_offset(text, offset.unwrap_or(0))
    }
}

/// The thing whose numbers are being checked.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Mission,
    Named(&'a str),
}

impl Subject<'_> {
    /// Refuses a value outside `range`, which NaN always is.
    pub fn within<T: PartialOrd + Display>(
        self,
        field: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Mistake> {
        if range.contains(&value) {
            return Ok(());
        }
        let cause = format!("is {value}, but must be from {} to {}", range.start(), range.end());
        Err(match self {
            Self::Mission => Mistake::in_field(field, format!("`{field}` {cause}")),
            Self::Named(name) => Mistake::about(name, format!("the {field} of {name:?} {cause}")),
        })
    }
}

pub fn all_different<'a>(names: impl IntoIterator<Item = &'a String>) -> Result<(), Mistake> {
    let mut seen: Vec<&str> = Vec::new();
    for name in names {
        if seen.iter().any(|other| same_name(other, name)) {
            return Err(Mistake::about(name, format!("the name {name:?} is used twice")));
        }
        seen.push(name);
    }
    Ok(())
}
