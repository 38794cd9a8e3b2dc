//! Left alone at the title screen, the pilot shows the game until any input comes.

use bevy::prelude::*;
use tidewell_content::MissionSource;
use tidewell_sim::Progress;

use super::{AfterStep, MissionList, OnInput, Playing, Screen, launch};
use crate::input::{RawInput, RawInputs};

/// Seconds of quiet before it starts, and the most that it runs for.
const WAIT: f32 = 45.0;
const LENGTH: f32 = 100.0;
/// It shows one of this many first missions, in turn.
const SHOWN: usize = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, attract.in_set(OnInput::Demo))
        .add_systems(FixedPostUpdate, finish.in_set(AfterStep::Demo));
}

fn attract(
    mut commands: Commands,
    (time, screen, menu): (Res<Time<Real>>, Res<State<Screen>>, Res<super::Menu>),
    mut inputs: RawInputs,
    mut quiet: Local<f32>,
    mut turn: Local<usize>,
) {
    let pressed = inputs.read().iter().any(|input| matches!(input, RawInput::Pressed(_)));
    *quiet = if pressed || menu.is_changed() { 0.0 } else { *quiet + time.delta_secs() };
    match **screen {
        Screen::Title if *quiet > WAIT => {
            let number = *turn % SHOWN;
            *turn += 1;
            commands.queue(move |world: &mut World| begin(world, number));
        }
        Screen::Demo if pressed || *quiet > LENGTH => commands.queue(end),
        _ => {}
    }
}

fn begin(world: &mut World, number: usize) {
    if let Some(source) =
        world.resource::<MissionList>().campaign.get(number).map(|it| it.source.clone())
    {
        world.resource_mut::<Playing>().demo = true;
        launch::start(world, source);
    }
}

fn end(world: &mut World) {
    world.resource_mut::<Playing>().demo = false;
    launch::start(world, MissionSource::Backdrop);
}

/// Runs after each step, so that no frame ends on its outcome.
fn finish(world: &mut World) {
    if world.resource::<Playing>().demo && world.resource::<Progress>().outcome.is_some() {
        end(world);
    }
}
