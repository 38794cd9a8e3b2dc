use bevy::prelude::*;
use tidewell::effects::{Displacement, DisplacementPlugin, Distortion, DistortionShape};

use super::{RED, SCREENS, Studio, is_red};

fn studio_with_blocks() -> Studio {
    let mut studio = Studio::new(DisplacementPlugin);
    studio.block(RED, Vec2::ZERO, Vec2::splat(12.0));
    for index in 0..12 {
        let colour = Color::srgb(0.1, index as f32 / 12.0, 0.7);
        studio.block(
            colour,
            Vec2::from_angle(index as f32) * 95.0,
            Vec2::new(1.0 + index as f32, 31.0),
        );
    }
    studio
}

fn puff(studio: &mut Studio, shift: Vec2) {
    let shape = DistortionShape::Puff { shift, spin: 0.0 };
    let (position, velocity) = (Vec2::ZERO, Vec2::ZERO);
    studio.app.world_mut().write_message(Distortion {
        shape,
        position,
        velocity,
        radius: 110.0,
        growth: 0.0,
        seconds: 0.1,
    });
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn an_empty_map_opposite_pushes_and_zero_strength_all_change_nothing() {
    let mut studio = studio_with_blocks();
    let plain = studio.photograph();
    assert!(plain.centre_of(|_, colour| is_red(colour)).is_some());
    let pass = studio.pass(Displacement::default());
    assert!(studio.photograph().difference(&plain) <= 1.0, "empty");

    puff(&mut studio, Vec2::new(8.0, -4.0));
    assert!(studio.photograph().difference(&plain) > 100.0, "one push");
    studio.edit::<Displacement>(pass).strength = 0.0;
    assert!(studio.photograph().difference(&plain) <= 1.0, "zero strength");

    studio.edit::<Displacement>(pass).strength = 1.0;
    puff(&mut studio, Vec2::new(-8.0, 4.0));
    let centre = studio.photograph().centre_of(|_, colour| is_red(colour));
    assert_eq!(centre, Some(Vec2::ZERO), "opposite pushes");
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_known_map_shifts_the_picture_by_that_many_pixels_each_way() {
    let mut studio = studio_with_blocks();
    studio.pass(Displacement::default());
    for shift in [Vec2::X * 10.0, Vec2::NEG_X * 10.0, Vec2::Y * 7.0, Vec2::NEG_Y * 7.0] {
        puff(&mut studio, shift);
        let centre = studio.photograph().centre_of(|_, colour| is_red(colour)).unwrap();
        assert!(centre.distance(shift) < 0.25, "{centre} is not {shift}");
        studio.advance(0.2);
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn haze_stays_over_its_source_at_scale_factors_1_and_2_and_at_21_by_9() {
    let mut studio = Studio::new(DisplacementPlugin);
    let (position, shift) = (Vec2::new(150.0, -60.0), Vec2::new(4.0, 3.0));
    studio.block(RED, position, Vec2::splat(6.0));
    let pass = studio.pass(Displacement::default());
    let shape = DistortionShape::Puff { shift, spin: 0.0 };
    let haze = Distortion {
        shape,
        position,
        velocity: Vec2::ZERO,
        radius: 36.0,
        growth: 0.0,
        seconds: 1.0,
    };
    studio.app.world_mut().write_message(haze);
    for (size, scale_factor) in SCREENS {
        studio.retarget(pass, size, scale_factor);
        let found = studio.photograph().centre_of(|_, colour| is_red(colour)).unwrap();
        assert!(found.distance((position + shift) * scale_factor) < 0.6, "{found} at {size}");
    }

    studio.edit::<Displacement>(pass).show_map = true;
    let map = studio.photograph();
    let [puff, still] = [position * 2.0 + 14.0, Vec2::ZERO]
        .map(|at| map.mean_colour(Rect::from_center_size(at, Vec2::splat(4.0))));
    assert!(
        puff.x > still.x + 0.1 && puff.y > still.y + 0.07 && (puff.z - still.z).abs() < 0.02,
        "{puff} {still}"
    );
}
