//! The body that approaches and relative speed are measured against.

use bevy::prelude::*;

use crate::math::rails::BodyId;
use crate::sim::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, choose.in_set(TickSystems::ChooseTarget).run_if(in_space));
}

#[derive(Component, Clone, Copy)]
pub struct Target {
    pub body: BodyId,
    /// The goal's body when last looked at. A new one takes over from the player's choice.
    destination: Option<BodyId>,
}

impl Target {
    pub(super) fn new(destination: Option<BodyId>, otherwise: BodyId) -> Self {
        Self { body: destination.unwrap_or(otherwise), destination }
    }
}

pub(super) fn choose(
    session: Res<Session>,
    progress: Res<Progress>,
    mut players: OrderedQuery<(&ShipCommand, &mut Target)>,
) {
    let destination = progress.destination(&session.mission);
    for (command, mut target) in &mut players {
        if destination != target.destination {
            *target = Target::new(destination, target.body);
        }
        if command.next_target {
            target.body = BodyId((target.body.0 + 1) % session.system().bodies.len());
        }
    }
}
