//! The real window's mode.

#[cfg(not(target_family = "wasm"))]
mod desktop;

use bevy::prelude::*;
use bevy::window::{PresentMode, PrimaryWindow, WindowMode};

use crate::storage::{Settings, WindowStyle};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_settings.run_if(resource_changed::<Settings>));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(desktop::plugin);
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
