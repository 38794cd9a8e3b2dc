//! A second player joining and either one leaving, in the middle of a leg.

use bevy::prelude::*;

use super::*;

/// Nobody joins with less hull than this.
const LEAST_HULL: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, share_ship.in_set(TickSystems::Share).in_set(Only::InSpace));
}

/// The hull of a craft that has left this leg, so that leaving and joining again mends nothing.
#[derive(Resource)]
pub(super) struct Benched(f32);

/// Seats the second player: beside the first in the sea, and at the turret in space.
pub fn join(world: &mut World) -> EntityWorldMut<'_> {
    let first = world.primary::<Vitals>().lasting();
    let benched = world.get_resource::<Benched>().map_or(1.0, |it| it.0);
    let vitals = Vitals {
        hull: first.hull.min(benched).max(LEAST_HULL),
        invulnerable: world.resource::<Session>().tuning().ship.invulnerable,
        ..first
    };
    let player = add_player(world).insert(vitals).id();
    match *world.resource::<Place>() {
        Place::Space => space::man_turret(world),
        Place::Ocean(_) => ocean::launch_beside(world, player),
    }
    world.entity_mut(player)
}

/// Whoever stays has the first seat from then on, with their own craft unless that is a wreck.
pub fn leave(world: &mut World, seat: usize) {
    let [first, second] = world.resource::<Players>()[..] else { return };
    let is_afloat = |player| world.get::<Vitals>(player).is_some_and(|it| it.hull > 0.0);
    let keeps_second = is_afloat(second) && (seat == 0 || !is_afloat(first));
    match *world.resource::<Place>() {
        Place::Space => space::stow_turret(world),
        Place::Ocean(_) => {
            let gone = world.get::<Vitals>(if keeps_second { first } else { second });
            world.insert_resource(Benched(gone.map_or(0.0, |it| it.hull)));
            ocean::withdraw(world, second, keeps_second);
        }
    }
    player::remove_second(world);
}

/// In space there is one hull and one tank, and each craft begins the next dive with those.
fn share_ship(mut players: OrderedQuery<&mut Vitals>) {
    let mut all = players.iter_mut();
    if let (Some(first), Some(mut second)) = (all.next(), all.next()) {
        (second.fuel, second.hull) = (first.fuel, first.hull);
    }
}
