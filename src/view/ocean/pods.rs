//! Pods, and the ropes that they are towed on.

use bevy::prelude::*;
use tidewell_math::ease::catch_up;
use tidewell_sim::combat::Health;
use tidewell_sim::ocean::Pod;
use tidewell_sim::{Session, TowedBy};

use crate::interpolation::ShipBody;
use crate::scene::depth;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::{DamageOverlay, DrawnFor, facing, paint_bar, sprite};
use crate::{
    AMBER, Art, CameraView, DrawSystems, EMBER, Interpolation, LIME, PrimaryShip, art, in_sea, ink,
    light,
};

/// The number of straight pieces that a rope is drawn with.
const ROPE_PIECES: usize = 14;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn.in_set(DrawSystems::Spawn).run_if(in_sea))
        .add_systems(Update, show_pods.in_set(DrawSystems::Actors).run_if(in_sea));
}

fn spawn(
    mut commands: Commands,
    session: Res<Session>,
    art: Res<Art>,
    new: Query<Entity, Added<Pod>>,
) {
    let size = Vec2::splat(session.tuning().tow.pod_radius * 2.7);
    for pod in &new {
        commands
            .spawn((DrawnFor(pod), sprite(&art, art!("craft/pod"), size, depth::ACTORS)))
            .with_child((DamageOverlay(pod), sprite(&art, art!("craft/pod-scars"), size, 0.1)));
    }
}

fn show_pods(
    session: Res<Session>,
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    pods: Query<(&Pod, Option<&Health>, Option<&TowedBy>)>,
    ships: Query<ShipBody, Without<DrawnFor>>,
    first: Single<Entity, With<PrimaryShip>>,
    mut actors: Query<(&DrawnFor, &mut Transform)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let tuning = &session.tuning().tow;
    for (drawn_for, mut transform) in &mut actors {
        let Ok((pod, health, towed_by)) = pods.get(drawn_for.0) else { continue };
        let at = transform.translation.xy();
        let ship = towed_by
            .and_then(|by| ships.get(by.0).ok())
            .map(|it| interpolation.ship_pose(&it).motion.position);
        let up = ship.map_or(Vec2::Y, |ship| (ship - at).normalize_or(Vec2::Y) + Vec2::Y * 0.6);
        transform.rotation =
            transform.rotation.slerp(facing(-up.perp()), catch_up(5.0, interpolation.step));
        shapes.back.spot(Shape::Glow, at, tuning.pod_radius * 6.0, light(AMBER, 0.55));
        let beacon = transform.transform_point(Vec3::new(0.66, 1.01, 0.0) * tuning.pod_radius).xy();
        shapes.front.spot(
            Shape::Glow,
            beacon,
            15.0,
            light(AMBER, 5.0 * (1.0 - interpolation.seconds.fract() as f32).powi(3)),
        );
        if let Some(share) = health.map(Health::share).filter(|share| *share < 1.0) {
            paint_bar(
                &mut shapes,
                &view,
                at - Vec2::Y * tuning.pod_radius * 1.8,
                64.0,
                share,
                AMBER,
            );
        }
        if let Some(ship) = ship {
            let ring = at + transform.up().xy() * tuning.pod_radius * 1.1;
            let sag = (tuning.rope - ship.distance(at)).max(0.0) * 2.0;
            let rope = (0..=ROPE_PIECES).map(|piece| {
                let along = piece as f32 / ROPE_PIECES as f32;
                ship.lerp(ring, along) - Vec2::Y * sag * along * (1.0 - along)
            });
            let colour = if towed_by.is_some_and(|by| by.0 == *first) { AMBER } else { LIME };
            let strain = pod.snagged / tuning.snag_seconds;
            shapes
                .back
                .curve(rope, 2.2 + 2.0 * strain, |_| ink(colour.mix(&EMBER, strain.ceil()), 1.0));
        } else {
            let pulse = (interpolation.seconds * 0.6).fract() as f32;
            shapes.back.spot(
                Shape::Ring(0.12),
                at,
                tuning.reach * pulse.sqrt(),
                light(AMBER, 0.7 * (1.0 - pulse)),
            );
        }
    }
}
