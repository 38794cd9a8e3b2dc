//! Reading text files, within a limit and whatever their line ends.

use std::path::Path;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use tidewell_platform as platform;

use super::FileError;

/// No mission, script or settings file may be larger, in bytes.
pub const SIZE_LIMIT: u64 = 1_000_000;

/// Reads a UTF-8 file of at most 1 MB, and turns every line end into `\n`.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    decode(&path.display().to_string(), &read_bytes(path, SIZE_LIMIT)?)
}

/// Reads a file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let name = path.display().to_string();
    let bytes = platform::read(path, limit + 1)
        .map_err(|error| FileError::new(&name, format!("cannot be read: {error}")))?;
    within_limit(&name, &bytes, limit)?;
    Ok(bytes)
}

/// Refuses contents of more than `limit` bytes. `name` is what the message calls the file.
pub fn within_limit(name: &str, bytes: &[u8], limit: u64) -> Result<(), FileError> {
    let cause = || format!("is larger than the limit of {} MB", limit / 1_000_000);
    if bytes.len() as u64 > limit { Err(FileError::new(name, cause())) } else { Ok(()) }
}

/// Decodes UTF-8, and turns every line end into `\n`. `name` is what a message calls the file.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, FileError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed) {
        Some(offset) => {
            Err(FileError::new(name, "is not UTF-8 text; save it as UTF-8")
                .at_offset(&text, offset))
        }
        None => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
    }
}

/// Returns the RON options for content files, which let an optional value leave out `Some`.
pub(super) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Parses `text` as RON. An error gives the file's `name`, the line and the column.
pub(super) fn parse_ron<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, FileError> {
    ron_options().from_str(text).map_err(|error| {
        let place = error.span.end;
        FileError::new(name, error.code).at_line(place.line).at_column(place.col)
    })
}
