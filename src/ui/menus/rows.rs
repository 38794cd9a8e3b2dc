//! One row of a menu: a button, a slider, a choice, or an action's bindings.

use bevy::prelude::*;
use tidewell_content::SettingRange;
use tidewell_game::flow::{Cell, Control, Item, MedalState, Menu, SLOTS};
use tidewell_view::{AMBER, EMBER, IVORY, icon};

use super::pointer::PointerTarget;
use crate::keycaps::{Keycaps, Spawner};
use crate::seat::Seat;
use crate::theme::{MIST, NIGHT, icon, medal_icon, row};

/// The width of a dial's value, in UI pixels.
const DIAL_WIDTH: f32 = 196.0;
/// The width of an arrow beside a dial's value, in UI pixels.
const ARROW_WIDTH: f32 = 22.0;
/// The width of one binding, in UI pixels.
const SLOT_WIDTH: f32 = 150.0;

fn rounded(radius: f32) -> BorderRadius {
    BorderRadius::all(px(radius))
}

fn centred(width: f32) -> Node {
    Node {
        width: px(width),
        height: percent(100),
        justify_content: JustifyContent::Center,
        ..row(0.0)
    }
}

/// Spawns the row for the page's item at `index`, `height` UI pixels high.
pub(super) fn spawn(list: &mut Spawner, kit: &Keycaps, menu: &Menu, index: usize, height: f32) {
    let (theme, Item { label, note, medals, control, picture, .. }) =
        (&kit.theme, &menu.page.items[index]);
    let height = theme.tappable(height);
    let node = Node {
        height: px(height - 3.0),
        flex_shrink: 0.0,
        margin: px(3).bottom(),
        padding: px(12).horizontal(),
        border_radius: rounded(9.0),
        ..row(8.0)
    };
    if let Control::Heading = control {
        list.spawn((
            Node {
                align_items: if theme.touch.is_some() {
                    AlignItems::Center
                } else {
                    AlignItems::End
                },
                ..node
            },
            children![
                (theme.label(label, AMBER), Node { flex_grow: 1.0, ..default() }),
                theme.body(note, 15.0, IVORY)
            ],
        ));
        return;
    }
    let focused = index == menu.focus.row && !menu.hides_focus;
    let (fill, ink) = match control {
        Control::Bind { troubled, .. } => (
            IVORY.with_alpha(if focused { 0.035 } else { 0.0 }),
            if *troubled { EMBER } else { IVORY },
        ),
        Control::Locked if focused => (IVORY.with_alpha(0.05), MIST),
        Control::Locked => (Color::NONE, MIST.with_alpha(0.45)),
        _ if focused => (AMBER, NIGHT),
        _ => (Color::NONE, IVORY),
    };
    let cell = Cell { row: index, column: menu.focus.column };
    list.spawn((node, BackgroundColor(fill), PointerTarget::Cell(cell))).with_children(|line| {
        line.spawn(icon(&kit.art, icon!("pointer"), 12.0, if focused { ink } else { Color::NONE }));
        if let Some(name) = picture
            && let Some(image) = kit.art.find(name)
        {
            let is_mark = name.is_mark();
            line.spawn((
                ImageNode::new(image).with_color(if is_mark { ink } else { Color::WHITE }),
                Node {
                    height: px(if is_mark { 19.0 } else { height - 7.0 }),
                    flex_shrink: 0.0,
                    ..default()
                },
            ));
        }
        line.spawn(theme.heading(
            label,
            if height > 40.0 && !theme.is_phone() {
                19.0
            } else if theme.is_phone() {
                16.5
            } else {
                15.5
            },
        ))
        .insert((
            TextColor(ink),
            TextLayout::no_wrap(),
            Node { flex_grow: 1.0, ..default() },
        ));
        match control {
            Control::Dial { scale, value, .. } => dial(line, kit, index, scale, *value, ink),
            Control::Bind { action, device, troubled } => {
                if *troubled {
                    line.spawn(icon(&kit.art, icon!("raid"), 15.0, EMBER));
                }
                for column in 0..=SLOTS {
                    let here = Cell { row: index, column };
                    let (fill, ink) = if here == menu.focus {
                        (AMBER, NIGHT)
                    } else {
                        (IVORY.with_alpha(0.02), MIST)
                    };
                    let shape = Node {
                        border_radius: rounded(8.0),
                        ..centred(if column < SLOTS { SLOT_WIDTH } else { 56.0 })
                    };
                    line.spawn((shape, BackgroundColor(fill), PointerTarget::Cell(here)))
                        .with_children(|slot| {
                            let bound =
                                kit.settings.bindings[menu.table].of(*action, *device).get(column);
                            if let Some(binding) = bound.filter(|_| column < SLOTS) {
                                kit.for_binding(slot, Seat(menu.seat), *binding, 23.0);
                            } else {
                                slot.spawn(theme.body(
                                    if column < SLOTS { "–" } else { "Reset" },
                                    13.0,
                                    ink,
                                ));
                            }
                        });
                }
            }
            _ => {
                let clipped = Node { overflow: Overflow::clip_x(), min_width: px(0), ..default() };
                line.spawn((
                    clipped,
                    children![(theme.body(note, 13.5, ink), TextLayout::no_wrap())],
                ));
                for (medal, state) in medals {
                    let colour = if *state == MedalState::Held && !focused { AMBER } else { ink };
                    let faint = if focused { 0.55 } else { 0.13 };
                    line.spawn(icon(
                        &kit.art,
                        medal_icon(*medal),
                        18.0,
                        colour.with_alpha(if *state == MedalState::Missing { faint } else { 1.0 }),
                    ));
                }
            }
        }
    });
}

