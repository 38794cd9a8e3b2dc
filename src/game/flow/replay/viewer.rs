//! Watching a replay: opening and closing it, and seeking within it.

use bevy::prelude::*;
use tidewell_content::{FileError, MissionSource, short_name};
use tidewell_platform as platform;
use tidewell_sim::{PlayerAccess, Players, RunStats, Session};

use super::playback::{self, Playback, Verdict};
use super::{Ghosts, Unplayable, ViewerControl, ghost, mission};
use crate::flow::{InfoNotice, MissionList, Notices, OnInput, Playing, Screen, launch, transfer};
use crate::input::{ActiveDevice, Keys};
use crate::storage::replay::Replay;
use crate::storage::{Settings, Store};

/// A seek plays about this many inputs in a frame, and then shows its progress.
const INPUTS_PER_FRAME: u32 = 400;

pub(super) fn plugin(app: &mut App) {
    let systems =
        (advance_seek, report_verdict).chain().distributive_run_if(resource_exists::<Viewer>);
    app.add_systems(PreUpdate, systems.in_set(OnInput::Seek));
}

/// The state of the viewer. The resource exists only while a replay is being watched.
#[derive(Resource)]
pub struct Viewer {
    /// Whether the player has paused it.
    pub is_paused: bool,
    /// The seconds of the replay that pass in one second.
    pub speed: f32,
    /// The control that has the focus.
    pub focus: ViewerControl,
    /// The step that the player is holding the timeline's handle at. The seek waits until they let go.
    pub scrub: Option<u32>,
    /// The seek that is under way.
    pub seek: Option<Seek>,
    /// Whether the game's HUD is shown.
    pub shows_hud: bool,
    /// How the player has moved the camera.
    pub camera: FreeCamera,
    /// Whether the directions move the camera, and not the focus.
    pub is_moving_camera: bool,
    /// Seconds since the player last did anything.
    pub idle_seconds: f32,
    /// Whether the whole replay has been found to play as it claims, once that is known.
    pub is_true: Option<bool>,
    /// The button that had the focus last.
    pub(super) last_button: ViewerControl,
    pub(super) replay: Replay,
    /// The devices of each player who was seated before it opened.
    seated: Vec<(Keys, ActiveDevice)>,
}

/// Playing quickly to another moment.
#[derive(Clone, Copy)]
pub struct Seek {
    /// The step that it began to play from.
    pub from: u32,
    /// The step that it is to reach.
    pub to: u32,
    /// Whether it plays the whole replay to check its score, and then goes back to the start.
    pub is_check: bool,
}

/// How the camera differs from the one that the player of the run had.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct FreeCamera {
    /// How far it is moved, in heights of that player's picture, with y up.
    pub offset: Vec2,
    /// How far it is zoomed, as a power of e. Positive is farther out.
    pub zoom: f32,
}

/// Whether a replay's score is checked before it is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum ReplayOrigin {
    /// This copy of the game recorded it.
    Own,
    /// It is a file from anywhere.
    Unchecked,
}

impl Viewer {
    /// Whether the replay is moving on at its `speed`.
    pub fn is_running(&self, playback: &Playback) -> bool {
        !self.is_paused && self.seek.is_none() && self.scrub.is_none() && playback.verdict.is_none()
    }
}

/// Watches the replay in a file that is called `name`, or races its ghost if that is all that can be done.
pub(in crate::flow) fn open(
    world: &mut World,
    name: &str,
    replay: Replay,
) -> Result<(), FileError> {
    let Err(cause) = watch(world, &replay, ReplayOrigin::Unchecked) else { return Ok(()) };
    let complaint = FileError::new(short_name(name), cause);
    if cause == Unplayable::Damaged {
        return Err(complaint);
    }
    world.write_message(InfoNotice(format!("{complaint}.")));
    ghost::race(world, replay);
    Ok(())
}

