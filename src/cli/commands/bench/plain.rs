//! The yardstick for `tidewell bench frame`: the same fish as an entity each, with one mesh and one
//! material among them all, so that Bevy can batch them.

use bevy::mesh::MeshTag;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::sprite_render::Material2dPlugin;
use tidewell_effects::{Shoal, batch};
use tidewell_sim::ocean::Schools;
use tidewell_view::{DrawSystems, SimulatedFish, material};

/// How many segments the mesh of one fish has.
const SEGMENTS: u32 = 8;

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<PlainMaterial>::default()).add_systems(
        Update,
        move_plain_fish.run_if(any_with_component::<PlainFish>).after(DrawSystems::Actors),
    );
}

/// The one material that all of the baseline's fish share.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct PlainMaterial {
    #[texture(0, dimension = "2d_array")]
    #[sampler(1)]
    art: Handle<Image>,
}

material!(PlainMaterial, "shaders/plain_fish.wgsl", Alpha, own_vertices);

/// One fish of the baseline, with its index among the shoal's bodies. Its `MeshTag` is its species.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct PlainFish(usize);

/// Spawns an entity for each fish in the sea.
pub fn spawn_plain_fish(
    mut commands: Commands,
    schools: Res<Schools>,
    shoal: Single<&Shoal, With<SimulatedFish>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<PlainMaterial>>,
) {
    let mesh = Mesh2d(meshes.add(batch::strips(1, SEGMENTS)));
    let material = MeshMaterial2d(materials.add(PlainMaterial { art: shoal.art.clone() }));
    let species = schools.iter().flat_map(|it| std::iter::repeat_n(it.species, it.count as usize));
    let fish = species.enumerate().map(|(index, species)| {
        (PlainFish(index), MeshTag(species.0 as u32), mesh.clone(), material.clone())
    });
    commands.spawn_batch(fish.collect::<Vec<_>>());
}

fn move_plain_fish(
    shoal: Single<&Shoal, With<SimulatedFish>>,
    mut fish: Query<(&PlainFish, &mut Transform)>,
) {
    let bodies = &shoal.bodies;
    fish.par_iter_mut().for_each(|(PlainFish(index), mut transform)| {
        let body = &bodies[*index];
        *transform = Transform {
            translation: body.position.extend(*index as f32 / bodies.len() as f32),
            rotation: Quat::from_rotation_z(body.direction.to_angle()),
            scale: Vec3::splat(body.length),
        };
    });
}
