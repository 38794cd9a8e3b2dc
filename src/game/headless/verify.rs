//! Playing a replay through with no picture, to test what it claims.

use std::time::Duration;

use tidewell_content::{FileError, MissionSource};

use super::options::CommonOptions;
use super::{Failure, SteppedGame, Summary};
use crate::flow::replay::{ReplayOrigin, Verdict, play_through, playable, watch};
use crate::storage::replay::Replay;

/// What came of playing a replay through.
pub struct Verification {
    /// The state of the run at its end, or where it parted from the replay.
    pub summary: Summary,
    /// What is wrong with the replay, if anything.
    pub fault: Option<FileError>,
}

/// Plays the replay in `bytes`, whose file is called `name`. It calls `report` now and then with the
/// share that is done, from 0 to 1. It fails if the replay cannot be played at all.
pub fn verify(
    common: &CommonOptions,
    name: &str,
    bytes: &[u8],
    report: impl FnMut(f32),
) -> Result<Verification, Failure> {
    let (replay, complaint) = Replay::from_bytes(name, bytes)?;
    let launch = common.launch_into(MissionSource::Backdrop)?;
    playable(&replay, launch.library()).map_err(|cause| FileError::new(name, cause))?;
    let mut game = SteppedGame::of_launch(launch, 60);
    watch(game.app.world_mut(), &replay, ReplayOrigin::Own)
        .map_err(|cause| FileError::new(name, cause))?;
    game.frame(Duration::ZERO);
    let fault = match play_through(game.app.world_mut(), report) {
        Verdict::Desync(desync) => Some(FileError::new(name, desync)),
        Verdict::Proven | Verdict::Ended => complaint,
    };

    Ok(Verification { summary: game.summary(), fault })
}
