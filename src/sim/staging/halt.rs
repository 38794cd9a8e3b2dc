//! Machines that a scene has stopped.

use bevy::prelude::*;

use crate::combat::Enemy;
use crate::ocean::Dive;
use crate::{OrderedQuery, Progress, Session};

/// Seconds of stun. It is renewed every tick, so that a machine which comes later stops too.
const STUN_SECONDS: f32 = 1.0;

/// Keeps every enemy stunned once a scene has halted this sea.
pub(super) fn stop_machines(
    (session, progress): (Res<Session>, Res<Progress>),
    dive: Res<Dive>,
    mut enemies: OrderedQuery<&mut Enemy>,
) {
    if progress.staged.has_halted(&session.mission, dive.planet) {
        for mut enemy in &mut enemies {
            enemy.stun(STUN_SECONDS);
        }
    }
}
