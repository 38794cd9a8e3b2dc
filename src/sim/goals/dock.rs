//! `Dock`: come alongside the carrier, slowly, and latch on.

use bevy::prelude::*;
use tidewell_content::Task;
use tidewell_content::goals::{Dock, TaskKind};

use super::{GoalRules, GoalSystems};
use crate::events::TickEvents;
use crate::tick::{Only, SimTick};
use crate::{
    BodyMotion, BodyPositions, FlownBy, OrderedQuery, Progress, Session, Ship, ShipCommand,
    SimEventKind,
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Ship, DockingState>()
        .add_systems(SimTick, dock.in_set(GoalSystems(TaskKind::Dock)).in_set(Only::InSpace));
}

impl GoalRules for Dock {}

/// How near a ship is to being able to dock with the carrier.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub enum DockingState {
    /// The carrier is too far away, or docking is not the current goal.
    #[default]
    OutOfReach,
    /// The ship is in range, but its speed relative to the carrier is too high.
    TooFast,
    /// The ship is in range and slow enough, so `grab` will dock it.
    Ready,
    /// The ship has docked.
    Docked,
}

fn dock(
    (session, sky): (Res<Session>, Res<BodyPositions>),
    mut ships: OrderedQuery<(&FlownBy, &mut DockingState, BodyMotion)>,
    players: OrderedQuery<&ShipCommand>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let is_due = matches!(progress.task(&session.mission), Some(Task::Dock(_)));
    let Some(carrier) = session.system().carrier().filter(|_| is_due) else {
        ships.iter_mut().for_each(|(_, mut docking, _)| *docking = DockingState::OutOfReach);
        return Ok(());
    };
    for (FlownBy(player), mut docking, body) in &mut ships {
        let (tuning, relative) = (&session.tuning().flight, body.motion() - sky[carrier]);
        *docking = if relative.position.length() > tuning.dock_range {
            DockingState::OutOfReach
        } else if relative.velocity.length() > tuning.dock_speed {
            DockingState::TooFast
        } else if players.get(*player)?.grab {
            progress.complete_current_goal();
            events.write(SimEventKind::Docked.at(sky[carrier]).concerning(*player));
            DockingState::Docked
        } else {
            DockingState::Ready
        };
    }
    Ok(())
}
