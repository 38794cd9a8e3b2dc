//! Putting the second ship into a dive, taking it out, and bringing it along on a breach.

use bevy::prelude::*;
use bevy_rapier2d::prelude::{ImpulseJoint, Velocity};
use tidewell_math::kepler::Motion;

use crate::combat::Weapons;
use crate::events::TickEvents;
use crate::ocean::dive::{SHIP_SPACING, launch_one};
use crate::ocean::{Dive, Escort, Schools, SwimState, Swimmer};
use crate::{
    Flies, FlownBy, Modifiers, OrderedQuery, PlayerAccess, Players, PreviousPose, Session,
    SimEventKind, TowedBy, Towing, Vitals,
};

fn motion_of(ship: EntityRef) -> Motion {
    Motion {
        position: ship.get::<Transform>().map_or(Vec2::ZERO, |it| it.translation.xy()),
        velocity: ship.get::<Velocity>().map_or(Vec2::ZERO, |it| it.linear),
    }
}

fn state_of(ship: EntityRef) -> SwimState {
    ship.get::<Swimmer>().map_or(SwimState::Swimming, |it| it.state)
}

/// Gives `player` a ship beside the first one. It does as the first ship is doing, so one who joins
/// in a plunge or a climb is part of that.
pub(crate) fn launch_beside(world: &mut World, player: Entity) {
    let first = world.entity(**world.primary::<Flies>());
    let (motion, state) = (motion_of(first), state_of(first));
    let rock = world.resource::<Dive>().sea().terrain().field();
    let room = world.resource::<Session>().tuning().swim.radius;
    let area = world.resource::<Dive>().sea().area().inflate(-room);
    let beside = [-SHIP_SPACING, SHIP_SPACING].map(|aside| motion.position + Vec2::X * aside);
    let is_open = |at: &Vec2| {
        (area.min.x..area.max.x).contains(&at.x) && rock.is_clear(motion.position, *at, room)
    };
    let at =
        Motion { position: beside.into_iter().find(is_open).unwrap_or(motion.position), ..motion };
    launch_one(world, player, at, state);
    world.write_message(SimEventKind::Whisked.at(at).concerning(player));
}

/// Takes the second player out of the dive. The first player gets the second's fish, and with
/// `takes_over` their craft too. A pod on a rope that goes is left where it is.
pub(crate) fn withdraw(world: &mut World, second: Entity, takes_over: bool) {
    let (first, Some(ship)) =
        (world.resource::<Players>()[0], world.get::<Flies>(second).map(|it| **it))
    else {
        return;
    };
    let own = **world.primary::<Flies>();
    let (motion, state) = (motion_of(world.entity(ship)), state_of(world.entity(ship)));
    let gone = if takes_over { motion_of(world.entity(own)) } else { motion };
    for ship in [ship].into_iter().chain(takes_over.then_some(own)) {
        if let Some(pod) = world.get::<Towing>(ship).map(|it| **it) {
            world.entity_mut(pod).remove::<(ImpulseJoint, TowedBy)>();
        }
        world.despawn(ship);
    }
    if takes_over && let Some(kit) = world.entity_mut(second).take::<(Vitals, Weapons)>() {
        world.entity_mut(first).insert(kit);
        launch_one(world, first, motion, state);
    }

    let modifiers = world.primary::<Modifiers>().clone();
    let mut theirs = world.entity_mut(second).take::<Escort>().unwrap_or_default();
    let mut escort = world.primary_mut::<Escort>();
    let all = theirs.train.take_all();
    let left_over: Vec<_> =
        all.filter(|it| !escort.try_add(it.tag, it.wild(), &modifiers)).collect();
    world.resource_mut::<Schools>().release(left_over.into_iter(), 0.0);
    world.write_message(SimEventKind::Whisked.at(gone));
}

/// When one ship starts its climb, brings the other along. The ship in space has the tank that paid
/// for the climb, and the sounder of the two hulls.
pub(in crate::ocean) fn take_along(
    mut ships: OrderedQuery<(
        &FlownBy,
        &mut Swimmer,
        &mut Transform,
        &mut Velocity,
        &mut PreviousPose,
    )>,
    mut players: OrderedQuery<&mut Vitals>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let Some((at, leader)) = events
        .iter()
        .find_map(|it| Some((it.at, it.player.filter(|_| it.kind == SimEventKind::ClimbBegan)?)))
    else {
        return Ok(());
    };
    let led = ships.iter().find(|(it, ..)| it.0 == leader).map(|(_, swimmer, ..)| swimmer.state);
    let (paid, hull) =
        (*players.get(leader)?, players.iter().map(|it| it.hull).fold(0.0, f32::max));
    for (&FlownBy(player), mut swimmer, mut transform, mut velocity, mut previous) in &mut ships {
        let mut vitals = players.get_mut(player)?;
        vitals.fuel = paid.fuel;
        vitals.hull = hull;
        vitals.invulnerable = paid.invulnerable;
        if let Some(state) = led.filter(|it| *it != swimmer.state) {
            // Toward the middle of the sea, which has walls at its ends.
            let beside = at.position - Vec2::X * SHIP_SPACING.copysign(at.position.x);
            let places = [transform.translation.xy(), beside];
            events.write_batch(places.map(|it| SimEventKind::Whisked.at_rest(it)));
            transform.translation = beside.extend(0.0);
            previous.position = beside;
            *swimmer = Swimmer::new(state, false);
            velocity.linear = at.velocity;
        }
    }
    Ok(())
}
