//! The Gannet: what is the same about it in flight and under water.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_rapier2d::prelude::CollisionGroups;
use tidewell_content::SpeedLimit;
use tidewell_math::kepler::Motion;

use super::events::TickEvents;
use super::impact::ImpactSensor;
use super::physics::{self, EndsWithLeg};
use super::tick::{SimTick, TickPhase};
use super::{
    Assists, BodyMotion, Cover, EscortShield, Heading, Modifiers, OrderedQuery, Place,
    PrimaryPlayer, RunStats, Session, ShipCommand, SimEventKind, Vitals,
};

/// Drops the commands of a player whose ship is wrecked.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SilenceWrecksSystems;

/// Wrecks each ship whose hull has given out.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ExplodeSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (
            silence_wrecks.in_set(SilenceWrecksSystems).in_set(TickPhase::Prepare),
            explode.in_set(ExplodeSystems).in_set(TickPhase::Judge),
        ),
    );
}

/// A player's ship. Each leg of a mission has ship entities of its own, in its own physics world.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Ship {
    /// How hard the engine is running, from 0 to 1.
    pub throttle: f32,
}

/// Links a ship to the player who flies it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[relationship(relationship_target = Flies)]
pub struct FlownBy(pub Entity);

/// Links a player to their ship, if they have one in this leg.
#[derive(Component, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[relationship_target(relationship = FlownBy)]
pub struct Flies(Entity);

/// The primary player's ship.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct PrimaryShip;

/// A ship whose hull has given out.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Down {
    /// How much of its revival is done, from 0 to 1.
    pub revived: f32,
}

/// The ship in space has this while a second player works its gun and its rope.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Turret"))]
pub struct Turret {
    /// The player who works the turret.
    pub gunner: Entity,
    /// The unit vector that the turret points along. It keeps that however the ship turns.
    pub aim: Vec2,
}

/// Who works a ship's gun, and where that points while they give it no aim.
#[derive(QueryData)]
pub struct GunMount {
    flown_by: &'static FlownBy,
    heading: &'static Heading,
    turret: Option<&'static Turret>,
}

impl GunMountItem<'_, '_> {
    /// Returns the player who flies the ship that carries this gun.
    pub fn flier(&self) -> Entity {
        self.flown_by.0
    }

    /// Returns the player who fires this gun: the turret's gunner, or else the flier.
    pub fn gunner(&self) -> Entity {
        self.turret.map_or(self.flier(), |it| it.gunner)
    }

    /// Returns the direction of fire: the turret's aim, or else the ship's heading.
    pub fn aim(&self) -> Vec2 {
        self.turret.map_or(self.heading.0, |it| it.aim)
    }
}

/// What Rapier and the sensor of impacts need to know of a new ship.
pub(crate) struct ShipBody {
    /// Its radius, in the units of the place that it is in.
    pub radius: f32,
    /// Its mass, with all that it carries.
    pub mass: f32,
    /// The changes of speed at which a collision begins to do harm, and is fatal.
    pub impact: SpeedLimit,
}

/// Spawns `player`'s ship for this leg, as a ball that does not collide with other ships. The
/// primary player's is marked `PrimaryShip`.
pub(crate) fn spawn<'w>(
    world: &'w mut World,
    player: Entity,
    motion: Motion,
    heading: Vec2,
    body: ShipBody,
) -> EntityWorldMut<'w> {
    let ShipBody { radius, mass, impact } = body;
    let arena = physics::active_world(world);
    let is_primary = world.get::<PrimaryPlayer>(player).is_some();
    let mut ship = world.spawn((
        (Ship::default(), FlownBy(player), Name::new("Ship")),
        ImpactSensor::new(impact),
        EndsWithLeg,
        physics::placed(motion.position, heading),
        physics::ball(arena, motion.velocity, radius, mass, physics::SHIP),
    ));
    // Neither player can push the other into harm.
    ship.insert(CollisionGroups::new(physics::SHIP, !physics::SHIP));
    if is_primary {
        ship.insert(PrimaryShip);
    }
    ship
}

/// A copy of what enemies, fish and goals need to know about a ship.
#[derive(Clone, Copy)]
pub struct ShipState {
    /// The ship's entity.
    pub entity: Entity,
    /// The player who flies it.
    pub player: Entity,
    /// Its position and its velocity.
    pub motion: Motion,
    /// Enemies have lost sight of it.
    pub hidden: bool,
    /// How far out its escort turns a shot or a lunge, in sea units. It is zero with no such
    /// escort.
    pub guard: f32,
}

