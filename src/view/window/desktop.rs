//! What only a desktop's window has: an icon, and a cap on how often it is drawn.

use std::time::{Duration, Instant};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy::winit::WINIT_WINDOWS;
use tidewell_game::storage::Settings;
use winit::window::Icon;

use crate::{Art, art};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon)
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

fn cap_frames(settings: Res<Settings>, mut due: Local<Option<Instant>>) {
    let now = Instant::now();
    *due = settings.video.frame_cap.0.map(|rate| {
        let start = due.unwrap_or(now).max(now);
        std::thread::sleep(start - now);
        start + Duration::from_secs(1) / rate.into()
    });
}
