//! What is wrong with a file, and where.

use std::fmt::{self, Display};

/// One mistake in a file. It prints as `file:line:column: cause`, leaving out what is not known.
#[derive(Clone, Debug, PartialEq)]
pub struct FileError {
    file: String,
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
}

impl FileError {
    /// Makes an error about a whole file, with no line or column.
    pub fn new(file: impl Display, cause: impl Display) -> Self {
        Self { file: file.to_string(), line: None, column: None, cause: cause.to_string() }
    }

    /// Sets the line, counted from 1.
    pub fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Sets the column, counted in characters from 1.
    pub fn at_column(self, column: usize) -> Self {
        Self { column: Some(column), ..self }
    }

    /// Points at the line of `text` that holds the byte at `offset`.
    pub fn at_offset(self, text: &str, offset: usize) -> Self {
        self.at_line(1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count())
    }

    /// Like `at_offset`, but sets the column too.
    pub(super) fn at_byte(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = 1 + before.chars().rev().take_while(|letter| *letter != '\n').count();
        self.at_offset(text, offset).at_column(column)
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

/// All that is wrong with one file, in its order. It prints a line for each.
#[derive(Clone, Debug, PartialEq)]
pub struct FileErrors(pub Vec<FileError>);

impl FileErrors {
    /// Describes the first mistake and counts the rest, for where there is no room for a list.
    pub fn brief(&self) -> String {
        match &self.0[..] {
            [first, rest @ ..] if !rest.is_empty() => {
                let way = if tidewell_platform::IS_BROWSER {
                    ""
                } else {
                    "; `tidewell check` lists them"
                };
                format!("{first} (and {} more{way})", rest.len())
            }
            _ => self.to_string(),
        }
    }
}

impl From<FileError> for FileErrors {
    fn from(error: FileError) -> Self {
        Self(vec![error])
    }
}

impl Display for FileErrors {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for FileErrors {}
