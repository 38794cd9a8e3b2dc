//! The drone that comes down for a thrown pod, and carries it off.

use bevy::prelude::*;
use tidewell_math::ease::catch_up;
use tidewell_sim::ocean::{Dive, Pod};
use tidewell_sim::{Session, SimEvent, SimEventKind, TaskRules};

use crate::scene::{LegScoped, depth};
use crate::sprites::sprite;
use crate::{Art, DrawSystems, Interpolation, art, in_sea};

// In sea units.
const WIDTH: f32 = 150.0;
/// The heights at which it appears, and waits.
const HEIGHTS: (f32, f32) = (900.0, 250.0);
/// From its middle to that of a pod in its grab.
const GRAB: Vec2 = Vec2::new(0.0, -76.0);
/// As it leaves, in sea units a second squared.
const CLIMB: f32 = 520.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (answer, fly).chain().in_set(DrawSystems::Actors).run_if(in_sea));
}

/// With its upward speed, once it is leaving.
#[derive(Component)]
#[require(LegScoped)]
struct Skyhook(Option<f32>);

fn answer(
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
            let above = at.position.with_y(dive.level + HEIGHTS.0).extend(depth::ACTORS);
            let picture = sprite(&art, art!("craft/skyhook"), Vec2::splat(WIDTH), 0.0);
            commands.spawn((Skyhook(None), picture)).insert(Transform::from_translation(above));
        } else if *kind == SimEventKind::PodCaught
            && let Some((entity, mut hook, mut transform)) =
                hooks.iter_mut().find(|it| it.1.0.is_none())
        {
            (hook.0, transform.translation) =
                (Some(0.0), (at.position - GRAB).extend(depth::ACTORS));
            let pod = sprite(
                &art,
                art!("craft/pod"),
                Vec2::splat(session.tuning().tow.pod_radius * 2.7),
                0.0,
            );
            commands
                .spawn((pod, ChildOf(entity)))
                .insert(Transform::from_translation(GRAB.extend(-0.1)));
        }
    }
}

fn fly(
    mut commands: Commands,
    (dive, interpolation): (Res<Dive>, Res<Interpolation>),
    pods: Query<(&Pod, &Transform), Without<Skyhook>>,
    mut hooks: Query<(Entity, &mut Skyhook, &mut Transform)>,
) {
    let thrown = pods.iter().find(|(pod, _)| pod.thrown > 0.0).map(|(_, at)| at.translation.x);
    for (entity, mut hook, mut transform) in &mut hooks {
        let at = transform.translation;
        match (&mut hook.0, thrown) {
            (None, Some(x)) => {
                let station = Vec3::new(x, dive.level + HEIGHTS.1, at.z);
                transform.translation = at.lerp(station, catch_up(8.0, interpolation.step));
            }
            (leaving, _) => {
                let speed = leaving.get_or_insert(0.0);
                *speed += CLIMB * interpolation.step;
                transform.translation.y += *speed * interpolation.step;
            }
        }
        if at.y > dive.level + HEIGHTS.0 * 2.0 {
            commands.entity(entity).despawn();
        }
    }
}
