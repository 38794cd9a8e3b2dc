//! What falls through the air of a dive: snow, embers, or rain and lightning.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::Weather;
use tidewell_game::storage::Settings;
use tidewell_math::noise::unit;
use tidewell_sim::ocean::Dive;

use crate::shape_batch::{Shape, ShapeBatch};
use crate::{AQUA, CameraView, DrawSystems, IVORY, Interpolation, in_sea, ink, light};

/// The number of raindrops in a storm, before the quality setting scales it. Snow and embers have a
/// share of this.
const FLAKE_COUNT: f32 = 1100.0;
/// The pattern of flakes repeats over this many sea units.
const FLAKE_TILE: Vec2 = Vec2::new(2600.0, 1500.0);
/// Lightning strikes once in each period of this many seconds.
const STRIKE_PERIOD: f64 = 7.0;
/// How long a strike lasts, in seconds.
const STRIKE_SECONDS: f32 = 0.55;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Thunder>()
        .add_systems(Update, paint_weather.in_set(DrawSystems::Scenery).run_if(in_sea));
}

/// A message that is sent as lightning strikes, so that its sound can be played.
#[derive(Message)]
pub struct Thunder;

/// The number of the latest strike, and how bright it still is.
fn strike(dive: &Dive, seconds: f64) -> Option<(u32, f32)> {
    let number = (seconds / STRIKE_PERIOD) as u32;
    let age = (seconds % STRIKE_PERIOD) as f32 - 1.0 - unit(number, 1) * 4.0;
    let stormy = dive.ocean().climate.weather == Weather::Storm;
    (stormy && (0.0..STRIKE_SECONDS).contains(&age))
        .then(|| (number, (1.0 - age / STRIKE_SECONDS).powi(2)))
}

/// How brightly lightning lights the scene now. It is 0 between strikes.
pub(super) fn lightning(dive: &Dive, interpolation: &Interpolation, settings: &Settings) -> f32 {
    strike(dive, interpolation.seconds).map_or(0.0, |(_, light)| light * settings.video.flashes)
}

fn paint_weather(
    (dive, view, interpolation, settings): (
        Res<Dive>,
        Res<CameraView>,
        Res<Interpolation>,
        Res<Settings>,
    ),
    mut heard: Local<Option<u32>>,
    mut thunder: MessageWriter<Thunder>,
    mut shapes: ResMut<ShapeBatch>,
) {
    if let Some((number, brightness)) = strike(&dive, interpolation.seconds) {
        thunder.write_batch((heard.replace(number) != Some(number)).then_some(Thunder));
        let foot =
            Vec2::new(view.centre.x + (unit(number, 2) - 0.5) * view.size().x * 0.8, dive.level);
        paint_bolt(&mut shapes, number, foot, brightness * settings.video.flashes.max(0.15));
    }
    let climate = dive.ocean().climate;
    let (fall, sway, count) = match climate.weather {
        Weather::Fair => return,
        Weather::Snow => (Vec2::new(22.0, -46.0), 26.0, 0.45),
        Weather::Embers => (Vec2::new(40.0, 34.0), 34.0, 0.25),
        Weather::Storm => (Vec2::new(-330.0, -950.0), 0.0, 1.0),
    };
    for flake in 0..(FLAKE_COUNT * count * settings.video.quality.scenery()) as u32 {
        let nearness = 0.6 + unit(flake, 1).powi(2) * 0.8;
        let drift = (fall.as_dvec2() * f64::from(nearness) * interpolation.seconds
            % FLAKE_TILE.as_dvec2())
        .as_vec2();
        let wave = ops::sin(interpolation.seconds as f32 * 0.9 + flake as f32);
        let home =
            Vec2::new(unit(flake, 2), unit(flake, 3)) * FLAKE_TILE + drift + Vec2::X * wave * sway;
        let at =
            view.centre + (home - view.centre * nearness).rem_euclid(FLAKE_TILE) - FLAKE_TILE / 2.0;
        match climate.weather {
            _ if dive.depth(at) > 0.0 => {}
            Weather::Storm => shapes.front.stroke(
                Shape::Drop,
                at,
                at - fall * 0.035 * nearness,
                1.1 * nearness,
                ink(IVORY, 0.32 * nearness),
            ),
            Weather::Embers => shapes.front.spot(
                Shape::Glow,
                at,
                5.0 * nearness,
                light(climate.glow, 4.0 + 3.0 * wave),
            ),
            _ => shapes.front.spot(Shape::Drop, at, 1.9 * nearness, ink(IVORY, 0.55 * nearness)),
        }
    }
}

/// Paints a forked bolt of lightning up from `foot`. `number` picks its bends.
pub(super) fn paint_bolt(shapes: &mut ShapeBatch, number: u32, foot: Vec2, brightness: f32) {
    let mut at = foot;
    for step in 0..22 {
        let kink = |salt| Vec2::new((unit(number * 64 + step, salt) - 0.5) * 70.0, 34.0);
        let next = at + kink(3);
        shapes.back.stroke(Shape::Glow, at, next, 30.0, light(AQUA, 0.35 * brightness));
        shapes.back.stroke(Shape::Drop, at, next, 2.2, light(IVORY, 6.0 * brightness));
        if step % 4 == 3 {
            let fork = [next, next - kink(4) * 1.6, next - kink(4) * 1.6 - kink(5) * 1.3];
            shapes.back.curve(fork, 1.6, |_| light(IVORY, 3.0 * brightness));
        }
        at = next;
    }
}
