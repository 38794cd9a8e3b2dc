//! Where a skiff's charge will sink to, and how far its blast will reach.

use bevy::prelude::*;
use tidewell_sim::behaviours::Dropper;

use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{DrawSystems, HOSTILE, ink, light};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_drop_warnings.in_set(DrawSystems::Actors));
}

fn paint_drop_warnings(droppers: DrawnWith<&Dropper>, mut shapes: ResMut<ShapeBatch>) {
    for (dropper, at) in droppers.iter() {
        let Some((mark, warning)) = dropper.warning() else { continue };
        let (at, reach) = (at.translation.xy(), dropper.spec.blast.radius);
        shapes.front.octagon(mark, reach, 3.0, ink(HOSTILE, 0.4 + 0.55 * warning));
        shapes.back.spot(Shape::Ring(0.5), mark, reach * warning, light(HOSTILE, 0.4));
        if warning < 1.0 {
            shapes.front.spot(Shape::Glow, at, 40.0 + 50.0 * warning, light(HOSTILE, 2.5));
            for dash in (1..12).map(|dash| dash as f32 / 12.0).filter(|dash| *dash < warning * 1.4)
            {
                shapes.back.stroke(
                    Shape::Drop,
                    at.lerp(mark, dash),
                    at.lerp(mark, dash + 0.04),
                    2.6,
                    ink(HOSTILE, 0.9),
                );
            }
        }
    }
}
