//! What frames a staged moment: black bars, a boss's name, and the opening's words and title.

use bevy::prelude::*;
use bevy::text::LetterSpacing;
use tidewell_game::flow::{OPENING_LENGTH, Playing, Screen};
use tidewell_math::clock::DT;
use tidewell_math::ease::smoothstep;
use tidewell_sim::{RunStats, Session, SimEvent, SimEventKind};
use tidewell_view::{DrawSystems, HOSTILE, IVORY, SceneCameraMove};

use super::theme::{MIST, Theme, wrapping};
use super::{Hud, radio};

/// A black bar's height, as a percentage of the picture's.
const BAR_HEIGHT_PERCENT: f32 = 10.0;
/// Seconds after a boss arrives at which its name begins to fade in.
const TITLE_CARD_START: f32 = 1.2;
/// Seconds after a boss arrives by which its name has faded out.
const TITLE_CARD_END: f32 = 3.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_bars).add_systems(
        Update,
        (draw_bars, spawn_boss_title_card, fade_boss_title_card, update_opening_overlay)
            .in_set(DrawSystems::Finish),
    );
}

/// One of the black bars at the top and the bottom of the picture.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Letterbox bar"))]
struct LetterboxBar;

/// The name of a boss, shown in large letters as it arrives.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Boss title card"))]
struct BossTitleCard {
    /// Seconds since the boss arrived.
    age: f32,
}

/// The root of what is drawn over the opening.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Opening overlay"))]
struct OpeningOverlay;

/// A black cover that fades out and in, to hide the cuts at both ends of the opening.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Fade cover"))]
struct FadeCover;

/// A node as wide as the picture, with its contents centred.
fn full_width() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        justify_content: JustifyContent::Center,
        ..default()
    }
}

fn spawn_bars(mut commands: Commands) {
    for node in [Node { top: px(0), ..full_width() }, Node { bottom: px(0), ..full_width() }] {
        commands.spawn((LetterboxBar, node, BackgroundColor(Color::BLACK), GlobalZIndex(-1)));
    }
}

fn draw_bars(
    (direction, playing): (Res<SceneCameraMove>, Res<Playing>),
    mut bars: Query<&mut Node, With<LetterboxBar>>,
) {
    let share = if playing.is_opening() { 1.0 } else { direction.share() };
    for bar in &mut bars {
        bar.map_unchanged(|it| &mut it.height).set_if_neq(percent(BAR_HEIGHT_PERCENT * share));
    }
}

fn spawn_boss_title_card(
    mut commands: Commands,
    (session, theme, screen): (Res<Session>, Res<Theme>, Res<State<Screen>>),
    mut events: MessageReader<SimEvent>,
) {
    for event in events.read().filter(|_| **screen == Screen::Playing) {
        if let SimEventKind::BossArrived(kind) = event.kind
            && let Some(boss) = &session.catalog[kind].boss
        {
            let name = theme.heading(&boss.title.to_uppercase(), theme.size.y * 0.075);
            commands
                .spawn((Hud, Node { bottom: percent(BAR_HEIGHT_PERCENT + 4.0), ..full_width() }))
                .with_children(|root| {
                    root.spawn((
                        BossTitleCard { age: 0.0 },
                        name,
                        TextShadow::default(),
                        LetterSpacing::Px(14.0),
                    ))
                    .insert(TextColor(Color::NONE));
                });
        }
    }
}

fn fade_boss_title_card(
    mut commands: Commands,
    time: Res<Time>,
    mut names: Query<(&mut BossTitleCard, &mut TextColor, &mut TextShadow, &ChildOf)>,
) {
    for (mut card, mut colour, mut shadow, root) in &mut names {
        card.age += time.delta_secs();
        let shown = smoothstep(TITLE_CARD_START, TITLE_CARD_START + 0.5, card.age)
            * smoothstep(TITLE_CARD_END, TITLE_CARD_END - 0.5, card.age);
        colour.0 = IVORY.with_alpha(shown);
        shadow.color = HOSTILE.darker(0.2).with_alpha(shown);

        if card.age > TITLE_CARD_END {
            commands.entity(root.parent()).despawn();
        }
    }
}

fn update_opening_overlay(
    mut commands: Commands,
    (playing, stats, theme): (Res<Playing>, Res<RunStats>, Res<Theme>),
    root: Option<Single<Entity, With<OpeningOverlay>>>,
    cover: Option<Single<&mut BackgroundColor, With<FadeCover>>>,
) {
    match (playing.is_opening(), root) {
        (false, Some(root)) => commands.entity(*root).despawn(),
        (true, None) => {
            let whole = Node { height: percent(100), ..full_width() };
            let skip = Node {
                position_type: PositionType::Absolute,
                right: px(24),
                bottom: percent(BAR_HEIGHT_PERCENT * 0.4),
                ..default()
            };
            let words = radio::speaker(&theme, wrapping(520.0, 0.45), 18.0);
            let words = (words, BackgroundColor(Color::BLACK));
            commands.spawn((
                OpeningOverlay,
                whole.clone(),
                children![
                    (
                        Node { bottom: percent(BAR_HEIGHT_PERCENT * 0.35), ..full_width() },
                        children![words]
                    ),
                    (FadeCover, whole, BackgroundColor(Color::BLACK)),
                    (skip, theme.label("Any button or a tap skips", MIST)),
                ],
            ));
        }
        _ => {}
    }
    if let Some(mut cover) = cover {
        let seconds = stats.steps as f32 * DT;
        cover.0.set_alpha(smoothstep(0.7, 0.0, seconds).max(smoothstep(
            OPENING_LENGTH - 0.5,
            OPENING_LENGTH,
            seconds,
        )));
    }
}
