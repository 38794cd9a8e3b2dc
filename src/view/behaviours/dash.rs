//! The line of a lunge, and its trail.

use bevy::prelude::*;
use tidewell_sim::Session;
use tidewell_sim::behaviours::Dash;
use tidewell_sim::combat::Enemy;

use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{DrawSystems, HOSTILE, IVORY, ink, light};

/// Sea units between the arrowheads along a lunge.
const CHEVRON_SPACING: f32 = 62.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_lunges.in_set(DrawSystems::Actors));
}

fn paint_lunges(
    session: Res<Session>,
    dashers: DrawnWith<(&Enemy, &Dash)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for ((enemy, dash), at) in dashers.iter() {
        paint_lunge(&mut shapes, dash, at.translation.xy(), session.catalog[enemy.kind].radius);
    }
}

/// Paints the trail of a lunge, or its warning: arrowheads light up along the line, and the enemy
/// lunges once they have reached the end.
fn paint_lunge(shapes: &mut ShapeBatch, dash: &Dash, at: Vec2, radius: f32) {
    if dash.is_dashing() {
        shapes.back.stroke(
            Shape::Flame,
            at,
            at - dash.aim * radius * 7.0,
            radius * 0.7,
            light(HOSTILE, 1.4),
        );
    }
    let Some(warning) = dash.warning() else { return };
    shapes.front.spot(
        Shape::Glow,
        at + dash.aim * radius,
        radius * (0.8 + warning),
        light(HOSTILE, 2.5),
    );
    let count = dash.spec.speed * dash.spec.seconds / CHEVRON_SPACING;
    for place in (1..=count as u32).map(|place| place as f32) {
        let tip = at + dash.aim * (radius + place * CHEVRON_SPACING);
        let strength = if place <= count * warning * 1.3 { 1.0 } else { 0.5 };
        for side in [-1.0, 1.0] {
            let barb = tip + (dash.aim.perp() * side - dash.aim) * radius * 0.6;
            for (width, colour) in [(2.0, Color::BLACK), (1.15, HOSTILE), (0.45, IVORY)] {
                shapes.back.stroke(
                    Shape::Drop,
                    tip,
                    barb,
                    (2.4 + radius * 0.04) * width,
                    ink(colour, strength),
                );
            }
        }
    }
}
