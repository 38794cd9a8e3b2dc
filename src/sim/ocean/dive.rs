//! The sea that the ship is in: building it, and moving its surface.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::fish::Stimuli;
use super::{Guide, Pickup, Raids, Schools, Sonar, SwimState, Swimmer, machines, tow};
use crate::content::{HazardZone, Ocean, Sea, SeaIndex};
use crate::math::kepler::Motion;
use crate::math::rails::BodyId;
use crate::math::route::Waters;
use crate::math::waves::Waves;
use crate::sim::combat::{Enemy, Shot};
use crate::sim::physics::{self, ActiveWorld, Lifetime};
use crate::sim::*;

/// Rapier's sense of scale, in sea units.
const LENGTH_UNIT: f32 = 40.0;
/// The fastest warp under water, where every tick moves every fish.
const FASTEST_WARP: u32 = 8;
/// Water is safe with no enemy this near, in sea units.
const SAFE_DISTANCE: f32 = 900.0;

/// The least depth that is worth calling water, in sea units.
const SHALLOWEST: f32 = 44.0;

/// Exists only during a dive.
#[derive(Resource)]
pub struct Dive {
    session: Session,
    /// Its physics world.
    pub(super) arena: Entity,
    pub planet: BodyId,
    /// The tide: the height of the sea without its waves.
    pub level: f32,
    pub waves: Waves,
}

impl Dive {
    pub fn sea(&self) -> &Sea {
        self.session.mission.sea(self.planet)
    }

    pub fn ocean(&self) -> &Ocean {
        &self.session.catalog[self.sea().ocean.id]
    }

    /// How far `point` is under the surface. Negative in the air.
    pub fn depth(&self, point: Vec2) -> f32 {
        self.waves.height(point.x) - point.y
    }

    pub fn hazards(&self, seconds: f64) -> impl Iterator<Item = HazardZone> {
        self.sea().hazards.iter().map(move |at| self.ocean().hazard.zone(*at, seconds, self.level))
    }

    /// The water as it is now, for a swimmer of radius `clearance`.
    pub fn waters(&self, clearance: f32) -> Waters<'_> {
        let mut area = self.sea().area();
        area.max.y = self.level;
        Waters { rock: &self.sea().terrain().field, area, clearance }
    }

    /// `point` if there is room to swim there, or else the nearest such place along the shore.
    pub(super) fn nearest_water(&self, point: Vec2) -> Vec2 {
        let waters = self.waters(SHALLOWEST / 2.0);
        let sunk = point.with_y(point.y.min(self.level - SHALLOWEST - self.ocean().swell));
        let steps =
            (0..(self.sea().width / SHALLOWEST) as u32).map(|step| step as f32 * SHALLOWEST);
        (steps.flat_map(|step| [sunk - Vec2::X * step, sunk + Vec2::X * step]))
            .find(|at| waters.area.contains(*at) && waters.rock.distance(*at) > waters.clearance)
            .unwrap_or(sunk)
    }

    fn follow(&mut self, sky: &Sky, clock: &Clock) {
        self.level = sky.tide(self.session.system(), self.planet);
        self.waves.step(clock.now.seconds(), self.level, self.ocean().swell);
    }
}

pub(in crate::sim) fn begin_afloat(world: &mut World, planet: BodyId, position: Vec2) -> Place {
    let arena = build(world, planet);
    launch(world, arena, Motion { position, velocity: Vec2::ZERO }, SwimState::Swimming)
}

/// Builds everything but the ship, less what has been destroyed or saved. Returns the physics world.
pub(super) fn build(world: &mut World, planet: BodyId) -> Entity {
    let session = world.resource::<Session>().clone();
    let progress = world.resource::<Progress>().clone();
    let sea = session.mission.sea(planet);
    let area = sea.area();
    let arena = world.spawn((physics::world(LENGTH_UNIT), ActiveWorld, Lifetime::Leg)).id();
    let waves = Waves::new(area.min.x, area.max.x);
    let mut dive = Dive { session: session.clone(), arena, planet, level: 0.0, waves };
    dive.follow(world.resource(), world.resource());
    let now = world.resource::<Clock>().now;
    let schools = Schools::stock(&session, &dive, &progress, now, &mut world.resource_mut());
    world.insert_resource(schools);
    world.insert_resource(Stimuli::default());
    world.insert_resource(Sonar::default());
    world.insert_resource(Guide::default());
    world.insert_resource(Raids::new(sea, planet, &progress));
    world.insert_resource(dive);

    let rock = |collider, x| {
        let solid = physics::fixed(arena, collider, physics::ROCK);
        (solid, Lifetime::Leg, Transform::from_xyz(x, 0.0, 0.0))
    };
    for outline in &sea.terrain().outlines {
        let closed = outline.iter().chain(outline.first()).copied().collect();
        world.spawn(rock(Collider::polyline(closed, None), 0.0));
    }
    for side in [-1.0, 1.0] {
        world.spawn(rock(Collider::cuboid(100.0, sea.depth + 5000.0), side * (area.max.x + 100.0)));
    }
    for (index, plan) in sea.enemies.iter().enumerate() {
        let placed = SeaIndex { planet, index };
        if !progress.destroyed.contains(&placed) {
            let at_rest = Motion { position: plan.at, velocity: Vec2::ZERO };
            machines::spawn(world, plan.kind.id, Some(placed), at_rest);
        }
    }
    for plan in &sea.pickups {
        world.spawn(Pickup { kind: plan.kind, left: None }.at(plan.at));
    }
    for (index, plan) in sea.pods.iter().enumerate() {
        let placed = SeaIndex { planet, index };
        if !progress.rescued.contains(&placed) {
            world.spawn(tow::pod(arena, placed, plan.at, &session.tuning().tow));
        }
    }

    arena
}

pub(super) fn launch(world: &mut World, arena: Entity, motion: Motion, state: SwimState) -> Place {
    let session = world.resource::<Session>().clone();
    let (dive, tuning) = (world.resource::<Dive>(), &session.tuning().swim);
    let (planet, submerged) = (dive.planet, dive.depth(motion.position) > 0.0);
    let heading = motion.velocity.normalize_or(Vec2::X);
    ship::spawn(world, arena, motion, heading, tuning.radius, tuning.impact)
        .insert(Swimmer::new(state, submerged));
    Place::Ocean(planet)
}

pub(in crate::sim) fn end(world: &mut World) {
    world.remove_resource::<Dive>();
    world.remove_resource::<Schools>();
    world.remove_resource::<Raids>();
}

pub(super) fn move_water(clock: Res<Clock>, sky: Res<Sky>, mut dive: ResMut<Dive>) {
    dive.follow(&sky, &clock);
}

pub(super) fn limit_warp(
    command: Res<ShipCommand>,
    ship: Single<(&Swimmer, BodyMotion)>,
    threats: Query<&Transform, Or<(With<Enemy>, With<Shot>)>>,
    raids: Res<Raids>,
    mut warp: ResMut<Warp>,
) {
    let (swimmer, body) = ship.into_inner();
    let resting =
        swimmer.state == SwimState::Swimming && command.swim == Vec2::ZERO && !command.boosting;
    let safe = threats
        .iter()
        .all(|threat| threat.translation.xy().distance(body.position()) > SAFE_DISTANCE);
    let raided = raids.iter().any(|stage| stage.wave().is_some());
    warp.allow(if resting && safe && !raided { FASTEST_WARP } else { 1 });
}
