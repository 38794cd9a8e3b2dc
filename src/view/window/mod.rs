//! The real window's mode.

#[cfg(not(target_family = "wasm"))]
mod desktop;

use bevy::ecs::relationship::RelationshipTarget;
use bevy::prelude::*;
use bevy::window::{HasWindows, OnMonitor, PresentMode, PrimaryWindow, WindowMode};
use tidewell_game::storage::{Settings, WindowStyle};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_settings.run_if(resource_changed::<Settings>))
        .add_observer(outlive_monitor);
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(desktop::plugin);
}

/// Bevy 0.19 despawns a window with its monitor, so unplugging a screen or shutting a lid would
/// quit the game. This runs first, and unlinks the two. Bevy links the window to its next monitor
/// by itself.
fn outlive_monitor(
    unplugged: On<Despawn, HasWindows>,
    mut commands: Commands,
    mut monitors: Query<&mut HasWindows>,
) -> Result {
    for window in std::mem::take(monitors.get_mut(unplugged.entity)?.collection_mut_risky()) {
        commands.entity(window).try_remove::<OnMonitor>();
    }
    Ok(())
}

fn follow_settings(settings: Res<Settings>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    window.mode = match settings.video.window {
        WindowStyle::Windowed => WindowMode::Windowed,
        WindowStyle::Fullscreen => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
    };
    window.present_mode = if settings.video.vsync {
        // `AutoVsync` may choose a relaxed queue, which tears.
        PresentMode::Fifo
    } else {
        PresentMode::AutoNoVsync
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_outlives_a_monitor_that_is_unplugged() {
        let mut app = App::new();
        app.add_plugins(plugin);
        let world = app.world_mut();
        let monitor = world.spawn_empty().id();
        let window = world.spawn((Window::default(), OnMonitor(monitor))).id();
        world.despawn(monitor);
        assert!(world.get::<Window>(window).is_some() && world.get::<OnMonitor>(window).is_none());
    }

    #[test]
    fn vsync_asks_for_the_queue_that_never_tears() {
        let mut world = World::new();
        world.init_resource::<Settings>();
        let window = world
            .spawn((Window { present_mode: PresentMode::AutoVsync, ..default() }, PrimaryWindow))
            .id();
        world.run_system_cached(follow_settings).unwrap();
        assert_eq!(world.get::<Window>(window).unwrap().present_mode, PresentMode::Fifo);
    }
}
