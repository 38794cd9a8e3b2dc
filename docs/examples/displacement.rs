//! Heat haze, shockwaves and a whirlpool, warping a wall of tiles.
//!
//! `cargo run --example displacement`

use std::time::Duration;

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;
use tidewell::effects::{
    Displacement, DisplacementPlugin, Distortion, DistortionShape, ScreenPass,
};

const VIEW: Vec2 = Vec2::new(1280.0, 720.0);
const TILE: f32 = 40.0;
const BURNER: Vec2 = Vec2::new(-420.0, -220.0);
const BEACON: Vec2 = Vec2::ZERO;
const DRAIN: Vec2 = Vec2::new(420.0, 0.0);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, DisplacementPlugin))
        .insert_resource(ClearColor(Color::srgb(0.02, 0.03, 0.07)))
        .add_systems(Startup, (spawn_cameras, spawn_scene))
        .add_systems(Update, shockwave.run_if(on_timer(Duration::from_millis(1400))))
        // Shifts add up, so a steady stream needs a rate that does not depend on the frame rate.
        .add_systems(FixedUpdate, (haze, whirlpool))
        .run();
}

fn spawn_cameras(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMax { max_width: VIEW.x, max_height: VIEW.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    let scene = commands.spawn((Camera2d, Projection::Orthographic(projection))).id();

    // A second camera shows the first one's picture, warped. Set `show_map` to see by how much.
    commands.spawn((ScreenPass { source: scene }, Displacement::default()));
}

fn spawn_scene(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    // Straight lines show a warp best.
    let tiles = (VIEW / TILE).as_uvec2();
    for row in 0..tiles.y {
        for column in 0..tiles.x {
            let place = (UVec2::new(column, row).as_vec2() + 0.5) * TILE - VIEW / 2.0;
            let hue = 250.0 - place.x * 0.11 + place.y * 0.05;
            let lightness = if (row + column).is_multiple_of(2) { 0.45 } else { 0.3 };
            commands.spawn((
                Sprite::from_color(Color::hsl(hue, 0.6, lightness), Vec2::splat(TILE - 4.0)),
                Transform::from_translation(place.extend(0.0)),
            ));
        }
    }

    let disc = meshes.add(Circle::new(18.0));
    let gold = materials.add(Color::srgb(1.0, 0.85, 0.45));
    for place in [BURNER, BEACON, DRAIN] {
        commands.spawn((
            Mesh2d(disc.clone()),
            MeshMaterial2d(gold.clone()),
            Transform::from_translation(place.extend(1.0)),
        ));
    }
}

fn haze(time: Res<Time>, mut distortions: MessageWriter<Distortion>) {
    // Fast sines stand in for random numbers.
    let now = time.elapsed_secs();
    let stray = (now * 91.0).sin();
    distortions.write(Distortion {
        shape: DistortionShape::Puff { shift: Vec2::from_angle(now * 137.0) * 6.0, spin: 5.0 },
        position: BURNER + Vec2::new(stray * 20.0, 30.0),
        velocity: Vec2::new(stray * 40.0, 240.0),
        radius: 16.0,
        growth: 24.0,
        seconds: 2.4,
    });
}

fn shockwave(mut distortions: MessageWriter<Distortion>) {
    distortions.write(Distortion {
        shape: DistortionShape::Ring { strength: 22.0, width: 80.0 },
        position: BEACON,
        velocity: Vec2::ZERO,
        radius: 20.0,
        growth: 260.0,
        seconds: 2.0,
    });
}

fn whirlpool(time: Res<Time>, mut distortions: MessageWriter<Distortion>) {
    // Many faint swirls overlap into one that winds up and unwinds smoothly.
    distortions.write(Distortion {
        shape: DistortionShape::Swirl { strength: 2.0 * (time.elapsed_secs() * 0.8).sin() },
        position: DRAIN,
        velocity: Vec2::ZERO,
        radius: 200.0,
        growth: 0.0,
        seconds: 1.0,
    });
}
