//! The HUD and the menus. They only read the game.

mod armoury;
mod banner;
mod entry;
mod errand_marks;
mod frame_times;
mod gauges;
mod keycaps;
mod map;
mod marks;
mod menus;
mod messages;
mod photo;
mod plan;
mod popups;
mod score;
mod sea_marks;
mod space_marks;
mod theme;

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;

pub use photo::save_png;

use crate::flow::{Aquarium, Screen};
use crate::view::{CameraView, DrawSystems, Interpolation};

/// The root of a part of the HUD, which exists only during play.
#[derive(Component)]
#[require(DespawnOnExit::<Screen>(Screen::Playing), Name::new("HUD"))]
struct Hud;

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
    ))
    .add_plugins((plan::plugin, popups::plugin, score::plugin, entry::plugin, errand_marks::plugin))
    .add_systems(Update, (show_layers, uncover_ship).after(DrawSystems::Finish));
}

fn show_layers(
    taking_photo: Res<photo::TakingPhoto>,
    aquarium: Option<Res<Aquarium>>,
    mut layers: Query<(&mut Visibility, Has<Hud>), (With<Node>, Without<ChildOf>)>,
) {
    let hud = aquarium.is_none_or(|aquarium| aquarium.hud);
    for (mut visibility, is_hud) in &mut layers {
        let shown = !taking_photo.0 && (hud || !is_hud);
        visibility.set_if_neq(if shown { Visibility::Inherited } else { Visibility::Hidden });
    }
}

/// A panel that the ship has gone behind turns clear.
fn uncover_ship(
    (view, interpolation, time): (Res<CameraView>, Res<Interpolation>, Res<Time>),
    mut panels: Query<
        (&ComputedNode, &ComputedUiRenderTargetInfo, &UiGlobalTransform, &mut BackgroundColor),
        (With<Hud>, With<theme::Glass>),
    >,
) {
    let ship =
        (interpolation.ship.position - view.centre) / view.size() * Vec2::new(1.0, -1.0) + 0.5;
    for (node, target, place, mut background) in &mut panels {
        let picture = target.physical_size().as_vec2();
        let area = Rect::from_center_size(place.translation, node.size).inflate(picture.y * 0.05);
        let mut alpha = background.0.alpha();
        let wanted = if area.contains(ship * picture) { 0.35 } else { theme::GLASS };
        alpha.smooth_nudge(&wanted, 8.0, time.delta_secs());
        background.0.set_alpha(alpha);
    }
}
