//! Keeps the first window within its screen, which on a small one with large pixels it would not
//! be.

use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryMonitor, PrimaryWindow};

/// The largest share of the screen's width or height that the window takes. The rest is left for
/// the title bar and the desktop's panels.
const LARGEST_SHARE: f32 = 0.88;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, fit_window_to_screen);
}

fn fit_window_to_screen(
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut done: Local<bool>,
) {
    // Wayland names no primary one.
    let Some((monitor, _)) = monitors.iter().max_by_key(|(_, primary)| *primary).filter(|_| !*done)
    else {
        return;
    };
    *done = true;
    let screen = monitor.physical_size().as_vec2() / monitor.scale_factor as f32;
    if let Some(size) = shrunk(window.size(), screen).filter(|_| window.mode == default()) {
        window.resolution.set(size.x, size.y);
    }
}

/// The size at which `window` fits on `screen`, in logical pixels, or `None` if it fits as it is.
fn shrunk(window: Vec2, screen: Vec2) -> Option<Vec2> {
    let scale = (screen * LARGEST_SHARE / window).min_element();
    (scale > 0.0 && scale < 1.0).then(|| (window * scale).floor())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_shrinks_to_a_small_screen_and_keeps_its_shape() {
        let usual = Vec2::new(1280.0, 720.0);
        assert_eq!(shrunk(usual, Vec2::new(1920.0, 1080.0) / 2.0), Some(Vec2::new(844.0, 475.0)));
        assert_eq!(shrunk(usual, Vec2::new(1920.0, 1080.0)), None);
        assert_eq!(shrunk(usual, Vec2::ZERO), None);
    }
}
