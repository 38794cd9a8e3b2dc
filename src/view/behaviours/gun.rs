//! The lines along which a gun is about to fire.

use bevy::prelude::*;
use tidewell_sim::Session;
use tidewell_sim::behaviours::Gun;
use tidewell_sim::combat::Enemy;

use crate::enemies::drawn_width;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{CameraView, DrawSystems, HOSTILE, IVORY, ink, light};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_gun_warnings.in_set(DrawSystems::Actors));
}

fn paint_gun_warnings(
    (session, view): (Res<Session>, Res<CameraView>),
    guns: DrawnWith<(&Enemy, &Gun)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for ((enemy, gun), at) in guns.iter() {
        if let Some(warning) = gun.warning() {
            let muzzle = at.translation.xy() + gun.aim * gun.barrel;
            let width = drawn_width(&session.catalog[enemy.kind], &view);
            paint_aim_lines(&mut shapes, gun, warning, muzzle, width, view.pixel());
        }
    }
}

/// Paints the muzzle's glow and a line for each coming shot. `warning` runs from 0 to 1, `width` is
/// the enemy's drawn width, and `pixel` is the world units in a pixel.
fn paint_aim_lines(
    shapes: &mut ShapeBatch,
    gun: &Gun,
    warning: f32,
    muzzle: Vec2,
    width: f32,
    pixel: f32,
) {
    shapes.front.spot(
        Shape::Glow,
        muzzle,
        width.min(300.0) * (0.08 + 0.16 * warning),
        light(HOSTILE, 4.0),
    );
    let volleys = gun.coming().take(if gun.spec.volley.pellets > 5 { 1 } else { 8 });
    for (direction, wait) in
        volleys.flat_map(|(aim, wait)| gun.spec.volley.directions(aim).map(move |it| (it, wait)))
    {
        let line = (0..=16).map(|step| muzzle + direction * gun.spec.range * step as f32 / 16.0);
        let strength = |piece: usize| {
            (0.45 + 0.55 * warning) / (1.0 + wait * wait * 3.0) * (1.0 - piece as f32 / 20.0)
        };
        // A dark edge and a pale core carry it where its hue does not.
        shapes
            .back
            .curve(line.clone(), pixel * 5.5, |piece| ink(Color::BLACK, strength(piece) * 0.6));
        shapes.back.curve(line.clone(), pixel * 3.0, |piece| ink(HOSTILE, strength(piece)));
        shapes.back.curve(line, pixel * 1.1, |piece| ink(IVORY, strength(piece)));
    }
}
