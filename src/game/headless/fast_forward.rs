//! Runs the game at its full frame rate, but the picture only as often as the next capture needs.
//!
//! Long before a capture the picture only has to keep its timers and its camera roughly up to
//! date, so it is given a few long frames, which add up to the same time.

use std::time::Duration;

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
use bevy::time::TimeReceiver;
use tidewell_sim::LegBegan;

use crate::flow::Menu;
use crate::input::{Action, Controls};

/// The longest time for which the picture goes without an update.
const LONGEST_FRAME: Duration = Duration::from_millis(500);

/// Decides in which frames the picture is updated.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct FastForward {
    /// Whether the picture may skip frames.
    pub enabled: bool,
    /// Whether the latest frame was shown to the picture, and so must be shown to the renderer.
    pub was_shown: bool,
    /// The time of the latest frame that the picture was shown.
    shown_until: Duration,
}

/// Runs Bevy's schedules from `Update` to `PostUpdate`, in which only the picture has systems.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Present;

/// Makes the schedules from `Update` to `PostUpdate` run only when [`FastForward`] allows.
pub fn plugin(app: &mut App) {
    // Bevy would warn of each frame in which the renderer sent it no time. Ours is pretended
    // anyway.
    app.world_mut().remove_resource::<TimeReceiver>();

    let labels = &mut app.world_mut().resource_mut::<MainScheduleOrder>().into_inner().labels;
    let place = |label: InternedScheduleLabel| {
        labels.iter().position(|it| *it == label).expect("Bevy has it")
    };
    let range = place(Update.intern())..=place(PostUpdate.intern());
    let schedules: Vec<_> = labels.splice(range, [Present.intern()]).collect();

    let present = move |world: &mut World| {
        let (mut time, now) = (Time::<()>::default(), world.resource::<Time>().elapsed());
        let mut state = world.resource_mut::<FastForward>();
        time.advance_to(std::mem::replace(&mut state.shown_until, now));
        time.advance_to(now);
        world.insert_resource(time);
        schedules.iter().for_each(|schedule| _ = world.try_run_schedule(*schedule));
    };
    app.insert_resource(FastForward {
        enabled: false,
        was_shown: true,
        shown_until: Duration::ZERO,
    })
    .add_systems(
        Present,
        (decide_whether_to_present, present.run_if(|it: Res<FastForward>| it.was_shown)).chain(),
    );
}

fn decide_whether_to_present(
    time: Res<Time>,
    (leg, menu): (Res<LegBegan>, Res<Menu>),
    controls: Controls,
    mut state: ResMut<FastForward>,
) {
    // The picture keeps some state of its own that these change.
    let is_asked = [Action::ZoomIn, Action::ZoomOut, Action::Map, Action::Grab];
    state.was_shown = !state.enabled
        || time.elapsed() >= state.shown_until + LONGEST_FRAME
        || leg.is_changed()
        || menu.is_changed()
        || is_asked.into_iter().any(|action| controls.held(action));
}
