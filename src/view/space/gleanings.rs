//! Rings of ice, and trails of salvage.

use std::f64::consts::TAU;

use bevy::prelude::*;
use tidewell_content::{Orbit, RingId, TrailId};
use tidewell_math::noise::unit;
use tidewell_sim::space::piece_motion;
use tidewell_sim::{Ice, Progress, SalvagePiece, Session};

use crate::scene::{BuildScene, LegScoped, depth};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::sprite;
use crate::{
    AMBER, Art, AssetName, CameraView, DrawSystems, Interpolation, art, in_space, ink, light,
};

const SALVAGE: [&AssetName; 3] =
    [art!("craft/salvage-1"), art!("craft/salvage-2"), art!("craft/salvage-3")];
/// The width of a piece of salvage, in space units.
const SALVAGE_WIDTH: f32 = 12.0;
/// A piece is never drawn narrower than this, in pixels at 1080p.
const SALVAGE_MIN_PIXELS: f32 = 23.0;
/// The number of chunks of ice that a ring is drawn with.
const CHUNKS_PER_RING: u32 = 220;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(BuildScene, spawn.run_if(in_space)).add_systems(
        Update,
        (move_salvage, move_ice).chain().in_set(DrawSystems::Scenery).run_if(in_space),
    );
}

/// The sprite of a piece of salvage.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Salvage sprite"))]
struct SalvageSprite(SalvagePiece);

/// The sprite of one chunk of ice in a ring.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Ice chunk"))]
struct IceChunk {
    /// The ring that it belongs to.
    ring: RingId,
    /// Its number within the ring, which picks its orbit and its size.
    index: u32,
}

fn spawn(
    mut commands: Commands,
    (session, progress, art): (Res<Session>, Res<Progress>, Res<Art>),
) {
    let mission = &session.mission;
    for piece in (0..mission.salvage.len())
        .flat_map(|trail| progress.adrift.pieces_left(mission, TrailId(trail)))
    {
        let picture = SALVAGE[piece.index as usize % SALVAGE.len()];
        commands
            .spawn((SalvageSprite(piece), sprite(&art, picture, Vec2::ONE, depth::ACTORS - 1.0)));
    }
    for (ring, chunk) in (0..mission.rings.len())
        .flat_map(|ring| (0..CHUNKS_PER_RING).map(move |chunk| (ring, chunk)))
    {
        commands.spawn((
            IceChunk { ring: RingId(ring), index: chunk },
            sprite(&art, art!("craft/ice"), Vec2::ONE, depth::FISH),
        ));
    }
}

fn move_salvage(
    mut commands: Commands,
    (session, progress, interpolation, view): (
        Res<Session>,
        Res<Progress>,
        Res<Interpolation>,
        Res<CameraView>,
    ),
    mut pieces: Query<(Entity, &SalvageSprite, &mut Transform)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let mission = &session.mission;
    for (index, trail) in mission.salvage.iter().enumerate() {
        if progress.adrift.pieces_left(mission, TrailId(index)).next().is_some() {
            let (hub, ellipse) =
                (interpolation.sky[trail.orbit.around.id].position, trail.orbit.ellipse());
            let line =
                (0..=96).map(|step| hub + ellipse.point(f64::from(step) / 96.0 * TAU).as_vec2());
            shapes
                .back
                .curve(line, view.pixel() * 1.3, |step| ink(AMBER, 0.16 * (step % 2) as f32));
        }
    }
    for (entity, SalvageSprite(piece), mut transform) in &mut pieces {
        if progress.adrift.salvaged.contains(piece) {
            commands.entity(entity).despawn();
        }
        let hub = interpolation.sky[mission.salvage[piece.trail.0].orbit.around.id].position;
        let (at, size) = (
            hub + piece_motion(mission, *piece, interpolation.seconds).position,
            SALVAGE_WIDTH.max(SALVAGE_MIN_PIXELS * view.pixel()),
        );
        let spin = (interpolation.seconds * f64::from(unit(piece.index, 1) * 2.0 - 1.0)
            + f64::from(piece.index))
            % TAU;
        *transform = Transform {
            translation: at.extend(transform.translation.z),
            rotation: Quat::from_rotation_z(spin as f32),
            scale: Vec3::splat(size),
        };
        shapes.back.spot(Shape::Glow, at, size * 1.1, light(AMBER, 0.16));
    }
}

/// Moves each chunk round its ring. A ring thins as its water is taken.
fn move_ice(
    (session, progress, interpolation, view): (
        Res<Session>,
        Res<Progress>,
        Res<Interpolation>,
        Res<CameraView>,
    ),
    mut chunks: Query<(&IceChunk, &mut Transform)>,
) {
    let rings = &session.mission.rings;
    let left = |id: RingId| 1.0 - progress.adrift.water_from(Ice::Ring(id)) / rings[id.0].water;
    for (&IceChunk { ring: id, index: chunk }, mut transform) in &mut chunks {
        let ring = &rings[id.0];
        let orbit = Orbit::circle(
            ring.around.clone(),
            ring.distance + ring.width * (unit(chunk, 1) - 0.5),
            unit(chunk, 2) * 360.0,
        );
        let at = orbit
            .ellipse()
            .motion(session.system().mu(ring.around.id), interpolation.seconds)
            .position;
        let size = (2.0 + 5.0 * unit(chunk, 3).powi(3)) * view.pixel().max(0.5) * 1.7;
        *transform = Transform {
            translation: (interpolation.sky[ring.around.id].position + at).extend(depth::FISH),
            rotation: Quat::from_rotation_z(at.to_angle() * 3.0 + chunk as f32),
            scale: Vec3::splat(if unit(chunk, 4) < 0.2 + 0.8 * left(id) { size } else { 0.0 }),
        };
    }
}
