//! The field guide, on plates down both sides of the tank's window.

use bevy::prelude::*;
use tidewell_game::flow::Menu;

use super::{FLOOR, picture, room_items};
use crate::keycaps::{Keycaps, Spawner};

/// The greatest size of one plate, in UI pixels.
const PLATE: Vec2 = Vec2::new(208.0, 56.0);
/// The gap between plates, in UI pixels.
const GAP: f32 = 13.0;

/// Draws a plate for each species or pair in the field guide, dimmed if it has not been found.
pub(super) fn spawn(stage: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    let rows = room_items(menu).map(|it| it.place + 1).max().unwrap_or(1);
    let height = (FLOOR.height() / rows as f32 - GAP).min(PLATE.y);
    for it in room_items(menu) {
        let x =
            [FLOOR.min.x + 14.0, FLOOR.max.x - PLATE.x - 14.0, FLOOR.center().x - PLATE.x / 2.0]
                [it.column];
        let corner = Vec2::new(x, FLOOR.min.y + it.place as f32 * (height + GAP));
        // One that has not been found is only an outline.
        let tint = if it.item.is_held { Color::WHITE } else { Color::srgb(0.2, 0.27, 0.4) };
        stage.spawn((
            it.tile(Rect::from_corners(corner, corner + PLATE.with_y(height)), 0.95),
            children![
                picture(kit, it.item, Node { height: px(height * 0.75), ..default() }, tint),
                it.caption(&kit.theme, it.item.is_held)
            ],
        ));
    }
}
