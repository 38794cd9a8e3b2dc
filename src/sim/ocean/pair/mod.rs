//! What only two ships in one sea can do, and what keeps them together.

mod lift;
mod presence;
mod revival;

use bevy::prelude::*;
pub(super) use lift::lend_ropes;
pub(super) use presence::take_along;
pub(crate) use presence::{launch_beside, withdraw};
pub use revival::REVIVING_REACH;

use crate::combat::{Enemy, Health};
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{OrderedQuery, Players, Session};

/// Against two, a sturdy machine takes this many times the harm, and a raid is this many times the size.
const ODDS: f32 = 1.5;
/// A machine with less hull than this still dies to one shot.
const STURDY: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(revival::plugin)
        .add_systems(SimTick, toughen.in_set(OceanSystems::ScaleEnemiesForTwo));
}

pub(super) fn odds(players: &Players) -> f32 {
    if players.is_pair() { ODDS } else { 1.0 }
}

/// Anew in each tick, since a player may come or go in mid-fight.
fn toughen(
    (session, players): (Res<Session>, Res<Players>),
    mut enemies: OrderedQuery<(&Enemy, &mut Health)>,
) {
    for (enemy, mut health) in &mut enemies {
        let is_sturdy = session.catalog[enemy.kind].hull >= STURDY;
        health.toughness = if is_sturdy { odds(&players) } else { 1.0 };
    }
}
