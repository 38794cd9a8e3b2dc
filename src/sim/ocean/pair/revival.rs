//! Staying beside a wreck brings it back.

use bevy::prelude::*;
use tidewell_math::clock::DT;

use crate::events::TickEvents;
use crate::ship::ExplodeSystems;
use crate::tick::{SimTick, TickPhase};
use crate::{BodyMotion, Down, FlownBy, OrderedQuery, Ships, SimEventKind, Vitals, in_sea};

/// A ship revives a wreck by staying within this many sea units of it.
pub const REVIVING_REACH: f32 = 190.0;
/// Seconds that a ship must stay beside a wreck to revive it.
const REVIVING_SECONDS: f32 = 3.0;
/// The share of its hull that a revived ship comes back with.
const REVIVED_HULL: f32 = 0.5;
/// Seconds for which a revived ship cannot be hurt.
const GRACE_SECONDS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, revive.in_set(TickPhase::Judge).before(ExplodeSystems).run_if(in_sea));
}

fn revive(
    mut commands: Commands,
    ships: Ships,
    mut wrecks: OrderedQuery<(Entity, &FlownBy, &mut Down, BodyMotion)>,
    mut players: OrderedQuery<&mut Vitals>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (wreck, &FlownBy(player), mut down, body) in &mut wrecks {
        let mut vitals = players.get_mut(player)?;
        let is_beside =
            ships.iter().any(|it| it.motion.position.distance(body.position()) < REVIVING_REACH);
        // A dodge costs only as long as it took.
        down.revived =
            (down.revived + if is_beside { DT } else { -DT } / REVIVING_SECONDS).max(0.0);
        // A breach or an assist may have mended it.
        if down.revived >= 1.0 || vitals.hull > 0.0 {
            vitals.hull = vitals.hull.max(REVIVED_HULL);
            vitals.invulnerable = vitals.invulnerable.max(GRACE_SECONDS);
            commands.entity(wreck).remove::<Down>();
            events.write(SimEventKind::Revived.at(body.motion()).concerning(player));
        }
    }
    Ok(())
}
