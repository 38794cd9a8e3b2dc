//! The debrief's heading and figures.

use bevy::ecs::relationship::RelatedSpawnerCommands;
use bevy::prelude::*;

use super::theme::*;
use crate::math::clock::DT;
use crate::sim::{Outcome, Progress, Session, Tally};
use crate::view::*;

pub fn spawn(
    page: &mut RelatedSpawnerCommands<ChildOf>,
    theme: &Theme,
    art: &Art,
    session: &Session,
    progress: &Progress,
    tally: &Tally,
) {
    page.spawn(theme.label(&session.mission.title, AMBER));
    if progress.outcome != Some(Outcome::Won) {
        page.spawn(theme.heading("Hull breached", 40.0));
        page.spawn(theme.body("Your last plunge or breach is a checkpoint.", 16.0, MIST));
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
