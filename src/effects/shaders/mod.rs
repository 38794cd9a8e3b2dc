//! The effects' shaders, compiled in so that the plugins need no asset folder.

use bevy::asset::uuid_handle;
use bevy::prelude::*;

/// A shader whose source is compiled into the program.
pub struct BuiltIn {
    /// The fixed handle under which the shader is stored in `Assets<Shader>`.
    pub handle: Handle<Shader>,
    /// Where a folder that is given to `--assets` can hold a replacement.
    pub path: &'static str,
    source: &'static str,
}

macro_rules! built_in {
    ($name:ident, $file:literal, $uuid:literal) => {
        #[doc = concat!("The built-in shader `", $file, "`.")]
        pub const $name: BuiltIn = BuiltIn {
            handle: uuid_handle!($uuid),
            path: concat!("shaders/", $file),
            source: include_str!($file),
        };
    };
}

built_in!(WOBBLE, "wobble.wgsl", "5b0e6f0c-31a7-4c59-9d0e-7a41c2d8e101");
built_in!(WATER, "water.wgsl", "5b0e6f0c-31a7-4c59-9d0e-7a41c2d8e102");
built_in!(DISPLACEMENT, "displacement.wgsl", "5b0e6f0c-31a7-4c59-9d0e-7a41c2d8e103");
built_in!(DISTORTION, "distortion.wgsl", "5b0e6f0c-31a7-4c59-9d0e-7a41c2d8e104");
built_in!(GLOW, "glow.wgsl", "5b0e6f0c-31a7-4c59-9d0e-7a41c2d8e105");

/// Every built-in shader.
pub const ALL: [BuiltIn; 5] = [WOBBLE, WATER, DISPLACEMENT, DISTORTION, GLOW];

impl BuiltIn {
    /// Adds this shader's WGSL source to the app's shader assets, under its fixed handle.
    pub(super) fn install(&self, app: &mut App) {
        let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
        shaders
            .insert(&self.handle, Shader::from_wgsl(self.source, self.path))
            .expect("a UUID is always valid");
    }
}

/// The clock for shaders, in seconds. It wraps at 1,000, where anything that repeats a whole
/// number of times in that while is back where it began.
pub fn looping_seconds(time: &Time) -> f32 {
    (time.elapsed_secs_f64() % 1000.0) as f32
}
