use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use tidewell::effects::{Gait, Shoal, WobblePlugin, Wobbler};

use super::{Studio, is_red};

const LENGTH: f32 = 200.0;

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_tail_moves_more_than_the_head_and_the_body_bends() {
    let mut studio = Studio::new(WobblePlugin);
    let mut art = Image::new_fill(
        Extent3d::default(),
        TextureDimension::D2,
        &[255, 0, 0, 255],
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    );
    art.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
    let art = studio.app.world_mut().add_asset(art);
    let gait = Gait { sheen: 0.0, flutter: 0.0, noise: 0.0, ..default() };
    let shoal =
        studio.app.world_mut().spawn(Shoal::new(art, [gait], [Wobbler::new(0, LENGTH, 0)])).id();

    // The spine's height at the head, the middle and the tail, through one beat.
    let spines: Vec<[f32; 3]> = (0..8)
        .map(|step| {
            studio.edit::<Shoal>(shoal).bodies[0].beat = step as f32 / 8.0 * TAU;
            let picture = studio.photograph();
            [0.45, -0.1, -0.4].map(|along| {
                picture
                    .centre_of(|place, colour| {
                        is_red(colour) && (place.x - along * LENGTH).abs() < 2.0
                    })
                    .unwrap()
                    .y
            })
        })
        .collect();
    let [head, middle, tail] =
        [0, 1, 2].map(|part| spines.iter().map(|spine| spine[part].abs()).fold(0.0, f32::max));
    assert!(head < 2.0 && head < middle && middle < tail && tail > 10.0, "{head} {middle} {tail}");
    assert!(
        spines.iter().any(|[_, middle, tail]| middle * tail < -4.0),
        "it only tilts: {spines:?}"
    );
}
