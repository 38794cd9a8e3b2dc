//! A replay's file. Version 3 is today's. Versions 1 and 2 are ghosts, which hold only a track.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tidewell_content::{FileError, MissionRevision, decode, read_bytes, within_limit};
use tidewell_platform as platform;

use super::{PackedPlay, Pose, Replay, RunDetails, SavedFrame, Track};
use crate::storage::file_kind::FileKind;
use crate::storage::save_file::{self, Format, LoadError};

/// The newest format that this build reads.
const VERSION: i64 = 3;
/// The most bytes of a file that are neither letters nor digits nor packed. The TOML parser takes
/// memory for each, and the longest ghost has 200,000.
const MOST_PUNCTUATION: usize = 300_000;

/// A replay as it is written.
#[derive(Serialize, Deserialize)]
struct ReplayFile {
    course: Option<MissionRevision>,
    /// Shows whether anything but the result has been changed.
    digest: u32,
    /// The same for the result. It is apart so that `verify` can say what the result really is.
    result_digest: u32,
    run: Option<RunDetails>,
    track: Track,
    play: Option<PackedPlay>,
}

/// Versions 1 and 2.
#[derive(Deserialize)]
struct GhostFile {
    course: Option<MissionRevision>,
    interval: u32,
    frames: Vec<SavedFrame>,
    poses: Vec<Pose>,
}

impl Replay {
    /// The extension of a replay's file, without its dot.
    pub const EXTENSION: &str = "replay";
    /// The most bytes that its file may have.
    pub const MOST_BYTES: u64 = 8_000_000;

    /// The digests of all but its result, and of that. They are of the values and not of the text, so
    /// that they survive whatever a mail program does to the ends of lines.
    fn digests(&self) -> [u32; 2] {
        let mut run = self.run.clone();
        let result = run.as_mut().map(|run| std::mem::take(&mut run.result));
        let poses = self.track.poses.iter().map(|it| [it.frame, it.x, it.y, it.degrees]);
        let Track { first_step, interval, frames, .. } = &self.track;
        let rest =
            (&self.course, run, first_step, interval, frames, Vec::from_iter(poses), &self.play);
        [serde_json::to_vec(&rest), serde_json::to_vec(&result)]
            .map(|json| crc32fast::hash(&json.unwrap_or_default()))
    }

    /// Whether `bytes` look like a replay, whatever their file is called.
    pub fn is_in(bytes: &[u8]) -> bool {
        decode("", bytes).is_ok_and(|text| FileKind::of(&text) == FileKind::Replay)
    }

    /// Reads the contents of a file that is called `name`. It also gives a complaint if the result
    /// has been edited.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<(Self, Option<FileError>), FileError> {
        within_limit(name, bytes, Self::SIZE_LIMIT)?;
        let text = decode(name, bytes).ok().filter(|it| FileKind::of(it) == FileKind::Replay);
        let text = text.ok_or(FileError::new(name, "is not a Tidewell replay, or is cut off"))?;
        let (replay, mut problems) = Self::parse(name, &text).map_err(LoadError::into_error)?;
        Ok((replay, problems.pop()))
    }

    /// Reads the file at `path`, as [`Self::from_bytes`] does.
    pub fn read(path: &Path) -> Result<(Self, Option<FileError>), FileError> {
        Self::from_bytes(&path.display().to_string(), &read_bytes(path, Self::SIZE_LIMIT)?)
    }

    /// The text of its file.
    pub fn to_text(&self) -> io::Result<String> {
        self.render(None)
    }

    /// Writes its file at `path`.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        platform::write(path, self.to_text()?.as_bytes())
    }
}

impl Format for Replay {
    const SIZE_LIMIT: u64 = Self::MOST_BYTES;
    // A copy would halve the number that a browser has room for.
    const HAS_COPY: bool = false;

    fn parse(name: &str, text: &str) -> Result<(Self, Vec<FileError>), LoadError> {
        let damaged = |cause| LoadError::Damaged(FileError::new(name, cause));
        let is_packed = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
        if text.bytes().filter(|byte| !is_packed(byte)).count() > MOST_PUNCTUATION {
            return Err(damaged("is not a Tidewell replay"));
        } else if !text.contains(save_file::END) {
            return Err(LoadError::cut_off(name));
        } else if save_file::version(name, text, VERSION)? < VERSION {
            let GhostFile { course, interval, frames, poses } = save_file::parse_whole(name, text)?;
            let track = Track { first_step: 0, interval, poses, frames };
            return Ok((Self { course, track, ..Self::default() }, Vec::new()));
        }
        let ReplayFile { course, digest, result_digest, run, track, play } =
            save_file::parse_whole(name, text)?;
        let replay = Self { course, track, run, play };
        let [of_rest, of_result] = replay.digests();
        if of_rest != digest {
            return Err(damaged("has been changed since it was recorded"));
        }
        let complaint = FileError::new(name, "has had its result changed since it was recorded");
        Ok((replay, Vec::from_iter((of_result != result_digest).then_some(complaint))))
    }

    fn render(&self, _: Option<&str>) -> io::Result<String> {
        let ([digest, result_digest], Self { course, track, run, play }) =
            (self.digests(), self.clone());
        let file = ReplayFile { course, digest, result_digest, run, track, play };
        let text = save_file::render_whole(&file, VERSION)?;
        within_limit("the replay", text.as_bytes(), Self::SIZE_LIMIT).map_err(io::Error::other)?;
        Ok(text)
    }
}
