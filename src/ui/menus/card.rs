//! A card: a picture of a ship, a fitting or a voyage, with some facts.

use bevy::prelude::*;
use tidewell_game::flow::{Card, Menu, Tone};
use tidewell_view::{AMBER, AssetName, EMBER, IVORY, MINT};

use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, NIGHT, PANEL_OPACITY, column, icon, rarity_colour, row};

/// The width of a card that stands beside a list, in UI pixels.
const ASIDE_WIDTH: f32 = 440.0;
/// The space between a panel's edge and its contents, in UI pixels.
const PADDING: f32 = 20.0;
/// The height of a card's picture, as a share of the width of its contents.
const PICTURE_SHARE: f32 = 0.44;
/// Its greatest height, in UI pixels.
const TALLEST_PICTURE: f32 = 150.0;
/// The side of a small picture, in UI pixels.
const ICON_SIZE: f32 = 40.0;
/// With more facts than this, they are set smaller.
const MOST_LARGE_FACTS: usize = 8;
/// With more facts than this, they are set in two columns.
const MOST_IN_COLUMN: usize = 16;

/// Spawns the contents of `card` in `parent`, which has `width` UI pixels for them. A phone has no
/// room for its picture, and sets its words smaller.
pub(super) fn fill(parent: &mut Spawner, kit: &Keycaps, card: &Card, width: f32) {
    let (theme, is_phone) = (&kit.theme, kit.theme.is_phone());
    let picture_height = (width * PICTURE_SHARE).min(TALLEST_PICTURE);
    if let Some(picture) =
        card.picture.as_ref().filter(|_| !is_phone).and_then(|it| kit.art.find(it))
    {
        parent.spawn((
            ImageNode::new(picture),
            Node {
                height: px(picture_height),
                align_self: AlignSelf::Center,
                flex_shrink: 0.0,
                ..default()
            },
        ));
    }
    parent.spawn(theme.label(&card.eyebrow, card.rarity.map_or(AMBER, rarity_colour)));
    if !card.title.is_empty() {
        parent.spawn(theme.heading(&card.title, if is_phone { 18.0 } else { 25.0 }));
    }
    if !card.text.is_empty() {
        parent.spawn(theme.body(&card.text, if is_phone { 14.0 } else { 17.0 }, IVORY));
    }
    let size = if card.facts.len() > MOST_LARGE_FACTS || is_phone { 12.5 } else { 14.5 };
    let is_crowded = card.facts.len() > if is_phone { MOST_LARGE_FACTS } else { MOST_IN_COLUMN };
    parent
        .spawn(Node {
            display: Display::Grid,
            grid_template_columns: RepeatedGridTrack::flex(if is_crowded { 2 } else { 1 }, 1.0),
            row_gap: px(size / 3.0),
            ..default()
        })
        .with_children(|facts| {
            for fact in &card.facts {
                let colour = match fact.tone {
                    Tone::Plain => MIST,
                    Tone::Good => MINT,
                    Tone::Bad => EMBER,
                };

                let tint = if fact.icon.is_mark() { colour } else { Color::WHITE };
                let words = if is_crowded {
                    fact.text.split(':').next().unwrap_or_default()
                } else {
                    &fact.text
                };
                facts.spawn((
                    row(8.0),
                    children![
                        icon(&kit.art, &fact.icon, size * 1.6, tint),
                        (
                            theme.body(words, size, colour),
                            Node { flex_basis: px(0), flex_grow: 1.0, ..default() }
                        )
                    ],
                ));
            }
        });
    icons(parent, kit, &card.icons, width);
}

/// Spawns small pictures, in as many rows as they need to fit in `width` UI pixels. A row that
/// wrapped by itself would be measured at one picture to a line, and make its panel far too high.
pub(super) fn icons(parent: &mut Spawner, kit: &Keycaps, names: &[AssetName], width: f32) {
    parent.spawn(column(0.0)).with_children(|lines| {
        for names in names.chunks((width / ICON_SIZE) as usize) {
            lines.spawn(row(0.0)).with_children(|line| {
                for name in names {
                    line.spawn(icon(&kit.art, name, ICON_SIZE, Color::WHITE));
                }
            });
        }
    });
}

/// A panel that is `width` UI pixels wide, at the middle of the picture's right side. It needs a
/// parent that is as high as the picture.
pub(super) fn aside(
    root: &mut Spawner,
    kit: &Keycaps,
    width: f32,
    contents: impl FnOnce(&mut Spawner),
) {
    let left = px(kit.theme.size.x - width - 40.0);
    let strip = Node {
        position_type: PositionType::Absolute,
        left,
        top: px(0),
        bottom: px(0),
        width: px(width),
        ..row(0.0)
    };
    let plate = Node {
        width: px(width),
        flex_shrink: 0.0,
        padding: px(PADDING).all(),
        border_radius: BorderRadius::all(px(16)),
        ..column(8.0)
    };
    root.spawn(strip).with_children(|strip| {
        _ = strip
            .spawn((plate, BackgroundColor(NIGHT.with_alpha(PANEL_OPACITY))))
            .with_children(contents)
    });
}

/// Spawns the card of the focused item, or else the page's own, beside the list.
pub(super) fn spawn_beside_list(root: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    if let Some(card) =
        menu.focused().and_then(|item| item.card.as_ref()).or(menu.page.card.as_ref())
    {
        aside(root, kit, ASIDE_WIDTH, |plate| fill(plate, kit, card, ASIDE_WIDTH - 2.0 * PADDING));
    }
}
