//! A boat at sunset, on waves that mirror it, over a cutaway of the sea.
//!
//! `cargo run --example water`

use std::f32::consts::PI;

use bevy::asset::RenderAssetUsages;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use tidewell::effects::{ScreenPass, Water, WaterLook, WaterPlugin};

const VIEW: Vec2 = Vec2::new(1280.0, 720.0);

#[derive(Component)]
struct Boat;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, WaterPlugin))
        .add_systems(Startup, (spawn_cameras, spawn_scene))
        .add_systems(Update, (move_waves, sail))
        .run();
}

fn spawn_cameras(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMax { max_width: VIEW.x, max_height: VIEW.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let scene = commands.spawn((Camera2d, Projection::Orthographic(projection))).id();

    // A second camera shows the first one's picture, flooded below `level`.
    let mut water = Water::default();
    water.level = 0.0;
    water.band_depth = 230.0;
    water.heights_start = -VIEW.x / 2.0;
    water.heights_spacing = 5.0;
    water.look = WaterLook {
        tint: Srgba::rgb(0.3, 0.55, 0.7),
        light: Srgba::rgb(1.0, 0.92, 0.8),
        reflection_intensity: 0.9,
        distortion_amplitude: 0.06,
        ..default()
    };
    commands.spawn((ScreenPass { source: scene }, water));
}

fn spawn_scene(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands
        .spawn((Sprite::from_image(images.add(backdrop())), Transform::from_xyz(0.0, 0.0, -1.0)));

    let wood = MeshMaterial2d(materials.add(Color::srgb(0.55, 0.13, 0.1)));
    let canvas = MeshMaterial2d(materials.add(Color::srgb(1.0, 0.95, 0.85)));
    let hull = Mesh2d(meshes.add(CircularSegment::new(90.0, 0.8)));
    let keel_down = Transform::from_xyz(0.0, 79.0, 0.0).with_rotation(Quat::from_rotation_z(PI));
    let mainsail = Triangle2d::new(vec2(-56.0, 24.0), vec2(4.0, 20.0), vec2(4.0, 140.0));
    let jib = Triangle2d::new(vec2(10.0, 20.0), vec2(60.0, 20.0), vec2(10.0, 120.0));
    commands.spawn((
        Boat,
        Transform::default(),
        Visibility::default(),
        children![
            (hull, wood, keel_down),
            (Mesh2d(meshes.add(mainsail)), canvas.clone()),
            (Mesh2d(meshes.add(jib)), canvas),
        ],
    ));
}

fn wave_height(x: f32, seconds: f32) -> f32 {
    6.0 * (x * 0.014 - seconds * 1.3).sin() + 2.5 * (x * 0.037 + seconds * 1.9).sin()
}

fn move_waves(time: Res<Time>, mut water: Single<&mut Water>) {
    let (start, spacing) = (water.heights_start, water.heights_spacing);
    let places = (0..=(VIEW.x / spacing) as u32).map(|step| start + step as f32 * spacing);
    water.heights = places.map(|x| wave_height(x, time.elapsed_secs())).collect();
}

fn sail(time: Res<Time>, mut boat: Single<&mut Transform, With<Boat>>) {
    let now = time.elapsed_secs();
    // It leaves the picture at the right before it comes back at the left.
    let x = (500.0 + now * 35.0) % 1440.0 - 720.0;
    let (stern, bow) = (wave_height(x - 50.0, now), wave_height(x + 50.0, now));
    boat.translation = Vec3::new(x, (stern + bow) / 2.0, 0.0);
    boat.rotation = Quat::from_rotation_z((bow - stern).atan2(100.0));
}

/// The colour at a place in the world. The light and motion of the water are all the plugin's.
fn scenery(at: Vec2) -> Srgba {
    let below = |height: f32| (height - at.y).clamp(0.0, 1.0);
    let ridge = |scale: f32| (at.x * scale).sin() + 0.4 * (at.x * scale * 2.7 + 1.0).sin();
    let from_sun = at.distance(Vec2::new(220.0, 150.0));
    Srgba::rgb(1.0, 0.6, 0.35)
        .mix(&Srgba::rgb(0.2, 0.2, 0.5), (at.y / 360.0).clamp(0.0, 1.0))
        .mix(&Srgba::rgb(1.0, 0.8, 0.5), (-from_sun / 130.0).exp())
        .mix(&Srgba::rgb(1.0, 0.97, 0.8), (48.0 - from_sun).clamp(0.0, 1.0))
        .mix(&Srgba::rgb(0.55, 0.32, 0.45), below(70.0 - 40.0 * ridge(0.006)))
        .mix(&Srgba::rgb(0.25, 0.17, 0.33), below(25.0 + 20.0 * ridge(0.011)))
        .mix(&Srgba::rgb(0.05, 0.3, 0.45), below(-12.0))
        .mix(&Srgba::rgb(0.7, 0.62, 0.45), below(-295.0 + 18.0 * ridge(0.008)))
}

fn backdrop() -> Image {
    let size = VIEW.as_uvec2();
    let texels = (0..size.element_product()).flat_map(|index| {
        let texel = UVec2::new(index % size.x, index / size.x).as_vec2();
        scenery((texel - VIEW / 2.0) * Vec2::new(1.0, -1.0)).to_u8_array()
    });
    Image::new(
        Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        texels.collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
