//! The card beside a debrief, which counts the points up to a rank.

use bevy::prelude::*;
use tidewell_content::Rank;
use tidewell_game::flow::{FormerBest, MenuFeedback, Screen};
use tidewell_math::ease::smoothstep;
use tidewell_sim::points::Tally;
use tidewell_sim::{Outcome, Progress, RunStats, Session};
use tidewell_view::{AMBER, AQUA, DrawSystems, EMBER, IVORY, MINT};

use crate::popups::award_name;
use crate::theme::{MIST, NIGHT, Theme, column, panel, row, set_text, show, thousands};

/// Seconds until the first line, and between lines.
const PACE: (f32, f32) = (0.9, 0.2);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Debrief), spawn)
        .add_systems(Update, count_up.in_set(DrawSystems::Finish));
}

/// With the seconds since the debrief opened.
#[derive(Component)]
struct Card(f32);

/// It shows in its turn, and adds its points to the total.
#[derive(Component)]
struct Line {
    turn: usize,
    points: Option<i64>,
}

#[derive(Component)]
struct Total(f32);

pub(super) fn rank_colour(rank: Rank) -> Color {
    match rank {
        Rank::C => MIST,
        Rank::B => AQUA,
        Rank::A => MINT,
        Rank::S => AMBER,
    }
}

fn spawn(
    mut commands: Commands,
    (session, progress, stats): (Res<Session>, Res<Progress>, Res<RunStats>),
    (theme, best): (Res<Theme>, Res<FormerBest>),
) {
    if progress.outcome != Some(Outcome::Won) {
        return;
    }
    let tally = Tally::of(&session, &progress, &stats);
    let earned = progress
        .ledger
        .earned
        .iter()
        .map(|(award, points)| (award_name(*award), i64::from(*points)));
    let costs = [("Hull lost", tally.hull_cost), ("Retries", tally.retry_cost)];
    let lines: Vec<_> = earned
        .chain(costs.map(|(name, cost)| (name, -i64::from(cost))))
        .filter(|it| it.1 != 0)
        .collect();

    let rank = tally.rank(&session);
    let record = match best.0 {
        _ if stats.partial => String::new(),
        Some(best) if best >= tally.points => format!("Best {}", thousands(best)),
        Some(best) => format!("New best, from {}", thousands(best)),
        None => String::new(),
    };
    let next = tally
        .next_rank(&session)
        .map(|(rank, least)| format!("{} at {}", <&str>::from(rank), thousands(least)));
    let spread = || Node { justify_content: JustifyContent::SpaceBetween, ..row(12.0) };
    let place = Node {
        position_type: PositionType::Absolute,
        right: px(28),
        top: percent(50),
        width: px(272),
        ..column(6.0)
    };
    let card = (
        Card(0.0),
        DespawnOnExit(Screen::Debrief),
        panel(place),
        GlobalZIndex(1),
        Visibility::Hidden,
    );
    commands.spawn(card).insert(BackgroundColor(NIGHT)).with_children(|card| {
        card.spawn(
            theme.label(if stats.is_assisted { "Points, with help" } else { "Points" }, AMBER),
        );
        for (turn, (name, points)) in lines.iter().enumerate() {
            let (sign, colour) = if *points < 0 { ("−", EMBER) } else { ("", IVORY) };
            let figure = theme.figure(
                &format!("{sign}{}", thousands(points.unsigned_abs() as u32)),
                16.0,
                colour,
            );
            card.spawn((
                Line { turn, points: Some(*points) },
                spread(),
                children![theme.body(name, 15.0, MIST), figure],
            ));
        }
        card.spawn((
            Node { height: px(1), margin: px(4).vertical(), ..default() },
            BackgroundColor(MIST.with_alpha(0.25)),
        ));
        let last = || Line { turn: lines.len() + 2, points: None };
        let medal = Node {
            width: px(92),
            height: px(92),
            border: px(4).all(),
            border_radius: BorderRadius::MAX,
            justify_content: JustifyContent::Center,
            ..row(0.0)
        };
        card.spawn(spread()).with_children(|foot| {
            foot.spawn(column(2.0)).with_children(|words| {
                words.spawn((Total(0.0), theme.figure("", 34.0, IVORY)));
                for (note, colour) in [(record, AMBER), (next.unwrap_or_default(), MIST)]
                    .into_iter()
                    .filter(|it| !it.0.is_empty())
                {
                    words.spawn((last(), theme.body(&note, 14.0, colour)));
                }
            });
            foot.spawn((
                last(),
                medal,
                BorderColor::all(rank_colour(rank)),
                BackgroundColor(rank_colour(rank).with_alpha(0.06)),
            ))
            .with_children(|medal| {
                _ = medal
                    .spawn(theme.heading(rank.into(), 58.0))
                    .insert(TextColor(rank_colour(rank)))
            });
        });
    });
}

fn count_up(
    (time, theme): (Res<Time>, Res<Theme>),
    card: Single<(&mut Card, &mut Node, &mut UiTransform), Without<Line>>,
    mut lines: Query<(&Line, &mut Visibility, &mut UiTransform, Has<Children>)>,
    total: Single<(&mut Total, &mut Text)>,
    mut feedback: MessageWriter<MenuFeedback>,
) {
    let (mut card, mut node, mut transform) = card.into_inner();
    let before = card.0;
    card.0 += time.delta_secs();
    // With large text there is room only for the line among the figures.
    show(&mut node, !theme.is_cramped());
    transform.translation = Val2::percent(140.0 * smoothstep(0.75, 0.25, card.0).powi(2), -50.0);

    let mut sum = 0;
    for (line, mut visibility, mut transform, is_row) in &mut lines {
        let due = PACE.0 + line.turn as f32 * PACE.1;
        *visibility = if card.0 < due { Visibility::Hidden } else { Visibility::Inherited };
        let is_medal = is_row && line.points.is_none();
        transform.scale = Vec2::splat(
            1.0 + smoothstep(due + 0.2, due, card.0) * if is_medal { 1.0 } else { 0.06 },
        );
        sum += line.points.filter(|_| card.0 >= due).unwrap_or(0);
        if is_row && (before..card.0).contains(&due) {
            feedback.write(if is_medal { MenuFeedback::Ranked } else { MenuFeedback::Counted });
        }
    }
    let (mut total, mut text) = total.into_inner();
    total.0.smooth_nudge(&(sum.max(0) as f32), 22.0, time.delta_secs());
    set_text(&mut text, &thousands(total.0.round() as u32));
}