impl ShipState {
    /// Whether its escort meets something that would otherwise come within `reach` of it.
    pub(crate) fn turns(&self, blow: Motion, reach: f32) -> bool {
        let Motion { position, velocity } = blow - self.motion;
        let is_on_course = position.dot(velocity) < 0.0
            && position.perp_dot(velocity.normalize_or_zero()).abs() < reach;
        let distance = position.length();
        self.guard > 0.0 && (distance < reach || is_on_course && distance < self.guard + reach)
    }
}

/// The ships that are still in play.
#[derive(SystemParam)]
pub struct Ships<'w, 's> {
    ships:
        OrderedQuery<'w, 's, (Entity, &'static FlownBy, BodyMotion), (With<Ship>, Without<Down>)>,
    covers: OrderedQuery<'w, 's, (&'static Cover, &'static EscortShield)>,
}

impl Ships<'_, '_> {
    /// Every ship that is not wrecked, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = ShipState> {
        self.ships.iter().map(|(entity, FlownBy(player), body)| ShipState {
            entity,
            player: *player,
            motion: body.motion(),
            hidden: self.covers.get(*player).is_ok_and(|(it, _)| it.hidden || it.has_vanished()),
            guard: self.covers.get(*player).map_or(0.0, |(_, guard)| guard.radius),
        })
    }

    /// The ship that is nearest to the point `to`.
    pub fn nearest(&self, to: Vec2) -> Option<ShipState> {
        self.nearest_where(to, |_| true)
    }

    /// The ship that is nearest to the point `to`, among those that are `wanted`.
    pub fn nearest_where(
        &self,
        to: Vec2,
        wanted: impl FnMut(&ShipState) -> bool,
    ) -> Option<ShipState> {
        let distance = |ship: &ShipState| ship.motion.position.distance_squared(to);
        self.iter().filter(wanted).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

/// Deals hits to players' hulls.
#[derive(SystemParam)]
pub(crate) struct ShipDamage<'w, 's> {
    pub session: Res<'w, Session>,
    pub assists: Res<'w, Assists>,
    players: OrderedQuery<'w, 's, (&'static mut Vitals, &'static Modifiers)>,
    stats: ResMut<'w, RunStats>,
    pub events: ResMut<'w, TickEvents>,
}

impl ShipDamage<'_, '_> {
    /// Returns whether a ship gives way to a push. It does once, and then not again for as long as a hit
    /// would leave it unharmed, so that pushes neither repeat nor stack.
    pub fn try_push(&mut self, player: Entity) -> bool {
        let Ok((mut vitals, _)) = self.players.get_mut(player) else { return false };
        let gives = vitals.unmovable <= 0.0;
        if gives {
            vitals.unmovable = self.session.tuning().ship.invulnerable;
        }
        gives
    }

    /// Takes `damage` in hulls, scaled by the ship's frailty, unless something protects the ship.
    /// The ship is then invulnerable for a moment.
    pub fn strike(&mut self, player: Entity, damage: f32, at: Motion) {
        let Ok((mut vitals, modifiers)) = self.players.get_mut(player) else { return };
        if damage > 0.0
            && !self.assists.no_damage
            && self.session.mission.rules.harms_ships
            && vitals.invulnerable.max(vitals.aegis) <= 0.0
            && vitals.hull > 0.0
        {
            let damage = damage * modifiers.tuning.ship.frailty;
            self.stats.damage += damage.min(vitals.hull);
            vitals.wear(damage);
            vitals.invulnerable = self.session.tuning().ship.invulnerable;
            self.events.write(SimEventKind::Hurt { damage }.at(at).concerning(player));
        }
    }
}

/// While another ship plays on, a wreck does nothing that it is told.
fn silence_wrecks(
    wrecks: OrderedQuery<&FlownBy, With<Down>>,
    mut players: OrderedQuery<&mut ShipCommand>,
) -> Result {
    for FlownBy(player) in &wrecks {
        *players.get_mut(*player)? = default();
    }
    Ok(())
}

fn explode(
    mut commands: Commands,
    (session, place): (Res<Session>, Res<Place>),
    ships: Ships,
    players: OrderedQuery<&Vitals>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for ship in ships.iter() {
        if players.get(ship.player)?.hull <= 0.0 {
            let tuning = session.tuning();
            let radius =
                if *place == Place::Space { tuning.flight.length } else { tuning.swim.length };
            events.write(
                SimEventKind::Exploded { radius }
                    .at_rest(ship.motion.position)
                    .concerning(ship.player),
            );
            commands.entity(ship.entity).insert(Down::default());
        }
    }
    Ok(())
}
