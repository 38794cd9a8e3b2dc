//! A player: an entity that outlasts their ships, and holds all that is theirs alone.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tidewell_math::clock::DT;

use super::order::SpawnOrder;
use super::tick::{SimTick, TickPhase};
use super::{Controller, Cover, EscortShield, OrderedQuery, ShipCommand};

/// Runs down each player's timers.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RecoverSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Players>()
        .add_systems(SimTick, run_down_timers.in_set(RecoverSystems).in_set(TickPhase::Recover));
}

/// Marks a player's entity. Each feature registers its own components as required by this.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(SpawnOrder, Controller, ShipCommand, Vitals = Vitals::new(1.0), Cover, EscortShield)]
pub struct Player {
    /// The player's number, from 0, in order of joining.
    pub seat: usize,
}

/// The first player, who is always there, and who flies in space.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct PrimaryPlayer;

/// Part of the primary player, as a system parameter.
pub type Primary<'w, 's, D> = Single<'w, 's, D, With<PrimaryPlayer>>;

/// Every player, by seat.
#[derive(Resource, Default, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Players(Vec<Entity>);

impl Players {
    /// The most players that can be seated.
    pub const MOST: usize = 2;

    /// Whether two are playing.
    pub fn is_pair(&self) -> bool {
        self.0.len() > 1
    }
}

/// Adds a player in the next seat. Their ship is launched at the next arrival or retry.
pub fn add_player(world: &mut World) -> EntityWorldMut<'_> {
    let seat = world.resource::<Players>().len();
    let player = world.spawn((Player { seat }, Name::new(format!("Player {}", seat + 1)))).id();
    world.resource_mut::<Players>().0.push(player);
    let mut player = world.entity_mut(player);
    if seat == 0 {
        player.insert(PrimaryPlayer);
    }
    player
}

/// Despawns every player but the first, and takes them out of `Players`. In the middle of a leg,
/// use `RunCommand::Leave`, which also removes their ship.
pub fn remove_second(world: &mut World) {
    for player in world.resource_mut::<Players>().0.split_off(1) {
        world.despawn(player);
    }
}

/// Reaches the players' components from code that has the whole world instead of a query. Each
/// method panics if a player has no `T`.
pub trait PlayerAccess {
    /// The primary player's `T`.
    fn primary<T: Component>(&self) -> &T;
    /// The primary player's `T`, for changing.
    fn primary_mut<T: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, T>;
    /// Every player's `T`, in order of seat.
    fn each_player<T: Component>(&self) -> impl Iterator<Item = &T>;
    /// Calls `change` with each player's seat and their `T`.
    fn change_players<T: Component<Mutability = Mutable>>(
        &mut self,
        change: impl FnMut(usize, &mut T),
    );
}

const REQUIRED: &str = "every player has this component";

impl PlayerAccess for World {
    fn primary<T: Component>(&self) -> &T {
        self.get(self.resource::<Players>()[0]).expect(REQUIRED)
    }

    fn primary_mut<T: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, T> {
        self.get_mut(self.resource::<Players>()[0]).expect(REQUIRED)
    }

    fn each_player<T: Component>(&self) -> impl Iterator<Item = &T> {
        self.resource::<Players>().iter().map(|player| self.get(*player).expect(REQUIRED))
    }

    fn change_players<T: Component<Mutability = Mutable>>(
        &mut self,
        mut change: impl FnMut(usize, &mut T),
    ) {
        for (seat, player) in self.resource::<Players>().to_vec().into_iter().enumerate() {
            change(seat, &mut self.get_mut(player).expect(REQUIRED));
        }
    }
}

/// What a player's ship carries from leg to leg.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Vitals {
    /// How full the tank is, from 0 to 1.
    pub fuel: f32,
    /// How much of the hull is left, from 0 to 1.
    pub hull: f32,
    /// Seconds for which hits do no harm.
    pub invulnerable: f32,
    /// Seconds for which hits do not push it, whether or not they do harm.
    pub unmovable: f32,
    /// Seconds for which a pickup stops all harm.
    pub aegis: f32,
    /// Hull that has been lost, and not yet counted against the points.
    pub worn: f32,
}

impl Vitals {
    /// A whole hull with `fuel` in the tank, from 0 to 1, and no timers running.
    pub fn new(fuel: f32) -> Self {
        Self { fuel, hull: 1.0, invulnerable: 0.0, unmovable: 0.0, aegis: 0.0, worn: 0.0 }
    }

    /// Only the hull and the fuel, without the timers.
    pub(crate) fn lasting(&self) -> Self {
        Self { hull: self.hull, ..Self::new(self.fuel) }
    }

    /// Gives back this share of the `hull`, unless the ship is a wreck.
    pub(crate) fn mend(&mut self, hull: f32) {
        if self.hull > 0.0 {
            self.hull = (self.hull + hull).min(1.0);
        }
    }

    /// Takes `damage` from the hull, in hulls. Invulnerability does not stop it.
    pub(crate) fn wear(&mut self, damage: f32) {
        self.worn += damage.min(self.hull);
        self.hull = (self.hull - damage).max(0.0);
    }
}

fn run_down_timers(mut players: OrderedQuery<&mut Vitals>) {
    for mut vitals in &mut players {
        vitals.invulnerable = (vitals.invulnerable - DT).max(0.0);
        vitals.unmovable = (vitals.unmovable - DT).max(0.0);
    }
}
