//! The body that approaches and relative speed are measured against.

use bevy::prelude::*;

use crate::math::rails::BodyId;
use crate::sim::{Progress, Session, ShipCommand};

#[derive(Resource, Clone, Copy)]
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
    command: Res<ShipCommand>,
    session: Res<Session>,
    progress: Res<Progress>,
    mut target: ResMut<Target>,
) {
    let destination = progress.destination(&session.mission);
    if destination != target.destination {
        *target = Target::new(destination, target.body);
    }
    if command.next_target {
        target.body = BodyId((target.body.0 + 1) % session.system().bodies.len());
    }
}
