//! The HUD and the menus. They only read the game.

#![allow(clippy::disallowed_methods, reason = "nothing here affects a run")]

mod aquarium;
mod armoury;
mod banner;
mod cinema;
mod entry;
mod frame_times;
mod gauges;
mod give_way;
mod hud_layout;
mod inset_place;
mod keycaps;
mod map;
mod marks;
mod menus;
mod messages;
mod objective_marks;
mod photo;
mod plan;
mod popups;
mod radio;
mod replay;
mod school;
mod school_marks;
mod score;
mod sea_marks;
mod seat;
mod space_marks;
pub mod theme;
mod touch;
mod vitals;
mod voyage;

use bevy::prelude::*;
pub use keycaps::{Keycaps, Spawner};
pub use messages::NoticeBoard;
pub use photo::save_png;
use tidewell_game::flow::Screen;
use tidewell_view::DrawSystems;

/// The root of a part of the HUD, which exists only during play.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(DespawnOnExit::<Screen>(Screen::Playing), Name::new("HUD"))]
struct Hud;

/// Whether a mode has turned the whole HUD off. Menus still show.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct IsHudHidden(bool);

/// Adds the HUD and the drawing of every menu.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        theme::plugin,
        marks::plugin,
        gauges::plugin,
        armoury::plugin,
        banner::plugin,
        messages::plugin,
        map::plugin,
        frame_times::plugin,
        menus::plugin,
        photo::plugin,
        sea_marks::plugin,
        space_marks::plugin,
        hud_layout::plugin,
        touch::plugin,
    ))
    .add_plugins((
        plan::plugin,
        popups::plugin,
        score::plugin,
        entry::plugin,
        objective_marks::plugin,
        give_way::plugin,
        cinema::plugin,
        radio::plugin,
        vitals::plugin,
        school::plugin,
        school_marks::plugin,
        aquarium::plugin,
        voyage::plugin,
        replay::plugin,
    ))
    .init_resource::<IsHudHidden>()
    .add_systems(Update, show_layers.after(DrawSystems::Finish));
}

/// Hides all of the UI for a photo, and the HUD when it is turned off.
fn show_layers(
    taking_photo: Res<photo::TakingPhoto>,
    is_hud_hidden: Res<IsHudHidden>,
    mut layers: Query<(&mut Visibility, Has<Hud>), (With<Node>, Without<ChildOf>)>,
) {
    for (mut visibility, is_hud) in &mut layers {
        let shown = !taking_photo.0 && (!is_hud || !is_hud_hidden.0);
        visibility.set_if_neq(if shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}
