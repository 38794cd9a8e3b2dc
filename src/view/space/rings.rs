//! The sheets of rings, with their planet's shadow across them.

use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
use tidewell_content::RingId;
use tidewell_effects::textures::Textures;
use tidewell_math::rails::BodyId;
use tidewell_sim::{Ice, Progress, Session};

use super::bodies::sunward;
use crate::scene::{BuildScene, LegScoped, depth};
use crate::warm_up::{self, MeshKind};
use crate::{DrawSystems, IVORY, Interpolation, in_space, linear, material};

/// The inner (x) and outer (y) edges of a ring of dust, in its planet's radii. `body.wgsl` casts
/// its shadow by the same numbers.
const DUST_EDGES: Vec2 = Vec2::new(1.32, 2.15);
/// The sine of the angle at which a ring of dust is seen.
const DUST_TILT: f32 = 0.527;
const ICE_COLOUR: Color = Color::srgb(0.45, 0.78, 1.0);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(warm_up::material::<RingMaterial>(MeshKind::Rectangle))
        .add_systems(BuildScene, spawn.run_if(in_space))
        .add_systems(Update, update_rings.in_set(DrawSystems::Scenery).run_if(in_space));
}

/// The uniform of `ring.wgsl`.
#[derive(Clone, Copy, Default, ShaderType)]
struct Sheet {
    colour: Vec4,
    light: Vec2,
    edges: Vec2,
    tilt: f32,
    seed: f32,
    density: f32,
    padding: f32,
}

/// The material of a ring of dust or ice.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(super) struct RingMaterial {
    #[uniform(0)]
    sheet: Sheet,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

material!(RingMaterial, "shaders/ring.wgsl", Premultiplied);

/// The entity that draws a ring round a body.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(LegScoped, Name::new("Planet ring"))]
struct PlanetRing {
    body: BodyId,
    /// Which of the mission's rings of ice it is. A ring of dust has none.
    ice: Option<RingId>,
}

fn spawn(
    mut commands: Commands,
    (session, textures): (Res<Session>, Res<Textures>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<RingMaterial>>,
) {
    let dust = session.system().iter().filter(|(_, it)| it.dust_ring).map(|(body, it)| {
        let colour = linear(it.colour).lerp(linear(IVORY), 0.45);
        (
            PlanetRing { body, ice: None },
            Sheet { colour, edges: DUST_EDGES, tilt: DUST_TILT, density: 0.8, ..default() },
        )
    });
    let ice = session.mission.rings.iter().enumerate().map(|(index, ring)| {
        let edges = (ring.distance + Vec2::new(-0.5, 0.5) * ring.width)
            / session.system()[ring.around.id].radius;
        (
            PlanetRing { body: ring.around.id, ice: Some(RingId(index)) },
            Sheet { colour: linear(ICE_COLOUR), edges, tilt: 1.0, ..default() },
        )
    });
    for (drawn, sheet) in dust.chain(ice) {
        let width = 2.0 * sheet.edges.y * session.system()[drawn.body].radius;
        let sheet = Sheet { seed: drawn.body.0 as f32 * 0.173, ..sheet };
        commands.spawn((
            drawn,
            Mesh2d(meshes.add(Rectangle::new(width, width * sheet.tilt))),
            MeshMaterial2d(materials.add(RingMaterial { sheet, noise: textures.noise.clone() })),
            Transform::from_xyz(0.0, 0.0, depth::ON_ROCK),
        ));
    }
}

fn update_rings(
    (session, progress, interpolation): (Res<Session>, Res<Progress>, Res<Interpolation>),
    mut rings: Query<(&PlanetRing, &mut Transform, &MeshMaterial2d<RingMaterial>)>,
    mut materials: ResMut<Assets<RingMaterial>>,
) {
    for (drawn, mut transform, material) in &mut rings {
        let Some(mut material) = materials.get_mut(material) else { continue };
        transform.translation =
            interpolation.sky[drawn.body].position.extend(transform.translation.z);
        material.sheet.light = sunward(&session, &interpolation, drawn.body);
        // It thins as its water is taken.
        if let Some(ring) = drawn.ice {
            let taken =
                progress.adrift.water_from(Ice::Ring(ring)) / session.mission.rings[ring.0].water;
            material.sheet.density = 0.5 - 0.33 * taken;
        }
    }
}
