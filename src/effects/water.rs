//! Side-view water: a band that mirrors the live picture, over a cutaway of the sea.

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::math::DVec2;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};

use super::pass::{self, Sources, UpdateMaterials};
use super::textures::Textures;
use super::{WaterLook, batch, shaders, table};

const LAYER: RenderLayers = RenderLayers::layer(29);
/// The most heights that a surface can have.
const MAX_HEIGHTS: usize = 2048;
/// How far below the surface `water.wgsl` may draw foam, in world units.
const FOAM_BELOW: f32 = 60.0;
/// How far above the surface `water.wgsl` may draw foam, in world units.
const FOAM_ABOVE: f32 = 8.0;

/// Draws each [`Water`].
pub struct WaterPlugin;

impl Plugin for WaterPlugin {
    fn build(&self, app: &mut App) {
        pass::install(app);
        shaders::WATER.install(app);
        app.add_plugins(Material2dPlugin::<WaterMaterial>::default())
            .init_resource::<Textures>()
            .add_observer(spawn_zone_strips)
            .add_systems(PostUpdate, update_materials.in_set(UpdateMaterials));
    }
}

/// Beside a [`ScreenPass`](super::ScreenPass), floods the source's picture. Lengths are in the
/// world units of the camera at the head of the chain.
#[derive(Component, Clone)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(RenderLayers = LAYER)]
#[non_exhaustive]
pub struct Water {
    /// Its colours and motion.
    pub look: WaterLook,
    /// The height of the waterline, which is the mirror's axis.
    pub level: f32,
    /// How far below the waterline the band reaches.
    pub band_depth: f32,
    /// The surface's height at even steps, up to 2,048 of them. If empty, it is flat at `level`.
    pub heights: Vec<f32>,
    /// The x of the first height.
    pub heights_start: f32,
    /// The distance between heights.
    pub heights_spacing: f32,
    /// The band thins round this point, so as not to hide what is there.
    pub clearing: Option<Vec2>,
    /// A second point round which the band thins, as it does round `clearing`.
    pub second_clearing: Option<Vec2>,
    /// A repeating texture for the surface, in place of the built-in ripples.
    pub diffuse: Option<Handle<Image>>,
    /// A repeating texture whose red and green shift the water, in place of the built-in noise.
    pub distortion_map: Option<Handle<Image>>,
}

impl Default for Water {
    fn default() -> Self {
        Self {
            look: default(),
            level: 0.0,
            band_depth: 200.0,
            heights: Vec::new(),
            heights_start: 0.0,
            heights_spacing: 10.0,
            clearing: None,
            second_clearing: None,
            diffuse: None,
            distortion_map: None,
        }
    }
}

/// The values that `water.wgsl` reads, in the same order as its own struct.
#[derive(Clone, Copy, Default, ShaderType)]
struct Uniforms {
    view: Vec4,
    tint: Vec4,
    transition: Vec4,
    /// What is left of white light at the depth in `w`.
    absorption: Vec4,
    light: Vec4,
    /// Texture repeats for each world unit.
    tiling: Vec2,
    scroll: Vec2,
    distortion_scale: Vec2,
    distortion_scroll: Vec2,
    clearings: Vec4,
    distortion_amplitude: f32,
    reflection_intensity: f32,
    level: f32,
    band_depth: f32,
    heights_start: f32,
    heights_spacing: f32,
    heights_count: u32,
    foam: f32,
    refraction: f32,
    caustics: f32,
    shafts: f32,
    seconds: f32,
    /// The world y of the bottom and of the top of the zone that this material draws.
    zone: Vec2,
}

/// One of the three horizontal strips in which the picture is drawn. Each runs only as much of the
/// shader as it needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Zone {
    #[default]
    Deep,
    Surface,
    Air,
}

impl Zone {
    const ALL: [Self; 3] = [Self::Deep, Self::Surface, Self::Air];
}

impl From<&WaterMaterial> for Zone {
    fn from(material: &WaterMaterial) -> Self {
        material.zone
    }
}

impl Water {
    /// The heights where the zones begin and end, from the foot of `view` to its top.
    fn zone_bounds(&self, view: Vec4) -> [f32; 4] {
        let view = view.with_w(view.w.abs());
        let heights = || self.heights.iter().copied();
        let (trough, crest) =
            (heights().fold(self.level, f32::min), heights().fold(self.level, f32::max));
        let band = self.band_depth.max(1.0) + 2.0 * (crest - self.level);
        // The waterline's edge is blurred over a pixel, and no picture is under 50 pixels high.
        let (low, high) = (trough - band.max(FOAM_BELOW), crest + FOAM_ABOVE + view.w / 50.0);
        let (foot, top) = (view.y - view.w / 2.0, view.y + view.w / 2.0);
        [foot, low, high, top].map(|seam| seam.max(foot).min(top))
    }
}

