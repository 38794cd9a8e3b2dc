//! A shoal on the GPU: one small mesh of strips, drawn as many times as its bodies need.

use std::f32::consts::TAU;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers, VisibilitySystems};
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use super::Shoal;
use super::pack::{self, BodyTable, PackedBody};
use crate::{Gait, batch, shaders, table};

/// A wave needs about five segments to look like one.
const RADIANS_PER_SEGMENT: f32 = TAU / 5.0;
/// The fewest segments that a shoal's gaits can ask of a strip.
const MIN_SEGMENTS: u32 = 8;
/// The most segments that a strip can have.
const MAX_SEGMENTS: u32 = 24;

/// Each piece lies this far in front of the last, which keeps the bodies in their order.
const PIECE_DEPTH: f32 = 1e-5;

pub(super) fn plugin(app: &mut App) {
    shaders::WOBBLE.install(app);
    let update_renderers = update_renderers
        .after(pack::pack_bodies)
        .before(AssetEventSystems)
        .before(VisibilitySystems::VisibilityPropagate);
    app.add_plugins(Material2dPlugin::<WobbleMaterial>::default())
        .add_observer(spawn_renderer)
        .add_systems(PostUpdate, update_renderers);
}

/// Limits the number of segments in each strip. Put it beside a shoal whose bodies are too few
/// pixels long to show every segment.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct MostSegments(pub u32);

/// The values that all bodies of a shoal share. `wobble.wgsl` calls this struct `Air`.
#[derive(Clone, Copy, Default, ShaderType)]
struct ShoalUniforms {
    haze: Vec4,
    /// The colour of each accent (xyz), and how far it keeps to the outline (w).
    accents: [Vec4; 2],
    ceiling: f32,
    phase: f32,
    bodies: u32,
    /// The phase of the travelling flash, in radians. It is negative when there is no flash.
    glint: f32,
}

/// Bends and lights the strips of one shoal.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct WobbleMaterial {
    #[uniform(0)]
    uniforms: ShoalUniforms,
    #[texture(1, sample_type = "u_int")]
    gaits: Handle<Image>,
    #[texture(2, sample_type = "u_int")]
    bodies: Handle<Image>,
    #[texture(3, dimension = "2d_array")]
    #[sampler(4)]
    art: Handle<Image>,
}

impl Material2d for WobbleMaterial {
    fn vertex_shader() -> ShaderRef {
        shaders::WOBBLE.handle.into()
    }

    fn fragment_shader() -> ShaderRef {
        shaders::WOBBLE.handle.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

/// What a shoal is drawn with. Its pieces share a mesh and a material, so Bevy makes them one call.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct ShoalRenderer {
    material: Handle<WobbleMaterial>,
    mesh: Handle<Mesh>,
    /// The child entities that each draw a run of bodies. The `MeshTag` of each is the index of its
    /// first body.
    pieces: Vec<Entity>,
    /// The number of gaits that the gait table has room for.
    gaits: usize,
    /// The number of segments in a strip that the gaits need.
    segments: u32,
    /// The number of segments in a strip of the mesh, which `MostSegments` may lower.
    drawn_segments: u32,
}

fn spawn_renderer(
    inserted: On<Insert, Shoal>,
    mut commands: Commands,
    shoals: Query<(&Shoal, Option<&ShoalRenderer>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<WobbleMaterial>>,
) -> Result {
    let (shoal, old) = shoals.get(inserted.entity)?;
    for piece in old.iter().flat_map(|old| &old.pieces) {
        commands.entity(*piece).try_despawn();
    }
    let frequencies =
        shoal.bodies.iter().filter_map(|body| Some(shoal.gaits.get(body.kind as usize)?.frequency));
    let needed = (frequencies.fold(0.0, f32::max) * 1.5 / RADIANS_PER_SEGMENT) as u32;
    let segments = needed.clamp(MIN_SEGMENTS, MAX_SEGMENTS);
    let (capacity, gaits) = (shoal.bodies.len().max(1), shoal.gaits.len());

    let bodies = images.add(table::blank::<PackedBody>(capacity));
    let body_table = BodyTable::new(bodies.id(), capacity);
    let strips = body_table.strips_per_piece;
    let material = materials.add(WobbleMaterial {
        uniforms: default(),
        gaits: images.add(table::filled(&pack_gaits(&shoal.gaits, segments), gaits)),
        bodies,
        art: shoal.art.clone(),
    });
    let mesh = meshes.add(batch::strips(strips, segments));
    let pieces = (0..capacity.div_ceil(strips)).map(|number| {
        let look =
            (Mesh2d(mesh.clone()), MeshMaterial2d(material.clone()), RenderLayers::default());
        let place = Transform::from_xyz(0.0, 0.0, number as f32 * PIECE_DEPTH);
        let first = MeshTag((number * strips) as u32);
        commands.spawn((look, place, first, NoFrustumCulling, ChildOf(inserted.entity))).id()
    });
    let pieces = pieces.collect();
    let renderer =
        ShoalRenderer { material, mesh, pieces, gaits, segments, drawn_segments: segments };
    commands.entity(inserted.entity).insert((renderer, body_table));
    Ok(())
}

fn pack_gaits(gaits: &[Gait], segments: u32) -> Vec<[f32; 8]> {
    let pack = |gait: &Gait| {
        let Gait { amplitude, mask_head, mask_power, noise, flutter, sheen, glow, .. } = *gait;
        let frequency = gait.frequency.min(segments as f32 * RADIANS_PER_SEGMENT);
        [amplitude, frequency, mask_head, mask_power, noise, flutter, sheen, glow]
    };
    gaits.iter().map(pack).collect()
}

fn update_renderers(
    mut shoals: Query<(
        &Shoal,
        &BodyTable,
        &mut ShoalRenderer,
        Option<&MostSegments>,
        Option<&RenderLayers>,
    )>,
    mut pieces: Query<(&MeshTag, &mut Visibility, &mut RenderLayers), Without<Shoal>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<WobbleMaterial>>,
) -> Result {
    for (shoal, body_table, mut renderer, most, layers) in &mut shoals {
        let Some(mut material) = materials.get_mut(&renderer.material) else { continue };
        let Shoal { haze, accents, accent_rim, ceiling, phase, glint, .. } = *shoal;
        material.uniforms = ShoalUniforms {
            haze: haze.to_vec4(),
            accents: accents.map(|accent| accent.to_vec3().extend(accent_rim)),
            ceiling,
            phase,
            bodies: body_table.capacity as u32,
            glint: glint.unwrap_or(-1.0),
        };
        material.art = shoal.art.clone();
        table::upload(
            &mut images,
            &material.gaits,
            &pack_gaits(&shoal.gaits, renderer.segments),
            renderer.gaits,
        );

        let segments = most.map_or(renderer.segments, |most| most.0.clamp(1, renderer.segments));
        if std::mem::replace(&mut renderer.drawn_segments, segments) != segments {
            meshes.insert(&renderer.mesh, batch::strips(body_table.strips_per_piece, segments))?;
        }
        let mut pieces = pieces.iter_many_mut(&renderer.pieces);
        while let Some((MeshTag(first), mut visibility, mut own_layers)) = pieces.fetch_next() {
            let needed = body_table.is_filled(*first as usize);
            visibility.set_if_neq(if needed { Visibility::Inherited } else { Visibility::Hidden });
            own_layers.set_if_neq(layers.cloned().unwrap_or_default());
        }
    }
    Ok(())
}
