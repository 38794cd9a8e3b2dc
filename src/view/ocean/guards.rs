//! A machine's brace, its window for a counter, and its lit weak points.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_math::ease::smoothstep;
use tidewell_sim::Session;
use tidewell_sim::combat::{CounterWindow, Enemy, Guard, Staggered};
use tidewell_sim::ocean::{Escort, Stance};

use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{AMBER, AQUA, DrawSystems, HOSTILE, IVORY, Interpolation, in_sea, ink, light};

/// A brace snaps shut in this many seconds.
const SHUTTING_SECONDS: f32 = 0.14;
/// The ring of a counter's window closes on its machine in this many seconds.
const CLOSING_SECONDS: f32 = 0.8;
/// The number of plates in a brace.
const PLATES: u32 = 6;
/// The dark that a bright mark is set on, so that it reads over any sea.
const SHADOW: Color = Color::srgb(0.02, 0.02, 0.07);

pub(super) fn plugin(app: &mut App) {
    let systems = (paint_guards, paint_weak_points).chain();
    app.add_systems(Update, systems.in_set(DrawSystems::Actors).run_if(in_sea));
}

fn paint_guards(
    session: Res<Session>,
    escorts: Query<&Escort>,
    machines: DrawnWith<(&Enemy, &Guard)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let can_surge = escorts.iter().any(|it| it.room() >= session.catalog.escort.surge.least);
    let is_winding = escorts.iter().any(|it| matches!(it.stance, Stance::Winding(_)));
    for ((enemy, guard), transform) in machines.iter() {
        let at = transform.translation.xy();
        let radius = session.catalog[enemy.kind].radius * 1.3 + 26.0;
        if let Some(seconds) = guard.braced_for {
            paint_brace(&mut shapes, at, radius, smoothstep(0.0, SHUTTING_SECONDS, seconds));
        } else if let Some(window) = guard.window.filter(|_| can_surge) {
            // It is always there to be learned, and loudest when it can be taken.
            paint_window(&mut shapes, at, radius, window, if is_winding { 1.0 } else { 0.45 });
        }
    }
}

/// A hexagon of heavy plates, each with a spike, closes round the machine.
fn paint_brace(shapes: &mut ShapeBatch, at: Vec2, radius: f32, shut: f32) {
    let radius = radius * (1.0 + 0.6 * (1.0 - shut));
    let corner = |index: u32| at + Vec2::from_angle((index as f32 * 60.0).to_radians()) * radius;
    for (from, to) in (0..PLATES).map(|plate| (corner(plate), corner(plate + 1))) {
        let (start, end, middle) = (from.lerp(to, 0.06), from.lerp(to, 0.94), from.midpoint(to));
        let tip = middle + (middle - at).normalize() * 30.0;
        shapes.front.stroke(Shape::Line, start, end, 12.0, ink(SHADOW, 0.9 * shut));
        shapes.front.stroke(
            Shape::Line,
            from.lerp(to, 0.1),
            from.lerp(to, 0.9),
            6.5,
            ink(HOSTILE, shut),
        );
        shapes.front.stroke(Shape::Dart, middle, tip, 13.0, ink(HOSTILE, shut));
    }
}

/// Four bright darts point in at the machine, and a ring closes on it as the chance runs out.
fn paint_window(
    shapes: &mut ShapeBatch,
    at: Vec2,
    radius: f32,
    window: CounterWindow,
    loudness: f32,
) {
    let (age, strength) = (window.age, loudness * window.openness());
    let closed = (age / CLOSING_SECONDS).min(1.0);
    let ring = (radius + 70.0 * (1.0 - closed)) * (0.6 + 0.4 * window.openness());
    shapes.front.spot(Shape::Ring(19.0 / ring), at, ring + 4.0, ink(SHADOW, 0.6 * strength));
    shapes.front.spot(
        Shape::Ring(11.0 / ring),
        at,
        ring,
        ink(IVORY, strength) + light(AMBER, strength),
    );
    let throb = 8.0 * ops::sin(age * 22.0);
    for way in (0..4).map(|dart| Vec2::from_angle((45.0 + dart as f32 * 90.0).to_radians())) {
        let (tail, tip) = (at + way * (ring + 62.0 + throb), at + way * (ring + 8.0 + throb));
        shapes.front.stroke(
            Shape::Dart,
            tail,
            tip,
            17.0,
            ink(AMBER, strength) + light(IVORY, 0.6 * strength),
        );
    }
}

fn paint_weak_points(
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    machines: DrawnWith<(&Enemy, &Staggered)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let pulse = 1.0 + 0.18 * ops::sin((interpolation.seconds % 600.0) as f32 * 7.0);
    for ((enemy, staggered), transform) in machines.iter().filter(|((_, it), _)| it.exposed > 0.0) {
        let (radius, shown) =
            (session.catalog[enemy.kind].radius, (staggered.exposed * 4.0).min(1.0));
        for point in 0..(radius / 35.0).ceil() as u32 {
            let at = transform.translation.xy()
                + Vec2::from_angle(point as f32 * 2.4 + 0.6) * radius * 0.5;
            let colour = ink(AQUA, shown) + light(AQUA, 1.2 * shown);
            shapes.front.spot(Shape::Ring(0.25), at, 12.0 * pulse, colour);
            for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                shapes.front.stroke(
                    Shape::Line,
                    at + way * 7.0,
                    at + way * 19.0 * pulse,
                    1.4,
                    colour,
                );
            }
        }
    }
}
