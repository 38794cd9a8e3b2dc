//! The figures of a mission that was won.

use bevy::prelude::*;

use crate::math::clock::DT;
use crate::sim::{Progress, Session, Tally};
use crate::ui::keycaps::{Keycaps, Spawner};
use crate::ui::theme::*;
use crate::view::*;

pub const HEIGHT: f32 = 186.0;

pub fn spawn(
    parent: &mut Spawner,
    kit: &Keycaps,
    session: &Session,
    progress: &Progress,
    tally: &Tally,
) {
    let list = Node { width: px(270), height: px(HEIGHT), flex_shrink: 0.0, ..column(8.0) };
    parent.spawn(list).with_children(|list| {
        for (picture, name, figure) in [
            ("crew", "Crew brought home", progress.crew_saved(&session.mission).to_string()),
            ("fish", "Fish set free", progress.fish_freed.to_string()),
            ("tide", "Fish led to safety", progress.fish_saved().to_string()),
            ("fuel", "Tanks of fuel burned", format!("{:.2}", progress.fuel_burned)),
            ("clock", "Time", clock(tally.beats as f32 * DT)),
            ("hull", "Retries", tally.retries.to_string()),
        ] {
            let name = (
                kit.theme.body(name, 16.0, MIST),
                TextLayout::no_wrap(),
                Node { flex_grow: 1.0, ..default() },
            );
            list.spawn((
                row(10.0),
                children![
                    icon(&kit.art, picture, 18.0, AQUA),
                    name,
                    kit.theme.figure(&figure, 17.0, IVORY)
                ],
            ));
        }
    });
}
