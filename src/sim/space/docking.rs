//! Docking with the carrier.

use bevy::prelude::*;

use crate::content::Task;
use crate::sim::*;

/// How a ship that is due to dock stands with the carrier.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Berth {
    #[default]
    OutOfReach,
    TooFast,
    Ready,
}

pub(super) fn dock(
    command: Res<ShipCommand>,
    session: Res<Session>,
    sky: Res<Sky>,
    ship: Single<Kinetics, With<Ship>>,
    mut berth: ResMut<Berth>,
    mut progress: ResMut<Progress>,
    mut cues: MessageWriter<Cue>,
) {
    let (Some(Task::Dock), Some(carrier)) =
        (progress.task(&session.mission), session.system().carrier())
    else {
        *berth = Berth::OutOfReach;
        return;
    };
    let (tuning, relative) = (&session.tuning().flight, ship.motion() - sky[carrier]);
    *berth = if relative.position.length() > tuning.dock_range {
        Berth::OutOfReach
    } else if relative.velocity.length() > tuning.dock_speed {
        Berth::TooFast
    } else {
        Berth::Ready
    };
    if command.grab && *berth == Berth::Ready {
        progress.docked = true;
        cues.write(Happening::Docked.at(sky[carrier]));
    }
}
