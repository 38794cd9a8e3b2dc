//! A mine's light, and the reach of its blast once it is tripped.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_sim::behaviours::Mine;

use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{DrawSystems, HOSTILE, Interpolation, ink, light};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_mines.in_set(DrawSystems::Actors));
}

fn paint_mines(
    interpolation: Res<Interpolation>,
    mines: DrawnWith<&Mine>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (mine, at) in mines.iter() {
        paint_mine(&mut shapes, mine, at.translation.xy(), interpolation.seconds as f32);
    }
}

fn paint_mine(shapes: &mut ShapeBatch, mine: &Mine, at: Vec2, seconds: f32) {
    let blink = ops::sin(seconds * if mine.warning().is_some() { 22.0 } else { 4.0 }).max(0.0);
    shapes.front.spot(Shape::Glow, at, 26.0, light(HOSTILE, 2.5 * blink));
    if let Some(warning) = mine.warning() {
        let reach = mine.spec.blast.radius;
        shapes.front.octagon(at, reach, 3.0, ink(HOSTILE, 0.9));
        shapes.back.spot(Shape::Ring(0.5), at, reach * warning, light(HOSTILE, 0.5));
    }
}
