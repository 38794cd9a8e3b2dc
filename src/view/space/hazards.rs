//! Asteroids, wreckage, and the limpet's warning.

use bevy::prelude::*;

use crate::sim::space::{Debris, Ram};
use crate::sim::{Heading, Previous};
use crate::view::actors::{StandIn, sprite};
use crate::view::paint::{Canvas, Shape};
use crate::view::stage::depth;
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
    moment: Res<Moment>,
    lens: Res<Lens>,
    debris: Query<&Debris>,
    mut sprites: Query<(&StandIn, &Tumbling, &mut Transform)>,
) {
    for (stand_in, tumbling, mut transform) in &mut sprites {
        if let Ok(debris) = debris.get(stand_in.0) {
            transform.scale = Vec2::splat(debris.radius().max(SMALLEST * lens.pixel())).extend(1.0);
            transform.rotation = Quat::from_rotation_z(tumbling.0 * moment.seconds as f32);
        }
    }
}

/// A ring closes on a waking limpet, and then its engine lights.
pub(super) fn paint_rams(
    moment: Res<Moment>,
    lens: Res<Lens>,
    rams: Query<(&Ram, &Transform, &Heading, &Previous)>,
    mut canvas: ResMut<Canvas>,
) {
    for (ram, transform, heading, previous) in &rams {
        let ((at, ahead), pixel) = (moment.pose(transform, heading, previous), lens.pixel());
        match ram.warning() {
            Some(1.0) => canvas.back.stroke(
                Shape::Flame,
                at,
                at - ahead * 80.0 * pixel,
                10.0 * pixel,
                light(HOSTILE, 2.5),
            ),
            Some(warning) => canvas.front.spot(
                Shape::Ring(0.2),
                at,
                (130.0 - 105.0 * warning) * pixel,
                light(HOSTILE, 2.0 * warning),
            ),
            None => {}
        }
    }
}
