//! `tidewell bench workshop`

use bevy::prelude::*;
use tidewell_content::{Library, MissionSource};
use tidewell_game::flow::Screen;
use tidewell_game::headless::options::CommonOptions;
use tidewell_workshop::{Document, MapCamera};

use super::rig::BenchApp;
use super::{Args, Failure, Report};

/// A stroke is made of this many moves of the mouse.
const MOVES: u32 = 60;
/// Undoing, redoing and playing are each timed this many times.
const REPEATS: u32 = 8;

/// Works the workshop with the mouse and the keys. Each timing runs from an input until its result has
/// been drawn.
pub fn time(common: &CommonOptions, args: &Args) -> Result<Report, Failure> {
    let mission = match &args.start.mission {
        Some(mission) => mission.clone(),
        None => mission_with_largest_sea(&Library::open(common.asset_files())?)?,
    };
    let mut author =
        Author(BenchApp::open(common, args, common.launch_workshop(Some(&mission))?, 60)?);
    let mut report = Report::default();
    author.0.run_for(1.0);
    report.time("idle", (0..MOVES).map(|_| author.answer("")).collect::<Result<_, _>>()?);
    for (name, key) in
        [("rock", "Digit2"), ("carve", "Digit3"), ("pour", "Digit4"), ("machine", "Digit5")]
    {
        author.answer(&tap(key))?;
        report.time(name, author.stroke()?);
        let [undo, redo] = ["Z", "Y"]
            .map(|key| format!("0 key ControlLeft down\n{}\n0 key ControlLeft up", tap(key)));
        let turns =
            (0..REPEATS * 2 + 1).map(|turn| author.edit(if turn % 2 == 0 { &undo } else { &redo }));
        report.time(format!("{name}_undo"), turns.collect::<Result<_, _>>()?);
    }
    let (mut starts, mut ends) = (Vec::new(), Vec::new());
    for _ in 0..REPEATS {
        starts.push(author.change_screen("Enter", Screen::Playing)?);
        ends.push(author.change_screen("Escape", Screen::Workshop)?);
    }
    report.time("play_starts", starts);
    report.time("play_ends", ends);
    Ok(report)
}

/// The id of the campaign's mission whose first sea has the largest area.
fn mission_with_largest_sea(library: &Library) -> Result<String, Failure> {
    let area = |id: &String| {
        let mission = library.mission(&MissionSource::Campaign(id.clone())).ok()?;
        mission.seas().next().map(|sea| (sea.width * sea.depth) as u64)
    };
    Ok(library
        .catalog
        .campaign
        .iter()
        .cloned()
        .max_by_key(area)
        .ok_or("the campaign has no missions")?)
}

/// The lines of a script that press `key` and let it go.
fn tap(key: &str) -> String {
    format!("0 key {key} down\n0 key {key} up")
}

/// The game with its workshop open.
struct Author(BenchApp);

impl Author {
    /// Feeds `script`, and returns the milliseconds of two frames. The first acts on it, and the
    /// renderer's thread has drawn that by the end of the second.
    fn answer(&mut self, script: &str) -> Result<f64, Failure> {
        self.0.feed(script)?;
        Ok(self.0.time_frame()? + self.0.time_frame()?)
    }

    /// As [`Self::answer`], but fails unless the mission changes.
    fn edit(&mut self, script: &str) -> Result<f64, Failure> {
        let mission = |author: &Self| author.0.app.world().resource::<Document>().mission().clone();
        let (before, time) = (mission(self), self.answer(script)?);
        if before == mission(self) {
            Err("an edit changed nothing; give a mission that has a sea".into())
        } else {
            Ok(time)
        }
    }

    /// Drags the tool in hand in a wave across the sea, and returns the time of each move.
    fn stroke(&mut self) -> Result<Vec<f64>, Failure> {
        let bodies = &self.0.app.world().resource::<Document>().mission().bodies;
        let sea = bodies
            .iter()
            .find_map(|it| it.sea.as_ref())
            .ok_or("give a mission that has a sea")?
            .area();
        let camera = self.0.app.world().resource::<MapCamera>().clone();
        let move_to = |step: u32| {
            let along = step as f32 / MOVES as f32;
            let share = Vec2::new(0.3 + 0.5 * along, 0.4 + 0.3 * ops::sin(along * 9.0));
            let pixel = camera.to_pixel(sea.min + sea.size() * share);
            format!("0 mouse move {} {}", pixel.x, pixel.y)
        };
        self.answer(&move_to(0))?;
        self.answer("0 mouse Left down")?;
        let mut times: Vec<_> =
            (1..=MOVES).map(|step| self.answer(&move_to(step))).collect::<Result<_, _>>()?;
        times.push(self.answer("0 mouse Left up")?);
        Ok(times)
    }

    /// Presses `key`, and returns the milliseconds until the `wanted` screen has been drawn.
    fn change_screen(&mut self, key: &str, wanted: Screen) -> Result<f64, Failure> {
        let time =
            self.answer(&format!("0 key {key} down"))? + self.answer(&format!("0 key {key} up"))?;
        if **self.0.app.world().resource::<State<Screen>>() != wanted {
            return Err(format!("{key} did not lead to {wanted:?}").into());
        }
        self.0.run_for(0.5);
        Ok(time)
    }
}
