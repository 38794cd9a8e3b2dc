//! Left alone at the title screen, the pilot shows the game until any input comes.

use bevy::prelude::*;
use tidewell_content::MissionSource;
use tidewell_sim::Progress;

use super::next_run::{NextRun, PrepareRun};
use super::{AfterStep, MissionList, OnInput, Playing, Screen, launch};
use crate::input::{RawInput, RawInputs};

/// Seconds without input on the title screen before the demo starts.
const IDLE_SECONDS: f32 = 45.0;
/// The most seconds for which a demo runs.
const MAX_SECONDS: f32 = 100.0;
/// The demo shows this many of the campaign's first missions, in turn.
const MISSIONS_SHOWN: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PrepareRun, prepare_demo);
    app.add_systems(PreUpdate, start_or_end_demo.in_set(OnInput::Demo))
        .add_systems(FixedPostUpdate, end_demo_on_outcome.in_set(AfterStep::Demo));
}

fn start_or_end_demo(
    mut commands: Commands,
    (time, screen, menu): (Res<Time<Real>>, Res<State<Screen>>, Res<super::Menu>),
    mut inputs: RawInputs,
    mut idle_seconds: Local<f32>,
    mut turn: Local<usize>,
) {
    let pressed = inputs.read().iter().any(RawInput::is_press);
    *idle_seconds =
        if pressed || menu.is_changed() { 0.0 } else { *idle_seconds + time.delta_secs() };
    match **screen {
        Screen::Title if *idle_seconds > IDLE_SECONDS => {
            let number = *turn % MISSIONS_SHOWN;
            *turn += 1;
            commands.queue(move |world: &mut World| start_demo(world, number));
        }
        Screen::Demo if pressed || *idle_seconds > MAX_SECONDS => commands.queue(end_demo),
        _ => {}
    }
}

fn start_demo(world: &mut World, number: usize) {
    if let Some(source) =
        world.resource::<MissionList>().campaign.get(number).map(|it| it.source.clone())
    {
        world.resource_mut::<Playing>().demo = true;
        launch::start(world, source);
    }
}

fn end_demo(world: &mut World) {
    world.resource_mut::<Playing>().demo = false;
    launch::start(world, MissionSource::Backdrop);
}

/// Runs after each step, so that no frame ends on its outcome.
fn end_demo_on_outcome(world: &mut World) {
    if world.resource::<Playing>().demo && world.resource::<Progress>().outcome.is_some() {
        end_demo(world);
    }
}

/// A demo shows the game as it was designed, whatever the player has chosen.
fn prepare_demo(playing: Res<Playing>, mut next: ResMut<NextRun>) {
    next.uses_difficulty &= !playing.demo;
}
