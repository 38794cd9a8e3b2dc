//! Working the viewer by keys, pad or mouse. It takes the menus' inputs, which cannot be rebound away.

use bevy::math::ops;
use bevy::prelude::*;
use strum::VariantArray;
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_sim::RunStats;

use super::{Playback, Viewer, viewer};
use crate::flow::{MenuFeedback, OnInput, TakePhoto};
use crate::input::{Action, Controls};

/// The speeds that the button goes round, in seconds of the replay for each second.
const SPEEDS: [f32; 6] = [1.0, 2.0, 4.0, 8.0, 0.25, 0.5];
/// A press on the timeline moves it by this many steps.
const STEPS_PER_PRESS: f32 = 5.0 * TICKS_PER_SECOND as f32;
/// A direction must be held for this many seconds before the handle slides on.
const SLIDE_DELAY: f32 = 0.3;
/// The handle then slides by this share of the timeline in a second.
const SLIDE_SPEED: f32 = 0.25;
/// A jump to a mark lands this many steps before it, so that what led to it is seen.
const LEAD_IN_STEPS: u32 = 2 * TICKS_PER_SECOND;
/// A jump back passes over a mark that was reached within this many steps.
const JUST_PASSED_STEPS: u32 = TICKS_PER_SECOND;
/// The camera moves by this many picture heights in a second.
const PAN_SPEED: f32 = 0.9;
/// It zooms by this power of e in a second.
const ZOOM_SPEED: f32 = 1.2;
/// It goes no farther from the ship's own picture than this many heights of that.
const FARTHEST_OFFSET: f32 = 3.0;
/// It zooms no farther in or out than this power of e.
const FARTHEST_ZOOM: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    let systems =
        (read_directions, read_pointer).chain().distributive_run_if(resource_exists::<Viewer>);
    app.add_message::<ViewerPointer>().add_systems(PreUpdate, systems.in_set(OnInput::Viewer));
}

/// A part of the viewer that can have the focus. The buttons are in the order that they are shown.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum ViewerControl {
    /// The timeline, which left and right move along.
    Timeline,
    /// Jumps back to a mark.
    PreviousMark,
    /// Pauses or plays.
    Play,
    /// Jumps on to a mark.
    NextMark,
    /// Goes on to the next speed.
    Speed,
    /// Frees the camera, or puts it back.
    Camera,
    /// Hides or shows the HUD.
    Hud,
    /// Takes a photo.
    Photo,
    /// Saves the replay as a file.
    Save,
    /// Leaves the viewer.
    Close,
}

impl ViewerControl {
    /// All but the timeline.
    pub const BUTTONS: &[Self] = Self::VARIANTS.split_at(1).1;
}

/// Something that the mouse has done in the viewer.
#[derive(Message, Clone, Copy, Debug)]
pub enum ViewerPointer {
    /// It has moved, over this control or over none.
    Over(Option<ViewerControl>),
    /// This button was clicked.
    Click(ViewerControl),
    /// The timeline is held at this share of its length.
    Scrub(f32),
    /// The timeline has been let go.
    Release,
    /// The picture was dragged by this many of its heights, with y up.
    Drag(Vec2),
    /// The wheel zoomed by this power of e. Positive is farther out.
    Zoom(f32),
}

impl Viewer {
    fn move_camera(&mut self, picture_heights: Vec2, zoom: f32) {
        let offset = self.camera.offset + picture_heights * ops::exp(self.camera.zoom);
        self.camera.offset = offset.clamp_length_max(FARTHEST_OFFSET);
        self.camera.zoom = (self.camera.zoom + zoom).clamp(-FARTHEST_ZOOM, FARTHEST_ZOOM);
    }

    fn set_focus(&mut self, control: ViewerControl) {
        self.focus = control;
        if control != ViewerControl::Timeline {
            self.last_button = control;
        }
    }

    /// The step that the timeline's handle is at, while the run is at `stats`.
    pub fn shown_step(&self, stats: &RunStats) -> u32 {
        let sought = self.seek.filter(|seek| !seek.is_check).map(|seek| seek.to);
        self.scrub.or(sought).unwrap_or(stats.steps)
    }
}

