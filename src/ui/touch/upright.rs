//! Covers the game while a touch screen is held upright, and asks for it to be turned.

use bevy::prelude::*;
use tidewell_game::input::TouchScreen;
use tidewell_view::{AMBER, Art, DrawSystems, icon};

use crate::theme::{NIGHT, Theme, column, icon, show};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_cover)
        .add_systems(Update, show_cover.in_set(DrawSystems::Finish));
}

/// The sheet that asks for the screen to be turned.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Upright cover"))]
struct UprightCover;

fn spawn_cover(mut commands: Commands, theme: Res<Theme>, art: Res<Art>) {
    let whole = Node {
        display: Display::None,
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..column(28.0)
    };
    commands.spawn((
        (UprightCover, whole, BackgroundColor(NIGHT), GlobalZIndex(20)),
        children![
            icon(&art, icon!("turn-device"), 160.0, AMBER),
            theme.heading("Turn the screen on its side", 36.0)
        ],
    ));
}

fn show_cover(
    (theme, screen): (Res<Theme>, Res<TouchScreen>),
    cover: Single<&mut Node, With<UprightCover>>,
) {
    show(&mut cover.into_inner(), theme.touch.is_some() && screen.is_upright());
}
