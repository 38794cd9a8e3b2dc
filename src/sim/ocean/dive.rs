//! The sea that the ship is in: building it, and moving its surface.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::stimuli::Stimuli;
use super::{Intake, Schools, Sonar, Stroke, Swimmer, tow};
use crate::content::{Ocean, Placed, Sea};
use crate::math::kepler::Motion;
use crate::math::rails::BodyId;
use crate::math::route::Waters;
use crate::math::waves::Waves;
use crate::sim::combat::{Enemy, Shot, spawn_enemy};
use crate::sim::physics::{self, Arena, Lifetime};
use crate::sim::*;

/// Rapier's sense of scale, in sea units.
const LENGTH_UNIT: f32 = 40.0;
/// The fastest warp under water, where every tick moves every fish.
const FASTEST_WARP: u32 = 8;
/// Water is safe with no enemy this near, in sea units.
const SAFE_DISTANCE: f32 = 900.0;

/// Exists only during a dive.
#[derive(Resource)]
pub struct Dive {
    session: Session,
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

    /// The water as it is now, for a swimmer of radius `clearance`.
    pub fn waters(&self, clearance: f32) -> Waters<'_> {
        let mut area = self.sea().area();
        area.max.y = self.level;
        Waters { rock: &self.sea().terrain().field, area, clearance }
    }

    fn follow(&mut self, sky: &Sky, clock: &Clock) {
        self.level = sky.tide(self.session.system(), self.planet);
        self.waves.step(clock.now.seconds(), self.level, self.ocean().swell);
    }
}

pub(in crate::sim) fn begin_afloat(world: &mut World, planet: BodyId, position: Vec2) -> Place {
    let arena = build(world, planet);
    launch(world, arena, Motion { position, velocity: Vec2::ZERO }, Stroke::Swimming)
}

/// Builds everything but the ship, less what has been destroyed or saved. Returns the physics world.
pub(super) fn build(world: &mut World, planet: BodyId) -> Entity {
    let session = world.resource::<Session>().clone();
    let progress = world.resource::<Progress>().clone();
    let sea = session.mission.sea(planet);
    let area = sea.area();
    let mut dive = Dive {
        session: session.clone(),
        planet,
        level: 0.0,
        waves: Waves::new(area.min.x, area.max.x),
    };
    dive.follow(world.resource(), world.resource());

    let arena = world.spawn((physics::world(LENGTH_UNIT), Arena, Lifetime::Leg)).id();
    let fixed = |collider, group| {
        (
            collider,
            CollisionGroups::new(group, Group::ALL),
            RapierContextEntityLink(arena),
            Lifetime::Leg,
        )
    };
    for outline in &sea.terrain().outlines {
        let closed = outline.iter().chain(outline.first()).copied().collect();
        world.spawn((fixed(Collider::polyline(closed, None), physics::ROCK), Transform::default()));
    }
    for side in [-1.0, 1.0] {
        let wall = Collider::cuboid(100.0, sea.depth + 5000.0);
        world.spawn((
            fixed(wall, physics::ROCK),
            Transform::from_xyz(side * (area.max.x + 100.0), 0.0, 0.0),
        ));
    }

    for (index, plan) in sea.enemies.iter().enumerate() {
        let (placed, kind) = (Placed { planet, index }, &session.catalog[plan.kind.id]);
        if !progress.destroyed.contains(&placed) {
            let mut enemy = spawn_enemy(world, plan.kind.id, Some(placed), plan.at);
            enemy.insert((fixed(Collider::ball(kind.radius), physics::ENEMY), Velocity::zero()));
            if let Some(spec) = kind.intake {
                enemy.insert(Intake::new(spec));
            }
        }
    }
    for (index, plan) in sea.pods.iter().enumerate() {
        let placed = Placed { planet, index };
        if !progress.rescued.contains(&placed) {
            world.spawn(tow::pod(arena, placed, plan.at, &session.tuning().tow));
        }
    }

    let now = world.resource::<Clock>().now;
    let schools = Schools::stock(&session, &dive, &progress, now, &mut world.resource_mut());
    world.insert_resource(schools);
    world.insert_resource(Stimuli::default());
    world.insert_resource(Sonar::default());
    world.insert_resource(dive);
    arena
}

pub(super) fn launch(world: &mut World, arena: Entity, motion: Motion, stroke: Stroke) -> Place {
    let session = world.resource::<Session>().clone();
    let (dive, tuning) = (world.resource::<Dive>(), &session.tuning().swim);
    let (planet, submerged) = (dive.planet, dive.depth(motion.position) > 0.0);
    let heading = motion.velocity.normalize_or(Vec2::X);
    ship::spawn(world, arena, motion, heading, tuning.radius, tuning.impact)
        .insert(Swimmer::new(stroke, submerged));
    Place::Ocean(planet)
}

pub(in crate::sim) fn end(world: &mut World) {
    world.remove_resource::<Dive>();
    world.remove_resource::<Schools>();
}

pub(super) fn move_water(clock: Res<Clock>, sky: Res<Sky>, mut dive: ResMut<Dive>) {
    dive.follow(&sky, &clock);
}

pub(super) fn limit_warp(
    command: Res<ShipCommand>,
    ship: Single<(&Swimmer, Kinetics)>,
    threats: Query<&Transform, Or<(With<Enemy>, With<Shot>)>>,
    mut warp: ResMut<Warp>,
) {
    let (swimmer, body) = ship.into_inner();
    let resting =
        swimmer.stroke == Stroke::Swimming && command.swim == Vec2::ZERO && !command.boosting;
    let safe = threats
        .iter()
        .all(|threat| threat.translation.xy().distance(body.position()) > SAFE_DISTANCE);
    warp.allow(if resting && safe { FASTEST_WARP } else { 1 });
}