fn dial(
    line: &mut Spawner,
    kit: &Keycaps,
    index: usize,
    scale: &SettingRange,
    value: f32,
    ink: Color,
) {
    let words = scale.describe(value);
    if !scale.slides() {
        let arrow_width = kit.theme.tappable(ARROW_WIDTH);
        let arrow = |step: i32| {
            let turned =
                UiTransform::from_rotation(Rot2::degrees(if step < 0 { 180.0 } else { 0.0 }));
            let picture = (icon(&kit.art, icon!("pointer"), 11.0, ink.with_alpha(0.7)), turned);
            (centred(arrow_width), PointerTarget::Step(index, step), children![picture])
        };
        let name = (kit.theme.body(&words, 15.0, ink), TextLayout::no_wrap());
        line.spawn((
            Node {
                justify_content: JustifyContent::SpaceBetween,
                min_width: px(DIAL_WIDTH + arrow_width - ARROW_WIDTH),
                width: auto(),
                flex_shrink: 0.0,
                ..centred(0.0)
            },
            children![arrow(-1), name, arrow(1)],
        ));
        return;
    }
    let filled = percent(scale.share(value) * 100.0);
    let bar = |width| Node { width, height: px(4), border_radius: BorderRadius::MAX, ..default() };
    let handle = Node {
        position_type: PositionType::Absolute,
        left: filled,
        margin: UiRect { left: px(-6), top: px(-4), ..default() },
        width: px(12),
        height: px(12),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let track = (
        bar(percent(100)),
        BackgroundColor(ink.with_alpha(if ink == NIGHT { 0.45 } else { 0.08 })),
        children![(bar(filled), BackgroundColor(ink)), (handle, BackgroundColor(ink))],
    );
    line.spawn((centred(DIAL_WIDTH - 62.0), PointerTarget::Slider(index), children![track]));
    let figure = Node { justify_content: JustifyContent::End, ..centred(54.0) };
    line.spawn((figure, children![kit.theme.figure(&words, 14.0, ink)]));
}

/// Spawns a scrollbar, unless all of the rows are shown.
pub(super) fn scrollbar(list: &mut Spawner, first: usize, shown: usize, all: usize) {
    let share = |rows: usize| percent(rows as f32 / all as f32 * 100.0);
    if shown < all {
        list.spawn(scrollbar_part(px(0), percent(100), IVORY.with_alpha(0.04)));
        list.spawn(scrollbar_part(share(first), share(shown), MIST));
    }
}

/// The track or the thumb of a scrollbar, beside the right edge of its list.
pub(super) fn scrollbar_part(top: Val, height: Val, colour: Color) -> impl Bundle {
    let (position_type, border_radius) = (PositionType::Absolute, BorderRadius::MAX);
    let node = Node {
        position_type,
        right: px(-10),
        top,
        height,
        width: px(4),
        border_radius,
        ..default()
    };
    (node, BackgroundColor(colour))
}
