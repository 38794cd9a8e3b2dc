//! The card beside a voyage's debrief: the way that it flew, its build and its score.

use bevy::prelude::*;
use tidewell_content::{Catalog, StableId};
use tidewell_sim::voyage::SystemRoute;
use tidewell_sim::{Progress, Session};
use tidewell_view::{AMBER, AQUA, IVORY, icon};

use super::card;
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, NIGHT, column, format_thousands, icon, pinned, row};

/// The side of one system's map, in UI pixels.
const MAP_SIZE: f32 = 184.0;
/// The most systems that have a map. A longer voyage shows its latest.
const MOST_MAPS: usize = 3;

/// Spawns the card. `best` is the score that the voyage had to beat.
pub(super) fn spawn(
    root: &mut Spawner,
    kit: &Keycaps,
    session: &Session,
    progress: &Progress,
    best: Option<u32>,
) {
    let (theme, catalog, routes) = (&kit.theme, &session.catalog, &progress.voyage.route);
    let score = progress.ledger.total();
    card::aside(root, kit, MAP_SIZE * MOST_MAPS as f32 + 56.0, |plate| {
        plate
            .spawn(Node { justify_content: JustifyContent::SpaceBetween, ..row(12.0) })
            .with_children(|line| {
                line.spawn((
                    row(10.0),
                    children![
                        icon(&kit.art, icon!("points"), 26.0, AMBER),
                        theme.figure(&format_thousands(score), 34.0, IVORY)
                    ],
                ));
                let record = best.map(|best| {
                    format!(
                        "{} {}",
                        if score > best { "New best, from" } else { "Best" },
                        format_thousands(best)
                    )
                });
                line.spawn(theme.body(&record.unwrap_or_default(), 14.0, AMBER));
            });
        plate
            .spawn(Node {
                align_items: AlignItems::Start,
                justify_content: JustifyContent::Center,
                ..row(8.0)
            })
            .with_children(|maps| {
                for route in &routes[routes.len().saturating_sub(MOST_MAPS)..] {
                    maps.spawn(Node { width: px(MAP_SIZE), ..column(3.0) }).with_children(
                        |system| {
                            system.spawn(theme.label(&route.centre.to_name(), AMBER));
                            map(system, kit, route, catalog);
                            for (number, stop) in (1..).zip(&route.stops) {
                                let (note, ink) =
                                    if stop.was_first { ("", IVORY) } else { (", too late", MIST) };
                                system.spawn(theme.body(
                                    &format!(
                                        "{number}. {} ({}{note})",
                                        stop.world.to_name(),
                                        stop.ocean
                                    ),
                                    12.5,
                                    ink,
                                ));
                            }
                        },
                    );
                }
            });
        plate.spawn(theme.label("Your build", AMBER));
        card::icons(
            plate,
            kit,
            &Vec::from_iter(progress.fittings.iter().map(|id| catalog[*id].icon())),
            MAP_SIZE * MOST_MAPS as f32,
        );
        let school = progress
            .voyage
            .tank
            .iter()
            .map(|(species, heads)| format!("{heads} {}", catalog[*species].name));
        plate.spawn(theme.body(&Vec::from_iter(school).join(", "), 13.0, MIST));
    });
}

fn map(system: &mut Spawner, kit: &Keycaps, route: &SystemRoute, catalog: &Catalog) {
    let points = || route.track.iter().map(|point| IVec2::from(*point).as_vec2());
    let reach = points().map(|point| point.abs().max_element()).fold(1.0, f32::max);
    let place = |point: Vec2| {
        point * Vec2::new(1.0, -1.0) / reach * (MAP_SIZE / 2.0 - 14.0) + MAP_SIZE / 2.0
    };
    let disc = |at: Vec2, size: f32, colour: Color| {
        let round = Node {
            border_radius: BorderRadius::MAX,
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..pinned(Rect::from_center_size(at, Vec2::splat(size)))
        };
        (round, BackgroundColor(colour))
    };
    let sheet = Node {
        width: px(MAP_SIZE),
        height: px(MAP_SIZE),
        border_radius: BorderRadius::all(px(12)),
        ..default()
    };
    system.spawn((sheet, BackgroundColor(AQUA.with_alpha(0.012)))).with_children(|sheet| {
        sheet.spawn(disc(place(Vec2::ZERO), 11.0, AMBER));
        for (from, to) in points().map(place).zip(points().map(place).skip(1)) {
            let piece = pinned(Rect::from_center_size(
                from.midpoint(to),
                Vec2::new(from.distance(to) + 1.0, 2.0),
            ));
            sheet.spawn((
                piece,
                UiTransform::from_rotation(Rot2::radians((to - from).to_angle())),
                BackgroundColor(AQUA.with_alpha(0.6)),
            ));
        }
        for (number, stop) in (1..).zip(&route.stops) {
            let ocean = catalog.oceans.iter().find(|it| StableId::new(&it.name) == stop.ocean);
            let colour = ocean
                .filter(|_| stop.was_first)
                .map_or(MIST, |it| Color::from(it.palette.shallows).mix(&Color::WHITE, 0.3));
            let label = kit.theme.figure(&format!("{number}"), 12.0, NIGHT);
            sheet.spawn((
                disc(place(IVec2::from(stop.at).as_vec2()), 19.0, colour),
                children![label],
            ));
        }
    });
}
