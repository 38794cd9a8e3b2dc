//! Noticing that a scene's cue has come, and beginning it when its wait is over.

use bevy::prelude::*;
use tidewell_content::{Cue, Scene, SeaIndex};
use tidewell_math::clock::DT;

use super::SceneCameraHold;
use crate::combat::Cover;
use crate::events::TickEvents;
use crate::ocean::{Dive, Pod};
use crate::{Clock, OrderedQuery, Place, Progress, Session, Ships, SimEventKind, TowedBy, ocean};

/// Starts the clock of each scene whose cue has come, runs it, and begins the scene when it is due.
pub(super) fn advance_scenes(
    mut commands: Commands,
    (session, clock, place): (Res<Session>, Res<Clock>, Res<Place>),
    ships: Ships,
    covers: OrderedQuery<&Cover>,
    towed: OrderedQuery<&Pod, With<TowedBy>>,
    (mut progress, mut camera_hold): (ResMut<Progress>, ResMut<SceneCameraHold>),
    mut events: ResMut<TickEvents>,
) {
    let mission = &*session.mission;
    let is_in = |spot: SeaIndex| {
        *place == Place::Ocean(spot.planet)
            && ships.iter().any(|it| mission.spot(spot).holds(it.motion.position))
    };
    let has_come = |cue: &Cue, progress: &Progress| match cue {
        Cue::Time(seconds) => clock.now.seconds() >= f64::from(*seconds),
        Cue::Goal(goal) => goal.id == progress.goal_index() || progress.has_reached(goal.id),
        Cue::Done(goal) => progress.has_reached(goal.id),
        Cue::Near(spot) => is_in(spot.id),
        Cue::Latched(pod) => towed.iter().any(|it| it.placed == pod.id),
        Cue::Phase(boss, phase) => progress.phase(boss.id) + 1 >= *phase as usize,
        Cue::Wrecked(enemy) => progress.wrecks.destroyed.contains(&enemy.id),
        Cue::Stripped(planet) => progress.voyage.stripped.contains(&planet.id),
        Cue::Spotted => covers.iter().any(|it| it.is_alarm_raised),
    };
    for (index, scene) in mission.scenes.iter().enumerate() {
        let before = progress.staged.ages.get(&index).copied();
        let age = match before {
            None if has_come(&scene.when, &progress) => 0.0,
            Some(age) if age < scene.length() => age + DT,
            _ => continue,
        };
        progress.staged.ages.insert(index, age);
        if age >= scene.after && before.is_none_or(|age| age < scene.after) {
            events.write(SimEventKind::Staged(index).at_rest(Vec2::ZERO));
            begin(scene, &mut camera_hold, &mut commands);
        }
    }
}

fn begin(scene: &Scene, camera_hold: &mut SceneCameraHold, commands: &mut Commands) {
    if let Some(subject) = &scene.look {
        camera_hold.look_at(subject.id);
    }
    if scene.changes_play() {
        let arrivals: Vec<_> = scene.arrive.iter().map(|it| it.id).collect();
        commands.queue(move |world: &mut World| {
            if world.contains_resource::<Dive>() {
                ocean::apply_scene_to_sea(world, &arrivals);
            }
        });
    }
}
