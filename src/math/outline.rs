//! Turns the few corners that a designer types into the outline of a natural rock.

use bevy::math::Vec2;

use super::noise;

/// The length of an edge of the finished outline, in sea units.
pub const EDGE_LENGTH: f32 = 20.0;
/// The most that rounding takes off either side of a corner, in sea units.
const ROUNDING: f32 = 60.0;
/// How far weathering moves the outline, in sea units.
const ROUGHNESS: f32 = 13.0;

/// Each edge of a closed outline.
pub fn edges(outline: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + '_ {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// Rounds a closed outline's corners and roughens its sides.
pub fn weather(corners: &[Vec2]) -> Vec<Vec2> {
    let rounded = cut_corners(&cut_corners(corners));
    let subdivide = |(from, to): (Vec2, Vec2)| {
        let pieces = (from.distance(to) / EDGE_LENGTH).ceil() as usize;
        (0..pieces).map(move |piece| from.lerp(to, piece as f32 / pieces as f32))
    };
    edges(&rounded).flat_map(subdivide).map(roughen).collect()
}

fn cut_corners(outline: &[Vec2]) -> Vec<Vec2> {
    let trim = |(from, to): (Vec2, Vec2)| {
        let cut = ((to - from) / 4.0).clamp_length_max(ROUNDING);
        [from + cut, to - cut]
    };
    edges(outline).flat_map(trim).collect()
}

/// Shifts a point by smooth noise. Both faces of a thin wall move together, so the wall keeps its
/// thickness.
fn roughen(point: Vec2) -> Vec2 {
    let push = |salt| {
        noise::smooth(point / 150.0, 256, salt) + 0.4 * noise::smooth(point / 55.0, 256, salt + 1)
    };
    point + Vec2::new(push(11), push(23)) * ROUGHNESS
}
