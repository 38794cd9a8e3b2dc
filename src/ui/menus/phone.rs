//! A page on a phone. The rows take the whole height, and all that describes them stands beside them.

use bevy::prelude::*;
use tidewell_game::flow::{Control, Item, Menu, Screen};
use tidewell_game::input::RAIL_PITCH;
use tidewell_view::{AMBER, IVORY, art};

use super::{PageStyle, SHADE, card, row_list};
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, NIGHT, TouchFit, column, row};

/// The gap round the page and between its halves, in UI pixels.
const GAP: f32 = 14.0;
/// The width of a list of buttons, in UI pixels.
const BUTTONS_WIDTH: f32 = 350.0;
/// The same for a list that has dials.
const DIALS_WIDTH: f32 = 430.0;
/// The height of the picture of the item that has the focus, in UI pixels.
const PICTURE_HEIGHT: f32 = 84.0;

/// Spawns the page. `figures` adds whatever else stands under its title.
pub(super) fn spawn(
    root: &mut Spawner,
    (kit, touch): (&Keycaps, TouchFit),
    (menu, screen): (&Menu, Screen),
    style: PageStyle,
    figures: impl FnOnce(&mut Spawner),
) {
    let width = match screen {
        Screen::Controls | Screen::Title => style.width,
        _ if style.has_fixed_height => DIALS_WIDTH,
        _ => BUTTONS_WIDTH,
    };
    let style = PageStyle { width, has_fixed_height: false, ..style };
    // The button that goes back has a column to itself.
    let corner = if screen == Screen::Title { 0.0 } else { RAIL_PITCH * touch.point };
    let page = Node {
        width: percent(100),
        height: percent(100),
        padding: kit.theme.safe_margins(GAP / 2.0),
        flex_direction: if touch.is_mirrored {
            FlexDirection::RowReverse
        } else {
            FlexDirection::Row
        },
        ..row(GAP)
    };
    let shade = SHADE.with_alpha(if screen == Screen::Title { 0.5 } else { 0.97 });
    root.spawn((page, BackgroundColor(shade))).with_children(|page| {
        let width = touch.safe_area.width() - style.width - corner - GAP * 4.0;
        let about = Node {
            width: px(width),
            max_height: percent(100),
            margin: px(GAP / 2.0).horizontal(),
            overflow: Overflow::clip_y(),
            flex_shrink: 0.0,
            ..column(0.0)
        };
        page.spawn(about).with_children(|about| {
            about.spawn(Node { flex_shrink: 0.0, ..column(6.0) }).with_children(|about| {
                header(about, kit, menu, screen);
                figures(about);
                details(about, kit, menu, width);
            });
        });
        let plate = Node {
            max_height: percent(100),
            border_radius: BorderRadius::all(px(12)),
            ..column(0.0)
        };
        let fill = if screen == Screen::Title { NIGHT.with_alpha(0.9) } else { Color::NONE };
        page.spawn((plate, BackgroundColor(fill)))
            .with_children(|plate| row_list(plate, kit, menu, &style, 0..0));
    });
}

fn header(about: &mut Spawner, kit: &Keycaps, menu: &Menu, screen: Screen) {
    let (theme, page) = (&kit.theme, &menu.page);
    if screen == Screen::Title {
        about.spawn((
            ImageNode::new(kit.art.get(art!("logo"))),
            Node { width: percent(100), max_width: px(420), ..default() },
        ));
        about.spawn((
            theme.heading(&page.text, 17.0),
            TextShadow { offset: Vec2::ONE, color: NIGHT },
            Node { margin: px(12).left(), ..default() },
        ));
        return;
    }
    if !page.eyebrow.is_empty() {
        about.spawn(theme.label(&page.eyebrow, AMBER));
    }
    about.spawn(theme.heading(&page.title, 25.0));
    if !page.text.is_empty() {
        about.spawn(theme.body(&page.text, 14.0, MIST));
    }
}

/// Describes the item that has the focus, by its card or else by its picture and its hint.
fn details(about: &mut Spawner, kit: &Keycaps, menu: &Menu, width: f32) {
    let Some(item @ Item { label, hint, picture, .. }) = menu.focused() else { return };
    if item.is_read_before_chosen() {
        about.spawn(kit.theme.label("Tap the lit row to choose it", MIST));
    }
    if let Some(card) = item.card.as_ref().or(menu.page.card.as_ref()) {
        about
            .spawn(Node { margin: px(6).top(), ..column(4.0) })
            .with_children(|plate| card::fill(plate, kit, card, width));
    } else if !hint.is_empty() {
        let image = picture.as_ref().filter(|it| !it.is_mark()).and_then(|it| kit.art.find(it));
        if let Some(image) = image.filter(|_| !matches!(item.control, Control::Locked)) {
            about.spawn((
                ImageNode::new(image),
                Node { height: px(PICTURE_HEIGHT), align_self: AlignSelf::Start, ..default() },
            ));
        }
        about.spawn((kit.theme.heading(label, 16.0), Node { margin: px(6).top(), ..default() }));
        about.spawn(kit.theme.body(hint, 14.0, IVORY));
    }
}
