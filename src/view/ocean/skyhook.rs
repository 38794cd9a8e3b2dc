//! The drone that comes down for a thrown pod, and carries it off.

use bevy::prelude::*;
use tidewell_math::ease::catch_up;
use tidewell_sim::ocean::{Dive, Pod};
use tidewell_sim::{Session, SimEvent, SimEventKind, TaskRules};

use crate::scene::{LegScoped, depth};
use crate::sprites::sprite;
use crate::{Art, DrawSystems, Interpolation, art, in_sea};

/// The width of the drone's sprite, in sea units.
const WIDTH: f32 = 150.0;
/// The height above the sea at which the drone appears, in sea units.
const SPAWN_HEIGHT: f32 = 900.0;
/// The height above the sea at which it waits for the pod, in sea units.
const HOVER_HEIGHT: f32 = 250.0;
/// The offset from the drone's middle to the middle of a pod that it holds, in sea units.
const GRAB_OFFSET: Vec2 = Vec2::new(0.0, -76.0);
/// The drone's acceleration as it leaves, in sea units a second squared.
const CLIMB_ACCELERATION: f32 = 520.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_or_load_skyhooks, move_skyhooks).chain().in_set(DrawSystems::Actors).run_if(in_sea),
    );
}

/// The sprite of the drone.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Skyhook"))]
struct Skyhook {
    /// Its upward speed in sea units a second, once it is leaving.
    climb_speed: Option<f32>,
}

fn spawn_or_load_skyhooks(
    mut commands: Commands,
    (session, dive, art): (Res<Session>, Res<Dive>, Res<Art>),
    progress: Res<tidewell_sim::Progress>,
    mut events: MessageReader<SimEvent>,
    mut hooks: Query<(Entity, &mut Skyhook, &mut Transform)>,
) {
    for SimEvent { kind, at, .. } in events.read() {
        let is_cargo =
            || progress.task(&session.mission).is_some_and(|it| it.rules().cargo().is_some());
        if *kind == SimEventKind::PodThrown && !is_cargo() {
            let above = at.position.with_y(dive.level + SPAWN_HEIGHT).extend(depth::ACTORS);
            let picture = sprite(&art, art!("craft/skyhook"), Vec2::splat(WIDTH), 0.0);
            commands
                .spawn((Skyhook { climb_speed: None }, picture))
                .insert(Transform::from_translation(above));
        } else if *kind == SimEventKind::PodCaught
            && let Some((entity, mut hook, mut transform)) =
                hooks.iter_mut().find(|(_, hook, _)| hook.climb_speed.is_none())
        {
            hook.climb_speed = Some(0.0);
            transform.translation = (at.position - GRAB_OFFSET).extend(depth::ACTORS);
            let pod = sprite(
                &art,
                art!("craft/pod"),
                Vec2::splat(session.tuning().tow.pod_radius * 2.7),
                0.0,
            );
            commands
                .spawn((pod, ChildOf(entity)))
                .insert(Transform::from_translation(GRAB_OFFSET.extend(-0.1)));
        }
    }
}

fn move_skyhooks(
    mut commands: Commands,
    (dive, interpolation): (Res<Dive>, Res<Interpolation>),
    pods: Query<(&Pod, &Transform), Without<Skyhook>>,
    mut hooks: Query<(Entity, &mut Skyhook, &mut Transform)>,
) {
    let thrown = pods.iter().find(|(pod, _)| pod.thrown > 0.0).map(|(_, at)| at.translation.x);
    for (entity, mut hook, mut transform) in &mut hooks {
        let at = transform.translation;
        match (&mut hook.climb_speed, thrown) {
            (None, Some(x)) => {
                let station = Vec3::new(x, dive.level + HOVER_HEIGHT, at.z);
                transform.translation = at.lerp(station, catch_up(8.0, interpolation.step));
            }
            (leaving, _) => {
                let speed = leaving.get_or_insert(0.0);
                *speed += CLIMB_ACCELERATION * interpolation.step;
                transform.translation.y += *speed * interpolation.step;
            }
        }
        if at.y > dive.level + SPAWN_HEIGHT * 2.0 {
            commands.entity(entity).despawn();
        }
    }
}
