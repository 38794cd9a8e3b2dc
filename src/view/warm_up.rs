//! The first frames draw a speck of everything, so that no shader is compiled in mid-play.

use std::hash::Hash;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::Indices;
use bevy::prelude::*;
use bevy::sprite_render::{Material2d, Material2dPlugin};
use tidewell_effects::{Gait, Shoal, batch};

use super::{Art, DrawSystems};

/// The number of frames that the warm-up lasts once the art has loaded.
const WARM_UP_FRAMES: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    let spawn = |mut commands: Commands, art: Res<Art>| {
        commands.spawn((WarmUpMesh, Shoal::new(art.species.clone(), [Gait::default()], [])));
    };
    app.insert_resource(WarmingUp { frames_left: WARM_UP_FRAMES })
        .add_systems(Startup, spawn)
        .add_systems(
            Update,
            count_down.run_if(resource_exists::<WarmingUp>).in_set(DrawSystems::Prepare),
        );
}

/// A resource that exists only during the first frames, while shaders are being compiled.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct WarmingUp {
    /// The frames that are left. They count down only while no art is loading.
    frames_left: u32,
}

/// Marks an entity that is drawn only so that its pipeline is compiled.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(NoFrustumCulling, Name::new("Warm up mesh"))]
struct WarmUpMesh;

/// The mesh that a material is drawn on, whose attributes are part of its pipeline.
#[derive(Clone, Copy)]
pub(super) enum MeshKind {
    Strips,
    Rectangle,
}

impl MeshKind {
    /// A mesh of this kind that is always drawn, and covers no pixel.
    pub fn speck(self, meshes: &mut Assets<Mesh>) -> impl Bundle + use<> {
        let mesh = match self {
            Self::Strips => batch::strips(1, 1),
            Self::Rectangle => Rectangle::default().into(),
        };
        (Mesh2d(meshes.add(mesh.with_inserted_indices(Indices::U32(vec![0; 3])))), NoFrustumCulling)
    }
}

/// Sets up a material that only some scenes use.
pub(super) fn material<M: Material2d<Data: Eq + Hash + Clone> + Default>(
    mesh_kind: MeshKind,
) -> impl Plugin {
    variants(mesh_kind, || [M::default()])
}

/// Sets up a material that has a pipeline for each of its variants, and warms them all up.
pub(super) fn variants<M: Material2d<Data: Eq + Hash + Clone>, const N: usize>(
    mesh_kind: MeshKind,
    all: fn() -> [M; N],
) -> impl Plugin {
    move |app: &mut App| {
        let spawn = move |world: &mut World| {
            for variant in all() {
                let speck = mesh_kind.speck(&mut world.resource_mut());
                let material = MeshMaterial2d::<M>(world.add_asset(variant));
                world.spawn((WarmUpMesh, speck, material));
            }
        };
        app.add_plugins(Material2dPlugin::<M>::default()).add_systems(Startup, spawn);
    }
}

fn count_down(
    mut commands: Commands,
    (art, server): (Res<Art>, Res<AssetServer>),
    meshes: Query<Entity, With<WarmUpMesh>>,
    mut warming_up: ResMut<WarmingUp>,
) {
    warming_up.frames_left -= u32::from(!art.is_loading(&server));
    if warming_up.frames_left == 0 {
        meshes.iter().for_each(|mesh| commands.entity(mesh).despawn());
        commands.remove_resource::<WarmingUp>();
    }
}
