//! The card beside a debrief, which counts the points up to a rank.

use bevy::prelude::*;
use tidewell_content::Rank;
use tidewell_game::flow::{MenuFeedback, PreviousBestPoints, Screen};
use tidewell_math::ease::smoothstep;
use tidewell_sim::points::Tally;
use tidewell_sim::{Outcome, Progress, RunStats, Session};
use tidewell_view::{AMBER, AQUA, DrawSystems, EMBER, IVORY, MINT};

use crate::popups::award_name;
use crate::theme::{MIST, NIGHT, Theme, column, format_thousands, panel, row, set_text, show};

/// Seconds until the first line appears.
const FIRST_LINE_DELAY: f32 = 0.9;
/// Seconds between one line and the next.
const LINE_INTERVAL: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Debrief), spawn)
        .add_systems(Update, count_up.in_set(DrawSystems::Finish));
}

/// The panel that counts up the points.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Tally card"))]
struct TallyCard {
    /// Seconds since the debrief opened.
    age: f32,
}

/// A part of the card that appears in its turn.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct TallyLine {
    /// Its place in the order of appearing, from 0.
    turn: usize,
    /// What it adds to the total. The rank and the notes beside it add nothing.
    points: Option<i64>,
}

/// The text of the total, which rolls toward the sum of the lines that have appeared.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct TallyTotal {
    /// The points that it shows now.
    shown: f32,
}

/// The colour in which a rank is shown.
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
    (theme, best): (Res<Theme>, Res<PreviousBestPoints>),
) {
    if progress.outcome != Some(Outcome::Won) || session.mission.is_voyage() {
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
        Some(best) if best >= tally.points => format!("Best {}", format_thousands(best)),
        Some(best) => format!("New best, from {}", format_thousands(best)),
        None => String::new(),
    };
    let next = tally
        .next_rank(&session)
        .map(|(rank, least)| format!("{} at {}", <&str>::from(rank), format_thousands(least)));
    let spread = || Node { justify_content: JustifyContent::SpaceBetween, ..row(12.0) };
    let place = Node {
        position_type: PositionType::Absolute,
        right: px(28),
        top: percent(50),
        width: px(272),
        ..column(6.0)
    };
    let card = (
        TallyCard { age: 0.0 },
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
                &format!("{sign}{}", format_thousands(points.unsigned_abs() as u32)),
                16.0,
                colour,
            );
            card.spawn((
                TallyLine { turn, points: Some(*points) },
                spread(),
                children![theme.body(name, 15.0, MIST), figure],
            ));
        }
        card.spawn((
            Node { height: px(1), margin: px(4).vertical(), ..default() },
            BackgroundColor(MIST.with_alpha(0.25)),
        ));
        let last = || TallyLine { turn: lines.len() + 2, points: None };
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
                words.spawn((TallyTotal { shown: 0.0 }, theme.figure("", 34.0, IVORY)));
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
    card: Single<(&mut TallyCard, &mut Node, &mut UiTransform), Without<TallyLine>>,
    mut lines: Query<(&TallyLine, &mut Visibility, &mut UiTransform, Has<Children>)>,
    total: Single<(&mut TallyTotal, &mut Text)>,
    mut feedback: MessageWriter<MenuFeedback>,
) {
    let (mut card, mut node, mut transform) = card.into_inner();
    let before = card.age;
    card.age += time.delta_secs();
    // With large text there is room only for the line among the figures.
    show(&mut node, !theme.is_cramped());
    transform.translation = Val2::percent(140.0 * smoothstep(0.75, 0.25, card.age).powi(2), -50.0);

    let mut sum = 0;
    for (line, mut visibility, mut transform, is_row) in &mut lines {
        let due = FIRST_LINE_DELAY + line.turn as f32 * LINE_INTERVAL;
        *visibility = if card.age < due { Visibility::Hidden } else { Visibility::Inherited };
        let is_medal = is_row && line.points.is_none();
        transform.scale = Vec2::splat(
            1.0 + smoothstep(due + 0.2, due, card.age) * if is_medal { 1.0 } else { 0.06 },
        );
        sum += line.points.filter(|_| card.age >= due).unwrap_or(0);
        if is_row && (before..card.age).contains(&due) {
            feedback.write(if is_medal { MenuFeedback::Ranked } else { MenuFeedback::Counted });
        }
    }
    let (mut total, mut text) = total.into_inner();
    total.shown.smooth_nudge(&(sum.max(0) as f32), 22.0, time.delta_secs());
    set_text(&mut text, &format_thousands(total.shown.round() as u32));
}
