//! What enemies are about to do, and what guards them: lines of aim, lunges, fuses and shields.

use bevy::math::ops;
use bevy::prelude::*;

use super::actors::{StandIn, drawn_width};
use super::shape_batch::{Shape, ShapeBatch};
use super::*;
use crate::sim::Session;
use crate::sim::combat::{Enemy, Gun, Shield, Weapons};
use crate::sim::ocean::{Dash, Mine};

/// Sea units between the arrowheads along a lunge.
const CHEVRON_SPACING: f32 = 62.0;
const SHIELD_FACETS: u32 = 5;

pub(super) fn paint(
    (session, interpolation, view, weapons): (
        Res<Session>,
        Res<Interpolation>,
        Res<CameraView>,
        Res<Weapons>,
    ),
    enemies: Query<(&Enemy, Option<&Gun>, Option<&Dash>, Option<&Mine>, Option<&Shield>)>,
    actors: Query<(&StandIn, &Transform)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    for (stand_in, transform) in &actors {
        let Ok((enemy, gun, dash, mine, shield)) = enemies.get(stand_in.0) else { continue };
        let (kind, at) = (&session.catalog[enemy.kind], transform.translation.xy());
        let (width, pixel) = (drawn_width(kind, &view), view.pixel());
        if let Some((gun, warning)) = gun.and_then(|gun| Some((gun, gun.warning()?))) {
            let barrel = if gun.spec.volley.spread < 180.0 { kind.radius } else { 0.0 };
            lines_of_aim(&mut shapes, gun, warning, at + gun.aim * barrel, width, pixel);
        }
        if let Some(dash) = dash {
            lunge(&mut shapes, dash, at, kind.radius);
        }
        if let Some(mine) = mine {
            fuse(&mut shapes, mine, at, interpolation.seconds as f32);
        }
        if let Some(shield) = shield.filter(|_| enemy.is_awake()) {
            screen(&mut shapes, shield, at, kind.radius * 1.3);
        }
        if weapons.lock == Some(stand_in.0) {
            for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), -Vec2::ONE.perp()] {
                let tip = at + corner * (kind.radius + 12.0);
                for arm in [Vec2::X, Vec2::Y] {
                    shapes.front.stroke(
                        Shape::Drop,
                        tip,
                        tip - corner * arm * 13.0,
                        2.0,
                        ink(AMBER, 0.95),
                    );
                }
            }
        }
    }
}

fn lines_of_aim(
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
        let fading = |piece| {
            ink(
                HOSTILE,
                (0.35 + 0.65 * warning) / (1.0 + wait * wait * 3.0) * (1.0 - piece as f32 / 18.0),
            )
        };
        shapes.back.curve(line, pixel * 2.6, fading);
    }
}

/// Arrowheads run out along the line, and it goes when they reach the end.
fn lunge(shapes: &mut ShapeBatch, dash: &Dash, at: Vec2, radius: f32) {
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
        let colour = ink(HOSTILE, if place <= count * warning * 1.3 { 0.95 } else { 0.25 });
        for side in [-1.0, 1.0] {
            let barb = tip + (dash.aim.perp() * side - dash.aim) * radius * 0.6;
            shapes.back.stroke(Shape::Drop, tip, barb, 1.4 + radius * 0.05, colour);
        }
    }
}

fn fuse(shapes: &mut ShapeBatch, mine: &Mine, at: Vec2, seconds: f32) {
    let blink = ops::sin(seconds * if mine.warning().is_some() { 22.0 } else { 4.0 }).max(0.0);
    shapes.front.spot(Shape::Glow, at, 26.0, light(HOSTILE, 2.5 * blink));
    if let Some(warning) = mine.warning() {
        let reach = mine.spec.blast.radius;
        let rim = (0..=8)
            .map(|corner| at + Vec2::from_angle((corner as f32 * 45.0).to_radians()) * reach);
        shapes.front.curve(rim, 3.0, |_| ink(HOSTILE, 0.9));
        shapes.back.spot(Shape::Ring(0.5), at, reach * warning, light(HOSTILE, 0.5));
    }
}

fn screen(shapes: &mut ShapeBatch, shield: &Shield, at: Vec2, radius: f32) {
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
