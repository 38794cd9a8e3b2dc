//! Three schools of fish, each with its own gait, bent into swimming by one draw call.
//!
//! `cargo run --example wobble`

use bevy::asset::RenderAssetUsages;
use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use tidewell::effects::{Gait, Shoal, WobblePlugin, Wobbler};

const VIEW: Vec2 = Vec2::new(1280.0, 720.0);
const FISH: u32 = 150;
const KINDS: u32 = 3;
const CRUISE_SPEED: f32 = 140.0;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, WobblePlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, swim)
        .run();
}

fn setup(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let scaling_mode = ScalingMode::AutoMax { max_width: VIEW.x, max_height: VIEW.y };
    let projection =
        OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() };
    commands.spawn((Camera2d, Projection::Orthographic(projection)));

    let (shallow, deep) = (Srgba::rgb(0.05, 0.45, 0.6), Srgba::rgb(0.01, 0.06, 0.18));
    let sea = images.add(paint(UVec3::new(1, 64, 1), |uv, _| shallow.mix(&deep, uv.y)));
    commands.spawn((
        Sprite { image: sea, custom_size: Some(VIEW), ..default() },
        Transform::from_xyz(0.0, 0.0, -1.0),
    ));

    // A body's kind picks both its layer of the art and its gait.
    let art = images.add(paint(UVec3::new(96, 48, KINDS), fish));
    let gaits = [
        Gait { speed: 14.0, sheen: 0.9, ..default() },
        Gait { amplitude: 0.12, mask_power: 3.0, flutter: 0.12, ..default() },
        Gait { frequency: 10.0, speed: 7.0, mask_head: 0.35, mask_power: 1.0, ..default() },
    ];
    let bodies = (0..FISH).map(|number| {
        let kind = number % KINDS;
        let length = [48.0, 60.0, 110.0][kind as usize];
        Wobbler::new(kind, length + (number % 7) as f32 * 3.0, number)
    });
    commands.spawn(Shoal::new(art, gaits, bodies.collect::<Vec<_>>()));
}

fn swim(time: Res<Time>, mut shoal: Single<&mut Shoal>) {
    let Shoal { gaits, bodies, .. } = &mut **shoal;
    let now = time.elapsed_secs();
    for (number, body) in (0..FISH).zip(bodies.iter_mut()) {
        // `swim` only turns and beats a body. Where it goes is up to you.
        body.position = route(number, now);
        let velocity = (route(number, now + 0.1) - body.position) / 0.1;
        body.swim(time.delta_secs(), &gaits[(number % KINDS) as usize], velocity, CRUISE_SPEED);
    }
}

/// Each school follows a figure of eight, and each fish keeps its own place behind the leader.
fn route(number: u32, seconds: f32) -> Vec2 {
    let (school, rank) = ((number % KINDS) as f32, (number / KINDS) as f32);
    let angle = seconds * (0.34 - 0.06 * school) + school * 2.1 - rank * 0.025;
    let place = Vec2::from_angle(rank * 2.4) * rank.sqrt() * 14.0;
    Vec2::new(480.0 * angle.sin(), 100.0 * (2.0 * angle).sin() + 150.0 * (1.0 - school)) + place
}

/// The art is twice as long as high, with the head at the right.
fn fish(uv: Vec2, kind: u32) -> Srgba {
    let (girth, back, belly) = match kind {
        0 => (0.1, Srgba::rgb(0.2, 0.45, 0.7), Srgba::rgb(0.9, 0.97, 1.0)),
        1 => (0.19, Srgba::rgb(1.0, 0.35, 0.1), Srgba::rgb(1.0, 0.85, 0.4)),
        _ => (0.05, Srgba::rgb(0.45, 0.25, 0.75), Srgba::rgb(0.95, 0.7, 0.95)),
    };
    // In body lengths, from the tail and up from the spine. Both shapes are positive inside.
    let at = Vec2::new(uv.x, 0.25 - uv.y * 0.5);
    let body = (1.0 - Vec2::new((at.x - 0.6) / 0.38, at.y / girth).length()) * girth;
    let tail = ((0.36 - at.x) * girth * 3.0 - at.y.abs()).min(at.x - 0.13 + at.y.abs() * 0.6);
    let eye = (2.0 - at.distance(Vec2::new(0.87, girth * 0.2)) * 90.0).clamp(0.0, 1.0);
    let skin = belly.mix(&back, (0.6 + at.y / girth * 0.7).clamp(0.0, 1.0));
    skin.mix(&Srgba::BLACK, eye).with_alpha((0.5 + body.max(tail) * 96.0).clamp(0.0, 1.0))
}

/// An image of `size.z` layers, with the colour that `colour` gives each UV in each layer.
fn paint(size: UVec3, colour: impl Fn(Vec2, u32) -> Srgba) -> Image {
    let texels = (0..size.element_product()).flat_map(|index| {
        let texel = UVec2::new(index % size.x, index / size.x % size.y);
        let uv = (texel.as_vec2() + 0.5) / size.truncate().as_vec2();
        colour(uv, index / (size.x * size.y)).to_u8_array()
    });
    Image::new(
        Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
        TextureDimension::D2,
        texels.collect(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
