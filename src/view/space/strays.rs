//! Strays, the rope that holds one, and the places that they are to be brought to.

use std::f64::consts::TAU;

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{BodyKind, StrayKind};
use tidewell_math::kepler::Ellipse;
use tidewell_math::noise::unit;
use tidewell_sim::space::{Rope, Sling, SlingOutcome, SpaceObjective, Stray, Target};
use tidewell_sim::{Clock, Progress, Session};

use crate::scene::depth;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::{DrawnFor, DrawnWith, facing, sprite};
use crate::{
    AMBER, AQUA, Art, CameraView, DrawSystems, EMBER, HOSTILE, IVORY, Interpolation, MINT, Primary,
    PrimaryShip, art, in_space, ink, light,
};

/// A stray is drawn with at least this radius, in pixels at 1080p.
const MIN_RADIUS_PIXELS: f32 = 15.0;
/// That least radius grows by this many pixels for each space unit of the stray's true radius.
const EXTRA_PIXELS_PER_UNIT: f32 = 0.6;
/// Seconds for which a freighter's engines are seen to burn.
const BURN_SECONDS: f32 = 1.2;
/// The length of a comet's tail, in the comet's radii.
const COMET_TAIL_RADII: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn.in_set(DrawSystems::Spawn).run_if(in_space)).add_systems(
        Update,
        (pose_strays, paint_stray_lights, paint_rope, paint_destinations)
            .chain()
            .in_set(DrawSystems::Actors)
            .run_if(in_space),
    );
}

fn spawn(mut commands: Commands, art: Res<Art>, new: Query<(Entity, &Stray), Added<Stray>>) {
    for (entity, stray) in &new {
        let (picture, size) = match stray.kind {
            StrayKind::Pod { .. } => (art!("craft/stray-pod"), Vec2::splat(3.2)),
            StrayKind::Rock => (art!("craft/boulder"), Vec2::splat(2.2)),
            StrayKind::Comet => (art!("craft/comet"), Vec2::splat(2.2)),
            StrayKind::Moonlet { .. } => (art!("craft/moonlet"), Vec2::splat(2.9)),
            StrayKind::Freighter { .. } => (art!("craft/freighter"), Vec2::new(6.0, 3.0)),
        };
        commands.spawn((DrawnFor(entity), sprite(&art, picture, size, depth::ACTORS)));
    }
}

fn pose_strays(
    (session, interpolation, view): (Res<Session>, Res<Interpolation>, Res<CameraView>),
    strays: Query<&Stray>,
    mut sprites: Query<(&DrawnFor, &mut Transform)>,
) {
    for (drawn_for, mut transform) in &mut sprites {
        let Ok(stray) = strays.get(drawn_for.0) else { continue };
        let (radius, hub) = (stray.kind.radius(), session.mission.stray(stray.id).orbit.around.id);
        transform.scale = Vec2::splat(
            radius.max((MIN_RADIUS_PIXELS + EXTRA_PIXELS_PER_UNIT * radius) * view.pixel()),
        )
        .extend(1.0);
        transform.rotation = match stray.kind {
            _ if stray.is_roped() => {
                facing(interpolation.ship.position - transform.translation.xy())
            }
            StrayKind::Freighter { .. } => facing((stray.motion - interpolation.sky[hub]).velocity),
            _ => Quat::from_rotation_z(
                (interpolation.seconds * f64::from(4.0 / radius) % TAU) as f32,
            ),
        };
    }
}

/// Paints the strays' beacons, tails and flames.
fn paint_stray_lights(
    (session, clock, interpolation): (Res<Session>, Res<Clock>, Res<Interpolation>),
    strays: DrawnWith<&Stray>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let star = session.system().iter().find(|(_, body)| body.kind == BodyKind::Star);
    let beat = (interpolation.seconds * 0.8).fract() as f32;
    for (stray, drawn) in strays.iter() {
        let (at, radius) = (drawn.translation.xy(), drawn.scale.x);
        match stray.kind {
            StrayKind::Pod { .. } => {
                shapes.back.spot(Shape::Glow, at, radius * 3.0, light(IVORY, 0.16));
                shapes.back.spot(
                    Shape::Ring(0.12),
                    at,
                    radius * (1.2 + 2.2 * beat),
                    light(MINT, 1.2 * (1.0 - beat).powi(2)),
                );
            }
            StrayKind::Rock => shapes.back.spot(Shape::Glow, at, radius * 2.4, light(EMBER, 0.3)),
            StrayKind::Moonlet { .. } => {
                shapes.back.spot(Shape::Glow, at, radius * 2.0, light(IVORY, 0.12))
            }
            StrayKind::Comet => {
                let away = star.map_or(Vec2::new(0.8, -0.6), |(id, _)| {
                    (at - interpolation.sky[id].position).normalize_or(Vec2::X)
                });
                shapes.back.spot(Shape::Glow, at, radius * 3.6, light(AQUA, 0.7));
                for wisp in 0..7 {
                    let sway =
                        ops::sin((interpolation.seconds % 1000.0) as f32 * 0.9 + wisp as f32 * 2.1)
                            * 0.03;
                    let tip = away + away.perp() * ((wisp as f32 - 3.0) * 0.055 + sway);
                    let colour = light(AQUA.mix(&IVORY, unit(wisp, 1)), 0.13);
                    shapes.back.stroke(
                        Shape::Flame,
                        at,
                        at + tip * radius * COMET_TAIL_RADII * (0.55 + 0.45 * unit(wisp, 2)),
                        radius * 1.1,
                        colour,
                    );
                }
            }
            StrayKind::Freighter { .. } => {
                let heat = stray
                    .moved
                    .map_or(0.0, |it| (1.0 - clock.now.seconds_since(it) / BURN_SECONDS).max(0.0));
                for side in [-0.34, 0.34] {
                    let [nozzle, tip] = [1.85, 2.7 + 6.0 * heat]
                        .map(|aft| drawn.transform_point(Vec3::new(-aft, side, 0.0)).xy());
                    shapes.back.stroke(
                        Shape::Flame,
                        nozzle,
                        tip,
                        radius * (0.2 + 0.15 * heat),
                        light(HOSTILE, 1.2 + 2.0 * heat),
                    );
                }
            }
        }
    }
}

