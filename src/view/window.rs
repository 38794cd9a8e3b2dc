//! The real window: its icon, its mode, and how often it is drawn.

use std::time::{Duration, Instant};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PresentMode, PrimaryWindow, WindowMode};
use bevy::winit::WINIT_WINDOWS;
use winit::window::Icon;

use super::{Art, art};
use crate::storage::{Settings, WindowStyle};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (set_icon, follow_settings.run_if(resource_changed::<Settings>)))
        .add_systems(Last, cap_frames.run_if(any_with_component::<PrimaryWindow>));
}

fn set_icon(
    _main_thread: NonSendMarker,
    art: Res<Art>,
    images: Res<Assets<Image>>,
    window: Single<Entity, With<PrimaryWindow>>,
    mut done: Local<bool>,
) {
    let Some(image) = (!*done).then(|| images.get(&art.get(art!("icon")))).flatten() else {
        return;
    };
    WINIT_WINDOWS.with_borrow(|windows| {
        if let (Some(window), Some(mipmaps)) = (windows.get_window(*window), &image.data) {
            let pixels = mipmaps[..image.size().element_product() as usize * 4].to_vec();
            window.set_window_icon(Icon::from_rgba(pixels, image.width(), image.height()).ok());
            *done = true;
        }
    });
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

fn cap_frames(settings: Res<Settings>, mut due: Local<Option<Instant>>) {
    let now = Instant::now();
    *due = settings.video.frame_cap.0.map(|rate| {
        let start = due.unwrap_or(now).max(now);
        std::thread::sleep(start - now);
        start + Duration::from_secs(1) / rate.into()
    });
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
