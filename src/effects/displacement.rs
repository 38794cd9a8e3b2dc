//! The post-process camera, which draws a picture through a signed displacement map.

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{Material2d, Material2dKey, Material2dPlugin};

use super::distortion::{self, MAP_LAYER, MapView};
use super::glow::{self, Glow};
use super::pass::{self, PassTexture, Sources, UpdateMaterials};
use super::{Direct, batch, shaders};

const LAYER: RenderLayers = RenderLayers::layer(30);
/// The map is smooth, so it needs only one texel for this many pixels each way.
const MAP_COARSENESS: u32 = 2;

/// The range of shifts that the colours span when the map is shown, in world units.
const FULL_COLOUR_SHIFT: f32 = 24.0;

/// Draws the [`Displacement`] camera, and the [`Distortion`](super::Distortion)s in its map.
pub struct DisplacementPlugin;

impl Plugin for DisplacementPlugin {
    fn build(&self, app: &mut App) {
        pass::install(app);
        shaders::DISPLACEMENT.install(app);
        app.add_plugins((
            Material2dPlugin::<DisplacementMaterial>::default(),
            distortion::plugin,
            glow::plugin,
        ))
        .add_observer(spawn_quad_and_map_camera)
        .add_systems(
            PostUpdate,
            (update_material, distortion::update_distortions).chain().in_set(UpdateMaterials),
        );
    }
}

/// Beside a [`ScreenPass`](super::ScreenPass), warps the source's picture. UI on the same camera
/// is drawn afterwards, unwarped. An app can have one.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(RenderLayers = LAYER)]
#[non_exhaustive]
pub struct Displacement {
    /// Scales every shift. At zero the picture is untouched and the map is not drawn.
    pub strength: f32,
    /// Draws the map itself: redder for a shift to the right, greener for one upward.
    pub show_map: bool,
    /// A disc that is left unshifted, in world units: `xy` is its centre and `z` is its radius.
    pub calm: Vec3,
}

impl Default for Displacement {
    fn default() -> Self {
        Self { strength: 1.0, show_map: false, calm: Vec3::ZERO }
    }
}

/// Draws the source picture shifted by the map, and adds the glow.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
#[bind_group_data(DisplacementKey)]
struct DisplacementMaterial {
    /// In `xy`, the change of UV for a shift of one world unit. In `z`, the change of colour
    /// for one when the map is shown.
    #[uniform(0)]
    scale: Vec4,
    /// The middle of the calm place and its radii, as UVs.
    #[uniform(0)]
    calm: Vec4,
    #[texture(1)]
    #[sampler(2)]
    scene: Option<Handle<Image>>,
    #[texture(3)]
    map: Option<Handle<Image>>,
    #[texture(4)]
    glow: Option<Handle<Image>>,
}

/// Chooses the variant of the displacement shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DisplacementKey {
    has_glow: bool,
}

impl From<&DisplacementMaterial> for DisplacementKey {
    fn from(material: &DisplacementMaterial) -> Self {
        Self { has_glow: material.glow.is_some() }
    }
}

impl Material2d for DisplacementMaterial {
    fn vertex_shader() -> ShaderRef {
        shaders::DISPLACEMENT.handle.into()
    }

    fn fragment_shader() -> ShaderRef {
        shaders::DISPLACEMENT.handle.into()
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        batch::ignore_depth(descriptor);
        for fragment in descriptor.fragment.iter_mut().filter(|_| key.bind_group_data.has_glow) {
            fragment.shader_defs.push("GLOW".into());
        }
        Ok(())
    }
}

/// Marks the camera that draws the displacement map, and holds the material that reads the map.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct MapCamera(Handle<DisplacementMaterial>);

fn spawn_quad_and_map_camera(
    added: On<Add, Displacement>,
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<DisplacementMaterial>>,
) {
    let material = materials.add(DisplacementMaterial::default());
    let quad = (
        Mesh2d(meshes.add(batch::strips(1, 1))),
        MeshMaterial2d(material.clone()),
        NoFrustumCulling,
        LAYER,
    );
    let map_camera = (
        (MapCamera(material), Name::new("Map camera")),
        (Camera2d, Direct::camera()),
        Camera {
            clear_color: ClearColorConfig::Custom(Color::NONE),
            is_active: false,
            ..default()
        },
        // Either would clip the negative half of the map.
        (Tonemapping::None, DebandDither::Disabled),
        PassTexture::new(&mut images, UVec2::ONE, 1.0).bundle(),
        MAP_LAYER,
    );
    commands.entity(added.entity).with_child(quad).with_child(map_camera);
}

fn update_material(
    mut commands: Commands,
    sources: Sources,
    pass: Single<(Entity, &Displacement, &Camera, Option<&mut Glow>)>,
    map: Single<(Entity, &MapCamera, &PassTexture, &mut Camera), Without<Displacement>>,
    mut map_view: ResMut<MapView>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<DisplacementMaterial>>,
) {
    let (entity, displacement, camera, glow) = pass.into_inner();
    let (map_entity, MapCamera(material), map, mut map_camera) = map.into_inner();
    let (Some((picture, view)), Some(mut material)) =
        (sources.picture_and_view(entity), materials.get_mut(material))
    else {
        return;
    };
    let size = (picture.size / MAP_COARSENESS).max(UVec2::ONE);
    let map = if map.size == size {
        map.image.clone()
    } else {
        let resized = PassTexture::new(&mut images, size, 1.0);
        commands.entity(map_entity).insert(resized.clone().bundle());
        resized.image
    };
    map_camera.is_active = camera.is_active && displacement.strength != 0.0;
    map_camera.order = camera.order - 1;
    map_view.0 = view;
    let scale = Vec2::new(-displacement.strength, displacement.strength) / view.zw();
    let calm = (displacement.calm.xy() - view.xy()) / view.zw() * Vec2::new(1.0, -1.0) + 0.5;
    let radii = displacement.calm.z.max(1e-3) / view.zw();
    *material = DisplacementMaterial {
        calm: Vec4::new(calm.x, calm.y, radii.x, radii.y),
        scale: scale
            .extend(if displacement.show_map {
                displacement.strength.max(1e-6) / FULL_COLOUR_SHIFT
            } else {
                0.0
            })
            .extend(0.0),
        scene: Some(picture.image.clone()),
        map: Some(map),
        glow: glow.map(|mut it| it.texture_for(picture, &mut images)),
    };
}
