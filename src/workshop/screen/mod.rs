//! What the workshop shows over the game's picture. Panels only read the editor's state, and send it
//! commands.

mod form;
mod inspector;
mod layout;
mod looks;
mod map_marks;
mod palette;
mod pins;
mod popups;
mod text_fields;
mod timeline;
mod top_bar;
mod widgets;

use bevy::prelude::*;
use bevy_input_focus::{InputDispatchPlugin, InputFocusPlugin};
use bevy_ui_widgets::{
    ButtonPlugin, EditableTextInputPlugin, ScrollAreaPlugin, ScrollbarPlugin, SliderPlugin,
};
use tidewell_view::DrawSystems;

use crate::editing::is_editing;

/// Brings the panels and the marks on the map up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct ScreenSystems;

pub fn plugin(app: &mut App) {
    let screen = ScreenSystems.after(DrawSystems::Ships).before(DrawSystems::Finish);
    app.configure_sets(Update, screen.run_if(is_editing))
        .add_plugins(add_widgets)
        .add_plugins((
            inspector::plugin,
            layout::plugin,
            map_marks::plugin,
            palette::plugin,
            pins::plugin,
        ))
        .add_plugins((text_fields::plugin, timeline::plugin, top_bar::plugin, widgets::plugin));
}

/// An app that has Bevy's default features already has these among its `DefaultPlugins`.
fn add_widgets(app: &mut App) {
    if !app.is_plugin_added::<InputFocusPlugin>() {
        app.add_plugins((InputFocusPlugin, InputDispatchPlugin));
    }
    if !app.is_plugin_added::<ButtonPlugin>() {
        app.add_plugins((
            ButtonPlugin,
            EditableTextInputPlugin,
            ScrollAreaPlugin,
            ScrollbarPlugin,
            SliderPlugin,
        ));
    }
}
