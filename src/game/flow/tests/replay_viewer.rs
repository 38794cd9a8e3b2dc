//! Watching a replay, by keys alone, by pad alone and by mouse.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Player;
use crate::flow::replay::{Playback, Viewer, ViewerControl, ViewerPointer};
use crate::input::Device;
use crate::storage::replay::TimelineMarkKind;

const DEVICES: [Device; 2] = [Device::Keyboard, Device::Gamepad];

/// The file of the pilot's win of `first-splash`.
fn friends_run() -> String {
    let mut friend = Player::new(
        Device::Keyboard,
        &["first-splash", "--pilot", "--players", "2", "--fps", "10"],
    );
    friend.run_to_end();
    friend.replay().to_text().unwrap()
}

impl Player {
    fn viewer(&self) -> &Viewer {
        self.app.world().resource()
    }

    fn await_seek(&mut self) {
        self.run_for(0.05);
        self.play_until(86_400.0, |world| world.resource::<Viewer>().seek.is_none());
    }

    fn steps(&self) -> u32 {
        self.app.world().resource::<tidewell_sim::RunStats>().steps
    }

    /// Moves the focus to one of the viewer's buttons, and presses it.
    fn use_button(&mut self, button: ViewerControl) {
        if self.viewer().focus == ViewerControl::Timeline {
            self.press("Down");
        }
        for _ in ViewerControl::BUTTONS {
            if self.viewer().focus != button {
                self.press("Right");
            }
        }
        self.press("Confirm");
    }
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                [(path.clone(), std::fs::read(path).unwrap())].into()
            }
        })
        .collect()
}

#[test]
fn a_friends_file_is_checked_and_then_paused_sought_and_sped_up_on_either_device() {
    let file = friends_run();
    for device in DEVICES {
        let mut player = Player::new(device, &[]);
        player.open("from a friend.txt", file.clone());
        assert!(player.viewer().seek.is_some_and(|seek| seek.is_check));
        player.await_seek();
        assert!(player.viewer().is_true == Some(true) && player.steps() < 30);

        player.press("Confirm");
        let paused_at = player.steps();
        player.run_for(1.0);
        assert_eq!(player.steps(), paused_at);
        for way in ["Right", "Right", "Right", "Right", "Left"] {
            player.press(way);
            player.await_seek();
        }
        assert_eq!(player.steps(), paused_at + 15 * 60);

        player.use_button(ViewerControl::NextMark);
        player.await_seek();
        let marks = &player.app.world().resource::<Playback>().play.marks;
        assert!(marks.iter().any(|mark| mark.step == player.steps() + 120));
        assert!(marks.iter().filter(|mark| mark.kind == TimelineMarkKind::Goal).count() >= 3);

        player.use_button(ViewerControl::Speed);
        player.use_button(ViewerControl::Play);
        let before = player.steps();
        player.run_for(2.0);
        assert_eq!(player.steps() - before, 240);

        player.use_button(ViewerControl::Camera);
        for way in ["Left", "Up", "Clear", "Back"] {
            player.press(way);
        }
        let camera = player.viewer().camera;
        assert!(camera.offset.x < 0.0 && camera.offset.y > 0.0 && camera.zoom > 0.0);
        player.use_button(ViewerControl::Camera);
        player.use_button(ViewerControl::Hud);
        assert!(player.viewer().camera == default() && !player.viewer().shows_hud);

        player.press("Back");
        assert_eq!(player.menu().page.title, "Replays");
        assert_eq!(player.app.world().resource::<tidewell_sim::Players>().len(), 1);
    }
}

#[test]
fn the_mouse_drags_the_timeline_and_the_seek_waits_until_it_lets_go() {
    let mut player = Player::new(Device::Keyboard, &[]);
    player.open("run.replay", friends_run());
    player.await_seek();
    let point = |player: &mut Player, event| {
        player.app.world_mut().write_message(event);
        player.await_seek();
    };
    point(&mut player, ViewerPointer::Click(ViewerControl::Play));
    point(&mut player, ViewerPointer::Scrub(0.5));
    assert!(player.steps() < 60);
    point(&mut player, ViewerPointer::Release);
    assert_eq!(player.steps(), player.app.world().resource::<Playback>().run.result.steps / 2);
    point(&mut player, ViewerPointer::Scrub(1.0));
    point(&mut player, ViewerPointer::Release);
    assert_eq!(player.summary().outcome, Some("won"));
    point(&mut player, ViewerPointer::Click(ViewerControl::Play));
    assert!(player.steps() < 60 && player.summary().outcome.is_none());
}

#[test]
fn watching_changes_no_save_and_leaves_the_players_own_assists() {
    let mut voyager = Player::new(Device::Keyboard, &["expedition", "--pilot", "--fps", "10"]);
    voyager.run_for(100.0);
    let mut player =
        Player::with_settings(Device::Keyboard, "[assists]\nno_damage = true\n", &["moonfall"]);
    player.play("0 pilot on", 30.0);
    player.press("Pause");
    player.restart(&["--fps", "20"]);
    let (before, career) = (files(player.folder.path()), player.career().clone());
    for file in [friends_run(), voyager.replay().to_text().unwrap()] {
        player.open("run.replay", file);
        player.await_seek();
        player.run_to_end();
        assert_eq!(player.viewer().is_true, Some(true));
    }
    player.press("Back");
    player.app.world_mut().write_message(AppExit::Success);
    player.run_for(0.1);
    assert!(files(player.folder.path()) == before && *player.career() == career);
    assert!(player.app.world().resource::<tidewell_sim::Assists>().no_damage);
}

#[test]
fn the_debrief_shows_the_run_that_has_just_ended() {
    let mut player = Player::new(Device::Gamepad, &["hot-pursuit", "--pilot", "--fps", "20"]);
    player.run_to_end();
    let live = player.summary();
    player.run_for(1.0);
    player.choose("Watch the replay");
    assert_eq!((player.summary().screen, player.summary().outcome), ("playing", None));
    player.run_to_end();
    assert_eq!((player.summary().checksum, player.viewer().is_true), (live.checksum, Some(true)));
}
