//! The HUD and the menus. They only read the game.

mod armoury;
mod controls_page;
mod debrief;
mod gauges;
mod keycaps;
mod map;
mod marks;
mod menus;
mod messages;
mod sea_marks;
mod space_marks;
mod theme;

use bevy::prelude::*;

use crate::flow::Screen;
use crate::view::Draw;

/// Shown only during play.
#[derive(Component)]
struct Hud;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        theme::plugin,
        marks::plugin,
        gauges::plugin,
        armoury::plugin,
        messages::plugin,
        map::plugin,
        menus::plugin,
    ))
    .add_systems(Update, show_hud.in_set(Draw::Finish));
}

fn show_hud(screen: Res<State<Screen>>, mut parts: Query<&mut Visibility, With<Hud>>) {
    for mut visibility in &mut parts {
        visibility.set_if_neq(if **screen == Screen::Playing {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
    }
}
