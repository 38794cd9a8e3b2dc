//! What shows between two ships: the reach of a revival, and the second rope on a pod.

use bevy::prelude::*;
use tidewell_sim::ocean::{Pod, REVIVING_REACH, Winch};
use tidewell_sim::{Down, Progress};

use crate::interpolation::ShipBody;
use crate::particles::{Burst, ParticleKind, Particles};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{
    AMBER, CameraView, DrawSystems, IVORY, Interpolation, LIME, MINT, PrimaryShip, ink, light,
};

pub(super) fn plugin(app: &mut App) {
    let is_pair = |it: Res<Interpolation>| it.partner.is_some();
    app.add_systems(
        Update,
        (paint_wrecks, paint_second_ropes).in_set(DrawSystems::Ships).run_if(is_pair),
    );
}

fn paint_wrecks(
    (interpolation, view, progress): (Res<Interpolation>, Res<CameraView>, Res<Progress>),
    wrecks: Query<(ShipBody, &Down)>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (body, down) in wrecks.iter().filter(|_| progress.outcome.is_none()) {
        let motion = interpolation.ship_pose(&body).motion;
        let (at, pixel, pulse) =
            (motion.position, view.pixel(), interpolation.seconds.fract() as f32);
        shapes.back.spot(
            Shape::Ring(0.1),
            at,
            REVIVING_REACH * pulse.sqrt(),
            light(MINT, 0.8 * (1.0 - pulse)),
        );
        shapes.back.dial(at, REVIVING_REACH, 1.0, 5.0 * pixel, ink(Color::BLACK, 0.5));
        shapes.back.dial(at, REVIVING_REACH, 1.0, 1.5 * pixel, ink(MINT, 0.9));
        if down.revived > 0.0 {
            shapes.front.dial(
                at,
                REVIVING_REACH,
                down.revived,
                6.0 * pixel,
                ink(MINT, 1.0) + light(MINT, 0.6),
            );
        }
        let bubbles = Burst::one(ParticleKind::Bubble, 4.0, 1.9, ink(IVORY, 0.7));
        particles.emit(motion, Burst { count: 14.0 * interpolation.step, ..bubbles });
    }
}

fn paint_second_ropes(
    interpolation: Res<Interpolation>,
    ships: Query<(ShipBody, &Winch, Has<PrimaryShip>)>,
    pods: DrawnWith<&Pod>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (body, winch, is_first) in &ships {
        if let Some((_, pod)) = winch.helping.and_then(|it| pods.get(it)) {
            let ends = [interpolation.ship_pose(&body).motion.position, pod.translation.xy()];
            shapes.back.curve(ends, 2.2, |_| ink(if is_first { AMBER } else { LIME }, 1.0));
        }
    }
}
