//! The catalogue, as a grid of tiles beside the card of the one that has the focus.

use bevy::prelude::*;
use tidewell_game::flow::{Cell, Item, Menu};
use tidewell_view::{AMBER, icon};

use super::pointer::PointerTarget;
use super::{SHADE, card, rows};
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, column, icon};

/// The width of the grid, in UI pixels.
const GRID_WIDTH: f32 = 720.0;
/// The largest side of a tile, in UI pixels.
const LARGEST_TILE: f32 = 52.0;

/// Spawns the whole page.
pub(super) fn spawn(root: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    let numbered: Vec<_> = menu.page.items.iter().enumerate().collect();
    let (tiles, rest): (Vec<_>, Vec<_>) =
        numbered.into_iter().partition(|(_, item)| item.card.is_some());
    let columns: Vec<_> = tiles.chunk_by(|(_, a), (_, b)| a.shelf == b.shelf).collect();
    let side = (GRID_WIDTH / columns.len() as f32).min(LARGEST_TILE);
    let whole = Node {
        width: percent(100),
        height: percent(100),
        padding: px(40).left(),
        justify_content: JustifyContent::Center,
        ..column(8.0)
    };
    root.spawn((whole, BackgroundColor(SHADE.with_alpha(0.97)))).with_children(|page| {
        page.spawn(kit.theme.label(&menu.page.eyebrow, AMBER));
        page.spawn(kit.theme.heading(&menu.page.title, 40.0));
        page.spawn(Node::default()).with_children(|grid| {
            for (place, items) in columns.iter().enumerate() {
                let kind = &items[0].1.note;
                let is_first = place == 0 || columns[place - 1][0].1.note != *kind;
                let strip = Node {
                    width: px(side),
                    margin: px(if is_first && place > 0 { 14 } else { 0 }).left(),
                    ..column(0.0)
                };
                grid.spawn(strip).with_children(|strip| {
                    let heading = if is_first { format!("{kind}s") } else { String::new() };
                    strip.spawn((
                        kit.theme.label(&heading, MIST),
                        TextLayout::no_wrap(),
                        Node { height: px(20), ..default() },
                    ));
                    items.iter().for_each(|(index, item)| {
                        tile(strip, kit, item, *index, menu.focus.row == *index, side)
                    });
                });
            }
        });
        page.spawn(Node { width: px(200), ..column(0.0) }).with_children(|list| {
            rest.iter().for_each(|(index, _)| rows::spawn(list, kit, menu, *index, 36.0))
        });
    });
    card::spawn_beside_list(root, kit, menu);
}

fn tile(strip: &mut Spawner, kit: &Keycaps, item: &Item, row: usize, is_focused: bool, side: f32) {
    let frame = Node {
        width: px(side),
        height: px(side),
        border: px(2).all(),
        border_radius: BorderRadius::all(px(9)),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    };
    let picture = match &item.picture {
        Some(picture) => icon(&kit.art, picture, side - 6.0, Color::WHITE),
        None => icon(&kit.art, icon!("secret"), side * 0.4, MIST.with_alpha(0.08)),
    };
    let edge = BorderColor::all(if is_focused { AMBER } else { Color::NONE });
    strip.spawn((frame, edge, PointerTarget::Cell(Cell { row, column: 0 }), children![picture]));
}
