//! The figures and medals of a mission that was won.

use bevy::prelude::*;
use tidewell_content::Medal;
use tidewell_math::clock::DT;
use tidewell_sim::points::Tally;
use tidewell_sim::{Progress, RunStats, Session};
use tidewell_view::{AMBER, AQUA, IVORY, icon};

use super::tally::rank_colour;
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, column, format_thousands, format_time, icon, medal_icon, row};

/// Spawns the list of a won mission's figures and medals.
pub fn spawn(
    parent: &mut Spawner,
    kit: &Keycaps,
    session: &Session,
    progress: &Progress,
    stats: &RunStats,
) {
    let (mission, theme) = (&session.mission, &kit.theme);
    let (par, earned) = (mission.par, progress.medals(mission, stats));
    let crew = mission.crew();
    let medals = [
        (
            Medal::Lives,
            "Crew",
            progress.crew_saved(mission).to_string(),
            Some(format!("of {crew}")),
        ),
        (
            Medal::Fuel,
            "Tanks burned",
            format!("{:.2}", progress.fuel_burned),
            par.map(|it| format!("par {:.2}", it.fuel)),
        ),
        (
            Medal::Time,
            "Time",
            format_time(stats.steps as f32 * DT),
            par.map(|it| format!("par {}", format_time(it.seconds as f32))),
        ),
    ];
    let medals = medals.map(|(medal, name, figure, par)| match earned.contains(&medal) {
        true if stats.is_assisted => {
            (medal_icon(medal), MIST, name, figure, par.unwrap_or_default())
        }
        true => (medal_icon(medal), AMBER, name, figure, par.unwrap_or_default()),
        false => (medal_icon(medal), MIST.with_alpha(0.2), name, figure, par.unwrap_or_default()),
    });
    let fish = [
        (icon!("fish"), "Fish set free", progress.fish.freed),
        (icon!("tide"), "Fish led to safety", progress.fish_saved()),
    ];
    let fish =
        fish.map(|(picture, name, count)| (picture, AQUA, name, count.to_string(), String::new()));

    // With large text, this line stands in for the card.
    let tally = Tally::of(session, progress, stats);
    let rank = tally.rank(session);
    let points = theme.is_cramped().then(|| {
        (
            icon!("points"),
            rank_colour(rank),
            "Points",
            format_thousands(tally.points),
            format!("rank {}", <&str>::from(rank)),
        )
    });
    let fish = fish.into_iter().skip(usize::from(points.is_some()));
    let list = Node { width: px(286), margin: px(19).bottom(), flex_shrink: 0.0, ..column(7.0) };
    parent.spawn(list).with_children(|list| {
        for (picture, colour, name, figure, note) in points.into_iter().chain(medals).chain(fish) {
            let name = (
                theme.body(name, 15.0, MIST),
                TextLayout::no_wrap(),
                Node { flex_grow: 1.0, ..default() },
            );
            let ink = if colour == AMBER { AMBER } else { MIST };
            let note = (
                theme.body(&note, 12.0, ink),
                TextLayout::no_wrap(),
                Node { width: px(56), ..default() },
            );
            list.spawn((
                row(9.0),
                children![
                    icon(&kit.art, picture, 25.0, colour),
                    name,
                    theme.figure(&figure, 17.0, IVORY),
                    note
                ],
            ));
        }
    });
}
