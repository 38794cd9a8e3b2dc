//! Each parameter of the band does what its name says, measured on textures of our own.

use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use tidewell::effects::{Water, WaterLook};

use super::water::{LEVEL, flooded, still_mirror};
use super::{Picture, RED, Studio, is_red};

fn texture(studio: &mut Studio, colour: impl Fn(Vec2) -> [u8; 4]) -> Option<Handle<Image>> {
    let texels =
        (0..64 * 64).flat_map(|at| colour(Vec2::new((at % 64) as f32, (at / 64) as f32) / 64.0));
    let size = Extent3d { width: 64, height: 64, depth_or_array_layers: 1 };
    let mut image = Image::new(
        size,
        TextureDimension::D2,
        texels.collect(),
        TextureFormat::Rgba8Unorm,
        default(),
    );
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    Some(studio.app.world_mut().add_asset(image))
}

/// Eight red bars to a repeat.
fn bars(along: f32) -> [u8; 4] {
    [if (along * 8.0).fract() < 0.5 { 255 } else { 0 }, 0, 0, 255]
}

/// Where red begins, along the row or column of pixels that `on_line` picks.
fn edges(picture: &Picture, on_line: impl Fn(Vec2) -> bool) -> Vec<Vec2> {
    let line: Vec<_> = picture.pixels().filter(|(place, _)| on_line(*place)).collect();
    line.windows(2)
        .filter(|pair| !is_red(pair[0].1) && is_red(pair[1].1))
        .map(|pair| pair[1].0)
        .collect()
}

fn across(studio: &mut Studio) -> Vec<Vec2> {
    edges(&studio.photograph(), |place| place.y == -40.5)
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_surface_texture_tiles_squashes_and_scrolls_as_told() {
    let plain = WaterLook {
        reflection_intensity: 0.0,
        tile_factor: 1.5,
        time_scale: 0.0,
        ..still_mirror()
    };
    let (mut studio, water) = flooded(plain);
    studio.edit::<Water>(water).diffuse = texture(&mut studio, |uv| bars(uv.x));
    let pitch = |edges: Vec<Vec2>| edges[1].x - edges[0].x;
    let usual = pitch(across(&mut studio));
    studio.edit::<Water>(water).band_depth = 900.0;
    assert_eq!(pitch(across(&mut studio)), usual, "a deeper band does not stretch it");
    studio.edit::<Water>(water).look.tile_factor = 3.0;
    assert!((pitch(across(&mut studio)) * 2.0 - usual).abs() <= 2.0);

    for (direction, time_scale) in [(1.0, 0.1), (-1.0, 0.1), (1.0, 0.2)] {
        let before = across(&mut studio)[2].x;
        let look = &mut studio.edit::<Water>(water).look;
        (look.direction, look.time_scale) = (Vec2::X * direction, time_scale);
        studio.advance(0.2);
        let expected = before + direction * time_scale * 0.2 * usual * 4.0;
        assert!(
            across(&mut studio).iter().any(|edge| (edge.x - expected).abs() <= 1.5),
            "{expected}"
        );
    }

    studio.edit::<Water>(water).diffuse = texture(&mut studio, |uv| bars(uv.y));
    let [flat, squashed] = [0.5, 1.0].map(|scale_y_factor| {
        studio.edit::<Water>(water).look.scale_y_factor = scale_y_factor;
        edges(&studio.photograph(), |place| place.x == 0.5 && place.y < -30.0).len()
    });
    assert!(flat >= 3 && squashed.abs_diff(flat * 2) <= 1, "{flat} {squashed}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_reflection_mixes_fades_and_follows_its_distortion_map() {
    let (mut studio, water) = flooded(WaterLook { tint: Srgba::WHITE, ..still_mirror() });
    studio.edit::<Water>(water).diffuse = texture(&mut studio, |_| [0, 0, 0, 255]);
    studio.edit::<Water>(water).band_depth = 200.0;
    studio.block(RED, Vec2::new(0.0, 65.0), Vec2::new(30.0, 110.0));
    let mut red = |change: &dyn Fn(&mut WaterLook)| {
        change(&mut studio.edit::<Water>(water).look);
        let picture = studio.photograph();
        [25.0, 85.0].map(|depth| {
            picture
                .mean_colour(Rect::from_center_size(Vec2::Y * (LEVEL - depth), Vec2::splat(8.0)))
                .x
        })
    };
    let [none, half, full] =
        [0.01, 0.5, 1.0].map(|mix| red(&|look| look.reflection_intensity = mix)[0]);
    assert!(none < 0.15 && none + 0.2 < half && half + 0.2 < full, "{none} {half} {full}");
    let [near, far] = red(&|look| look.transition_gradient = [1.0, 0.0, 0.0, 0.0]);
    assert!(near > 0.4 && far < 0.05, "{near} {far}");

    studio.edit::<Water>(water).look =
        WaterLook { distortion_amplitude: 0.1, distortion_time_scale: 0.0, ..still_mirror() };
    let sideways = |studio: &mut Studio| {
        let picture = studio.photograph();
        let row = |row: i32| {
            picture.centre_of(|place, colour| is_red(colour) && place.y == 0.5 - row as f32)
        };
        (20..70).filter_map(row).map(|centre| centre.x).collect::<Vec<_>>()
    };
    for (red, side) in [(255, -1.0), (0, 1.0)] {
        studio.edit::<Water>(water).distortion_map = texture(&mut studio, |_| [red, 128, 0, 255]);
        assert!(sideways(&mut studio).iter().all(|x| x * side > 8.0), "red {red}");
    }
    studio.edit::<Water>(water).distortion_map =
        texture(&mut studio, |uv| [if uv.y < 0.5 { 255 } else { 0 }, 128, 0, 255]);
    let [coarse, fine] = [0.5, 1.0].map(|scale| {
        studio.edit::<Water>(water).look.distortion_scale = Vec2::splat(scale);
        sideways(&mut studio).windows(2).filter(|pair| pair[0].signum() != pair[1].signum()).count()
    });
    assert!(coarse >= 2 && fine.abs_diff(coarse * 2) <= 2, "{coarse} {fine}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_cutaway_is_darkened_by_absorption_and_brightened_by_foam_caustics_and_shafts() {
    let dull =
        WaterLook { foam: 0.0, caustics: 0.0, shafts: 0.0, absorption: Srgba::WHITE, ..default() };
    let (mut studio, water) = flooded(dull);
    studio.edit::<Water>(water).band_depth = 1.0;
    studio.block(Color::srgb(0.5, 0.45, 0.4), Vec2::ZERO, Vec2::splat(400.0));
    let mut mean = |look| {
        studio.edit::<Water>(water).look = look;
        studio.photograph().mean_colour(Rect::new(-160.0, -120.0, 160.0, LEVEL))
    };
    let plain = mean(dull);
    for look in [
        WaterLook { foam: 1.0, ..dull },
        WaterLook { caustics: 4.0, ..dull },
        WaterLook { shafts: 4.0, ..dull },
    ] {
        assert!((mean(look) - plain).min_element() > 0.003, "{look:?}");
    }
    let lost = plain
        - mean(WaterLook {
            absorption: Srgba::rgb(0.2, 1.0, 1.0),
            absorption_depth: 100.0,
            ..dull
        });
    assert!(lost.x > 0.1 && lost.y.abs() < 0.01, "{lost}");
}
