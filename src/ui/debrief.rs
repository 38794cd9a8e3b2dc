//! The debrief's heading and figures.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::theme::*;
use crate::math::clock::DT;
use crate::sim::{Outcome, Progress, Session, Tally, Vitals};
use crate::view::*;

pub fn spawn(
    page: &mut RelatedSpawnerCommands<ChildOf>,
    theme: &Theme,
    art: &Art,
    session: &Session,
    progress: &Progress,
    tally: &Tally,
    vitals: &Vitals,
) {
    page.spawn(theme.label(&session.mission.title, AMBER));
    if progress.outcome != Some(Outcome::Won) {
        let cause = if vitals.hull > 0.0 { "The pod was lost" } else { "Hull breached" };
        page.spawn(theme.heading(cause, 40.0));
        page.spawn(theme.body("A retry keeps every goal that you have reached.", 16.0, MIST));
        return;
    }
    page.spawn(theme.heading("Mission complete", 40.0));
    page.spawn(Node { margin: UiRect::top(px(10)), width: px(300), ..column(9.0) }).with_children(
        |list| {
            for (picture, name, figure) in [
                ("crew", "Crew brought home", progress.crew_saved(&session.mission).to_string()),
                ("fish", "Fish set free", progress.fish_freed.to_string()),
                ("tide", "Fish led to safety", progress.fish_saved().to_string()),
                ("fuel", "Tanks of fuel burned", format!("{:.2}", progress.fuel_burned)),
                ("clock", "Time", clock(tally.beats as f32 * DT)),
                ("hull", "Retries", tally.retries.to_string()),
            ] {
                let name = (
                    theme.body(name, 16.0, MIST),
                    TextLayout::no_wrap(),
                    Node { flex_grow: 1.0, ..default() },
                );
                list.spawn((
                    row(10.0),
                    children![
                        icon(art, picture, 18.0, AQUA),
                        name,
                        theme.figure(&figure, 17.0, IVORY)
                    ],
                ));
            }
        },
    );
}
