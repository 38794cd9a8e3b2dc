//! The carrier's rooms as pictures: a backdrop, the doors down one side, and a card for what has
//! the focus. Places are in UI pixels of a stage 1280 by 720, which is scaled to fit and stands in
//! the middle.

mod hangar;
mod mess;
mod star_map;
mod tank;

use bevy::prelude::*;
pub(super) use mess::spawn_crowd;
use tidewell_game::flow::{
    Cell, Control, Item, MedalState, Menu, MissionList, Page, Screen, Shelf,
};
use tidewell_game::input::Action;
use tidewell_view::{AMBER, IVORY, MINT, art, icon};

use super::SHADE;
use super::pointer::PointerTarget;
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, NIGHT, Theme, column, icon, medal_icon, pinned, row};

/// The size of the stage on which a room is laid out.
const STAGE: Vec2 = Vec2::new(1280.0, 720.0);
/// Where a room's own things stand.
const FLOOR: Rect = Rect { min: Vec2::new(230.0, 96.0), max: Vec2::new(1250.0, 580.0) };
/// Where the card that describes the focused item stands.
const CARD: Rect = Rect { min: Vec2::new(230.0, 596.0), max: Vec2::new(1250.0, 706.0) };
/// The size of a door to another room.
const DOOR: Vec2 = Vec2::new(180.0, 66.0);
/// The most columns that fit in a room.
const MOST_COLUMNS: usize = 3;
/// The most items that fit in one column.
const MOST_ITEMS_IN_COLUMN: usize = 8;

/// Whether the page's items fit in a room. A campaign from a folder of assets may be too long.
pub(super) fn can_hold(page: &Page) -> bool {
    let mut shelves = page.items.chunk_by(|a, b| a.shelf == b.shelf);
    shelves.all(|items| match items[0].shelf {
        Shelf::Column(column) => column < MOST_COLUMNS && items.len() <= MOST_ITEMS_IN_COLUMN,
        Shelf::List | Shelf::Doors => true,
    })
}

/// An item of the page, with where it stands.
struct RoomItem<'a> {
    item: &'a Item,
    /// Its index among the page's items.
    row: usize,
    column: usize,
    /// How many items are above it in its column.
    place: usize,
    is_focused: bool,
}

impl RoomItem<'_> {
    fn target(&self) -> PointerTarget {
        PointerTarget::Cell(Cell { row: self.row, column: 0 })
    }

    /// A tile of glass, which is outlined while it has the focus.
    fn tile(&self, area: Rect, opacity: f32) -> impl Bundle + use<> {
        let node = Node {
            align_items: AlignItems::Center,
            column_gap: px(9),
            padding: px(7).horizontal(),
            border: px(2).all(),
            border_radius: BorderRadius::all(px(12)),
            ..pinned(area)
        };
        let (edge, opacity) = if self.is_focused { (AMBER, 0.95) } else { (Color::NONE, opacity) };
        (node, BackgroundColor(NIGHT.with_alpha(opacity)), BorderColor::all(edge), self.target())
    }

    /// The item's name, with its note under it.
    fn caption(&self, theme: &Theme, is_lit: bool) -> impl Bundle + use<> {
        let ink = if is_lit { IVORY } else { MIST.with_alpha(0.6) };
        let note = theme.body(&self.item.note, 12.5, if self.item.is_held { AMBER } else { MIST });
        (
            column(1.0),
            children![(theme.body(&self.item.label, 15.0, ink), TextLayout::no_wrap()), note],
        )
    }
}

/// The items of the page that stand in the room's columns.
fn room_items(menu: &Menu) -> impl Iterator<Item = RoomItem<'_>> {
    let items = &menu.page.items;
    items.iter().enumerate().filter_map(move |(row, item)| {
        let Shelf::Column(column) = item.shelf else { return None };
        let place = items[..row].iter().filter(|it| it.shelf == item.shelf).count();
        Some(RoomItem { item, row, column, place, is_focused: row == menu.focus.row })
    })
}

