//! The replays in the data folder: the latest runs in `replays`, and the best in `ghosts`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use tidewell_content::MissionRevision;
use tidewell_platform::{self as platform, IS_BROWSER};

use super::{RecordedMission, Replay};

use crate::storage::{RecordClass, Store};

const LATEST_FOLDER: &str = "replays";
/// How many of the latest runs are kept.
const MOST_LATEST: usize = 10;
/// The most bytes that all replays take together. A browser has about 5 MB for everything, and an
/// export of the saves, which holds the best runs, may have 16 MB.
const BUDGET: usize = if IS_BROWSER { 2_000_000 } else { 12_000_000 };
/// What the name of a voyage's file ends in. The newest is always kept, since it may be resumed.
const VOYAGE_SUFFIX: &str = "-voyage";

/// What a best run is the best at.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum BestBy {
    /// It is the fastest win, whose ghost later runs race.
    Time,
    /// It has the most points.
    Points,
}

impl BestBy {
    const POINTS_SUFFIX: &str = ".points.toml";

    /// What the best run that is kept in `file` is the best at.
    pub fn of_file(file: &str) -> Self {
        if file.ends_with(Self::POINTS_SUFFIX) { Self::Points } else { Self::Time }
    }

    /// The path in the data folder of the best run of the mission `id`. Each course and each class
    /// of run has a file of its own. `id` is one of the game's own, so it is safe in a path.
    pub fn file(self, id: &str, course: Option<&MissionRevision>, class: &RecordClass) -> String {
        let mut parts = vec![id.to_owned()];
        let course = course.filter(|it| it.is_digest() && **it != MissionRevision::released(id));
        parts.extend(course.map(ToString::to_string));
        if *class != RecordClass::default() {
            parts.push(class.to_string().replace(|it: char| !it.is_ascii_alphanumeric(), "-"));
        }
        let suffix = if self == Self::Points { Self::POINTS_SUFFIX } else { ".toml" };
        format!("{}/{}{suffix}", Replay::BEST_FOLDER, parts.join("."))
    }
}

impl Replay {
    pub(in crate::storage) const BEST_FOLDER: &str = "ghosts";

    /// Whether this is at least as good as `other`, which may be from another copy of the game.
    fn beats(&self, other: &Self, by: BestBy) -> bool {
        let points = |it: &Self| it.run.as_ref().map(|run| run.result.points);
        match by {
            _ if other.track.poses.is_empty() => true,
            BestBy::Time => self.track.poses.len() <= other.track.poses.len(),
            BestBy::Points => points(self) >= points(other),
        }
    }
}

/// The name of the file of the run that was begun or taken up at this time.
fn latest_file(played_at: i64, mission: &RecordedMission) -> String {
    let suffix = if matches!(mission, RecordedMission::Voyage { .. }) { VOYAGE_SUFFIX } else { "" };
    format!("{LATEST_FOLDER}/{played_at}{suffix}.{}", Replay::EXTENSION)
}

/// The files of the latest runs, newest first. Any other that a player has put there is left out.
fn latest_paths(folder: &Path) -> Vec<PathBuf> {
    let time = |path: &PathBuf| {
        let name =
            path.file_name()?.to_str()?.strip_suffix(Replay::EXTENSION)?.strip_suffix('.')?;
        name.trim_end_matches(VOYAGE_SUFFIX).parse::<u64>().ok()
    };
    let mut paths = platform::list(&folder.join(LATEST_FOLDER));
    paths.retain(|path| time(path).is_some());
    paths.sort_by_key(|path| Reverse(time(path)));
    paths
}

fn size(path: &Path) -> usize {
    platform::read(path, u64::MAX).map_or(0, |bytes| bytes.len())
}

/// Deletes the oldest of the latest runs until what is left fits `budget`. If that is not enough,
/// the largest of the best runs lose their commands, and are only ghosts from then on.
fn prune(folder: &Path, budget: usize) {
    let mut latest = latest_paths(folder);
    let voyage =
        latest.iter().position(|it| it.to_string_lossy().contains(&format!("{VOYAGE_SUFFIX}.")));
    // The newest voyage is moved up to second place at least, and so is among the last to go.
    if let Some(place @ 1..) = voyage {
        latest[1..=place].rotate_right(1);
    }
    let mut best = platform::list(&folder.join(Replay::BEST_FOLDER));
    best.retain(|path| path.extension().is_some_and(|it| it == "toml"));
    let mut total: usize = latest.iter().chain(&best).map(|path| size(path)).sum();
    let most = MOST_LATEST + usize::from(voyage >= Some(MOST_LATEST));
    for (place, path) in latest.iter().enumerate().skip(2).rev() {
        if place >= most || total > budget {
            total = total.saturating_sub(size(path));
            platform::unlink(path).ok();
        }
    }
    if total > budget {
        best.sort_by_cached_key(|path| Reverse(size(path)));
    }
    for path in &best {
        if total > budget
            && let Ok((replay @ Replay { play: Some(_), .. }, None)) = Replay::read(path)
        {
            let before = size(path);
            Replay { play: None, ..replay }.write(path).ok();
            total = (total + size(path)).saturating_sub(before);
        }
    }
}

