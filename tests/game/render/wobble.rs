use std::f32::consts::{PI, TAU};

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{
    TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};
use tidewell::effects::{Gait, Shoal, WobblePlugin, Wobbler};

use super::{Picture, Studio};

const LENGTH: f32 = 200.0;
/// In lengths from the middle.
const HEAD: f32 = 0.45;
const MIDDLE: f32 = -0.1;
const TAIL: f32 = -0.4;

fn plain() -> Gait {
    Gait { sheen: 0.0, flutter: 0.0, noise: 0.0, ..default() }
}

/// One grey fish.
struct Bowl(Studio, Entity);

impl Bowl {
    fn new() -> Self {
        let mut studio = Studio::new(WobblePlugin);
        let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
        let mut art =
            Image::new_fill(default(), TextureDimension::D2, &[170, 170, 170, 255], format, usage);
        art.texture_view_descriptor = Some(TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2Array),
            ..default()
        });
        let art = studio.app.world_mut().add_asset(art);
        let shoal = Shoal::new(art, [plain()], [Wobbler::new(0, LENGTH, 0)]);
        let shoal = studio.app.world_mut().spawn(shoal).id();
        Self(studio, shoal)
    }

    fn shoal(&mut self) -> Mut<'_, Shoal> {
        self.0.edit(self.1)
    }

    fn at(&mut self, gait: Gait, beat: f32) -> Picture {
        (self.shoal().gaits[0], self.shoal().bodies[0].beat) = (gait, beat);
        self.0.photograph()
    }

    /// The spine's greatest distance from straight at each of `places`, through one beat.
    fn reach<const N: usize>(&mut self, gait: Gait, places: [f32; N]) -> [f32; N] {
        let pictures: Vec<_> = (0..8).map(|step| self.at(gait, step as f32 / 8.0 * TAU)).collect();
        places.map(|along| pictures.iter().map(|it| spine(it, along).abs()).fold(0.0, f32::max))
    }
}

fn in_slice(place: Vec2, colour: Srgba, along: f32) -> bool {
    colour.red > 0.3 && (place.x - along * LENGTH).abs() < 2.0
}

fn spine(picture: &Picture, along: f32) -> f32 {
    picture.centre_of(|place, colour| in_slice(place, colour, along)).unwrap().y
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn amplitude_and_the_mask_set_how_far_each_part_of_the_body_moves() {
    let mut bowl = Bowl::new();
    let [head, middle, tail] = bowl.reach(plain(), [HEAD, MIDDLE, TAIL]);
    assert!(head < 2.0 && head < middle && middle < tail && tail > 10.0, "{head} {middle} {tail}");
    let [halved] = bowl.reach(Gait { amplitude: plain().amplitude / 2.0, ..plain() }, [TAIL]);
    assert!((halved * 2.0 - tail).abs() < 2.0, "{halved} {tail}");
    assert!(bowl.reach(Gait { mask_head: 1.0, ..plain() }, [HEAD])[0] > 10.0);
    assert!(bowl.reach(Gait { mask_power: 6.0, ..plain() }, [MIDDLE])[0] < middle / 2.0);
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn frequency_adds_bends_and_speed_and_phase_move_them_along() {
    let mut bowl = Bowl::new();
    let eel = Gait { mask_head: 1.0, amplitude: 0.04, ..plain() };
    let [few, many] = [2.0, 9.0].map(|frequency| {
        let picture = bowl.at(Gait { frequency, ..eel }, -0.5);
        let heights: Vec<_> = (-9..=9).map(|step| spine(&picture, step as f32 * 0.05)).collect();
        heights.windows(2).filter(|pair| pair[0].signum() != pair[1].signum()).count()
    });
    assert!(few == 0 && many >= 2, "{few} {many}");

    let before = spine(&bowl.at(eel, 1.0), MIDDLE);
    bowl.shoal().phase = PI;
    let after = spine(&bowl.at(eel, 1.0), MIDDLE);
    assert!(
        before.abs() > 4.0 && (before + after).abs() < 1.5,
        "half a turn mirrors it: {before} {after}"
    );

    let [slow, quick] = [(1.0, 1.0), (2.0, 0.5)].map(|(speed, seconds)| {
        let (gait, mut body) = (Gait { speed, ..eel }, bowl.shoal().bodies[0]);
        body.beat = 1.0;
        body.beat_for(seconds, &gait, 1.0);
        spine(&bowl.at(gait, body.beat), TAIL)
    });
    assert!(slow == quick && (slow - spine(&bowl.at(eel, 1.0), TAIL)).abs() > 2.0);
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn noise_varies_the_beats_flutter_flaps_and_sheen_and_glow_shine() {
    let mut bowl = Bowl::new();
    for (noise, varies) in [(0.0, false), (1.0, true)] {
        let tails = [1.0, 2.0, 3.0]
            .map(|beats| spine(&bowl.at(Gait { noise, ..plain() }, beats * TAU), TAIL));
        assert_eq!(tails.iter().any(|tail| (tail - tails[0]).abs() > 2.0), varies, "{tails:?}");
    }
    for (flutter, flaps) in [(0.0, false), (0.4, true)] {
        let [one, other] = [0.0, PI].map(|beat| {
            let picture = bowl.at(Gait { flutter, ..plain() }, beat);
            picture.pixels().filter(|(place, colour)| in_slice(*place, *colour, HEAD)).count()
        });
        assert_eq!(one.abs_diff(other) > 80, flaps, "{one} {other}");
    }
    let mut brightness =
        |gait| bowl.at(gait, 1.0).mean_colour(Rect::new(-80.0, -20.0, 80.0, 20.0)).y;
    let dull = brightness(plain());
    assert!(brightness(Gait { sheen: 2.0, ..plain() }) > dull + 0.005);
    assert!(brightness(Gait { glow: 2.0, ..plain() }) > dull + 0.05);
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_huge_shoal_draws_only_its_shown_bodies_in_their_order_and_on_its_own_layers() {
    let Bowl(mut studio, entity) = Bowl::new();
    let mut bodies = vec![Wobbler::new(0, 0.0, 0); 70_000];
    // The first is dark, and so are thousands that lie under the last.
    for (index, body) in bodies.iter_mut().enumerate().filter(|(index, _)| index % 30 == 0) {
        (body.length, body.light) = (12.0, f32::from(index == 69_990));
    }
    bodies[69_990].length = LENGTH;
    let art = studio.edit::<Shoal>(entity).art.clone();
    studio.app.world_mut().entity_mut(entity).insert(Shoal::new(art, [plain()], bodies));
    let middle = Rect::new(-2.0, -2.0, 2.0, 2.0);
    assert!(studio.photograph().mean_colour(middle).x > 0.5);

    let elsewhere = bevy::camera::visibility::RenderLayers::layer(3);
    studio.app.world_mut().entity_mut(entity).insert(elsewhere);
    assert!(studio.photograph().centre_of(|_, colour| colour.red > 0.1).is_none());
}
