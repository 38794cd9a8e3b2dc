//! An offer of fittings, as a row of cards.

use bevy::prelude::*;
use tidewell_game::flow::{Cell, Control, Menu};
use tidewell_game::input::Action;
use tidewell_view::{AMBER, AssetName, EMBER};

use super::pointer::PointerTarget;
use super::{SHADE, card, rows};
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, NIGHT, column, rarity_colour, row};

/// The size of one card, in UI pixels.
const CARD_SIZE: Vec2 = Vec2::new(300.0, 340.0);

/// Spawns the cards, the row that refuses them all, and the icons of the `fitted` ones.
pub(super) fn spawn(root: &mut Spawner, kit: &Keycaps, menu: &Menu, fitted: &[AssetName]) {
    let whole = Node {
        width: percent(100),
        height: percent(100),
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..column(12.0)
    };
    root.spawn((whole, BackgroundColor(SHADE.with_alpha(0.9)))).with_children(|page| {
        page.spawn(kit.theme.label(&menu.page.eyebrow, AMBER));
        page.spawn(kit.theme.heading(&menu.page.title, 34.0));
        let items = || menu.page.items.iter().enumerate();
        page.spawn(Node { align_items: AlignItems::Stretch, ..row(20.0) }).with_children(|cards| {
            for (index, item) in items() {
                let Some(contents) = &item.card else { continue };
                let (is_focused, is_locked) =
                    (index == menu.focus.row, matches!(item.control, Control::Locked));
                let plate = Node {
                    width: px(CARD_SIZE.x),
                    min_height: px(CARD_SIZE.y),
                    padding: px(18).all(),
                    border: px(3).all(),
                    border_radius: BorderRadius::all(px(16)),
                    ..column(8.0)
                };
                let edge = if is_focused {
                    AMBER
                } else {
                    contents.rarity.map_or(MIST, rarity_colour).with_alpha(0.12)
                };
                let lift = UiTransform::from_translation(Val2::px(
                    0.0,
                    if is_focused { -6.0 } else { 0.0 },
                ));
                let target = PointerTarget::Cell(Cell { row: index, column: 0 });
                cards
                    .spawn((plate, BackgroundColor(NIGHT), BorderColor::all(edge), lift, target))
                    .with_children(|plate| {
                        card::fill(plate, kit, contents, CARD_SIZE.x - 36.0);
                        if is_locked {
                            plate.spawn(kit.theme.label(&item.note, EMBER));
                        }
                    });
            }
        });
        let refusal = Node {
            width: px(460),
            padding: UiRect { bottom: px(0), ..px(3).all() },
            border_radius: BorderRadius::all(px(12)),
            ..column(0.0)
        };
        page.spawn((refusal, BackgroundColor(NIGHT))).with_children(|list| {
            items()
                .filter(|(_, item)| item.card.is_none())
                .for_each(|(index, _)| rows::spawn(list, kit, menu, index, 42.0));
        });
        card::icons(page, kit, fitted, CARD_SIZE.x * 3.0);
        if kit.theme.touch.is_some() {
            page.spawn(kit.theme.body(
                "Tap a card to pick it out, and tap it again to take it.",
                14.0,
                MIST,
            ));
            return;
        }
        page.spawn(row(6.0)).with_children(|legend| {
            for (actions, words) in [
                (&[Action::MenuLeft, Action::MenuRight][..], "Look"),
                (&[Action::MenuConfirm], "Take"),
            ] {
                kit.for_actions(legend, actions, 20.0);
                legend.spawn((
                    kit.theme.body(words, 13.0, MIST),
                    Node { margin: px(14).right(), ..default() },
                ));
            }
        });
    });
}
