//! Three `Material2d` effects, each a plugin that works in any Bevy app by itself.
//!
//! - [`WobblePlugin`] bends every body of a [`Shoal`] in one draw call.
//! - [`WaterPlugin`] lays reflecting [`Water`] over another camera's picture.
//! - [`DisplacementPlugin`] warps another camera's picture by [`Distortion`]s.

#![allow(clippy::disallowed_methods, reason = "nothing here affects a run")]

pub mod batch;
mod direct;
mod displacement;
mod distortion;
mod glow;
mod pass;
pub mod shaders;
pub mod table;
pub mod textures;
mod water;
mod wobble;

pub use direct::{Direct, DirectSystems};
pub use displacement::{Displacement, DisplacementPlugin};
pub use distortion::{Distortion, DistortionShape};
pub use glow::Glow;
pub use pass::{RenderScale, ScreenPass};
pub use tidewell_math::effect_params::{Gait, WaterLook};
pub use water::{Water, WaterPlugin};
pub use wobble::{Finish, LimbPose, MostSegments, Shoal, WobblePlugin, Wobbler};
