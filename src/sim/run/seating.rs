//! A second player joining and either one leaving, in the middle of a leg.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::assists::AssistSystems;
use crate::tick::{SimTick, TickPhase};
use crate::{
    Modifiers, OrderedQuery, Place, PlayerAccess, Players, Session, Vitals, add_player, in_space,
    ocean, player, space,
};

/// A newcomer joins with at least this much hull, however little the first player has.
const LEAST_HULL: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    // The second player is given the ship's hull and fuel once the assists have restored them.
    let share_hull_and_fuel = share_hull_and_fuel.run_if(in_space).after(AssistSystems);
    app.add_systems(SimTick, share_hull_and_fuel.in_set(TickPhase::Recover));
}

/// The hull of a craft that has left this leg, so that leaving and joining again mends nothing.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub(crate) struct AbsentHull(pub f32);

/// How much hull each craft has, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Hulls {
    /// The hull of the first player's craft.
    pub first: f32,
    /// The hull of the other craft, if there is one or one has left this leg.
    pub second: Option<f32>,
}

impl Hulls {
    /// The hulls of the leg that is being played.
    pub fn of(world: &World) -> Self {
        Self::seated(world.each_player(), world.get_resource())
    }

    fn seated<'a>(players: impl Iterator<Item = &'a Vitals>, absent: Option<&AbsentHull>) -> Self {
        let mut seated = players.map(|vitals| vitals.hull);
        let first = seated.next().unwrap_or_default();
        Self { first, second: seated.next().or(absent.map(|it| it.0)) }
    }

    /// The larger of the two hulls.
    pub fn soundest(self) -> f32 {
        self.first.max(self.second.unwrap_or(0.0))
    }

    /// Gives them to whoever is seated. In space, or alone, the first player has the sounder one.
    pub fn apply(self, world: &mut World) {
        let second = self.second.unwrap_or(self.first);
        let is_in_sea = *world.resource::<Place>() != Place::Space;
        if is_in_sea && world.resource::<Players>().is_pair() {
            world.change_players(|seat, vitals: &mut Vitals| {
                vitals.hull = [self.first, second][seat]
            });
            return;
        }
        world.change_players(|_, vitals: &mut Vitals| vitals.hull = self.soundest());
        if is_in_sea && self.second.is_some() {
            world.insert_resource(AbsentHull(self.first.min(second)));
        }
    }
}

/// Reads the [`Hulls`] of the leg that is being played.
#[derive(SystemParam)]
pub struct SeatedHulls<'w, 's> {
    players: OrderedQuery<'w, 's, &'static Vitals>,
    absent: Option<Res<'w, AbsentHull>>,
}

impl SeatedHulls<'_, '_> {
    /// The hulls as they are now.
    pub fn get(&self) -> Hulls {
        Hulls::seated(self.players.iter(), self.absent.as_deref())
    }
}

/// Seats the second player: beside the first in the sea, and at the turret in space.
pub(super) fn join(world: &mut World) {
    let first = world.primary::<Vitals>().lasting();
    let left_with = world.get_resource::<AbsentHull>().map_or(1.0, |it| it.0);
    let vitals = Vitals {
        hull: first.hull.max(LEAST_HULL).min(left_with),
        invulnerable: world.resource::<Session>().tuning().ship.invulnerable,
        ..first
    };
    let modifiers = world.primary::<Modifiers>().clone();
    let player = add_player(world).insert((vitals, modifiers)).id();
    match *world.resource::<Place>() {
        Place::Space => space::seat_gunner(world),
        Place::Ocean(_) => ocean::launch_beside(world, player),
    }
}

/// Removes the player in `seat`. Whoever stays has the first seat from then on, with their own
/// craft unless that is a wreck.
pub(super) fn leave(world: &mut World, seat: usize) {
    let [first, second] = world.resource::<Players>()[..] else { return };
    let is_afloat = |player| world.get::<Vitals>(player).is_some_and(|it| it.hull > 0.0);
    let keeps_second = is_afloat(second) && (seat == 0 || !is_afloat(first));
    match *world.resource::<Place>() {
        Place::Space => space::remove_turret(world),
        Place::Ocean(_) => {
            let gone = world.get::<Vitals>(if keeps_second { first } else { second });
            world.insert_resource(AbsentHull(gone.map_or(0.0, |it| it.hull)));
            ocean::withdraw(world, second, keeps_second);
        }
    }
    player::remove_second(world);
}

/// In space there is one hull and one tank, and each craft begins the next dive with those.
fn share_hull_and_fuel(mut players: OrderedQuery<&mut Vitals>) {
    let mut all = players.iter_mut();
    if let (Some(first), Some(mut second)) = (all.next(), all.next()) {
        second.fuel = first.fuel;
        second.hull = first.hull;
    }
}