impl Store {
    /// Keeps the replay that `make` gives among the latest runs. It takes the place of the one that
    /// it goes on from, which was played at the time `continues`.
    pub fn keep_latest(
        &self,
        continues: Option<i64>,
        make: impl FnOnce() -> Replay + Send + 'static,
    ) {
        if !self.is_persistent() {
            return;
        }
        self.queue(move |folder| {
            let replay = make();
            let Some(run) = &replay.run else { return Ok(()) };
            // A failure is not reported. The progress matters far more, and would fail too and say why.
            if replay.write(&folder.join(latest_file(run.played_at, &run.mission))).is_ok()
                && let Some(earlier) = continues.filter(|it| *it != run.played_at)
            {
                platform::unlink(&folder.join(latest_file(earlier, &run.mission))).ok();
            }
            prune(folder, BUDGET);
            Ok(())
        });
    }

    /// Keeps the replay that `make` gives in `file`, unless a better run is there.
    pub fn keep_best(&self, file: &str, make: impl FnOnce() -> Replay + Send + 'static) {
        let (replay, by) = (LazyLock::new(make), BestBy::of_file(file));
        self.update(file, move |kept: &mut Replay| {
            if replay.beats(kept, by) {
                kept.clone_from(&replay);
            }
        });
        if self.is_persistent() {
            self.queue(|folder| {
                prune(folder, BUDGET);
                Ok(())
            });
        }
    }

    /// The latest runs, newest first. A file that cannot be read is left out.
    pub fn latest_replays(&self) -> impl Iterator<Item = Replay> + use<> {
        self.flush();
        self.folder().map_or(Vec::new(), latest_paths).into_iter().filter_map(|it| unedited(&it))
    }

    /// The best runs, each with what it is the best at. A file that cannot be read is left out.
    pub fn best_replays(&self) -> impl Iterator<Item = (BestBy, Replay)> + use<> {
        self.flush();
        let paths = self.files_in(Replay::BEST_FOLDER, "toml").into_iter();
        paths.filter_map(|path| Some((BestBy::of_file(&path.to_string_lossy()), unedited(&path)?)))
    }
}

fn unedited(path: &Path) -> Option<Replay> {
    let (replay, complaint) = Replay::read(path).ok()?;
    complaint.is_none().then_some(replay)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::{Replay, latest_paths, prune};
    use tidewell_testing::fixture;

    #[test]
    fn over_the_budget_old_runs_go_first_and_a_best_run_stays_a_ghost() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, text) = (folder.path(), include_str!(fixture!("replay-3.replay")));
        let names = (1..=12).map(|time| format!("replays/{time}.replay"));
        let others = ["replays/0-voyage.replay", "replays/mine.replay", "ghosts/salt.toml"];
        for name in names.chain(others.map(str::to_owned)) {
            tidewell_platform::write(&folder.join(name), text.as_bytes()).unwrap();
        }
        let kept = |budget| {
            prune(folder, budget);
            let stems =
                latest_paths(folder).into_iter().map(|it| it.file_stem().unwrap().to_owned());
            let (best, _) = Replay::read(&folder.join("ghosts/salt.toml")).unwrap();
            assert!(!best.track.poses.is_empty());
            (Vec::from_iter(stems).join(" ".as_ref()).into_string().unwrap(), best.play.is_some())
        };
        assert_eq!(kept(usize::MAX), ("12 11 10 9 8 7 6 5 4 3 0-voyage".to_owned(), true));
        assert_eq!(kept(text.len() * 4), ("12 11 0-voyage".to_owned(), true));
        assert_eq!(kept(text.len()), ("12 0-voyage".to_owned(), false));
        assert_eq!(fs::read_to_string(folder.join("replays/mine.replay")).unwrap(), text);
    }
}
