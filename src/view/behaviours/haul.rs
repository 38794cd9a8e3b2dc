//! Arrowheads that run up a crane's rope as it readies and winds.

use bevy::prelude::*;
use tidewell_sim::Towing;
use tidewell_sim::behaviours::Haul;
use tidewell_sim::combat::Enemy;

use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{DrawSystems, HOSTILE, Interpolation, ink, light};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_haul_warnings.in_set(DrawSystems::Actors));
}

fn paint_haul_warnings(
    interpolation: Res<Interpolation>,
    cranes: DrawnWith<(&Haul, &Towing)>,
    nets: DrawnWith<&Enemy>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for ((haul, towing), winch) in cranes.iter() {
        let (Some(warning), Some((_, net))) = (haul.warning(), nets.get(**towing)) else {
            continue;
        };
        let (winch, net) = (winch.translation.xy(), net.translation.xy());
        let (up, run) =
            ((winch - net).normalize_or(Vec2::Y), (interpolation.seconds * 2.5).fract() as f32);
        shapes.front.spot(
            Shape::Glow,
            winch - up * 40.0,
            50.0 + 50.0 * run,
            light(HOSTILE, 3.0 * (1.0 - run)),
        );
        for along in
            (1..6).map(|step| (step as f32 + run) / 7.0).filter(|along| *along < warning + 0.2)
        {
            let tip = net.lerp(winch, along);
            for side in [-1.0, 1.0] {
                shapes.front.stroke(
                    Shape::Drop,
                    tip,
                    tip + (up.perp() * side - up) * 22.0,
                    4.0,
                    ink(HOSTILE, 0.95),
                );
            }
        }
    }
}