fn picture(kit: &Keycaps, item: &Item, node: Node, tint: Color) -> impl Bundle + use<> {
    let image = item.picture.as_ref().and_then(|it| kit.art.find(it));
    let image = image.unwrap_or_else(|| kit.art.get(art!("chart/world")));
    (ImageNode::new(image).with_color(tint), Node { flex_shrink: 0.0, ..node })
}

fn square(side: f32) -> Node {
    Node { width: px(side), height: px(side), ..default() }
}

/// Spawns the room of `screen`, with its backdrop, doors and card.
pub(super) fn spawn(
    root: &mut Spawner,
    kit: &Keycaps,
    menu: &Menu,
    missions: &MissionList,
    screen: Screen,
) {
    let backdrop = match screen {
        Screen::Missions => art!("rooms/bridge"),
        Screen::Hangar => art!("rooms/hangar"),
        Screen::Crews => art!("rooms/mess"),
        _ => art!("rooms/tank"),
    };
    let size = kit.theme.size;
    let scale = (size / STAGE).min_element();
    let stage = Rect::from_center_size(size / 2.0, STAGE);
    // The picture's shape may leave a margin round the stage, and the backdrop is let out to fill
    // it.
    let whole = Rect::from_corners(Vec2::ZERO, size);
    if matches!(screen, Screen::Guide | Screen::Pairs) {
        let margin = (size - STAGE * scale) / 2.0 + 1.0;
        root.spawn((
            Node { border: UiRect::axes(px(margin.x), px(margin.y)), ..pinned(whole) },
            BorderColor::all(NIGHT),
        ));
    } else {
        let cover = Rect::from_center_size(size / 2.0, STAGE * (size / STAGE).max_element());
        root.spawn((pinned(whole), BackgroundColor(NIGHT)));
        root.spawn((
            pinned(cover),
            ImageNode::new(kit.art.get(backdrop)).with_color(Color::srgb(0.45, 0.45, 0.5)),
        ));
    }
    root.spawn((pinned(stage), UiTransform::from_scale(Vec2::splat(scale)))).with_children(
        |stage| {
            stage.spawn((
                pinned(Rect::from_corners(Vec2::ZERO, STAGE)),
                ImageNode::new(kit.art.get(backdrop)),
            ));
            match screen {
                Screen::Missions => star_map::spawn(stage, kit, menu, missions),
                Screen::Hangar => hangar::spawn(stage, kit, menu, missions),
                Screen::Crews => mess::spawn(stage, kit, menu),
                _ => tank::spawn(stage, kit, menu),
            }
            let heading = Node {
                left: px(20),
                top: px(16),
                position_type: PositionType::Absolute,
                ..column(0.0)
            };
            stage.spawn((
                heading,
                children![
                    kit.theme.label(&menu.page.eyebrow, AMBER),
                    kit.theme.heading(&menu.page.title, 36.0)
                ],
            ));
            doors(stage, kit, menu);
            card(stage, kit, menu);
        },
    );
}

