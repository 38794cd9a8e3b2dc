//! A limpet's warning, and its flame.

use bevy::prelude::*;
use tidewell_sim::behaviours::Ram;
use tidewell_sim::{Heading, PreviousPose};

use crate::shape_batch::{Shape, ShapeBatch};
use crate::{CameraView, DrawSystems, HOSTILE, Interpolation, light};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_ram_warnings.in_set(DrawSystems::Actors));
}

/// A ring closes on a waking limpet, and then its engine lights.
fn paint_ram_warnings(
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    rams: Query<(&Ram, &Transform, &Heading, &PreviousPose)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (ram, transform, heading, previous) in &rams {
        let ((at, ahead), pixel) = (interpolation.pose(transform, heading, previous), view.pixel());
        match ram.warning() {
            Some(1.0) => shapes.back.stroke(
                Shape::Flame,
                at,
                at - ahead * 80.0 * pixel,
                10.0 * pixel,
                light(HOSTILE, 2.5),
            ),
            Some(warning) => shapes.front.spot(
                Shape::Ring(0.2),
                at,
                (130.0 - 105.0 * warning) * pixel,
                light(HOSTILE, 2.0 * warning),
            ),
            None => {}
        }
    }
}
