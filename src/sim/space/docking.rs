//! Docking with the carrier.

use bevy::prelude::*;

use crate::content::Task;
use crate::sim::*;

/// How a ship that is due to dock stands with the carrier.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DockingState {
    #[default]
    OutOfReach,
    TooFast,
    Ready,
}

pub(super) fn dock(
    command: Res<ShipCommand>,
    session: Res<Session>,
    sky: Res<Sky>,
    ship: Single<BodyMotion, With<Ship>>,
    mut docking: ResMut<DockingState>,
    mut progress: ResMut<Progress>,
    mut events: MessageWriter<SimEvent>,
) {
    let (Some(Task::Dock), Some(carrier)) =
        (progress.task(&session.mission), session.system().carrier())
    else {
        *docking = DockingState::OutOfReach;
        return;
    };
    let (tuning, relative) = (&session.tuning().flight, ship.motion() - sky[carrier]);
    *docking = if relative.position.length() > tuning.dock_range {
        DockingState::OutOfReach
    } else if relative.velocity.length() > tuning.dock_speed {
        DockingState::TooFast
    } else {
        DockingState::Ready
    };
    if command.grab && *docking == DockingState::Ready {
        progress.docked = true;
        events.write(SimEventKind::Docked.at(sky[carrier]));
    }
}
