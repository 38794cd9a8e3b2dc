//! The ship on its cradle, wearing what is fitted, between two racks of upgrades.

use bevy::prelude::*;
use tidewell_game::flow::{Control, Menu, MissionList};
use tidewell_view::{AssetName, art};

use super::{FLOOR, picture, room_items, square};
use crate::keycaps::{Keycaps, Spawner};
use crate::menus::rows;
use crate::theme::{NIGHT, pinned};

/// Where the ship stands on the stage.
const SHIP: Rect = Rect { min: Vec2::new(480.0, 200.0), max: Vec2::new(1000.0, 460.0) };
/// The size of one upgrade's tile, in UI pixels.
const TILE: Vec2 = Vec2::new(215.0, 54.0);

/// Draws the hangar: the ship with its fitted parts, a tile for each upgrade and the difficulty
/// dial.
pub(super) fn spawn(stage: &mut Spawner, kit: &Keycaps, menu: &Menu, missions: &MissionList) {
    stage.spawn((pinned(SHIP), ImageNode::new(kit.art.get(art!("rooms/gannet")))));
    for (place, it) in room_items(menu).enumerate() {
        // One that is only being looked at is shown as a ghost of itself.
        let upgrade = missions.library.catalog.upgrades.get(place);
        let fitted = upgrade.and_then(|upgrade| {
            let [_, fitted] = AssetName::of_upgrade(&upgrade.id());
            kit.art.find(&fitted)
        });
        if let Some(part) = fitted.filter(|_| it.item.is_held || it.is_focused) {
            let tint =
                if it.item.is_held { Color::WHITE } else { Color::linear_rgba(0.5, 1.6, 2.0, 0.8) };
            stage.spawn((pinned(SHIP), ImageNode::new(part).with_color(tint)));
        }
        let x = [FLOOR.min.x, FLOOR.max.x - TILE.x, FLOOR.center().x - TILE.x / 2.0][it.column];
        let corner = Vec2::new(x, FLOOR.min.y + it.place as f32 * (TILE.y + 7.0));
        let is_lit = !matches!(it.item.control, Control::Locked);
        stage.spawn((
            it.tile(Rect::from_corners(corner, corner + TILE), 0.85),
            children![
                picture(
                    kit,
                    it.item,
                    square(46.0),
                    Color::WHITE.with_alpha(if is_lit { 1.0 } else { 0.35 })
                ),
                it.caption(&kit.theme, is_lit)
            ],
        ));
    }
    let dial = Node {
        padding: px(3).top(),
        border_radius: BorderRadius::all(px(10)),
        flex_direction: FlexDirection::Column,
        ..pinned(Rect::new(540.0, 84.0, 940.0, 127.0))
    };
    stage
        .spawn((dial, BackgroundColor(NIGHT.with_alpha(0.85))))
        .with_children(|list| rows::spawn(list, kit, menu, 0, 40.0));
}
