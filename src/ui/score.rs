//! The running points.

use bevy::prelude::*;
use tidewell_math::ease::catch_up;
use tidewell_sim::ocean::Escort;
use tidewell_sim::points::Tally;
use tidewell_sim::{Progress, RunStats, Session};
use tidewell_view::{AMBER, Art, DrawSystems, EMBER, IVORY, icon};

use super::theme::{Theme, format_thousands, icon, row, set_text, show};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_points.in_set(DrawSystems::Finish));
}

/// A part of the row that shows the running points.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum PointsPart {
    Row,
    Total,
    Multiplier,
}

/// The row that shows the running points and the escort's multiplier.
pub(super) fn points(theme: &Theme, art: &Art) -> impl Bundle + use<> {
    (
        PointsPart::Row,
        row(8.0),
        children![
            icon(art, icon!("points"), 17.0, AMBER),
            (
                PointsPart::Total,
                theme.figure("", 21.0, IVORY),
                Node { flex_grow: 1.0, ..default() }
            ),
            (PointsPart::Multiplier, theme.heading("", 21.0)),
        ],
    )
}

/// The total rolls toward its value, and the multiplier jumps when it changes.
fn show_points(
    (session, progress, stats, time): (Res<Session>, Res<Progress>, Res<RunStats>, Res<Time>),
    escorts: Query<&Escort>,
    mut parts: Query<(
        Ref<PointsPart>,
        &mut Node,
        &mut UiTransform,
        Option<(&mut Text, &mut TextColor)>,
    )>,
    mut rolled: Local<f32>,
) {
    let points = Tally::of(&session, &progress, &stats).points as f32;
    let is_new = parts.iter().any(|(part, ..)| part.is_added());
    *rolled = rolled.lerp(points, if is_new { 1.0 } else { catch_up(9.0, time.delta_secs()) });
    let multiplier =
        session.catalog.escort.multiplier(escorts.iter().map(Escort::room).max().unwrap_or(0));
    for (part, mut node, mut transform, text) in &mut parts {
        match (*part, text) {
            (PointsPart::Total, Some((mut text, mut colour))) => {
                set_text(&mut text, &format_thousands(rolled.round() as u32));
                colour.set_if_neq(TextColor(if *rolled > points + 5.0 { EMBER } else { IVORY }));
            }
            (PointsPart::Multiplier, Some((mut text, mut colour))) => {
                let words = if multiplier > 1 { format!("×{multiplier}") } else { String::new() };
                let size = if text.0 == words {
                    transform.scale.x.lerp(1.0, catch_up(7.0, time.delta_secs()))
                } else {
                    1.8
                };
                transform.scale = Vec2::splat(size);
                set_text(&mut text, &words);
                colour.set_if_neq(TextColor(AMBER));
            }
            _ => show(&mut node, session.mission.rules.keeps_score),
        }
    }
}
