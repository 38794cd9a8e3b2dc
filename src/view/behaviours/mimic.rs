//! A mimic's false ping, and the stain that it leaves on the fish that it takes.

use bevy::prelude::*;
use tidewell_sim::behaviours::{Mimic, StolenFish};

use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{DrawSystems, HOSTILE, ink, light};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_mimic_pings.in_set(DrawSystems::Actors));
}

fn paint_mimic_pings(
    mimics: DrawnWith<&Mimic>,
    captives: Query<&StolenFish>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (mimic, at) in mimics.iter() {
        let (at, range) = (at.translation.xy(), mimic.spec.range);
        if let Some(warning) = mimic.warning() {
            shapes.back.octagon(at, range, 2.5, ink(HOSTILE, 0.25 + 0.55 * warning));
            shapes.front.spot(
                Shape::Glow,
                at,
                50.0 + 70.0 * warning,
                light(HOSTILE, 2.0 * warning),
            );
            for closing in [0.0, 0.33, 0.66].map(|lag| (warning * 2.0 + lag).fract()) {
                shapes.front.octagon(at, 220.0 - 170.0 * closing, 3.0, ink(HOSTILE, closing));
            }
        }
        for (radius, echo) in mimic
            .ring()
            .into_iter()
            .flat_map(|it| [0.0, 1.0, 2.0].map(|echo| (it - echo * 45.0, echo)))
        {
            shapes.front.octagon(
                at,
                radius.max(0.0),
                6.0 - echo * 1.8,
                light(HOSTILE, 2.2 - echo * 0.6),
            );
        }
    }
    for fish in captives.iter().flat_map(|it| it.followers()).filter(|it| it.id.0.is_multiple_of(4))
    {
        shapes.back.spot(Shape::Glow, fish.position, 36.0, light(HOSTILE, 0.3));
    }
}
