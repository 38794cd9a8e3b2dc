//! Runs the game and its renderer each on one thread.

use bevy::prelude::*;
use bevy::render::RenderApp;
use tidewell_game::headless::use_one_thread;

/// Runs every schedule on one thread, since the systems are too small to be worth handing out.
pub struct SingleThreadedPlugin;

impl Plugin for SingleThreadedPlugin {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        use_one_thread(app.world_mut());
        // Apple's windows need one of the renderer's systems handed to the main thread.
        if let Some(render) =
            app.get_sub_app_mut(RenderApp).filter(|_| !cfg!(target_vendor = "apple"))
        {
            use_one_thread(render.world_mut());
        }
    }
}
