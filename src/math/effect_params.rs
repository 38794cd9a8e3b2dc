//! The parameters of the effects, as plain data that content files can hold.

use bevy::color::Srgba;
use bevy::math::Vec2;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// How a body swims. Its bend is `sin(u * frequency - beat) * amplitude * mask(u)`, where `u`
/// runs from 0 at the head to 1 at the tail.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub struct Gait {
    /// The tail's reach to either side, in body lengths.
    pub amplitude: f32,
    /// Radians of wave along the body. It is capped at what the strip's segments can show.
    pub frequency: f32,
    /// Radians of beat a second at cruising pace.
    pub speed: f32,
    /// The mask at the head: 0 for a bony skull, more for an eel.
    pub mask_head: f32,
    /// The mask rises as `u` to this power: high values beat only the tail.
    pub mask_power: f32,
    /// How far the beat strays from a pure sine, from 0 to 1.
    pub noise: f32,
    /// How far the strip's edges flap, as a share of its height: fins, wings or a bell.
    pub flutter: f32,
    /// The strength of the highlight that travels with the wave, and of the flash in a turn.
    pub sheen: f32,
    /// How much the brightest parts of the art shine by themselves.
    pub glow: f32,
}

impl Default for Gait {
    fn default() -> Self {
        Self {
            amplitude: 0.09,
            frequency: 5.0,
            speed: 11.0,
            mask_head: 0.04,
            mask_power: 2.0,
            noise: 0.25,
            flutter: 0.06,
            sheen: 0.5,
            glow: 0.0,
        }
    }
}

/// How water looks.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub struct WaterLook {
    /// Repeats of the diffuse texture across 1,000 world units. It is never stretched to fit.
    pub tile_factor: f32,
    /// Squashes the texture vertically, for perspective.
    pub scale_y_factor: f32,
    /// The way the texture scrolls.
    pub direction: Vec2,
    /// Repeats that the texture scrolls each second.
    pub time_scale: f32,
    /// Repeats of the distortion map for each repeat of the diffuse texture.
    pub distortion_scale: Vec2,
    /// Repeats that the distortion map drifts each second.
    pub distortion_time_scale: f32,
    /// How far the map shifts the water and the reflection alike.
    pub distortion_amplitude: f32,
    /// Multiplies the colour of the surface band.
    #[serde(deserialize_with = "hex")]
    pub tint: Srgba,
    /// The mix of water (0) and reflection (1) at the waterline.
    pub reflection_intensity: f32,
    /// The reflection's strength at four even steps from the waterline to the band's near edge.
    pub transition_gradient: [f32; 4],
    /// The strength of the foam line.
    pub foam: f32,
    /// How far things under water waver, in world units.
    pub refraction: f32,
    /// What is left of white light at `absorption_depth`.
    #[serde(deserialize_with = "hex")]
    pub absorption: Srgba,
    /// The depth at which `absorption` holds, in world units.
    pub absorption_depth: f32,
    /// The colour of shafts, caustics, foam and the surface's underside.
    #[serde(deserialize_with = "hex")]
    pub light: Srgba,
    /// The strength of the caustics.
    pub caustics: f32,
    /// The strength of the light shafts.
    pub shafts: f32,
}

impl Default for WaterLook {
    fn default() -> Self {
        Self {
            tile_factor: 1.4,
            scale_y_factor: 2.0,
            direction: Vec2::X,
            time_scale: 0.1,
            distortion_scale: Vec2::splat(0.5),
            distortion_time_scale: 0.05,
            distortion_amplitude: 0.1,
            tint: Srgba::rgb(0.45, 0.8, 0.9),
            reflection_intensity: 0.5,
            transition_gradient: [1.0, 0.9, 0.65, 0.3],
            foam: 1.0,
            refraction: 2.0,
            absorption: Srgba::rgb(0.6, 0.8, 0.9),
            absorption_depth: 1000.0,
            light: Srgba::rgb(0.85, 1.0, 0.95),
            caustics: 1.0,
            shafts: 1.0,
        }
    }
}

/// Tunes the game's sources of displacement. Every field except `haze_seconds` is a factor on the
/// usual value, so 1 changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct DistortionParams {
    /// Scales every shift of the picture.
    pub strength: f32,
    /// Scales how far a puff of heat haze shifts the picture.
    pub haze_shift: f32,
    /// Scales how fast the direction of a puff's shift turns.
    pub haze_spin: f32,
    /// Scales a puff's radius, and how fast it grows.
    pub haze_size: f32,
    /// How long a puff takes to fade, in seconds.
    pub haze_seconds: f32,
    /// Scales how far a shockwave ring shifts the picture.
    pub ring_shift: f32,
    /// Scales the thickness of a shockwave ring.
    pub ring_width: f32,
}

impl Default for DistortionParams {
    fn default() -> Self {
        Self {
            strength: 1.0,
            haze_shift: 1.0,
            haze_spin: 1.0,
            haze_size: 1.0,
            haze_seconds: 80.0 * super::clock::DT,
            ring_shift: 1.0,
            ring_width: 1.0,
        }
    }
}

/// Reads a colour written as `"#rrggbb"`.
pub fn hex<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Srgba, D::Error> {
    let text = String::deserialize(deserializer)?;
    Srgba::hex(text.trim())
        .map_err(|_| D::Error::custom(format!("{text:?} is not a colour like \"#20a0c8\"")))
}
