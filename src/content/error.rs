//! What is wrong with a file, and where.

use std::fmt::{self, Display};

/// Prints as `file:line:column: cause`, leaving out what is not known.
#[derive(Clone, Debug, PartialEq)]
pub struct FileError {
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
}

impl FileError {
    pub(crate) fn new(file: impl Display, cause: impl Display) -> Self {
        Self { file: file.to_string(), line: None, column: None, cause: cause.to_string() }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn at_column(self, column: usize) -> Self {
        Self { column: Some(column), ..self }
    }

    /// Points at the line of `text` that holds the byte at `offset`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        self.at_line(1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count())
    }
}

impl Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.file)?;
        for place in [self.line, self.column].into_iter().flatten() {
            write!(out, ":{place}")?;
        }
        write!(out, ": {}", self.cause)
    }
}

impl std::error::Error for FileError {}
