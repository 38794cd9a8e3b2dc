//! `tidewell verify`

use std::io::Write;
use std::path::Path;

use tidewell_content::read_bytes;
use tidewell_game::headless::{Verification, verify};
use tidewell_game::storage::replay::Replay;

use super::options::CommonOptions;
use super::{Failure, progress_bar};

/// Plays the replay at `path` with no picture, and prints its summary as JSON. It fails unless the
/// run is the one that the file claims.
pub fn run(common: &CommonOptions, path: &Path) -> Result<(), Failure> {
    let (name, bytes) = (path.display().to_string(), read_bytes(path, Replay::MOST_BYTES)?);
    let bar = progress_bar::bar("Percent played", Some(100));
    let outcome = verify(common, &name, &bytes, |share| bar.set_position((share * 100.0) as u64));
    bar.finish_and_clear();
    let Verification { summary, fault } = outcome?;
    writeln!(std::io::stdout(), "{}", serde_json::to_string(&summary)?)?;
    fault.map_or(Ok(()), |fault| Err(fault.into()))
}
