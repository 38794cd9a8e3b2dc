//! Shots in flight. Each weapon's has a shape of its own.

use bevy::prelude::*;

use super::actors::{StandIn, facing, sprite};
use super::paint::{Canvas, Shape};
use super::stage::depth;
use super::*;
use crate::sim::combat::Shot;
use crate::sim::{Heading, Place, Previous};

pub(super) fn paint(
    mut commands: Commands,
    (moment, lens, place, art): (Res<Moment>, Res<Lens>, Res<Place>, Res<Art>),
    shots: Query<(Entity, Ref<Shot>, &Transform, &Heading, &Previous)>,
    mut canvas: ResMut<Canvas>,
) {
    let size = lens.pixel() * if *place == Place::Space { 0.65 } else { 1.0 };
    for (entity, shot, transform, heading, previous) in &shots {
        let (at, direction) = moment.pose(transform, heading, previous);
        let (fade, volley) = ((shot.life * 8.0).min(1.0), shot.volley);
        let flown = (volley.life - shot.life) * volley.speed;
        let tail = |pixels: f32| at - direction * (pixels * size).min(flown);
        if shot.hostile {
            canvas.front.spot(Shape::Glow, at, 46.0 * size, light(HOSTILE, 0.7 * fade));
            let colour = light(HOSTILE, 1.8).with_w(fade);
            canvas.front.stroke(Shape::Dart, at - direction * 22.0 * size, at, 15.0 * size, colour);
        } else if volley.blast.is_some() {
            canvas.back.stroke(Shape::Flame, at, tail(80.0), 13.0 * size, light(AQUA, 0.8));
            canvas.back.spot(Shape::Glow, at, 50.0 * size, light(AMBER, 1.0));
            if shot.is_added() {
                let shell =
                    sprite(&art, "craft/depth-charge", Vec2::splat(44.0 * size), depth::ACTORS);
                let placed = Transform::from_translation(at.extend(depth::ACTORS));
                commands
                    .spawn((StandIn(entity), shell))
                    .insert(placed.with_rotation(facing(direction)));
            }
        } else if volley.pierces {
            canvas.front.stroke(Shape::Flame, at, tail(620.0), 7.0 * size, light(AQUA, 3.2 * fade));
            canvas.front.stroke(Shape::Glow, at, tail(90.0), 20.0 * size, light(AQUA, 1.5 * fade));
        } else {
            let (length, girth) = if volley.pellets > 1 { (44.0, 5.5) } else { (66.0, 9.0) };
            canvas.front.stroke(
                Shape::Flame,
                at,
                tail(length),
                girth * size,
                light(AMBER, 2.6 * fade),
            );
            canvas.front.spot(Shape::Glow, at, girth * 2.6 * size, light(AMBER, 1.2 * fade));
        }
    }
}
