//! The mess: everyone who has been brought home, standing by the mission that found them.

use bevy::prelude::*;
use tidewell_game::flow::Menu;
use tidewell_math::noise::unit;
use tidewell_view::{AMBER, AssetName, art};

use super::{FLOOR, picture, room_items, square};
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, column};

const FIGURES: [&AssetName; 8] = [
    art!("crew/1"),
    art!("crew/2"),
    art!("crew/3"),
    art!("crew/4"),
    art!("crew/5"),
    art!("crew/6"),
    art!("crew/7"),
    art!("crew/8"),
];
/// The size of one mission's tile, in UI pixels.
const TILE: Vec2 = Vec2::new(334.0, 68.0);
/// The most people that are drawn for one mission.
const LARGEST_CROWD: u32 = 24;

/// Spawns a row of `heads` people, who stand closer if there is little `room`. `seed` picks who
/// they are.
pub fn spawn_crowd(parent: &mut Spawner, kit: &Keycaps, seed: usize, heads: u32, room: Vec2) {
    let (heads, width) = (heads.min(LARGEST_CROWD), room.y / 2.0);
    let step = ((room.x - width) / heads.max(1) as f32).min(width * 0.9);
    parent.spawn(Node { padding: px(width - step).right(), ..default() }).with_children(|crowd| {
        for head in 0..heads {
            let who = FIGURES[(seed * 5 + head as usize * 3) % FIGURES.len()];
            let image = ImageNode {
                flip_x: unit(head, seed as u32) < 0.5,
                ..ImageNode::new(kit.art.get(who))
            };
            crowd.spawn((
                image,
                Node {
                    width: px(width),
                    height: px(room.y),
                    margin: px(step - width).right(),
                    flex_shrink: 0.0,
                    ..default()
                },
            ));
        }
    });
}

/// Draws the mess, with a tile for each item that shows its picture, its note and its crowd.
pub(super) fn spawn(stage: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    for it in room_items(menu) {
        let corner = FLOOR.min
            + Vec2::new((TILE.x + 6.0) * it.column as f32, (TILE.y + 2.0) * it.place as f32);
        stage.spawn(it.tile(Rect::from_corners(corner, corner + TILE), 0.35)).with_children(
            |tile| {
                tile.spawn(Node { align_items: AlignItems::Center, ..column(1.0) }).with_children(
                    |sign| {
                        sign.spawn(picture(
                            kit,
                            it.item,
                            square(42.0),
                            Color::WHITE.with_alpha(if it.item.is_held { 1.0 } else { 0.2 }),
                        ));
                        sign.spawn((
                            kit.theme.body(
                                &it.item.note,
                                11.0,
                                if it.item.is_held { AMBER } else { MIST },
                            ),
                            TextLayout::no_wrap(),
                        ));
                    },
                );
                spawn_crowd(tile, kit, it.row, it.item.heads, Vec2::new(TILE.x - 75.0, 63.0));
            },
        );
    }
}
