//! Three `Material2d` effects, each a plugin that works in any Bevy app by itself.
//!
//! - [`WobblePlugin`] bends every body of a [`Shoal`] in one draw call.
//! - [`WaterPlugin`] lays reflecting [`Water`] over another camera's picture.
//! - [`DisplacementPlugin`] warps another camera's picture by [`Distortion`]s.

pub(crate) mod batch;
mod direct;
mod displacement;
mod distortion;
mod glow;
mod pass;
pub(crate) mod shaders;
pub(crate) mod table;
pub(crate) mod textures;
mod water;
mod wobble;

pub(crate) use direct::{Direct, DirectSystems};
pub use displacement::{Displacement, DisplacementPlugin};
pub use distortion::{Distortion, DistortionShape};
pub(crate) use glow::Glow;
pub(crate) use pass::RenderScale;
pub use pass::ScreenPass;
pub use water::{Water, WaterPlugin};
pub(crate) use wobble::{Finish, LimbPose, MostSegments};
pub use wobble::{Shoal, WobblePlugin, Wobbler};

pub use crate::math::effect_params::{Gait, WaterLook};
