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

/// Against two players, it takes this many times the damage to wreck a sturdy machine, and a raid
/// is this many times the size.
const PAIR_DIFFICULTY_SCALE: f32 = 1.5;
/// A machine with less hull than this still dies to one shot.
const MIN_STURDY_HULL: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(revival::plugin)
        .add_systems(SimTick, scale_enemy_toughness.in_set(OceanSystems::ScaleEnemiesForTwo));
}

/// How many times tougher sturdy machines are, and larger raids are, for these players.
pub(super) fn odds(players: &Players) -> f32 {
    if players.is_pair() { PAIR_DIFFICULTY_SCALE } else { 1.0 }
}

/// Sets each enemy's toughness anew in each tick, since a player may come or go in mid-fight.
fn scale_enemy_toughness(
    (session, players): (Res<Session>, Res<Players>),
    mut enemies: OrderedQuery<(&Enemy, &mut Health)>,
) {
    for (enemy, mut health) in &mut enemies {
        let is_sturdy = session.catalog[enemy.kind].hull >= MIN_STURDY_HULL;
        health.toughness = if is_sturdy { odds(&players) } else { 1.0 };
    }
}
