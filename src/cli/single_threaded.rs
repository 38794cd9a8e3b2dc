//! The game's systems are so small that handing each to a thread costs more than running it. What
//! is large, the fish, has threads of its own.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::render::RenderApp;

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

fn use_one_thread(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