/// Opens the viewer on `replay`, in place of whatever is running.
pub fn watch(world: &mut World, replay: &Replay, trust: ReplayOrigin) -> Result<(), Unplayable> {
    let (run, play) = mission::playable(replay, &world.resource::<MissionList>().library)?;
    // This ends the run and the mode that were in play, as leaving them by a menu would.
    if world.resource::<Playing>().source != MissionSource::Backdrop {
        world.resource_mut::<Playing>().demo = false;
        launch::switch(world, MissionSource::Backdrop);
    }
    let seated = world.each_player().copied().zip(world.each_player().copied()).collect();
    world.resource_mut::<Playing>().is_replay = true;
    world.insert_resource(Ghosts::default());
    playback::begin(world, run.clone(), play);
    let (from, to) = world.resource::<Playback>().steps().into_inner();
    world.insert_resource(Viewer {
        is_paused: false,
        speed: 1.0,
        focus: ViewerControl::Timeline,
        scrub: None,
        seek: (trust == ReplayOrigin::Unchecked).then_some(Seek { from, to, is_check: true }),
        shows_hud: true,
        camera: default(),
        is_moving_camera: false,
        idle_seconds: 0.0,
        is_true: None,
        last_button: ViewerControl::Play,
        replay: replay.clone(),
        seated,
    });
    world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
    Ok(())
}

/// Leaves the viewer for the list of replays.
pub(super) fn close(world: &mut World) {
    launch::switch(world, MissionSource::Backdrop);
    world.resource_mut::<NextState<Screen>>().set(Screen::Replays);
}

/// Undoes all that watching has changed, if a replay is being watched. Another run must then begin.
pub(super) fn end(world: &mut World) {
    let Some(viewer) = world.remove_resource::<Viewer>() else { return };
    world.remove_resource::<Playback>();
    world.resource_mut::<Playing>().is_replay = false;
    world.insert_resource(world.resource::<Settings>().assists);
    playback::set_players(world, viewer.seated.len(), &world.resource::<Session>().clone());
    for (player, devices) in world.resource::<Players>().to_vec().into_iter().zip(viewer.seated) {
        world.entity_mut(player).insert(devices);
    }
}

/// Saves `replay` as a file for the player to take away.
pub(in crate::flow) fn export(world: &mut World, replay: Replay) {
    let file =
        format!("exports/tidewell-{}.{}", platform::unix_time().as_millis(), Replay::EXTENSION);
    let place =
        world.resource::<Store>().export(&file, move || replay.to_text().map(String::into_bytes));
    transfer::announce_export(world, place);
}

/// Begins to go to `step`, in place of any other seek.
pub fn seek(world: &mut World, step: u32) {
    let (first, last) = world.resource::<Playback>().steps().into_inner();
    let to = step.clamp(first, last);
    playback::make_ready_to_reach(world, to);
    let from = world.resource::<RunStats>().steps;
    world.resource_mut::<Viewer>().seek = Some(Seek { from, to, is_check: false });
}

fn advance_seek(world: &mut World) {
    let Some(Seek { to, is_check, .. }) = world.resource::<Viewer>().seek else { return };
    let (first, last) = world.resource::<Playback>().steps().into_inner();
    // The last commands may take no time, and so come after the last step.
    if playback::hurry_toward(world, if to >= last { u32::MAX } else { to }, INPUTS_PER_FRAME) {
        world.resource_mut::<Viewer>().seek = None;
        if is_check {
            report_verdict(world);
            seek(world, first);
        }
    }
}

/// Says whether the replay is what it claims to be, the first time that is known.
fn report_verdict(world: &mut World) {
    let playback = world.resource::<Playback>();
    let is_true =
        match playback.verdict.clone().filter(|_| world.resource::<Viewer>().is_true.is_none()) {
            None | Some(Verdict::Ended) => return,
            Some(Verdict::Proven) => true,
            Some(Verdict::Desync(desync)) => {
                world.resource_mut::<Notices>().show(format!("This replay {desync}."));
                false
            }
        };
    world.resource_mut::<Viewer>().is_true = Some(is_true);
}
