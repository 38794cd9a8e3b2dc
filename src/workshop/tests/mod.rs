//! The workshop, worked as an author would: with the mouse and the keys, on the map.
//!
//! The panels need a renderer, so the tests of `tidewell capture` work those. Here a button is stood
//! in for by the command that it sends.

mod files;
mod links;
mod random_edits;
mod sea;
mod space;
mod tries;

use std::path::PathBuf;

use bevy::prelude::*;
use tempfile::TempDir;
use tidewell_content::{AssetFiles, Library, MissionDef, MissionSource, SeaDef};
use tidewell_game::flow::workshop::{BLANK_MISSION, OpenInWorkshop};
use tidewell_game::flow::{FirstPage, Launch};
use tidewell_game::headless::{SteppedGame, use_one_thread};
use tidewell_game::storage::Store;
use tidewell_sim::{Controller, Session};

use crate::editing::{self, Document, Findings, Grip, Grips, MapCamera, Tool, WorkshopCommand};
use crate::model::{Edit, ValuePath};

/// A frame of these tests takes this many seconds.
const FRAME: f64 = 0.05;

fn library() -> Library {
    Library::open(AssetFiles::BuiltIn).unwrap()
}

/// Every mission that ships with the game, with the path of its asset.
fn shipped_missions() -> Vec<(String, MissionDef)> {
    let folders = ["missions", "workshop/templates"].into_iter();
    let paths = folders.flat_map(|it| AssetFiles::built_in_under(it, "ron")).map(|(_, path)| path);
    let read = |path: String| {
        let mission = MissionDef::parse(&path, &AssetFiles::BuiltIn.text(&path).unwrap()).unwrap();
        (path, mission)
    };
    let missions: Vec<_> = paths.map(read).collect();
    assert!(missions.len() > 12);
    missions
}

/// A game that has the workshop open, with a data folder of its own.
#[derive(Deref, DerefMut)]
struct Author {
    #[deref]
    game: SteppedGame,
    folder: TempDir,
}

impl Author {
    fn of_blank() -> Self {
        Self::of(&MissionSource::Text(AssetFiles::BuiltIn.text(BLANK_MISSION).unwrap()))
    }

    fn of(source: &MissionSource) -> Self {
        let mut launch =
            Launch::new(AssetFiles::BuiltIn, MissionSource::Backdrop, Controller::Human, 0)
                .unwrap();
        let request = OpenInWorkshop::load(launch.library(), source).unwrap();
        launch.first_page = Some(FirstPage::Workshop(Box::new(request)));
        let folder = tempfile::tempdir().unwrap();
        launch.store = Store::at(folder.path());
        let mut app = App::new();
        app.insert_resource(launch).add_plugins((
            MinimalPlugins,
            tidewell_game::plugin,
            editing::plugin,
        ));
        use_one_thread(app.world_mut());
        let mut author =
            Self { game: SteppedGame::drive(app, (1.0 / FRAME).round() as u32), folder };
        author.run_for(FRAME * 4.0);
        author
    }

    fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn mission(&self) -> MissionDef {
        (**self.resource::<Document>().mission()).clone()
    }

    /// The first sea of the mission's definition.
    fn sea(&self) -> SeaDef {
        self.mission().bodies.into_iter().find_map(|body| body.sea).unwrap()
    }

    /// Whether the running game has rock at a point of its first sea.
    fn shows_rock_at(&self, point: Vec2) -> bool {
        let mut seas = self.resource::<Session>().mission.seas();
        seas.next().unwrap().terrain().field().distance(point) < 0.0
    }

    fn mistakes(&self) -> Vec<&str> {
        self.resource::<Findings>().mistakes.iter().map(|it| &*it.text).collect()
    }

    /// The files among the player's own missions.
    fn saved_files(&self) -> Vec<PathBuf> {
        self.resource::<Store>().missions()
    }

    fn play(&mut self, script: &str, seconds: f64) {
        self.feed(script).unwrap();
        self.run_for(seconds);
    }

    /// Presses keys together, such as `ControlLeft+Z`, and lets them go.
    fn keys(&mut self, keys: &str) {
        for change in ["down", "up"] {
            let lines: Vec<_> =
                keys.split('+').map(|key| format!("0 key {key} {change}")).collect();
            self.play(&lines.join("\n"), FRAME * 2.0);
        }
    }

    fn press(&mut self, button: WorkshopCommand) {
        self.app.world_mut().write_message(button);
        self.run_for(FRAME * 2.0);
    }

    fn set(&mut self, path: ValuePath, value: impl Into<serde_json::Value>) {
        self.press(WorkshopCommand::Edit(Edit::Set(path, value.into())));
    }

    fn point_at(&mut self, point: Vec2) {
        let camera = self.resource::<MapCamera>();
        let pixel = camera.to_pixel(point).clamp(Vec2::ZERO, camera.pixels);
        self.play(&format!("0 mouse move {} {}", pixel.x, pixel.y), FRAME);
    }

    /// Presses at the first of these points of the map, and lets go at the last.
    fn drag(&mut self, points: &[Vec2]) {
        self.point_at(points[0]);
        self.play("0 mouse Left down", FRAME);
        points[1..].iter().for_each(|point| self.point_at(*point));
        self.play("0 mouse Left up", FRAME * 2.0);
    }

    fn use_tool(&mut self, tool: Tool, points: &[Vec2]) {
        self.press(WorkshopCommand::PickTool(tool));
        self.drag(points);
    }

    /// Where on the map the last grip that is `wanted` stands.
    fn grip(&self, wanted: impl Fn(&Grip) -> bool) -> Vec2 {
        self.resource::<Grips>().all.iter().rfind(|it| wanted(&it.grip)).unwrap().at
    }
}
