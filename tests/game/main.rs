//! System tests: real inputs through the real plugins. They are one binary, because each one more
//! would cost a link of Bevy.

mod architecture;
mod command_line;
mod crash;
mod determinism;
mod dive;
mod doc_examples;
mod edges;
mod flight;
mod library;
mod map;
mod menus;
mod mission;
mod mods;
mod mutations;
mod orbit;

mod render;
mod settings;
mod shaders;
mod warnings;

use std::fs;
use std::path::Path;

use bevy::math::Vec2;
use tidewell::{ShipSummary, Simulation};

const TWO_BODY: &str = "tests/fixtures/two-body.ron";
const GAUNTLET: &str = "tests/fixtures/gauntlet.ron";
const POND: &str = "tests/fixtures/pond.ron";

/// The arguments are those of `tidewell simulate`.
fn start(arguments: &[&str]) -> Simulation {
    Simulation::new(arguments.iter().copied()).unwrap()
}

/// A copy of the game's assets, to change and give to `--assets`.
fn copy_of_assets() -> tempfile::TempDir {
    let assets = tempfile::tempdir().unwrap();
    copy_folder("assets".as_ref(), assets.path());
    assets
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { fs::copy(from, to).map(drop).unwrap() }
    }
}

/// What a test does with a game, in a player's terms.
trait Play {
    fn ship(&self) -> ShipSummary;
    fn play(&mut self, script: &str, seconds: f64);
    fn hold(&mut self, keys: &[&str], seconds: f64);
    /// Fails if it takes longer than `seconds`.
    fn wait_until(&mut self, seconds: f64, done: impl Fn(&tidewell::Summary) -> bool);

    fn tap(&mut self, key: &str) {
        self.hold(&[key], 0.05);
    }

    fn press_button(&mut self, button: &str) {
        self.play(&format!("0 pad1 button {button} 1\n0.05 pad1 button {button} 0"), 0.1);
    }

    fn position(&self) -> Vec2 {
        Vec2::new(self.ship().x, self.ship().y)
    }

    fn velocity(&self) -> Vec2 {
        Vec2::new(self.ship().vx, self.ship().vy)
    }
}

impl Play for Simulation {
    fn ship(&self) -> ShipSummary {
        self.summary().ship.expect("a mission is being played")
    }

    fn play(&mut self, script: &str, seconds: f64) {
        self.feed(script).unwrap();
        self.run_for(seconds);
    }

    fn hold(&mut self, keys: &[&str], seconds: f64) {
        let lines = keys.iter().map(|key| format!("0 key {key} down\n{seconds} key {key} up\n"));
        self.play(&lines.collect::<String>(), seconds + 0.05);
    }

    fn wait_until(&mut self, seconds: f64, done: impl Fn(&tidewell::Summary) -> bool) {
        for _ in 0..(seconds * 10.0) as u32 {
            if done(&self.summary()) {
                return;
            }
            self.run_for(0.1);
        }
        panic!("still waiting after {seconds} s: {:?}", self.summary());
    }
}
