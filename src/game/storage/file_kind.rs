//! Telling the game's TOML files apart by what they hold, since their names are the player's to
//! change.

use std::path::Path;

use tidewell_content::{FileError, SIZE_LIMIT, decode, within_limit};
use tidewell_platform as platform;

use super::replay::Replay;
use super::save_file::{Format, LoadError};
use super::{Bundle, Career, Settings};

/// Which of the game's formats a file is in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileKind {
    Export,
    Replay,
    Progress,
    /// Also anything that is not the game's at all, since every setting is optional.
    Settings,
}

impl FileKind {
    /// The kind of file that `text` is. It goes by how lines begin, so that it also knows a file
    /// that is cut off or does not parse.
    pub fn of(text: &str) -> Self {
        let text = text.to_lowercase();
        let has = |start: &str| text.lines().any(|line| line.trim_start().starts_with(start));
        if has("[files]") {
            Self::Export
        } else if ["poses", "result_digest"].into_iter().any(has) {
            Self::Replay
        } else if ["[end]", "[missions", "[resume", "[expedition", "upgrades"].into_iter().any(has)
        {
            Self::Progress
        } else {
            Self::Settings
        }
    }
}

/// What `tidewell check` has to say of a file.
#[derive(Default)]
pub struct FileCheckReport {
    /// The mistakes in the file.
    pub errors: Vec<FileError>,
    /// What is allowed, but may not be meant.
    pub warnings: Vec<String>,
}

/// Checks settings, progress, a replay or exported saves. The file is only read.
pub fn check_file(path: &Path) -> FileCheckReport {
    findings(path)
        .unwrap_or_else(|error| FileCheckReport { errors: vec![error], warnings: Vec::new() })
}

fn findings(path: &Path) -> Result<FileCheckReport, FileError> {
    let name = path.display().to_string();
    let bytes = platform::read(path, Bundle::SIZE_LIMIT + 1)
        .map_err(|error| FileError::new(&name, format!("cannot be read: {error}")))?;
    let text = decode(&name, &bytes);
    let kind = text.as_deref().map_or(FileKind::Settings, FileKind::of);
    if matches!(kind, FileKind::Progress | FileKind::Settings) {
        within_limit(&name, &bytes, SIZE_LIMIT)?;
    }
    let (text, mut warnings) = (text?, Vec::new());
    let errors = match kind {
        FileKind::Export => Bundle::parse(&name, &bytes)?.problems,
        FileKind::Replay => Vec::from_iter(Replay::from_bytes(&name, &bytes)?.1),
        FileKind::Progress => Career::parse(&name, &text).map_err(LoadError::into_error)?.1,
        FileKind::Settings => {
            let (settings, errors) =
                Settings::parse(&name, &text).map_err(LoadError::into_error)?;
            warnings = settings.conflicts(&name);
            errors
        }
    };
    Ok(FileCheckReport { errors, warnings })
}
