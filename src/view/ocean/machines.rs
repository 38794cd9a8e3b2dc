//! Pods, the rope, harvesters' whirlpools, and the lights that mark places in the sea.

use bevy::math::ops;
use bevy::prelude::*;

use crate::effects::{Distortion, DistortionShape};
use crate::math::ease::{catch_up, smoothstep};
use crate::math::kepler::Motion;
use crate::sim::combat::Enemy;
use crate::sim::ocean::{Dive, Intake, Pod, Sonar};
use crate::sim::{Progress, Session};
use crate::view::actors::{StandIn, facing, sprite};
use crate::view::paint::{Canvas, Shape};
use crate::view::sparks::{Burst, Kind, Sparks};
use crate::view::stage::depth;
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
        commands.spawn((StandIn(pod), sprite(&art, "craft/pod", size, depth::ACTORS)));
    }
}

pub(super) fn tow(
    session: Res<Session>,
    moment: Res<Moment>,
    pods: Query<&Pod>,
    mut actors: Query<(&StandIn, &mut Transform)>,
    mut canvas: ResMut<Canvas>,
) {
    let tuning = &session.tuning().tow;
    for (stand_in, mut transform) in &mut actors {
        let Ok(pod) = pods.get(stand_in.0) else { continue };
        let (at, ship) = (transform.translation.xy(), moment.ship.position);
        let up =
            if pod.towed { (ship - at).normalize_or(Vec2::Y) + Vec2::Y * 0.6 } else { Vec2::Y };
        transform.rotation =
            transform.rotation.slerp(facing(-up.perp()), catch_up(5.0, moment.step));
        canvas.back.spot(Shape::Glow, at, tuning.pod_radius * 6.0, light(AMBER, 0.55));
        if pod.towed {
            let ring = at + transform.up().xy() * tuning.pod_radius * 1.1;
            let sag = (tuning.rope - ship.distance(at)).max(0.0) * 2.0;
            let rope = (0..=ROPE_PIECES).map(|piece| {
                let along = piece as f32 / ROPE_PIECES as f32;
                ship.lerp(ring, along) - Vec2::Y * sag * along * (1.0 - along)
            });
            canvas.back.curve(rope, 2.2, |_| ink(AMBER, 1.0));
        } else {
            let pulse = (moment.seconds * 0.6).fract() as f32;
            canvas.back.spot(
                Shape::Ring(0.12),
                at,
                tuning.reach * pulse.sqrt(),
                light(AMBER, 0.7 * (1.0 - pulse)),
            );
        }
    }
}

pub(super) fn inhale(
    moment: Res<Moment>,
    intakes: Query<(&Enemy, &Intake, &Transform)>,
    mut sparks: ResMut<Sparks>,
    mut canvas: ResMut<Canvas>,
    mut distortions: MessageWriter<Distortion>,
) {
    for (_, intake, transform) in intakes.iter().filter(|(enemy, ..)| enemy.stunned <= 0.0) {
        let (mouth, reach) =
            (transform.translation.xy() + intake.spec.mouth, intake.spec.reach * 0.75);
        for arm in 0..WHIRL_ARMS {
            let turn = arm as f32 / WHIRL_ARMS as f32 * std::f32::consts::TAU
                + (moment.seconds * 2.2 % std::f64::consts::TAU) as f32;
            let spiral = (0..=24)
                .map(|step| step as f32 / 24.0)
                .map(|out| mouth + Vec2::from_angle(turn - out * 3.6) * reach * out * out);
            canvas.back.curve(spiral, 3.0, |piece| {
                light(HOSTILE.mix(&IVORY, 0.45), 0.13 * (1.0 - piece as f32 / 24.0))
            });
        }
        for _ in 0..sparks.about(8.0 * moment.step) {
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

/// The sonar's ring, the sanctuary's glow, and the height that a breach must pass.
pub(super) fn paint_signals(
    session: Res<Session>,
    dive: Res<Dive>,
    sonar: Res<Sonar>,
    moment: Res<Moment>,
    lens: Res<Lens>,
    progress: Res<Progress>,
    mut sparks: ResMut<Sparks>,
    mut canvas: ResMut<Canvas>,
) {
    let tuning = session.tuning();
    if let Some((centre, radius)) = sonar.ring {
        let rim = (70.0 / (radius + 1.0)).min(1.0);
        canvas.front.spot(
            Shape::Ring(rim),
            centre,
            radius,
            light(AQUA, 0.55 * (1.0 - radius / tuning.sonar.reach).powi(2)),
        );
    }
    if let Some(reef) = dive.sea().sanctuary {
        let breath = 1.0 + 0.2 * ops::sin(moment.seconds as f32 * 1.3);
        canvas.back.spot(Shape::Glow, reef.at, reef.radius * 2.0, light(AMBER, 0.3 * breath));
        let position = reef.at + sparks.any_direction() * reef.radius;
        let mote = Burst {
            count: 30.0 * moment.step,
            speed: 5.0..40.0,
            size: 4.0..9.0,
            ..Burst::one(Kind::Puff, 0.0, 2.6, light(AMBER, 2.0))
        };
        sparks.throw(Motion { position, velocity: Vec2::Y * 12.0 }, mote);
    }
    let height = dive.level + tuning.breach.height;
    if progress.must_leave(&session.mission, dive.planet) {
        for dash in -12..12 {
            let x = ((lens.centre.x / 60.0).round() + dash as f32) * 60.0;
            let opacity = smoothstep(760.0, 380.0, (x - moment.ship.position.x).abs());
            let (start, end) = (Vec2::new(x, height), Vec2::new(x + 28.0, height));
            // Amber alone is lost against a bright sky.
            canvas.back.stroke(
                Shape::Drop,
                start,
                end,
                5.5,
                ink(dive.ocean().palette.depths, opacity),
            );
            canvas.back.stroke(Shape::Drop, start, end, 3.2, ink(AMBER, opacity));
        }
    }
}
