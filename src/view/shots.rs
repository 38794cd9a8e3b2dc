//! Shots in flight. Each weapon's has a shape of its own.

use bevy::prelude::*;
use tidewell_sim::combat::Shot;
use tidewell_sim::{Heading, Place, Players, PreviousPose};

use super::scene::depth;
use super::shape_batch::{Shape, ShapeBatch};
use super::sprites::{DrawnFor, facing, sprite};
use super::{AMBER, AQUA, Art, CameraView, DrawSystems, HOSTILE, Interpolation, LIME, art, light};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_shots.in_set(DrawSystems::Actors));
}

fn paint_shots(
    mut commands: Commands,
    (interpolation, view, place, art): (Res<Interpolation>, Res<CameraView>, Res<Place>, Res<Art>),
    shots: Query<(Entity, Ref<Shot>, &Transform, &Heading, &PreviousPose)>,
    players: Res<Players>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let size = view.pixel() * if *place == Place::Space { 0.65 } else { 1.0 };
    for (entity, shot, transform, heading, previous) in &shots {
        let (at, direction) = interpolation.pose(transform, heading, previous);
        let (fade, volley) = ((shot.life * 8.0).min(1.0), shot.volley);
        let own =
            if players.get(1).is_some_and(|it| shot.owner == Some(*it)) { LIME } else { AMBER };
        let flown = (volley.life - shot.life) * volley.speed;
        let tail = |pixels: f32| at - direction * (pixels * size).min(flown);
        if shot.is_hostile() && volley.blast.is_none() {
            shapes.front.spot(Shape::Glow, at, 46.0 * size, light(HOSTILE, 0.7 * fade));
            let colour = light(HOSTILE, 1.8).with_w(fade);
            shapes.front.stroke(Shape::Dart, at - direction * 22.0 * size, at, 15.0 * size, colour);
        } else if volley.blast.is_some() {
            shapes.back.stroke(Shape::Flame, at, tail(80.0), 13.0 * size, light(AQUA, 0.8));
            let (picture, glow) = if shot.is_hostile() {
                (art!("craft/skiff-charge"), light(HOSTILE, 2.0))
            } else {
                (art!("craft/depth-charge"), light(own, 1.0))
            };
            shapes.back.spot(Shape::Glow, at, 50.0 * size, glow);
            if shot.is_added() {
                let shell = sprite(
                    &art,
                    picture,
                    Vec2::splat(if shot.is_hostile() { 66.0 } else { 44.0 } * size),
                    depth::ACTORS,
                );
                let placed = Transform::from_translation(at.extend(depth::ACTORS));
                commands
                    .spawn((DrawnFor(entity), shell))
                    .insert(placed.with_rotation(facing(direction)));
            }
        } else if volley.pierces {
            shapes.front.stroke(Shape::Flame, at, tail(620.0), 7.0 * size, light(AQUA, 3.2 * fade));
            shapes.front.stroke(Shape::Glow, at, tail(90.0), 20.0 * size, light(AQUA, 1.5 * fade));
        } else {
            let (length, girth) = if volley.pellets > 1 { (44.0, 5.5) } else { (66.0, 9.0) };
            shapes.front.stroke(
                Shape::Flame,
                at,
                tail(length),
                girth * size,
                light(own, 2.6 * fade),
            );
            shapes.front.spot(Shape::Glow, at, girth * 2.6 * size, light(own, 1.2 * fade));
        }
    }
}
