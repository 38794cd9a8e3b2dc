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

/// Strokes in each layer. Any more in a frame are left out.
const CAPACITY: usize = 4096;
/// A layer is drawn in pieces of this many, and only those that it needs.
const PIECE: usize = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<ShapeMaterial>::default())
        .init_resource::<ShapeBatch>()
        .add_systems(Update, flush.in_set(DrawSystems::Finish));
}

#[derive(Clone, Copy)]
pub enum Shape {
    Glow,
    Line,
    Bubble,
    /// With the rim's share of the radius.
    Ring(f32),
    /// A ring that is soft on both sides.
    Band(f32),
    /// An enemy's shot, pointing at its end.
    Dart,
    Drop,
    /// Tapering toward its end.
    Flame,
    /// A cone of light that spreads toward its end.
    Beam,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ShapeInstance {
    start: Vec2,
    end: Vec2,
    colour: Vec4,
    radius: f32,
    shape: u32,
    detail: [f32; 2],
}

pub struct ShapeLayer {
    strokes: Vec<ShapeInstance>,
    table: Handle<Image>,
    pieces: Vec<Entity>,
}

impl ShapeLayer {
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
    pub fn octagon(&mut self, centre: Vec2, reach: f32, radius: f32, colour: Vec4) {
        let corner =
            |corner: u32| centre + Vec2::from_angle((corner as f32 * 45.0).to_radians()) * reach;
        self.curve((0..=8).map(corner), radius, |_| colour);
    }

    /// `share` of a circle, clockwise from the top.
    pub fn dial(&mut self, centre: Vec2, reach: f32, share: f32, radius: f32, colour: Vec4) {
        let point = |step: u32| {
            centre
                + Vec2::from_angle(-std::f32::consts::TAU * share * step as f32 / 32.0).perp()
                    * reach
        };
        self.curve((0..=32).map(point), radius, |_| colour);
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

#[derive(Resource)]
pub struct ShapeBatch {
    /// Behind the ship and the machines.
    pub back: ShapeLayer,
    pub front: ShapeLayer,
}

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
            let mesh = Mesh2d(world.add_asset(batch::strips(PIECE, 1)));
            let pieces = (0..CAPACITY as u32).step_by(PIECE).map(|first| {
                let place = Transform::from_xyz(0.0, 0.0, depth + first as f32 * 1e-7);
                (mesh.clone(), material.clone(), MeshTag(first), place, NoFrustumCulling)
            });
            let pieces = world.spawn_batch(pieces).collect();
            ShapeLayer { strokes: Vec::new(), table, pieces }
        };
        Self { back: layer(depth::BACK_SHAPES), front: layer(depth::FRONT_SHAPES) }
    }
}

fn flush(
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