fn paint_rope(
    (session, interpolation, view): (Res<Session>, Res<Interpolation>, Res<CameraView>),
    (rope, target): (Single<&Rope, With<PrimaryShip>>, Primary<&Target>),
    strays: DrawnWith<&Stray>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let (ship, pixel, reach) =
        (interpolation.ship.position, view.pixel(), session.catalog.space.rope.reach);
    for (stray, drawn) in strays.iter() {
        let at = drawn.translation.xy();
        if stray.is_roped() {
            shapes.back.stroke(Shape::Line, ship, at, pixel * 7.0, light(AMBER, 0.08));
            shapes.back.stroke(Shape::Line, ship, at, pixel * 2.2, ink(IVORY, 0.95));
            // The streak that a whirled load leaves.
            let sense =
                (at - ship).perp_dot(stray.motion.velocity - interpolation.ship.velocity).signum();
            let wake = (0..14)
                .map(|step| ship + Vec2::from_angle(-sense * step as f32 * 0.1).rotate(at - ship));
            shapes.back.curve(wake.filter(|_| stray.kind.is_light()), pixel * 3.5, |step| {
                light(AMBER, 0.5 * (1.0 - step as f32 / 13.0).powi(2))
            });
        } else if rope.in_reach == Some(stray.id) {
            shapes.back.dial(at, reach, 1.0, pixel * 2.2, ink(MINT, 0.8));
            shapes.back.curve(
                (0..=9).map(|step| ship.lerp(at, step as f32 / 9.0)),
                pixel * 1.6,
                |step| ink(MINT, 0.8 * (step % 2) as f32),
            );
        } else if target.objective == Some(SpaceObjective::Stray(stray.id)) && stray.due.is_none() {
            shapes.back.dial(at, reach, 1.0, pixel * 1.4, ink(AMBER, 0.3));
        }
    }
}

/// Paints each stray's orbit, the carrier's net, the circle that a moonlet must be brought within,
/// and the one at which a freighter escapes.
fn paint_destinations(
    (session, progress, interpolation, view): (
        Res<Session>,
        Res<Progress>,
        Res<Interpolation>,
        Res<CameraView>,
    ),
    (target, sling): (Primary<&Target>, Primary<&Sling>),
    strays: Query<&Stray>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let (mission, pixel) = (&session.mission, view.pixel());
    let mut oval = |centre: Vec2, ellipse: Ellipse, width: f32, colour: Vec4, is_dashed: bool| {
        let points =
            (0..=120).map(|piece| centre + ellipse.point(f64::from(piece) / 120.0 * TAU).as_vec2());
        shapes
            .back
            .curve(points, pixel * width, |piece| colour * f32::from(!is_dashed || piece % 2 == 0));
    };
    let circle = |radius: f32| Ellipse {
        semi_major: radius.into(),
        eccentricity: 0.0,
        tilt: 0.0,
        phase: 0.0,
        clockwise: false,
    };
    for stray in &strays {
        let hub = interpolation.sky[mission.stray(stray.id).orbit.around.id].position;
        let is_sought = target.objective == Some(SpaceObjective::Stray(stray.id));
        if let Some(ellipse) = progress.adrift.ellipse(mission, stray.id) {
            oval(hub, ellipse, 1.3, ink(AMBER, if is_sought { 0.22 } else { 0.05 }), false);
        }
        match (stray.kind, sling.strike) {
            (StrayKind::Pod { .. }, _) if stray.is_roped() || stray.due.is_some() => {
                let carrier =
                    interpolation.sky[mission.system.carrier().unwrap_or_default()].position;
                let is_lit = sling.is_ready || stray.due.is_some();
                oval(
                    carrier,
                    circle(session.catalog.space.net),
                    2.4,
                    ink(MINT, if is_lit { 0.95 } else { 0.4 }),
                    !is_lit,
                );
            }
            (StrayKind::Moonlet { within, .. }, strike) if stray.is_roped() || is_sought => {
                oval(hub, circle(within), 2.0, ink(MINT, 0.45), true);
                if let (Some(SlingOutcome::Orbit(orbit)), true) = (strike, sling.is_ready) {
                    oval(hub, orbit, 2.6, ink(MINT, 0.9), false);
                }
            }
            (StrayKind::Freighter { escapes, .. }, _) if is_sought => {
                oval(hub, circle(escapes), 2.0, ink(HOSTILE, 0.4), true)
            }
            _ => {}
        }
    }
}
