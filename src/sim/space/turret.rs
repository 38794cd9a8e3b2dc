//! The second player's place in space. They have the gun and the rope, and the first only flies.

use bevy::prelude::*;
use tidewell_math::clock::DT;
use tidewell_math::ease::{turn, turn_toward};

use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{Flies, Heading, OrderedQuery, PlayerAccess, Players, ShipCommand, Turret};

/// How fast a key turns the turret, in radians a second.
const KEY_TURN_RATE: f32 = 2.6;
/// How fast the turret turns toward where a stick points, in radians a second.
const STICK_TURN_RATE: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, aim_turret.in_set(SpaceSystems::AimTurret));
}

/// Gives the ship a turret for the second player, if there is one.
pub(crate) fn seat_gunner(world: &mut World) {
    if let Some(&gunner) = world.resource::<Players>().get(1) {
        let mut ship = world.entity_mut(**world.primary::<Flies>());
        let aim = ship.get::<Heading>().map_or(Vec2::X, |it| it.0);
        ship.insert(Turret { gunner, aim });
    }
}

/// Takes the turret off the primary player's ship, so that its flier has the gun again.
pub(crate) fn remove_turret(world: &mut World) {
    world.entity_mut(**world.primary::<Flies>()).remove::<Turret>();
}

fn aim_turret(
    mut turrets: OrderedQuery<&mut Turret>,
    players: OrderedQuery<&ShipCommand>,
) -> Result {
    for mut turret in &mut turrets {
        let command = players.get(turret.gunner)?;
        let turned = turn(turret.aim, command.turn.clamp(-1.0, 1.0) * KEY_TURN_RATE * DT);
        turret.aim = turn_toward(turned, command.point, STICK_TURN_RATE * DT);
    }
    Ok(())
}
