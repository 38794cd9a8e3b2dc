//! What frames a staged moment: black bars, a boss's name, and the opening's words and title.

use bevy::prelude::*;
use bevy::text::LetterSpacing;
use tidewell_game::flow::{OPENING_LENGTH, Playing, Screen};
use tidewell_math::clock::DT;
use tidewell_math::ease::smoothstep;
use tidewell_sim::{RunStats, Session, SimEvent, SimEventKind};
use tidewell_view::{Direction, DrawSystems, HOSTILE, IVORY};

use super::theme::{MIST, Theme, wrapping};
use super::{Hud, radio};

/// A bar's height, in hundredths of the picture's.
const BAR: f32 = 10.0;
/// Seconds after a boss arrives at which its name comes up, and goes.
const BILLING: (f32, f32) = (1.2, 3.6);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_bars).add_systems(
        Update,
        (draw_bars, bill_boss, fade_billing, open).in_set(DrawSystems::Finish),
    );
}

#[derive(Component)]
struct Bar;

/// With the seconds since the boss arrived.
#[derive(Component)]
struct BossTitleCard(f32);

#[derive(Component)]
struct Opening;

/// It hides the cuts at both ends of the opening.
#[derive(Component)]
struct Curtain;

fn across() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        justify_content: JustifyContent::Center,
        ..default()
    }
}

fn spawn_bars(mut commands: Commands) {
    for node in [Node { top: px(0), ..across() }, Node { bottom: px(0), ..across() }] {
        commands.spawn((Bar, node, BackgroundColor(Color::BLACK), GlobalZIndex(-1)));
    }
}

fn draw_bars(
    (direction, playing): (Res<Direction>, Res<Playing>),
    mut bars: Query<&mut Node, With<Bar>>,
) {
    let share = if playing.is_opening() { 1.0 } else { direction.share() };
    for bar in &mut bars {
        bar.map_unchanged(|it| &mut it.height).set_if_neq(percent(BAR * share));
    }
}

fn bill_boss(
    mut commands: Commands,
    (session, theme, screen): (Res<Session>, Res<Theme>, Res<State<Screen>>),
    mut events: MessageReader<SimEvent>,
) {
    for event in events.read().filter(|_| **screen == Screen::Playing) {
        if let SimEventKind::BossArrived(kind) = event.kind
            && let Some(boss) = &session.catalog[kind].boss
        {
            let name = theme.heading(&boss.title.to_uppercase(), theme.size.y * 0.075);
            commands.spawn((Hud, Node { bottom: percent(BAR + 4.0), ..across() })).with_children(
                |root| {
                    root.spawn((
                        BossTitleCard(0.0),
                        name,
                        TextShadow::default(),
                        LetterSpacing::Px(14.0),
                    ))
                    .insert(TextColor(Color::NONE));
                },
            );
        }
    }
}

fn fade_billing(
    mut commands: Commands,
    time: Res<Time>,
    mut names: Query<(&mut BossTitleCard, &mut TextColor, &mut TextShadow, &ChildOf)>,
) {
    for (mut billing, mut colour, mut shadow, root) in &mut names {
        billing.0 += time.delta_secs();
        let shown = smoothstep(BILLING.0, BILLING.0 + 0.5, billing.0)
            * smoothstep(BILLING.1, BILLING.1 - 0.5, billing.0);
        (colour.0, shadow.color) = (IVORY.with_alpha(shown), HOSTILE.darker(0.2).with_alpha(shown));

        if billing.0 > BILLING.1 {
            commands.entity(root.parent()).despawn();
        }
    }
}

fn open(
    mut commands: Commands,
    (playing, stats, theme): (Res<Playing>, Res<RunStats>, Res<Theme>),
    root: Option<Single<Entity, With<Opening>>>,
    curtain: Option<Single<&mut BackgroundColor, With<Curtain>>>,
) {
    match (playing.is_opening(), root) {
        (false, Some(root)) => commands.entity(*root).despawn(),
        (true, None) => {
            let whole = Node { height: percent(100), ..across() };
            let skip = Node {
                position_type: PositionType::Absolute,
                right: px(24),
                bottom: percent(BAR * 0.4),
                ..default()
            };
            let words = radio::speaker(&theme, wrapping(520.0, 0.45), 18.0);
            let words = (words, BackgroundColor(Color::BLACK));
            commands.spawn((
                Opening,
                whole.clone(),
                children![
                    (Node { bottom: percent(BAR * 0.35), ..across() }, children![words]),
                    (Curtain, whole, BackgroundColor(Color::BLACK)),
                    (skip, theme.label("Any button skips", MIST)),
                ],
            ));
        }
        _ => {}
    }
    if let Some(mut curtain) = curtain {
        let seconds = stats.steps as f32 * DT;
        curtain.0.set_alpha(smoothstep(0.7, 0.0, seconds).max(smoothstep(
            OPENING_LENGTH - 0.5,
            OPENING_LENGTH,
            seconds,
        )));
    }
}
