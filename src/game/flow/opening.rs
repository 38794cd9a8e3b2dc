//! The opening plays in place of the title's sea, with the title's menu unseen but listening. So
//! the press that skips it is not lost.

use bevy::prelude::*;
use tidewell_content::MissionSource;
use tidewell_math::clock::DT;
use tidewell_sim::RunStats;

use super::next_run::{NextRun, PrepareRun};
use super::{OnInput, Playing, launch};
use crate::input::{RawInput, RawInputs};
use crate::pilot::Style;

/// The length of the opening, in seconds.
pub const OPENING_LENGTH: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PrepareRun, prepare_opening);
    app.add_systems(PreUpdate, end_opening.in_set(OnInput::Opening));
}

fn end_opening(
    mut commands: Commands,
    playing: Res<Playing>,
    stats: Res<RunStats>,
    mut inputs: RawInputs,
) {
    let pressed = inputs.read().iter().any(RawInput::is_press);
    // The press that asked for it does not end it.
    let is_skipped = pressed && stats.steps > 0;
    if playing.source == MissionSource::Opening
        && (is_skipped || stats.steps as f32 * DT >= OPENING_LENGTH)
    {
        commands.queue(|world: &mut World| _ = launch::switch(world, MissionSource::Backdrop));
    }
}

/// The opening is flown the same way for everyone.
fn prepare_opening(playing: Res<Playing>, mut next: ResMut<NextRun>) {
    if playing.is_opening() {
        next.uses_difficulty = false;
        next.style = Style::Plain;
    }
}
