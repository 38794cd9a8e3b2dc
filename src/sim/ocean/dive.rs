//! The sea that the ship is in: building it, and moving its surface.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use tidewell_content::{Ocean, Sea, SeaIndex, Standing};
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;
use tidewell_math::route::Waters;
use tidewell_math::train::Medium;
use tidewell_math::waves::Waves;

use super::fish::Stimuli;
use super::pickup::PlacedPickup;
use super::{
    Escort, Guide, Hazard, Herd, Pickup, Raids, Schools, Sonar, SwimState, Swimmer, Winch, cast,
};
use crate::combat::{Enemy, EscortShield, Shot, Tactics};
use crate::ocean::schedule::OceanSystems;
use crate::physics::{self, ActiveWorld, EndsWithLeg};
use crate::tick::SimTick;
use crate::{
    BodyPositions, Clock, Impact, OrderedQuery, Place, PlayerAccess, Players, Progress, Session,
    ShipCommand, Vitals, Warp, sea_level, ship,
};

/// Rapier's sense of scale, in sea units.
const LENGTH_UNIT: f32 = 40.0;
/// The fastest warp under water, where every tick moves every fish.
const FASTEST_WARP: u32 = 8;
/// Water is safe with no enemy this near, in sea units.
const SAFE_DISTANCE: f32 = 900.0;

/// Ships begin this many sea units apart.
pub(super) const SHIP_SPACING: f32 = 110.0;
/// Seconds that a machine takes to wake once the water is over it again.
const STRANDED_STUN_SECONDS: f32 = 0.3;
/// The least depth that is worth calling water, in sea units.
const MIN_WATER_DEPTH: f32 = 44.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        (
            (move_water, stun_stranded_enemies).chain().in_set(OceanSystems::MoveWater),
            limit_warp.in_set(OceanSystems::LimitWarp),
        ),
    );
}

/// The sea that the ships are in, and the state of its water. It exists only during a dive.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Dive {
    pub(super) session: Session,
    /// The planet that the sea is on.
    pub planet: BodyId,
    /// The tide: the height of the sea without its waves, in sea units.
    pub level: f32,
    /// The surface of the water, with its swell, ripples and rollers.
    pub waves: Waves,
    /// Which of the sea's slabs have not fallen.
    pub standing: Standing,
    /// What the ship's plunge does when it meets the water.
    pub(super) entry_impact: Option<Impact>,
}

impl Dive {
    /// The sea as it is now, with the slabs that are still standing as part of its rock.
    pub fn sea(&self) -> &Sea {
        self.bedrock().with(self.standing)
    }

    /// The sea without any of its slabs.
    pub fn bedrock(&self) -> &Sea {
        self.session.mission.sea(self.planet)
    }

    /// The kind of ocean that this sea is, from the catalog.
    pub fn ocean(&self) -> &Ocean {
        &self.session.catalog[self.sea().ocean.id]
    }

