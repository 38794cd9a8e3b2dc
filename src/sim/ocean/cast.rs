//! Putting a sea's slabs, machines and pods in it: those that are there from the start, and those
//! that a scene sends in or brings down.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use tidewell_content::{SceneSubject, SeaIndex, SeaList};
use tidewell_math::kepler::Motion;

use super::{Dive, Pod, tow};
use crate::combat::{Alert, Enemy, Origin, SpawnEnemy};
use crate::events::TickEvents;
use crate::physics::{self, EndsWithLeg};
use crate::{Flies, PlayerAccess, Progress, Session, SimEventKind};

/// Marks the collider of a slab, and holds that slab's index in its sea.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Slab"))]
pub(super) struct Slab(pub usize);

/// Returns a fixed rock body, shifted sideways by `x` sea units, that lasts for the leg.
pub(super) fn rock(arena: Entity, collider: Collider, x: f32) -> impl Bundle {
    (
        physics::fixed(arena, collider, physics::ROCK),
        Name::new("Rock"),
        EndsWithLeg,
        Transform::from_xyz(x, 0.0, 0.0),
    )
}

/// A collider along `outline`, with its last point joined to its first.
pub(super) fn closed(outline: &[Vec2]) -> Collider {
    Collider::polyline(outline.iter().chain(outline.first()).copied().collect(), None)
}

fn is_due(world: &World, list: SeaList, placed: SeaIndex) -> bool {
    let (progress, mission) = (world.resource::<Progress>(), &world.resource::<Session>().mission);
    let is_gone = match list {
        SeaList::Pods => {
            progress.pods.rescued.contains(&placed) || progress.pods.lost.contains(&placed)
        }
        _ => progress.wrecks.destroyed.contains(&placed),
    };
    let voyage = &progress.voyage;
    let is_taken = match list {
        SeaList::Pods => voyage.stripped.contains(&placed.planet),
        _ => voyage.is_emptied(mission, placed.planet),
    };
    !is_gone && !is_taken && progress.staged.has_arrived(mission, list, placed) != Some(false)
}

/// Spawns an enemy that the mission places, in the phase that it was left in, unless it is
/// destroyed or yet to arrive. With a `ship`, it sets out for that at once.
pub(super) fn place_enemy(world: &mut World, placed: SeaIndex, ship: Option<Vec2>) {
    if !is_due(world, SeaList::Enemies, placed) {
        return;
    }
    let Session { mission, catalog, .. } = world.resource::<Session>().clone();
    let plan = &mission.sea(placed.planet).enemies[placed.index];
    let phases = catalog.phases(plan.kind.id).take(world.resource::<Progress>().phase(placed) + 1);
    let enemy = SpawnEnemy {
        kind: phases.last().unwrap_or(plan.kind.id),
        origin: Origin::Placed(placed),
        motion: Motion { position: plan.at, velocity: Vec2::ZERO },
        alert: ship.map(|ship| Alert { post: plan.at, ship }),
    };
    enemy.spawn(world).entry::<Enemy>().and_modify(|mut it| it.first_kind = plan.kind.id);
    if ship.is_some() {
        let news = match catalog[enemy.kind].boss {
            Some(_) => SimEventKind::BossArrived(enemy.kind),
            None => SimEventKind::EnemyArrived,
        };
        world.resource_mut::<TickEvents>().write(news.at_rest(plan.at));
    }
}

/// Spawns a pod that the mission places, unless it is rescued, lost or yet to arrive.
pub(super) fn place_pod(world: &mut World, placed: SeaIndex) {
    if is_due(world, SeaList::Pods, placed) {
        let (session, arena) = (world.resource::<Session>().clone(), physics::active_world(world));
        let plan = &session.mission.sea(placed.planet).pods[placed.index];
        world.spawn(tow::pod(arena, placed, plan, &session.tuning().tow));
    }
}

/// Brings the sea up to date with a scene that has just begun.
pub(crate) fn apply_scene_to_sea(world: &mut World, arrivals: &[SceneSubject]) {
    let (mission, planet) =
        (world.resource::<Session>().mission.clone(), world.resource::<Dive>().planet);
    let standing = world.resource::<Progress>().staged.standing(&mission, planet);
    world.resource_mut::<Dive>().standing = standing;
    let mut slabs: Vec<_> =
        world.query::<(&Slab, Entity)>().iter(world).map(|(it, entity)| (it.0, entity)).collect();
    slabs.sort_by_key(|(index, _)| *index);
    for (index, slab) in slabs.into_iter().filter(|(index, _)| !standing.has(*index)) {
        world.despawn(slab);
        let at = mission.sea(planet).slabs[index].middle();
        world.resource_mut::<TickEvents>().write(SimEventKind::Collapsed(index).at_rest(at));
    }

    let ship = world.get::<Transform>(**world.primary::<Flies>()).map(|it| it.translation.xy());
    for subject in arrivals {
        let SceneSubject::InSea(list, placed) = *subject else { continue };
        // Two scenes may bring the same thing.
        let is_here = match list {
            _ if placed.planet != planet => continue,
            SeaList::Enemies => {
                world.query::<&Enemy>().iter(world).any(|it| it.placed() == Some(placed))
            }
            SeaList::Pods => world.query::<&Pod>().iter(world).any(|it| it.placed == placed),
            _ => continue,
        };
        if !is_here && list == SeaList::Enemies {
            place_enemy(world, placed, ship);
        } else if !is_here {
            place_pod(world, placed);
            let at = mission.sea(planet).pods[placed.index].at;
            world.resource_mut::<TickEvents>().write(SimEventKind::Released.at_rest(at));
        }
    }
}
