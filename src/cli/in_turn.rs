//! The game's systems are so small that handing each to a thread costs more than running it. What
//! is large, the fish, has threads of its own.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::render::RenderApp;

pub struct InTurnPlugin;

impl Plugin for InTurnPlugin {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        run_in_turn(app.world_mut());
        // Apple's windows need one of the renderer's systems handed to the main thread.
        if let Some(render) =
            app.get_sub_app_mut(RenderApp).filter(|_| !cfg!(target_vendor = "apple"))
        {
            run_in_turn(render.world_mut());
        }
    }
}

fn run_in_turn(world: &mut World) {
    for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