    /// Returns the rock, waves, bounds and gravity that fish swim in during this dive.
    pub(crate) fn medium(&self) -> Medium<'_> {
        let (sea, gravity) = (self.sea(), self.session.tuning().swim.gravity);
        Medium { rock: sea.terrain().field(), waves: &self.waves, area: sea.area(), gravity }
    }

    /// How far `point` is under the waves, in sea units. It is negative in the air.
    pub fn depth(&self, point: Vec2) -> f32 {
        self.waves.height(point.x) - point.y
    }

    /// The mirror image of `point` in the surface.
    pub fn reflection(&self, point: Vec2) -> Vec2 {
        point.with_y(2.0 * self.level - point.y)
    }

    /// Whether there is any water that a ship could get into from the air. Ice may roof it all.
    pub fn has_open_water(&self) -> bool {
        self.sea().has_open_water(self.level, self.session.tuning().swim.radius)
    }

    /// Whether waiting can change its level. A scene may have drained it for good.
    pub fn is_tidal(&self, progress: &Progress) -> bool {
        let (mission, staged) = (&self.session.mission, &progress.staged);
        !staged.holds_tide(mission, self.planet) || staged.tide_left(mission, self.planet).is_some()
    }

    /// The water as it is now, for a swimmer of radius `clearance`.
    pub fn waters(&self, clearance: f32) -> Waters<'_> {
        let mut area = self.sea().area();
        area.max.y = self.level;
        Waters { rock: self.sea().terrain().field(), area, clearance }
    }

    /// `point` if there is room to swim there, or else the nearest such place along the shore.
    pub(crate) fn nearest_water(&self, point: Vec2) -> Vec2 {
        let waters = self.waters(MIN_WATER_DEPTH / 2.0);
        let sunk = point.with_y(point.y.min(self.level - MIN_WATER_DEPTH - self.ocean().swell));
        let steps = (0..(self.sea().width / MIN_WATER_DEPTH) as u32)
            .map(|step| step as f32 * MIN_WATER_DEPTH);
        (steps.flat_map(|step| [sunk - Vec2::X * step, sunk + Vec2::X * step]))
            .find(|at| waters.area.contains(*at) && waters.rock.distance(*at) > waters.clearance)
            .unwrap_or(sunk)
    }

    fn update_water(&mut self, sky: &BodyPositions, clock: &Clock, progress: &Progress) {
        self.level = sea_level(&self.session.mission, progress, sky, self.planet);
        self.waves.step(clock.now.seconds(), self.level, self.ocean().swell);
    }
}

/// Builds `planet`'s sea and launches into it at `position`, at rest and already swimming.
pub(crate) fn begin_in_sea(world: &mut World, planet: BodyId, position: Vec2) -> Place {
    build(world, planet);
    launch(world, Motion { position, velocity: Vec2::ZERO }, SwimState::Swimming)
}

/// Builds everything but the ships, less what has been destroyed or saved.
pub(super) fn build(world: &mut World, planet: BodyId) {
    let session = world.resource::<Session>().clone();
    let progress = world.resource::<Progress>().clone();
    let sea = session.mission.sea(planet);
    let area = sea.area();
    let arena = world.spawn((physics::world(LENGTH_UNIT), ActiveWorld, EndsWithLeg)).id();
    let waves = Waves::new(area.min.x, area.max.x);
    let standing = progress.staged.standing(&session.mission, planet);
    let mut dive =
        Dive { session: session.clone(), planet, standing, level: 0.0, waves, entry_impact: None };
    dive.update_water(world.resource(), world.resource(), &progress);
    let now = world.resource::<Clock>().now;
    let schools = Schools::stock(&session, &dive, &progress, now, &mut world.resource_mut());
    world.insert_resource(schools);
    world.insert_resource(Stimuli::default());

    world.insert_resource(Raids::new(sea, planet, &progress));
    world.insert_resource(dive);

    for outline in &sea.terrain().outlines {
        world.spawn(cast::rock(arena, cast::closed(outline), 0.0));
    }
    for side in [-1.0, 1.0] {
        world.spawn(cast::rock(
            arena,
            Collider::cuboid(100.0, sea.depth + 5000.0),
            side * (area.max.x + 100.0),
        ));
    }
    for (index, slab) in sea.slabs.iter().enumerate().filter(|(index, _)| standing.has(*index)) {
        let outline =
            Some(slab.outline()).filter(|it| it.len() > 1).unwrap_or_else(|| slab.corners.clone());
        world.spawn((cast::rock(arena, cast::closed(&outline), 0.0), cast::Slab(index)));
    }
    for index in 0..sea.enemies.len() {
        cast::place_enemy(world, SeaIndex { planet, index }, None);
    }
    for plan in &sea.hazards {
        world.spawn(Hazard::bundle(sea, plan, &session.catalog));
    }
    for (index, plan) in sea.pickups.iter().enumerate() {
        let placed = SeaIndex { planet, index };
        if !progress.taken.contains(&placed) && !progress.voyage.stripped.contains(&planet) {
            world.spawn((Pickup { kind: plan.kind, left: None }.at(plan.at), PlacedPickup(placed)));
        }
    }
    world.spawn_batch(super::SecretCache::bundle(sea, planet, &progress));
    for index in 0..sea.pods.len() {
        cast::place_pod(world, SeaIndex { planet, index });
    }
    for (index, plan) in sea.herds.iter().enumerate() {
        world.spawn(Herd::bundle(SeaIndex { planet, index }, plan, &progress));
    }
}

