//! The second player's place in space. They have the gun and the rope, and the first only flies.

use bevy::prelude::*;
use tidewell_math::clock::DT;
use tidewell_math::ease::{turn, turn_toward};

use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{Flies, Heading, OrderedQuery, PlayerAccess, Players, ShipCommand, Turret};

/// How fast it swings by a key and by a stick, in radians a second.
const SWINGING: (f32, f32) = (2.6, 10.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, swing.in_set(SpaceSystems::AimTurret));
}

/// If there is a second player.
pub(crate) fn man_turret(world: &mut World) {
    if let Some(&gunner) = world.resource::<Players>().get(1) {
        let mut ship = world.entity_mut(**world.primary::<Flies>());
        let aim = ship.get::<Heading>().map_or(Vec2::X, |it| it.0);
        ship.insert(Turret { gunner, aim });
    }
}

pub(crate) fn stow_turret(world: &mut World) {
    world.entity_mut(**world.primary::<Flies>()).remove::<Turret>();
}

fn swing(mut turrets: OrderedQuery<&mut Turret>, players: OrderedQuery<&ShipCommand>) -> Result {
    for mut turret in &mut turrets {
        let command = players.get(turret.gunner)?;
        let turned = turn(turret.aim, command.turn.clamp(-1.0, 1.0) * SWINGING.0 * DT);
        turret.aim = turn_toward(turned, command.point, SWINGING.1 * DT);
    }
    Ok(())
}
