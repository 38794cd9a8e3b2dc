//! The colours that mean the same everywhere.

use bevy::prelude::*;

/// The colour of goals, advice and focus.
pub const AMBER: Color = Color::srgb(1.0, 0.76, 0.33);
/// The colour of water, fuel and the predicted path.
pub const AQUA: Color = Color::srgb(0.45, 0.92, 0.96);
/// The colour of safety and repair.
pub const MINT: Color = Color::srgb(0.5, 0.97, 0.66);
/// The neutral off-white, for text and for marks with no special meaning.
pub const IVORY: Color = Color::srgb(0.97, 0.96, 0.9);
/// The colour of harm that no enemy causes: heat, rock, an empty tank.
pub const EMBER: Color = Color::srgb(1.0, 0.42, 0.28);
/// The colour of enemies, and of nothing else.
pub const HOSTILE: Color = Color::srgb(1.0, 0.17, 0.84);

/// The colour of the second player, and of nothing else.
pub const LIME: Color = Color::srgb(0.56, 1.0, 0.3);

/// A colour as linear RGBA, which is what shaders take.
pub(super) fn linear(colour: impl Into<Color>) -> Vec4 {
    colour.into().to_linear().to_vec4()
}

/// A stroke colour that adds light.
pub fn light(colour: impl Into<Color>, strength: f32) -> Vec4 {
    (linear(colour) * strength).with_w(0.0)
}

/// A stroke colour that covers what is behind it.
pub fn ink(colour: impl Into<Color>, opacity: f32) -> Vec4 {
    linear(colour) * opacity
}