fn doors(stage: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    let doors = menu.page.items.iter().enumerate().filter(|(_, it)| it.shelf == Shelf::Doors);
    for (place, (row, item)) in doors.enumerate() {
        let corner = Vec2::new(20.0, FLOOR.min.y + place as f32 * (DOOR.y + 9.0));
        let size = if item.picture.is_some() { DOOR } else { DOOR.with_y(23.0) };
        let is_focused = row == menu.focus.row;
        let edge = if is_focused {
            AMBER
        } else {
            IVORY.with_alpha(if item.is_held { 0.7 } else { 0.06 })
        };
        let node = Node {
            align_items: AlignItems::End,
            overflow: Overflow::clip(),
            ..pinned(Rect::from_corners(corner, corner + size))
        };
        let target = PointerTarget::Cell(Cell { row, column: 0 });
        stage
            .spawn((
                node,
                BackgroundColor(NIGHT),
                Outline::new(px(if is_focused { 3 } else { 1 }), px(0), edge),
                target,
            ))
            .with_children(|door| {
                if item.picture.is_some() {
                    let tint = Color::from(LinearRgba::gray(if is_focused || item.is_held {
                        1.0
                    } else {
                        0.45
                    }));
                    door.spawn(picture(
                        kit,
                        item,
                        pinned(Rect::new(0.0, -20.0, DOOR.x, DOOR.x / 2.0 - 20.0)),
                        tint,
                    ));
                }
                let (fill, ink, note) = if is_focused {
                    (AMBER, NIGHT, NIGHT)
                } else {
                    (NIGHT.with_alpha(0.92), IVORY, AMBER)
                };
                let sign = Node {
                    width: percent(100),
                    height: px(23),
                    padding: px(8).horizontal(),
                    justify_content: JustifyContent::SpaceBetween,
                    ..super::row(0.0)
                };
                door.spawn((
                    sign,
                    BackgroundColor(fill),
                    children![
                        kit.theme.body(&item.label, 14.5, ink),
                        kit.theme.body(&item.note, 12.0, note)
                    ],
                ));
            });
    }
}

fn card(stage: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    let Some(item) = menu.focused() else { return };
    let theme = &kit.theme;
    let node = Node {
        align_items: AlignItems::Center,
        column_gap: px(16),
        padding: px(14).horizontal(),
        border_radius: BorderRadius::all(px(14)),
        ..pinned(CARD)
    };
    stage.spawn((node, BackgroundColor(SHADE.with_alpha(0.96)))).with_children(|card| {
        let is_locked = matches!(item.control, Control::Locked);
        if item.picture.is_some() {
            let tint = if is_locked && !item.is_held {
                Color::srgb(0.3, 0.35, 0.45)
            } else {
                Color::WHITE
            };
            card.spawn(picture(kit, item, Node { height: px(92), ..default() }, tint));
        }
        card.spawn(Node { flex_grow: 1.0, flex_basis: px(0), ..column(4.0) }).with_children(
            |words| {
                words.spawn(row(12.0)).with_children(|line| {
                    line.spawn(theme.heading(&item.label, 23.0));
                    line.spawn(theme.body(&item.note, 15.0, AMBER));
                    medals(line, kit, item, 22.0);
                });
                words.spawn(theme.body(&item.hint, 16.0, MIST));
            },
        );
        let uses: [(&[Action], _); 2] = match item.control {
            Control::Dial { .. } => {
                [(&[Action::MenuLeft, Action::MenuRight], "Change"), (&[Action::MenuBack], "Back")]
            }
            _ => [(&[Action::MenuConfirm], "Choose"), (&[Action::MenuBack], "Back")],
        };
        if theme.touch.is_some() {
            if item.is_read_before_chosen() {
                card.spawn(theme.body("Tap it again\nto choose it", 14.0, MIST));
            }
            return;
        }
        card.spawn(column(8.0)).with_children(|legend| {
            for (actions, name) in uses.into_iter().skip(usize::from(is_locked)) {
                legend.spawn(row(6.0)).with_children(|line| {
                    kit.for_actions(line, actions, 22.0);
                    line.spawn(theme.body(name, 13.0, MIST));
                });
            }
        });
    });
}

fn medals(line: &mut Spawner, kit: &Keycaps, item: &Item, size: f32) {
    for (medal, state) in &item.medals {
        let colour = match state {
            MedalState::Held => AMBER,
            MedalState::Marked => MIST,
            MedalState::Missing => MIST.with_alpha(0.2),
        };
        line.spawn(icon(&kit.art, medal_icon(*medal), size, colour));
    }
    for is_found in &item.secrets {
        let colour = if *is_found { MINT } else { MIST.with_alpha(0.2) };
        line.spawn(icon(&kit.art, icon!("secret"), size, colour));
    }
}
