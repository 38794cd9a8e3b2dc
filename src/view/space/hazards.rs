//! Asteroids, wreckage, and the limpet's warning.

use bevy::prelude::*;

use crate::sim::space::{Debris, Ram};
use crate::sim::{Heading, Previous};
use crate::view::actors::{StandIn, sprite};
use crate::view::scene::depth;
use crate::view::shape_batch::{Shape, ShapeBatch};
use crate::view::*;

/// No debris is drawn with a smaller radius, in pixels at 1080p.
const SMALLEST: f32 = 3.0;

/// Radians a second.
#[derive(Component)]
pub(super) struct Tumbling(f32);

pub(super) fn cast(
    mut commands: Commands,
    art: Res<Art>,
    new: Query<(Entity, &Debris), Added<Debris>>,
) {
    for (index, (entity, debris)) in new.iter().enumerate() {
        let (name, spin) = match debris {
            Debris::Asteroid { .. } => (format!("craft/asteroid-{}", index % 3 + 1), 0.1),
            Debris::Shard => ("craft/shard".to_owned(), 1.2),
        };
        let tumbling = Tumbling(spin * ((index % 8) as f32 - 3.5));
        commands.spawn((
            StandIn(entity),
            tumbling,
            sprite(&art, &name, Vec2::splat(2.15), depth::FISH),
        ));
    }
}

pub(super) fn tumble(
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    debris: Query<&Debris>,
    mut sprites: Query<(&StandIn, &Tumbling, &mut Transform)>,
) {
    for (stand_in, tumbling, mut transform) in &mut sprites {
        if let Ok(debris) = debris.get(stand_in.0) {
            transform.scale = Vec2::splat(debris.radius().max(SMALLEST * view.pixel())).extend(1.0);
            transform.rotation = Quat::from_rotation_z(tumbling.0 * interpolation.seconds as f32);
        }
    }
}

/// A ring closes on a waking limpet, and then its engine lights.
pub(super) fn paint_rams(
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    rams: Query<(&Ram, &Transform, &Heading, &Previous)>,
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
