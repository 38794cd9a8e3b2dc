//! A canvas for soft shapes, painted afresh each frame and drawn in two calls.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::sprite_render::Material2dPlugin;
use bytemuck::{Pod, Zeroable};
use tidewell_effects::{batch, table};
use tidewell_math::noise::unit;

use super::DrawSystems;
use super::scene::depth;
use crate::material;

/// The most strokes in each layer. Any more in a frame are left out.
const CAPACITY: usize = 4096;
/// A layer is drawn as meshes of this many strokes, and only the meshes that it needs are shown.
const STROKES_PER_MESH: usize = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<ShapeMaterial>::default())
        .init_resource::<ShapeBatch>()
        .add_systems(Update, upload_shapes.in_set(DrawSystems::Finish));
}

/// How a stroke is filled. `paint.wgsl` draws each of these.
#[derive(Clone, Copy)]
pub enum Shape {
    /// A soft glow that fades toward its edge.
    Glow,
    /// A line with no end caps, so that the pieces of a curve do not overlap.
    Line,
    /// A clear disc with a bright rim and a glint.
    Bubble,
    /// A ring with a sharp outer edge. The number is the rim's share of the radius.
    Ring(f32),
    /// A ring that is soft on both sides. The number is the rim's share of the radius.
    Band(f32),
    /// A kite with a dark border that points toward its end, as an enemy's shot does.
    Dart,
    /// A solid dot, or a solid line with round ends.
    Drop,
    /// A flame that tapers toward its end.
    Flame,
    /// A cone of light that spreads toward its end.
    Beam,
}

/// One stroke, laid out as `paint.wgsl` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
#[repr(C)]
struct ShapeInstance {
    start: Vec2,
    end: Vec2,
    colour: Vec4,
    radius: f32,
    shape: u32,
    detail: [f32; 2],
}

/// The strokes of this frame at one depth. Positions and radii are in world units, and colours come
/// from `light` or `ink`.
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct ShapeLayer {
    strokes: Vec<ShapeInstance>,
    /// The texture that carries the strokes to the GPU.
    table: Handle<Image>,
    /// The meshes that draw the strokes.
    pieces: Vec<Entity>,
}

impl ShapeLayer {
    /// Paints a shape from `start` to `end`, which reaches `radius` to either side.
    pub fn stroke(&mut self, shape: Shape, start: Vec2, end: Vec2, radius: f32, colour: Vec4) {
        let (shape, detail) = match shape {
            Shape::Glow => (0, 0.0),
            Shape::Line => (1, 0.0),
            Shape::Bubble => (2, 0.0),
            Shape::Ring(rim) => (3, rim),
            Shape::Dart => (4, 0.0),
            Shape::Drop => (5, 0.0),
            Shape::Band(rim) => (6, rim),
            Shape::Flame => (7, 0.0),
            Shape::Beam => (8, 0.0),
        };
        self.strokes.push(ShapeInstance {
            start,
            end,
            colour,
            radius,
            shape,
            detail: [detail, 0.0],
        });
    }

    /// Paints a shape round one point.
    pub fn spot(&mut self, shape: Shape, centre: Vec2, radius: f32, colour: Vec4) {
        self.stroke(shape, centre, centre, radius, colour);
    }

    /// A jagged spark. `seed` picks its bends.
    pub fn spark(&mut self, from: Vec2, to: Vec2, seed: u32, radius: f32, colour: Vec4) {
        let bend = |step: u32| {
            let jitter = if step.is_multiple_of(7) { 0.0 } else { unit(step, seed) - 0.5 };
            from.lerp(to, step as f32 / 7.0) + (to - from).perp() * jitter * 0.22
        };
        self.curve((0..=7).map(bend), radius, |_| colour);
    }

    /// The angular outline that marks the reach of something hostile.
    pub fn octagon(&mut self, centre: Vec2, radius: f32, half_width: f32, colour: Vec4) {
        let corner =
            |corner: u32| centre + Vec2::from_angle((corner as f32 * 45.0).to_radians()) * radius;
        self.curve((0..=8).map(corner), half_width, |_| colour);
    }

    /// Paints `share` of a circle of this `radius`, clockwise from the top. `half_width` is half the
    /// line's width.
    pub fn dial(&mut self, centre: Vec2, radius: f32, share: f32, half_width: f32, colour: Vec4) {
        let point = |step: u32| {
            centre
                + Vec2::from_angle(-std::f32::consts::TAU * share * step as f32 / 32.0).perp()
                    * radius
        };
        self.curve((0..=32).map(point), half_width, |_| colour);
    }

    /// A line through `points`. `colour` is given the index of each piece.
    pub fn curve(
        &mut self,
        points: impl IntoIterator<Item = Vec2>,
        radius: f32,
        colour: impl Fn(usize) -> Vec4,
    ) {
        let mut points = points.into_iter();
        let Some(mut from) = points.next() else { return };
        for (index, to) in points.enumerate() {
            self.stroke(Shape::Line, from, to, radius, colour(index));
            from = to;
        }
    }
}

/// The two layers that systems paint shapes on. Both are cleared after each frame.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct ShapeBatch {
    /// The layer behind the ship and the machines.
    pub back: ShapeLayer,
    /// The layer in front of them.
    pub front: ShapeLayer,
}

/// The material that draws a layer's strokes.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct ShapeMaterial {
    #[texture(0, sample_type = "u_int")]
    strokes: Handle<Image>,
}

material!(ShapeMaterial, "shaders/paint.wgsl", Premultiplied, own_vertices);

impl FromWorld for ShapeBatch {
    fn from_world(world: &mut World) -> Self {
        let mut layer = |depth| {
            let table = world.add_asset(table::filled::<ShapeInstance>(&[], CAPACITY));
            let material = MeshMaterial2d::<ShapeMaterial>(
                world.add_asset(ShapeMaterial { strokes: table.clone() }),
            );
            let mesh = Mesh2d(world.add_asset(batch::strips(STROKES_PER_MESH, 1)));
            let pieces = (0..CAPACITY as u32).step_by(STROKES_PER_MESH).map(|first| {
                let place = Transform::from_xyz(0.0, 0.0, depth + first as f32 * 1e-7);
                (mesh.clone(), material.clone(), MeshTag(first), place, NoFrustumCulling)
            });
            let pieces = world.spawn_batch(pieces).collect();
            ShapeLayer { strokes: Vec::new(), table, pieces }
        };
        Self { back: layer(depth::BACK_SHAPES), front: layer(depth::FRONT_SHAPES) }
    }
}

fn upload_shapes(
    mut shapes: ResMut<ShapeBatch>,
    mut images: ResMut<Assets<Image>>,
    mut pieces: Query<(&MeshTag, &mut Visibility)>,
) {
    let ShapeBatch { back, front } = &mut *shapes;
    for layer in [back, front] {
        table::upload(&mut images, &layer.table, &layer.strokes, CAPACITY);
        let mut pieces = pieces.iter_many_mut(&layer.pieces);
        while let Some((MeshTag(first), mut visibility)) = pieces.fetch_next() {
            // The first is always drawn, so that its pipeline is ready before it is needed.
            let needed = (*first as usize) < layer.strokes.len().max(1);
            visibility.set_if_neq(if needed { Visibility::Inherited } else { Visibility::Hidden });
        }
        layer.strokes.clear();
    }
}
