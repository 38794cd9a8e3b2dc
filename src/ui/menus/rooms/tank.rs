//! The field guide, on plates down both sides of the tank's window.

use bevy::prelude::*;
use tidewell_game::flow::Menu;

use super::{FLOOR, picture, room_items};
use crate::keycaps::{Keycaps, Spawner};

/// The size of one species' plate, in UI pixels.
const PLATE: Vec2 = Vec2::new(208.0, 56.0);

/// Draws a plate for each species in the field guide, dimmed if none has been sheltered.
pub(super) fn spawn(stage: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    for it in room_items(menu) {
        let x =
            [FLOOR.min.x + 14.0, FLOOR.max.x - PLATE.x - 14.0, FLOOR.center().x - PLATE.x / 2.0]
                [it.column];
        let corner = Vec2::new(x, FLOOR.min.y + it.place as f32 * (PLATE.y + 13.0));
        // One that has not been sheltered is only an outline.
        let tint = if it.item.is_held { Color::WHITE } else { Color::srgb(0.2, 0.27, 0.4) };
        stage.spawn((
            it.tile(Rect::from_corners(corner, corner + PLATE), 0.95),
            children![
                picture(kit, it.item, Node { height: px(42), ..default() }, tint),
                it.caption(&kit.theme, it.item.is_held)
            ],
        ));
    }
}
