//! When the career is written to the data folder, and when it is read again.
//!
//! The clock and the counts of the run in play go on in its saved checkpoint, as they do through a
//! retry. Otherwise leaving and going on would wind them back. They change in every step, so they
//! are written only now and then.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use bevy::window::WindowFocused;
use tidewell_math::clock::TICKS_PER_SECOND;
use tidewell_sim::{Hulls, RunStats, SeatedHulls};

use super::replay::Recorder;
use super::{AfterStep, Menu, Notices, OnInput, Playing, Saving, Screen};
use crate::storage::{Career, LastSaved, Store};

/// The most of the player's time that a crash can take off the clock.
const MOST_UNSAVED_STEPS: u32 = 5 * TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastSaved<Career>>()
        .init_resource::<ActiveSave>()
        .init_resource::<UnsavedClock>()
        .add_systems(PreUpdate, reload_career_on_focus.in_set(OnInput::OtherCopies))
        .add_systems(FixedPostUpdate, track_unsaved_clock.in_set(AfterStep::Clock))
        .add_systems(
            Last,
            (
                save_career.in_set(Saving::Career),
                finish_saving.run_if(on_message::<AppExit>).in_set(Saving::Finish),
            ),
        );
}

/// Which of the career's saved runs is the one in play, if either is.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct ActiveSave(pub Option<SaveSlot>);

/// One of the two runs that a career has in hand.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr, strum::EnumString)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum SaveSlot {
    /// The campaign's mission.
    Mission,
    /// The Expedition's voyage.
    Expedition,
}

/// Goes on from the checkpoint of the run in `slot`, with the pause menu open.
pub fn continue_paused(world: &mut World, slot: SaveSlot) {
    match slot {
        SaveSlot::Mission => super::career::continue_saved(world),
        SaveSlot::Expedition => super::expedition::continue_saved(world),
    }
    if world.resource::<Playing>().is_mission() {
        world.resource_mut::<NextState<Screen>>().set(Screen::Paused);
    }
}

/// What the run in play has done since the career was last saved.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct ClockReading {
    save: SaveSlot,
    stats: RunStats,
    hulls: Hulls,
    /// The value of [`RunStats::steps`] at that last save.
    saved_steps: u32,
}

impl ClockReading {
    fn write_into(self, career: &mut Career) {
        match (self.save, &mut career.resume, &mut career.expedition) {
            (SaveSlot::Mission, Some(resume), _) => resume.checkpoint.stats = self.stats,
            (SaveSlot::Expedition, _, Some(run)) => {
                run.checkpoint.stats = self.stats;
                run.hull = self.hulls.first;
                run.partner_hull = self.hulls.second;
            }
            _ => {}
        }
    }
}

/// The latest reading of the clock that is not yet saved. It is shared, so that a
/// [`LastMomentSave`] can read it from outside the app.
#[derive(Resource, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct UnsavedClock(Arc<Mutex<Option<ClockReading>>>);

impl UnsavedClock {
    fn get(&self) -> Option<ClockReading> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set(&self, reading: Option<ClockReading>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = reading;
    }
}

fn track_unsaved_clock(
    (stats, active_save, unsaved): (Res<RunStats>, Res<ActiveSave>, Res<UnsavedClock>),
    hulls: SeatedHulls,
    mut career: ResMut<Career>,
) {
    let Some(save) = active_save.0.filter(|_| stats.is_changed()) else { return };
    let saved_steps = unsaved.get().map_or(stats.steps.saturating_sub(1), |it| it.saved_steps);
    let reading = ClockReading { save, stats: *stats, hulls: hulls.get(), saved_steps };
    reading.write_into(career.bypass_change_detection());
    unsaved.set(Some(reading));
}

fn save_career(
    (career, store, last): (Res<Career>, Res<Store>, Res<LastSaved<Career>>),
    (screen, unsaved): (Res<State<Screen>>, Res<UnsavedClock>),
    mut exits: MessageReader<AppExit>,
) {
    let is_leaving = exits.read().count() > 0 || screen.is_changed();
    let is_clock_due = unsaved.get().is_some_and(|reading| {
        is_leaving || reading.stats.steps.saturating_sub(reading.saved_steps) >= MOST_UNSAVED_STEPS
    });
    if is_clock_due || career.is_changed() && !career.is_added() {
        unsaved.set(None);
        store.save_changes(Career::FILE, career.clone(), &last);
    }
}

fn finish_saving(store: Res<Store>) {
    store.finish();
}

/// Makes the next frame save the mission's clock, if that has reached another second since the last
/// save. It is for a run that may end here without an `AppExit`.
pub fn save_clock(world: &mut World) {
    let shows_another_second = world.resource::<UnsavedClock>().get().is_some_and(|reading| {
        reading.stats.steps / TICKS_PER_SECOND != reading.saved_steps / TICKS_PER_SECOND
    });
    if shows_another_second {
        world.resource_mut::<Career>().set_changed();
    }
}

/// Saves the clock when no further frame will run, as when a page is reloaded.
pub struct LastMomentSave {
    store: Store,
    last: LastSaved<Career>,
    unsaved: UnsavedClock,
    recorder: Recorder,
}

impl LastMomentSave {
    /// Takes handles to the app's saves, so that it can later save without the world.
    pub fn new(world: &World) -> Self {
        Self {
            store: world.resource::<Store>().clone(),
            last: world.resource::<LastSaved<Career>>().clone(),
            unsaved: world.resource::<UnsavedClock>().clone(),
            recorder: world.resource::<Recorder>().clone(),
        }
    }

    /// Saves the clock if it is unsaved, keeps the replay, and waits until every save is stored.
    pub fn save(&self) {
        if let Some(reading) = self.unsaved.get() {
            let mut career = self.last.get();
            reading.write_into(&mut career);
            self.store.save_changes(Career::FILE, career, &self.last);
        }
        self.recorder.keep(&self.store);
        self.store.finish();
    }
}

/// Another window or tab may have played on meanwhile. A run in play keeps to its own state.
fn reload_career_on_focus(
    mut focus: MessageReader<WindowFocused>,
    (playing, store, last): (Res<Playing>, Res<Store>, Res<LastSaved<Career>>),
    mut career: ResMut<Career>,
    mut menu: ResMut<Menu>,
    mut notices: ResMut<Notices>,
) {
    let has_returned = focus.read().last().is_some_and(|it| it.focused);
    if has_returned && !playing.is_mission() {
        let about_file = store.catch_up(Career::FILE, career.bypass_change_detection(), &last);
        about_file.into_iter().for_each(|notice| notices.show_once(notice));
        menu.mark_outdated();
    }
}