/// Draws one zone of a `Water`.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(Zone)]
struct WaterMaterial {
    zone: Zone,
    #[uniform(0)]
    uniforms: Uniforms,
    #[texture(1, sample_type = "u_int")]
    heights: Handle<Image>,
    #[texture(2)]
    #[sampler(3)]
    scene: Option<Handle<Image>>,
    #[texture(4)]
    #[sampler(5)]
    noise: Option<Handle<Image>>,
    #[texture(6)]
    diffuse: Option<Handle<Image>>,
    #[texture(7)]
    distortion_map: Option<Handle<Image>>,
}

impl Material2d for WaterMaterial {
    fn vertex_shader() -> ShaderRef {
        shaders::WATER.handle.into()
    }

    fn fragment_shader() -> ShaderRef {
        shaders::WATER.handle.into()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        batch::ignore_depth(descriptor);
        batch::define(descriptor, key.bind_group_data);
        Ok(())
    }
}

/// What a `Water` is drawn with. The scroll offsets accumulate, so that changing a speed never
/// makes the water jump.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct WaterRenderer {
    materials: [Handle<WaterMaterial>; 3],
    heights: Handle<Image>,
    scroll: DVec2,
    distortion_scroll: DVec2,
}

fn spawn_zone_strips(
    added: On<Add, Water>,
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<WaterMaterial>>,
) {
    let heights = images.add(table::filled::<Vec4>(&[], MAX_HEIGHTS));
    let materials = Zone::ALL
        .map(|zone| materials.add(WaterMaterial { zone, heights: heights.clone(), ..default() }));
    let (mesh, mut water) =
        (Mesh2d(meshes.add(batch::strips(1, 1))), commands.entity(added.entity));
    for material in materials.clone() {
        water.with_child((mesh.clone(), MeshMaterial2d(material), NoFrustumCulling, LAYER));
    }
    water.insert(WaterRenderer {
        materials,
        heights,
        scroll: default(),
        distortion_scroll: default(),
    });
}

fn update_materials(
    time: Res<Time>,
    textures: Res<Textures>,
    mut images: ResMut<Assets<Image>>,
    sources: Sources,
    mut waters: Query<(Entity, &Water, &mut WaterRenderer)>,
    mut materials: ResMut<Assets<WaterMaterial>>,
) {
    for (entity, water, mut renderer) in &mut waters {
        let look = &water.look;
        let drift =
            |from: DVec2, rate: Vec2| (from + rate.as_dvec2() * time.delta_secs_f64()).fract();
        renderer.scroll = drift(renderer.scroll, look.direction * look.time_scale);
        renderer.distortion_scroll =
            drift(renderer.distortion_scroll, Vec2::new(0.6, 1.0) * look.distortion_time_scale);
        let Some((picture, view)) = sources.picture_and_view(entity) else { continue };

        let diffuse = water.diffuse.as_ref().unwrap_or(&textures.ripples);
        let aspect = images.get(diffuse).map_or(1.0, |image| image.aspect_ratio().ratio());
        let linear = |colour: Srgba| LinearRgba::from(colour).to_vec4();
        let [first, second] =
            [water.clearing, water.second_clearing].map(|it| it.unwrap_or(Vec2::splat(1e9)));
        let uniforms = Uniforms {
            view,
            tint: linear(look.tint),
            transition: look.transition_gradient.into(),
            absorption: linear(look.absorption).with_w(look.absorption_depth),
            light: linear(look.light),
            tiling: Vec2::new(1.0, aspect * look.scale_y_factor) * look.tile_factor / 1000.0,
            scroll: renderer.scroll.as_vec2(),
            distortion_scale: look.distortion_scale,
            distortion_scroll: renderer.distortion_scroll.as_vec2(),
            clearings: (first, second).into(),
            distortion_amplitude: look.distortion_amplitude,
            reflection_intensity: look.reflection_intensity,
            level: water.level,
            band_depth: water.band_depth.max(1.0),
            heights_start: water.heights_start,
            heights_spacing: water.heights_spacing,
            heights_count: water.heights.len().min(MAX_HEIGHTS) as u32,
            foam: look.foam,
            refraction: look.refraction,
            caustics: look.caustics,
            shafts: look.shafts,
            seconds: shaders::looping_seconds(&time),
            zone: Vec2::ZERO,
        };
        for (material, zone) in
            renderer.materials.iter().zip(water.zone_bounds(view).array_windows())
        {
            let Some(mut material) = materials.get_mut(material) else { continue };
            material.uniforms = Uniforms { zone: Vec2::from_array(*zone), ..uniforms };
            material.scene = Some(picture.image.clone());
            material.noise = Some(textures.noise.clone());
            material.diffuse = Some(diffuse.clone());
            material.distortion_map =
                Some(water.distortion_map.as_ref().unwrap_or(&textures.noise).clone());
        }
        // Each span has both its ends, so that a pixel reads one texel.
        let spans: Vec<_> =
            water.heights.windows(2).map(|ends| Vec4::new(ends[0], ends[1], 0.0, 0.0)).collect();
        table::upload(&mut images, &renderer.heights, &spans, MAX_HEIGHTS);
    }
}
