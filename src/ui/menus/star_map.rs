//! The campaign as a chart: each system's star, and its missions as worlds on their orbits.

use bevy::prelude::*;

use super::SHADE;
use super::pointer::PointerTarget;
use crate::flow::{Cell, Control, Menu, MissionList};
use crate::ui::keycaps::{Keycaps, Spawner};
use crate::ui::theme::*;
use crate::view::*;

/// From the page's right edge and its middle, in UI pixels.
const SYSTEMS: [Vec2; 3] =
    [Vec2::new(-520.0, -150.0), Vec2::new(-185.0, -25.0), Vec2::new(-470.0, 165.0)];
/// The innermost orbit's radius, and the step to each next.
const ORBITS: (f32, f32) = (62.0, 26.0);

fn disc(centre: Vec2, radius: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(centre.x - radius),
        top: px(centre.y - radius),
        width: px(radius * 2.0),
        height: px(radius * 2.0),
        border_radius: BorderRadius::MAX,
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        ..default()
    }
}

fn shaded(art: &Art, name: &AssetName, colour: Color) -> ImageNode {
    ImageNode::new(art.get(name)).with_color(colour)
}

pub(super) fn spawn(root: &mut Spawner, kit: &Keycaps, menu: &Menu, missions: &MissionList) {
    let (theme, catalog) = (&kit.theme, &missions.library.catalog);
    let systems = missions.campaign.chunk_by(|a, b| a.star == b.star);
    let (mut rows, mut last) = (0.., None::<Vec2>);
    for (missions, offset) in systems.zip(SYSTEMS) {
        let (centre, sun) = (theme.size * Vec2::new(1.0, 0.5) + offset, missions[0].star.as_ref());
        // Without this, a moon in the live sky would pass for one of the worlds.
        let outermost = ORBITS.0 + ORBITS.1 * (missions.len() - 1) as f32;
        root.spawn((disc(centre, outermost), BackgroundColor(SHADE.with_alpha(0.94))));
        root.spawn((
            disc(centre, 66.0),
            shaded(&kit.art, art!("chart/star"), sun.map_or(IVORY, |(_, colour)| (*colour).into())),
        ));
        let name = theme.label(sun.map_or("", |(name, _)| name), MIST);
        root.spawn((disc(centre - Vec2::Y * 45.0, 60.0), children![name]));

        for (place, (mission, row)) in (0..).zip(missions.iter().zip(rows.by_ref())) {
            let radius = ORBITS.0 + ORBITS.1 * place as f32;
            let way = Vec2::from_angle(3.5 + 1.15 * place as f32 + offset.y / 70.0);
            let (at, item) = (centre + way * radius, &menu.page.items[row]);
            let (open, focused) = (!matches!(item.control, Control::Locked), row == menu.focus.row);
            root.spawn((
                Node { border: px(1).all(), ..disc(centre, radius) },
                BorderColor::all(MIST.with_alpha(0.06)),
            ));
            if let Some(from) = last.replace(at).filter(|_| open) {
                let dots = (from.distance(at) / 9.0) as u32;
                for dot in
                    (2..dots.saturating_sub(1)).map(|dot| from.lerp(at, dot as f32 / dots as f32))
                {
                    root.spawn((disc(dot, 1.3), BackgroundColor(AMBER.with_alpha(0.6))));
                }
            }
            let ocean = mission.ocean.map(|ocean| catalog[ocean].palette);
            let colour = ocean.filter(|_| open).map_or(Color::srgb(0.3, 0.36, 0.46), |it| {
                Color::from(it.shallows).mix(&it.horizon.into(), 0.3).lighter(0.12)
            });
            let size = if place + 1 == missions.len() { 21.0 } else { 16.0 };
            let sunward = UiTransform::from_rotation(Rot2::radians((-way).to_angle()));
            root.spawn((
                disc(at, size),
                shaded(&kit.art, art!("chart/world"), colour),
                sunward,
                PointerTarget::Cell(Cell { row, column: 0 }),
            ));
            let badge = if !open {
                Some((icon!("lock"), MIST))
            } else {
                (size > 20.0).then_some((icon!("boss"), HOSTILE))
            };
            if let Some((name, colour)) = badge {
                root.spawn((disc(at, size), children![icon(&kit.art, name, 15.0, colour)]));
            }
            if focused {
                root.spawn((disc(at, size + 9.0), shaded(&kit.art, art!("marks/goal"), AMBER)));
            }
            for (slot, (medal, _)) in (-1..).zip(&item.medals).filter(|(_, (_, held))| *held) {
                let under = at + Vec2::new(slot as f32 * 13.0, size + 9.0);
                root.spawn((
                    disc(under, 6.0),
                    ImageNode::new(kit.art.get(medal_icon(*medal))).with_color(AMBER),
                ));
            }
        }
    }
}