fn read_directions(
    mut commands: Commands,
    (time, stats, playback): (Res<Time<Real>>, Res<RunStats>, Res<Playback>),
    controls: Controls,
    mut viewer: ResMut<Viewer>,
    mut feedback: MessageWriter<MenuFeedback>,
    // Seconds for which a direction has been held on the timeline, while one is.
    mut held_seconds: Local<Option<f32>>,
    // The press that frees the camera must not go on to zoom it.
    mut is_confirm_spent: Local<bool>,
) {
    use Action::{MenuBack, MenuClear, MenuConfirm, MenuDown, MenuLeft, MenuRight, MenuUp, Pause};
    let (pressed, seconds) = (|action| controls.just_pressed(action), time.delta_secs());
    let axis = |less, more| controls.value(more) - controls.value(less);
    let all = [MenuBack, MenuClear, MenuConfirm, MenuDown, MenuLeft, MenuRight, MenuUp, Pause];
    viewer.idle_seconds = if all.into_iter().any(|it| controls.held(it)) {
        0.0
    } else {
        viewer.idle_seconds + seconds
    };
    let sideways = i32::from(pressed(MenuRight)) - i32::from(pressed(MenuLeft));
    if viewer.seek.is_some_and(|seek| seek.is_check) {
        if pressed(MenuConfirm) || pressed(MenuBack) {
            commands.queue(|world: &mut World| viewer::seek(world, 0));
        }
    } else if pressed(Pause) {
        commands.queue(|world: &mut World| press(world, ViewerControl::Play));
    } else if viewer.is_moving_camera {
        let way = Vec2::new(axis(MenuLeft, MenuRight), axis(MenuDown, MenuUp));
        *is_confirm_spent &= controls.held(MenuConfirm);
        let zoom = if *is_confirm_spent { 0.0 } else { axis(MenuConfirm, MenuClear) };
        viewer.move_camera(way * PAN_SPEED * seconds, zoom * ZOOM_SPEED * seconds);
        viewer.is_moving_camera = !pressed(MenuBack);
    } else if pressed(MenuBack) {
        commands.queue(|world: &mut World| press(world, ViewerControl::Close));
    } else if pressed(MenuConfirm) {
        let control = viewer.focus;
        *is_confirm_spent = true;
        commands.queue(move |world: &mut World| press(world, control));
    } else if pressed(MenuUp) || pressed(MenuDown) {
        viewer.focus = if viewer.focus == ViewerControl::Timeline {
            viewer.last_button
        } else {
            ViewerControl::Timeline
        };
        feedback.write(MenuFeedback::Moved);
    } else if let Some(place) = ViewerControl::BUTTONS.iter().position(|it| *it == viewer.focus) {
        if sideways != 0 {
            let next = (place as i32 + sideways).rem_euclid(ViewerControl::BUTTONS.len() as i32);
            viewer.set_focus(ViewerControl::BUTTONS[next as usize]);
            feedback.write(MenuFeedback::Moved);
        }
    } else if sideways != 0
        || held_seconds.is_some() && (controls.held(MenuLeft) || controls.held(MenuRight))
    {
        let (first, last) = playback.steps().into_inner();
        let held = held_seconds.get_or_insert_default();
        *held += seconds;
        let slide =
            if *held > SLIDE_DELAY { (last - first) as f32 * SLIDE_SPEED * seconds } else { 0.0 };
        let moved = sideways as f32 * STEPS_PER_PRESS + axis(MenuLeft, MenuRight) * slide;
        viewer.scrub =
            Some(viewer.shown_step(&stats).saturating_add_signed(moved as i32).clamp(first, last));
        return;
    }
    if held_seconds.take().is_some() {
        commands.queue(release_timeline);
    }
}

fn read_pointer(
    mut commands: Commands,
    playback: Res<Playback>,
    mut pointer: MessageReader<ViewerPointer>,
    mut viewer: ResMut<Viewer>,
) {
    let (first, last) = playback.steps().into_inner();
    for event in pointer.read() {
        viewer.idle_seconds = 0.0;
        match *event {
            ViewerPointer::Over(Some(control)) => viewer.set_focus(control),
            ViewerPointer::Over(None) => {}
            ViewerPointer::Click(control) => {
                commands.queue(move |world: &mut World| press(world, control))
            }
            ViewerPointer::Scrub(share) => {
                viewer.scrub = Some(first + ((last - first) as f32 * share.clamp(0.0, 1.0)) as u32)
            }
            ViewerPointer::Release => commands.queue(release_timeline),
            ViewerPointer::Drag(moved) => viewer.move_camera(-moved, 0.0),
            ViewerPointer::Zoom(zoom) => viewer.move_camera(Vec2::ZERO, zoom),
        }
    }
}

fn release_timeline(world: &mut World) {
    if let Some(step) = world.get_resource_mut::<Viewer>().and_then(|mut it| it.scrub.take()) {
        viewer::seek(world, step);
    }
}

fn press(world: &mut World, control: ViewerControl) {
    // An earlier press of the same frame may have closed the viewer.
    let Some(viewer) = world.get_resource::<Viewer>() else { return };
    let (now, playback) = (viewer.shown_step(world.resource()), world.resource::<Playback>());
    let mut marks = playback.play.marks.iter().map(|mark| mark.step.saturating_sub(LEAD_IN_STEPS));
    let is_at_end = playback.verdict.is_some() && viewer.seek.is_none();
    match control {
        ViewerControl::PreviousMark => {
            let mark = marks.rfind(|step| step + JUST_PASSED_STEPS < now);
            viewer::seek(world, mark.unwrap_or(0));
        }
        ViewerControl::NextMark => {
            let mark = marks.find(|step| *step > now);
            viewer::seek(world, mark.unwrap_or(u32::MAX));
        }
        ViewerControl::Timeline | ViewerControl::Play if is_at_end => {
            world.resource_mut::<Viewer>().is_paused = false;
            viewer::seek(world, 0);
        }
        ViewerControl::Timeline | ViewerControl::Play => {
            world.resource_mut::<Viewer>().is_paused ^= true
        }
        ViewerControl::Speed => {
            let place = SPEEDS.iter().position(|it| *it == viewer.speed).unwrap_or(0);
            world.resource_mut::<Viewer>().speed = SPEEDS[(place + 1) % SPEEDS.len()];
        }
        ViewerControl::Camera => {
            let viewer = world.resource_mut::<Viewer>().into_inner();
            let was_moved = std::mem::take(&mut viewer.camera) != default();
            viewer.is_moving_camera = !was_moved && !viewer.is_moving_camera;
        }
        ViewerControl::Hud => world.resource_mut::<Viewer>().shows_hud ^= true,
        ViewerControl::Photo => _ = world.write_message(TakePhoto),
        ViewerControl::Save => viewer::export(world, viewer.replay.clone()),
        ViewerControl::Close => viewer::close(world),
    }
    world.write_message(MenuFeedback::Confirmed);
}
