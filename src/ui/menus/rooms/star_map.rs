//! The campaign as a chart: three stars, each with its missions strung below it on the course
//! flown.

use bevy::math::ops;
use bevy::prelude::*;
use tidewell_game::flow::{Control, Menu, MissionList};
use tidewell_view::{AMBER, IVORY, art, icon};

use super::{FLOOR, medals, picture, room_items, square};
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, column, icon, pinned, row};

/// The distance from one mission to the next below it, in UI pixels.
const STEP: f32 = 66.0;
/// The width and height of a mission's emblem, in UI pixels.
const EMBLEM: f32 = 60.0;

/// Where the middle of a mission's emblem is on the stage.
fn middle(column: usize, place: usize) -> Vec2 {
    let sway = 46.0 * ops::sin(place as f32 * 1.15 + column as f32 * 2.0);
    FLOOR.min
        + Vec2::new(FLOOR.width() / 3.0 * column as f32 + 92.0 + sway, 52.0 + STEP * place as f32)
}

/// Draws the campaign's stars and missions, joined by dotted lines, with locks and medals.
pub(super) fn spawn(stage: &mut Spawner, kit: &Keycaps, menu: &Menu, missions: &MissionList) {
    let theme = &kit.theme;
    for it in room_items(menu) {
        let (at, is_open) =
            (middle(it.column, it.place), !matches!(it.item.control, Control::Locked));
        let mut from = middle(it.column, it.place.saturating_sub(1));
        if it.place == 0
            && let Some((name, colour)) = &missions.campaign[it.row].star
        {
            from = Vec2::new(at.x, FLOOR.min.y - 26.0);
            let star = ImageNode::new(kit.art.get(art!("chart/star"))).with_color((*colour).into());
            stage.spawn((pinned(Rect::from_center_size(from, Vec2::splat(170.0))), star));
            let beside =
                Rect::from_corners(from + Vec2::new(42.0, -14.0), from + Vec2::new(250.0, 14.0));
            stage
                .spawn((pinned(beside), theme.heading(name, 21.0)))
                .insert(TextColor((*colour).into()));
        }
        for dot in (1..8)
            .map(|dot| from.lerp(at, dot as f32 / 8.0))
            .filter(|dot| dot.distance(from).min(dot.distance(at)) > EMBLEM / 2.0)
        {
            let node = Node {
                border_radius: BorderRadius::MAX,
                ..pinned(Rect::from_center_size(dot, Vec2::splat(4.0)))
            };
            stage.spawn((
                node,
                BackgroundColor(if is_open { AMBER } else { MIST.with_alpha(0.15) }),
            ));
        }
        let corner = at - Vec2::new(EMBLEM / 2.0 + 9.0, STEP / 2.0);
        stage
            .spawn(it.tile(Rect::from_corners(corner, corner + Vec2::new(270.0, STEP)), 0.0))
            .with_children(|tile| {
                let tint = if is_open { Color::WHITE } else { Color::srgb(0.2, 0.24, 0.33) };
                let centred = Node {
                    align_items: AlignItems::Center,
                    justify_content: JustifyContent::Center,
                    ..square(EMBLEM)
                };
                let mut emblem = tile.spawn(picture(kit, it.item, centred, tint));
                if !is_open {
                    emblem.with_child(icon(&kit.art, icon!("lock"), 20.0, MIST.with_alpha(0.6)));
                }
                tile.spawn(column(2.0)).with_children(|words| {
                    words.spawn((
                        theme.body(
                            &it.item.label,
                            16.0,
                            if is_open { IVORY } else { MIST.with_alpha(0.3) },
                        ),
                        TextLayout::no_wrap(),
                    ));
                    if it.item.is_held {
                        words.spawn(row(3.0)).with_children(|line| {
                            medals(line, kit, it.item, 15.0);
                            line.spawn((
                                theme.body(&it.item.note, 11.5, MIST),
                                TextLayout::no_wrap(),
                            ));
                        });
                    } else if is_open {
                        words.spawn(theme.label(
                            if it.item.note.is_empty() { "New" } else { &it.item.note },
                            AMBER,
                        ));
                    }
                });
            });
    }
}
