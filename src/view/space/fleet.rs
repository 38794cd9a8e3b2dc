//! A voyage's fleet, the line to its next world, and the ring that counts each world's time down.

use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::{facing, sprite};
use crate::{
    Art, AssetName, CameraView, DrawSystems, HOSTILE, IVORY, Interpolation, MINT, art, in_space,
    ink, light,
};
use bevy::prelude::*;
use tidewell_sim::voyage::{WorldState, fleet_motion, in_voyage};
use tidewell_sim::{Clock, Progress, Session};

/// The picture of the fleet from above, heading to the right.
pub(crate) const FLEET_ART: &AssetName = art!("ships/fleet");
/// The fleet's length, in space units.
const LENGTH: f32 = 150.0;
/// It is never drawn shorter than this, in pixels at 1080p.
const MIN_LENGTH_PIXELS: f32 = 70.0;
/// A world's ring is whole with this many seconds left.
const RING_SECONDS: f32 = 120.0;
/// The dashes of the line to the fleet's next world.
const DASHES: usize = 24;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn.run_if(in_space).run_if(in_voyage)).add_systems(
        Update,
        (show_fleet, paint_rings)
            .chain()
            .in_set(DrawSystems::Actors)
            .run_if(in_space)
            .run_if(in_voyage),
    );
}

/// The sprite of the fleet.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Fleet"))]
struct FleetSprite;

fn spawn(mut commands: Commands, art: Res<Art>) {
    commands.spawn((FleetSprite, sprite(&art, FLEET_ART, Vec2::ONE, depth::ACTORS)));
}

fn show_fleet(
    (session, progress, interpolation, view): (
        Res<Session>,
        Res<Progress>,
        Res<Interpolation>,
        Res<CameraView>,
    ),
    mut sprite: Single<&mut Transform, With<FleetSprite>>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let Some((at, stop)) =
        fleet_motion(&session.mission, &progress.voyage, &interpolation.sky, interpolation.seconds)
    else {
        return;
    };
    let (there, length) =
        (interpolation.sky[stop.planet.id].position, LENGTH.max(MIN_LENGTH_PIXELS * view.pixel()));
    let way = (there - at).normalize_or(Vec2::X);
    // It stands off from a world, so as not to hide it.
    let at = there
        - way
            * at.distance(there).max(session.system()[stop.planet.id].air_radius() + length * 0.6);
    **sprite = Transform {
        translation: at.extend(depth::ACTORS),
        rotation: facing(way),
        scale: Vec3::new(length, length, 1.0),
    };
    shapes.back.spot(Shape::Glow, at, length, light(HOSTILE, 0.2));
    let line = (0..=DASHES * 2).map(|piece| at.lerp(there, piece as f32 / (DASHES * 2) as f32));
    shapes.back.curve(line, view.pixel() * 1.6, |piece| {
        ink(HOSTILE, if piece % 2 == 0 { 0.35 } else { 0.0 })
    });
}

fn paint_rings(
    (session, progress, clock): (Res<Session>, Res<Progress>, Res<Clock>),
    (interpolation, view): (Res<Interpolation>, Res<CameraView>),
    mut shapes: ResMut<ShapeBatch>,
) {
    for stop in &session.mission.fleet {
        let planet = stop.planet.id;
        let (share, colour) = match progress.voyage.state_of(planet) {
            WorldState::Open => {
                (progress.voyage.seconds_left(stop, clock.now) / RING_SECONDS, ink(IVORY, 0.55))
            }
            WorldState::Saved => (1.0, ink(MINT, 0.35)),
            WorldState::Stripped => continue,
        };
        let radius = (session.system()[planet].air_radius() * 1.2).max(view.pixel() * 15.0);
        shapes.back.dial(
            interpolation.sky[planet].position,
            radius,
            share.clamp(0.0, 1.0),
            view.pixel() * 1.8,
            colour,
        );
    }
}
