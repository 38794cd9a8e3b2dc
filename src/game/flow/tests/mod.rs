//! The menus, walked as a player would: by reading the page and pressing real inputs.

mod access;
mod activities;
mod aquarium;
mod campaign;
mod carrier;
mod checkpoints;
mod crossings;
mod devices;
mod discoveries;
mod expedition;
mod hangar;
mod ideas;
mod imports;
mod lessons;
mod migration;
mod monkey;
mod newcomer;
mod own_missions;
mod pads;
mod pair;
mod planning;
mod progress_file;
mod prompts;
mod rebinding;
mod records;
mod replay_files;
mod replay_viewer;
mod replays;
mod runs;
mod saving;
mod scores;
mod slips;
mod transfer;

use std::path::PathBuf;

use bevy::prelude::*;
use tempfile::TempDir;
use tidewell_sim::PlayerAccess;
use tidewell_testing::fixture;

use super::{Control, Menu};
use crate::headless::{ShipSummary, SteppedGame};
use crate::input::{Action, ActiveDevice, Device, Table};
use crate::storage::{Career, Settings};

const TWO_BODY: &str = fixture!("two-body.ron");
const POND: &str = fixture!("pond.ron");

/// A game with a data folder of its own, and one device to work its menus with.
#[derive(Deref, DerefMut)]
struct Player {
    #[deref]
    game: SteppedGame,
    folder: TempDir,
    device: Device,
}

impl Player {
    fn new(device: Device, arguments: &[&str]) -> Self {
        Self::with_settings(device, "", arguments)
    }

    fn with_settings(device: Device, settings: &str, arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        if !settings.is_empty() {
            std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
        }
        Self { game: Self::launch(&folder, arguments), folder, device }
    }

    /// A player of the mission that `text` describes.
    fn of_mission(text: &str, arguments: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mission.ron");
        std::fs::write(&path, text).unwrap();
        let game = Self::launch(&folder, &[&[path.to_str().unwrap()], arguments].concat());
        Self { game, folder, device: Device::Keyboard }
    }

    fn launch(folder: &TempDir, arguments: &[&str]) -> SteppedGame {
        let data = ["--data-dir", folder.path().to_str().unwrap()];
        let mut game = SteppedGame::new(arguments.iter().copied().chain(data)).unwrap();
        game.feed("0 pad1 connect").unwrap();
        game.run_for(0.05);
        game
    }

    /// With no chance to tidy up, as after a crash.
    fn restart(&mut self, arguments: &[&str]) {
        self.game = Self::launch(&self.folder, arguments);
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    fn play(&mut self, script: &str, seconds: f64) {
        self.feed(script).unwrap();
        self.run_for(seconds);
    }

    fn key(&mut self, key: &str) {
        self.play(&format!("0 key {key} down\n0.04 key {key} up"), 0.1);
    }

    fn button(&mut self, button: &str) {
        self.play(&format!("0 pad1 button {button} 1\n0.04 pad1 button {button} 0"), 0.1);
    }

    /// One of `Up`, `Down`, `Left`, `Right`, `Confirm`, `Clear`, `Back` and `Pause`.
    fn press(&mut self, what: &str) {
        let (key, button) = match what {
            "Confirm" => ("Enter", "South".to_owned()),
            "Clear" => ("Delete", "West".to_owned()),
            "Back" => ("Escape", "East".to_owned()),
            "Pause" => ("Escape", "Start".to_owned()),
            way => (way, format!("DPad{way}")),
        };
        if self.device == Device::Keyboard { self.key(key) } else { self.button(&button) }
    }

    fn menu(&self) -> &Menu {
        self.app.world().resource()
    }

    fn settings(&self) -> &Settings {
        self.app.world().resource()
    }

    fn career(&self) -> &Career {
        self.app.world().resource()
    }

    fn labels(&self) -> Vec<&str> {
        self.menu().page.items.iter().map(|item| &*item.label).collect()
    }

    /// As if the file had been chosen, or dropped on the window.
    fn open(&mut self, name: &str, bytes: impl Into<Vec<u8>>) {
        let file = super::FileOpened { name: name.to_owned(), bytes: bytes.into() };
        self.app.world_mut().write_message(file);
        self.run_for(0.1);
    }

    /// From the title screen, and back to it.
    fn export(&mut self) -> String {
        self.choose("Settings");
        self.set("Page", "Saves");
        self.choose("Export saves/Back");
        let file = self.file("exports").read_dir().unwrap().next().unwrap().unwrap().path();
        let text = std::fs::read_to_string(&file).unwrap();
        std::fs::remove_file(file).unwrap();
        text
    }

    fn ship(&self) -> ShipSummary {
        self.summary().ship.unwrap()
    }

    fn focus(&mut self, label: &str) {
        for _ in 0..=self.menu().page.items.len() {
            if self.menu().focused().unwrap().label == label {
                return;
            }
            self.press("Down");
        }
        panic!("{label} is not among {:?}", self.labels());
    }

    /// Each of the labels between slashes in turn.
    fn choose(&mut self, labels: &str) {
        for label in labels.split('/') {
            self.focus(label);
            self.press("Confirm");
        }
    }

    /// Turns a dial until it reads `wanted`.
    fn set(&mut self, label: &str, wanted: &str) {
        self.focus(label);
        for way in ["Left"; 40].into_iter().chain(["Right"; 80]) {
            let Control::Dial { scale, value, .. } = &self.menu().focused().unwrap().control else {
                panic!("{label} is no dial");
            };
            if scale.describe(*value) == wanted {
                return;
            }
            self.press(way);
        }
        panic!("{label} never reads {wanted}");
    }

    /// What a prompt would show for it, on the device last used.
    fn key_label(&self, action: Action) -> String {
        let (device, settings) = (self.app.world().primary::<ActiveDevice>(), self.settings());
        settings
            .key_labels
            .cap(settings.bindings[Table::First].of(action, device.kind)[0], device.make)
            .text
    }

    /// Whether `script` burns any fuel.
    fn burns(&mut self, script: &str) -> bool {
        let fuel = self.ship().fuel;
        self.play(script, 0.2);
        self.ship().fuel < fuel
    }

    fn key_burns(&mut self, key: &str) -> bool {
        self.burns(&format!("0 key {key} down\n0.05 key {key} up"))
    }

    fn button_burns(&mut self, button: &str) -> bool {
        self.burns(&format!("0 pad1 button {button} 1\n0.05 pad1 button {button} 0"))
    }
}
