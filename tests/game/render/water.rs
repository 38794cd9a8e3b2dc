use bevy::prelude::*;
use bevy::render::render_resource::Extent3d;
use tidewell::effects::{Water, WaterLook, WaterPlugin};

use super::{RED, SCREENS, Studio, is_red};

pub(super) const LEVEL: f32 = 10.0;

pub(super) fn flooded(look: WaterLook) -> (Studio, Entity) {
    let mut studio = Studio::new(WaterPlugin);
    let mut water = Water::default();
    (water.look, water.level, water.band_depth) = (look, LEVEL, 400.0);
    let water = studio.pass(water);
    (studio, water)
}

pub(super) fn still_mirror() -> WaterLook {
    WaterLook {
        distortion_amplitude: 0.0,
        reflection_intensity: 1.0,
        transition_gradient: [1.0; 4],
        tint: Srgba::WHITE,
        ..default()
    }
}

/// Asserts that a block at `world` is in its place, and mirrored about the waterline.
fn assert_mirrored(studio: &mut Studio, world: Vec2, camera: Vec2, scale: f32) {
    studio.edit::<Transform>(studio.scene).translation = camera.extend(0.0);
    *studio.edit::<Projection>(studio.scene) = Projection::Orthographic(OrthographicProjection {
        scale,
        ..OrthographicProjection::default_2d()
    });
    let picture = studio.photograph();
    let waterline = (LEVEL - camera.y) / scale;
    for (side, expected) in [(1.0, world), (-1.0, world.with_y(2.0 * LEVEL - world.y))] {
        let found =
            picture.centre_of(|place, colour| is_red(colour) && (place.y - waterline) * side > 0.0);
        let expected = (expected - camera) / scale;
        assert!(
            found.is_some_and(|found| found.distance(expected) < 1.0),
            "{found:?} is not {expected} at {scale}"
        );
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_block_in_the_air_is_mirrored_at_two_zooms_after_a_resize_and_as_it_moves() {
    let (mut studio, _) = flooded(still_mirror());
    let place = Vec2::new(-40.0, 60.0);
    let block = studio.block(RED, place, Vec2::splat(20.0));
    assert_mirrored(&mut studio, place, Vec2::ZERO, 1.0);
    assert_mirrored(&mut studio, place, Vec2::new(30.0, -20.0), 2.0);

    let wide = Extent3d { width: 504, height: 216, depth_or_array_layers: 1 };
    studio
        .app
        .world_mut()
        .resource_mut::<Assets<Image>>()
        .get_mut(studio.target.as_image().unwrap())
        .unwrap()
        .resize(wide);
    assert_mirrored(&mut studio, place, Vec2::ZERO, 1.0);
    assert_eq!(studio.photograph().0.size(), UVec2::new(504, 216));

    let place = Vec2::new(200.0, 40.0);
    studio.edit::<Transform>(block).translation = place.extend(0.0);
    assert_mirrored(&mut studio, place, Vec2::ZERO, 1.0);
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn tint_tints_the_water_and_not_the_air() {
    let (mut studio, water) = flooded(WaterLook { reflection_intensity: 0.0, ..default() });
    for (tint, channel) in [(Srgba::RED, 0), (Srgba::GREEN, 1), (Srgba::BLUE, 2)] {
        studio.edit::<Water>(water).look.tint = tint;
        let picture = studio.photograph();
        let band = picture.mean_colour(Rect::new(-150.0, -100.0, 150.0, -30.0));
        assert!(band[channel] > 0.5 && band.element_sum() - band[channel] < 0.05, "{band}");
        assert_eq!(picture.mean_colour(Rect::new(-150.0, 30.0, 150.0, 100.0)), Vec3::ZERO);
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn distortion_makes_a_straight_reflection_waver() {
    let (mut studio, water) = flooded(still_mirror());
    studio.block(RED, Vec2::new(0.0, 70.0), Vec2::new(16.0, 120.0));
    let mut waver = |amplitude| {
        studio.edit::<Water>(water).look.distortion_amplitude = amplitude;
        let picture = studio.photograph();
        let rows = (3..8).filter_map(|row| {
            picture.centre_of(|place, colour| is_red(colour) && place.y == row as f32 * -10.0 + 0.5)
        });
        rows.map(|centre| centre.x.abs()).fold(0.0, f32::max)
    };
    let (none, some, more) = (waver(0.0), waver(0.1), waver(0.3));
    assert!(none < 0.6 && some > 1.5 && more > some, "{none} {some} {more}");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn every_parameter_changes_the_picture() {
    let (mut studio, water) = flooded(default());
    studio.edit::<Water>(water).band_depth = 70.0;
    studio.block(Color::srgb(0.6, 0.5, 0.4), Vec2::ZERO, Vec2::new(120.0, 400.0));
    let changes: [(&str, fn(&mut WaterLook)); 15] = [
        ("tile_factor", |look| look.tile_factor = 3.0),
        ("scale_y_factor", |look| look.scale_y_factor = 4.0),
        ("distortion_scale", |look| look.distortion_scale = Vec2::ONE),
        ("distortion_amplitude", |look| look.distortion_amplitude = 0.4),
        ("reflection_intensity", |look| look.reflection_intensity = 0.9),
        ("transition_gradient", |look| look.transition_gradient = [1.0, 0.0, 0.0, 0.0]),
        ("foam", |look| look.foam = 0.0),
        ("refraction", |look| look.refraction = 12.0),
        ("absorption_depth", |look| look.absorption_depth = 100.0),
        ("caustics", |look| look.caustics = 0.0),
        ("shafts", |look| look.shafts = 6.0),
        ("light", |look| look.light = Srgba::RED),
        // These three act only as time passes.
        ("time_scale", |look| look.time_scale = 0.1),
        ("direction", |look| look.direction = Vec2::X),
        ("distortion_time_scale", |look| look.distortion_time_scale = 0.15),
    ];
    studio.edit::<Water>(water).look = WaterLook {
        direction: Vec2::ZERO,
        time_scale: 0.0,
        distortion_time_scale: 0.0,
        ..default()
    };
    let mut before = studio.photograph();
    for (name, change) in &changes[..12] {
        change(&mut studio.edit::<Water>(water).look);
        let after = studio.photograph();
        assert!(after.difference(&before) > 8.0, "{name}");
        before = after;
    }

    // With the cutaway's own motion off, only a scroll can change the picture.
    (studio.edit::<Water>(water).look.caustics, studio.edit::<Water>(water).look.refraction) =
        (0.0, 0.0);
    studio.edit::<Water>(water).look.shafts = 0.0;
    for (name, change) in &changes[12..] {
        change(&mut studio.edit::<Water>(water).look);
        let before = studio.photograph();
        studio.advance(0.2);
        let moved = studio.photograph().difference(&before) > 4.0;
        assert_eq!(moved, *name != "time_scale", "{name}: a speed with no direction stands still");
        studio.edit::<Water>(water).look.direction = Vec2::ZERO;
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn the_reflection_keeps_its_place_at_scale_factors_1_and_2_and_at_21_by_9() {
    let (mut studio, water) = flooded(still_mirror());
    let place = Vec2::new(-140.0, 60.0);
    studio.block(RED, place, Vec2::splat(20.0));
    for (size, scale_factor) in SCREENS {
        studio.retarget(water, size, scale_factor);
        let found = studio.photograph().centre_of(|at, colour| is_red(colour) && at.y < 0.0);
        let expected = place.with_y(2.0 * LEVEL - place.y) * scale_factor;
        assert!(found.is_some_and(|found| found.distance(expected) < 1.0), "{found:?} at {size}");
    }
}
