//! Pods and nets with their ropes, and harvesters' whirlpools.

use bevy::prelude::*;

use crate::effects::{Distortion, DistortionShape};
use crate::math::ease::catch_up;
use crate::sim::Session;
use crate::sim::combat::{Enemy, Health};
use crate::sim::ocean::{Intake, Pod, Towed};
use crate::view::actors::{Scars, StandIn, facing, paint_bar, sprite};
use crate::view::particles::Particles;
use crate::view::scene::depth;
use crate::view::shape_batch::{Shape, ShapeBatch};
use crate::view::*;

const ROPE_PIECES: usize = 14;
const WHIRL_ARMS: u32 = 5;

pub(super) fn cast_pods(
    mut commands: Commands,
    session: Res<Session>,
    art: Res<Art>,
    new: Query<Entity, Added<Pod>>,
) {
    let size = Vec2::splat(session.tuning().tow.pod_radius * 2.7);
    for pod in &new {
        commands
            .spawn((StandIn(pod), sprite(&art, "craft/pod", size, depth::ACTORS)))
            .with_child((Scars::Pod(pod), sprite(&art, "craft/pod-scars", size, 0.1)));
    }
}

pub(super) fn tow(
    session: Res<Session>,
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    pods: Query<(&Pod, Option<&Health>)>,
    mut actors: Query<(&StandIn, &mut Transform)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let tuning = &session.tuning().tow;
    for (stand_in, mut transform) in &mut actors {
        let Ok((pod, health)) = pods.get(stand_in.0) else { continue };
        let (at, ship) = (transform.translation.xy(), interpolation.ship.position);
        let up =
            if pod.towed { (ship - at).normalize_or(Vec2::Y) + Vec2::Y * 0.6 } else { Vec2::Y };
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
        if pod.towed {
            let ring = at + transform.up().xy() * tuning.pod_radius * 1.1;
            let sag = (tuning.rope - ship.distance(at)).max(0.0) * 2.0;
            let rope = (0..=ROPE_PIECES).map(|piece| {
                let along = piece as f32 / ROPE_PIECES as f32;
                ship.lerp(ring, along) - Vec2::Y * sag * along * (1.0 - along)
            });
            let strain = pod.snagged / tuning.snag_seconds;
            shapes
                .back
                .curve(rope, 2.2 + 2.0 * strain, |_| ink(AMBER.mix(&EMBER, strain.ceil()), 1.0));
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

pub(super) fn inhale(
    interpolation: Res<Interpolation>,
    intakes: Query<(&Enemy, &Intake)>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
    mut distortions: MessageWriter<Distortion>,
) {
    let whirling = intakes.iter().filter(|(owner, it)| it.is_drawing(owner) && it.spec.swirl > 0.0);
    for (_, intake) in whirling {
        let (mouth, reach) = (intake.mouth, intake.spec.reach * 0.75);
        for arm in 0..WHIRL_ARMS {
            let turn = arm as f32 / WHIRL_ARMS as f32 * std::f32::consts::TAU
                + (interpolation.seconds * 2.2 % std::f64::consts::TAU) as f32;
            let spiral = (0..=24)
                .map(|step| step as f32 / 24.0)
                .map(|out| mouth + Vec2::from_angle(turn - out * 3.6) * reach * out * out);
            shapes.back.curve(spiral, 3.0, |piece| {
                light(HOSTILE.mix(&IVORY, 0.45), 0.13 * (1.0 - piece as f32 / 24.0))
            });
        }
        for _ in 0..particles.about(8.0 * interpolation.step) {
            let shape = DistortionShape::Swirl { strength: 7.0 };
            distortions.write(Distortion {
                shape,
                position: mouth + Vec2::Y * 70.0,
                velocity: Vec2::NEG_Y * 40.0,
                radius: reach * 0.6,
                growth: -reach * 0.3,
                seconds: 1.0,
            });
        }
    }
}

pub(super) fn rig_nets(
    session: Res<Session>,
    nets: Query<(&Enemy, &Towed)>,
    actors: Query<(&StandIn, &Transform)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (stand_in, net_at) in &actors {
        let Ok((net, Towed(trawler))) = nets.get(stand_in.0) else { continue };
        let Some((_, hull)) = actors.iter().find(|(other, _)| other.0 == *trawler) else {
            continue;
        };
        let width = session.catalog[net.kind].width;
        let winch = hull.transform_point(Vec3::NEG_X * width * 0.5).xy();
        for side in [-1.0, 1.0] {
            let frame = net_at.transform_point(Vec3::new(0.39, 0.38 * side, 0.0) * width).xy();
            shapes.back.stroke(Shape::Drop, winch, frame, 1.8, ink(HOSTILE, 0.8));
        }
    }
}