/// Gives each player a ship. The first's has `motion`, and the others are beside it.
pub(super) fn launch(world: &mut World, motion: Motion, state: SwimState) -> Place {
    for (seat, player) in world.resource::<Players>().to_vec().into_iter().enumerate() {
        // Toward the middle of the sea, which has walls at its ends.
        let beside =
            motion.position - Vec2::X * SHIP_SPACING.copysign(motion.position.x) * seat as f32;
        let afloat = seat > 0 && state == SwimState::Swimming;
        let position = if afloat { world.resource::<Dive>().nearest_water(beside) } else { beside };
        launch_one(world, player, Motion { position, ..motion }, state);
    }
    Place::Ocean(world.resource::<Dive>().planet)
}

/// Spawns `player`'s ship in the sea, facing the way that it moves. It also gives the player a
/// fresh sonar and guide.
pub(super) fn launch_one(world: &mut World, player: Entity, motion: Motion, state: SwimState) {
    let session = world.resource::<Session>().clone();
    let (tuning, heading) = (&session.tuning().swim, motion.velocity.normalize_or(Vec2::X));
    let swimmer = Swimmer::new(state, world.resource::<Dive>().depth(motion.position) > 0.0);
    world.entity_mut(player).insert((Sonar::default(), Guide::default()));
    let vitals = world.get::<Vitals>(player).expect("a player has vitals");
    let mass = vitals.mass(world.resource(), session.tuning());
    let body = ship::ShipBody { radius: tuning.radius, mass, impact: tuning.impact };
    ship::spawn(world, player, motion, heading, body).insert((swimmer, Winch::default()));
}

/// Removes the dive, its schools and its raids, and resets every player's escort and its shield.
pub(crate) fn end(world: &mut World) {
    world.remove_resource::<Dive>();
    world.remove_resource::<Schools>();
    world.remove_resource::<Raids>();
    world.change_players(|_, escort: &mut Escort| *escort = default());
    world.change_players(|_, state: &mut super::TraitState| *state = default());
    world.change_players(|_, guard: &mut EscortShield| *guard = default());
}

/// Moves the tide and the waves on to the clock's time.
pub(crate) fn move_water(
    clock: Res<Clock>,
    sky: Res<BodyPositions>,
    progress: Res<Progress>,
    mut dive: ResMut<Dive>,
) {
    dive.update_water(&sky, &clock, &progress);
}

/// A machine that the tide has left in the air is helpless.
fn stun_stranded_enemies(
    dive: Res<Dive>,
    mut enemies: OrderedQuery<(&mut Enemy, &Tactics, &Transform)>,
) {
    for (mut enemy, tactics, transform) in &mut enemies {
        if transform.translation.y > dive.level && !tactics.aloft {
            enemy.stun(STRANDED_STUN_SECONDS);
        }
    }
}

fn limit_warp(
    ships: OrderedQuery<(&Swimmer, &Transform)>,
    players: OrderedQuery<&ShipCommand>,
    threats: OrderedQuery<&Transform, Or<(With<Enemy>, With<Shot>)>>,
    raids: Res<Raids>,
    mut warp: ResMut<Warp>,
) {
    let resting = players
        .iter()
        .all(|command| command.swim == Vec2::ZERO && !command.boosting && !command.sonar_held);
    let safe = ships.iter().all(|(swimmer, ship)| {
        let is_far =
            |threat: &Transform| threat.translation.distance(ship.translation) > SAFE_DISTANCE;
        swimmer.state == SwimState::Swimming && threats.iter().all(is_far)
    });
    let raided = raids.iter().any(|stage| stage.wave().is_some());
    warp.allow(if resting && safe && !raided { FASTEST_WARP } else { 1 });
}
