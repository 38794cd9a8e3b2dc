//! The facets of a shield.

use bevy::prelude::*;
use tidewell_sim::Session;
use tidewell_sim::behaviours::Shield;
use tidewell_sim::combat::Enemy;

use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{DrawSystems, HOSTILE, IVORY, ink, light};

/// The number of straight pieces that a shield's arc is drawn with.
const SHIELD_FACETS: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_shields.in_set(DrawSystems::Actors));
}

fn paint_shields(
    session: Res<Session>,
    shields: DrawnWith<(&Enemy, &Shield)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for ((enemy, shield), at) in shields.iter().filter(|((enemy, _), _)| enemy.is_awake()) {
        paint_shield(
            &mut shapes,
            shield,
            at.translation.xy(),
            session.catalog[enemy.kind].radius * 1.3,
        );
    }
}

fn paint_shield(shapes: &mut ShapeBatch, shield: &Shield, at: Vec2, radius: f32) {
    let corner = |index: u32| {
        let angle = (index as f32 / SHIELD_FACETS as f32 - 0.5) * shield.spec.arc.to_radians();
        at + Vec2::from_angle(angle).rotate(shield.facing) * radius
    };
    for (from, to) in (0..SHIELD_FACETS).map(|facet| (corner(facet), corner(facet + 1))) {
        let (from, to) = (from.lerp(to, 0.07), from.lerp(to, 0.93));
        shapes.front.stroke(Shape::Glow, from, to, 30.0, light(HOSTILE, 0.55));
        shapes.front.stroke(Shape::Drop, from, to, 5.0, ink(HOSTILE, 1.0) + light(IVORY, 0.35));
    }
}
