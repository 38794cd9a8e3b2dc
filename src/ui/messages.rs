//! Words on screen during play: the goal, the radio, the prompt and notices.

use bevy::prelude::*;
use tidewell_game::flow::{CurrentPrompt, InfoNotice, Notices, Playing, Prompt, Screen};
use tidewell_game::input::RetryHold;
use tidewell_game::input::TouchLayout;
use tidewell_sim::ocean::Raids;
use tidewell_sim::voyage::WorldState;
use tidewell_sim::{Place, Progress, Session, TaskRules};
use tidewell_view::{AMBER, DrawSystems, EMBER, IVORY, MINT};

use super::Hud;
use super::hud_layout::HudSlot;
use super::keycaps::Keycaps;
use super::seat::SeatQuery;
use super::theme::{Theme, column, icon, panel, row, set_text, show, wrapping};

/// The width at which a notice wraps, in UI pixels. The radio's words wrap a little sooner.
const TEXT_WIDTH: f32 = 310.0;
/// The largest share of the picture's width that such text takes.
const TEXT_SHARE: f32 = 0.36;

/// The size of the goal's words, in UI pixels.
const GOAL_SIZE: f32 = 18.0;
/// The same on a phone.
const PHONE_GOAL_SIZE: f32 = 14.5;
/// A notice stays for this many seconds, plus the time that it takes to read.
const NOTICE_SECONDS: f32 = 4.0;
/// How fast a player is assumed to read, in letters a second.
const READING_SPEED: f32 = 15.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_board).add_systems(OnEnter(Screen::Playing), spawn).add_systems(
        Update,
        (update_goal_text, update_prompt, post_notices).in_set(DrawSystems::Finish),
    );
}

/// A line of text in the goal's panel.
#[derive(Component, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Goal text"))]
enum GoalText {
    /// The line that says which goal this is, such as "GOAL 2 OF 5".
    Count,
    /// What the goal asks, or the mission's title if there is no goal.
    Goal,
}

/// The panel at the bottom of the picture that tells the players what to press.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Prompt panel"))]
struct PromptPanel;

/// The column in the top right corner that holds the notices.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct NoticeBoard;

/// A warning or a piece of information that is shown for a short time.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Notice"))]
struct Notice {
    seconds_left: f32,
}

fn spawn_board(mut commands: Commands) {
    let board = Node { align_items: AlignItems::End, ..column(3.0) };
    commands.spawn((NoticeBoard, HudSlot::Notices, Name::new("Notices"), board, GlobalZIndex(10)));
}

fn spawn(mut commands: Commands, theme: Res<Theme>) {
    commands.spawn((
        (Hud, HudSlot::Goal),
        panel(column(3.0)),
        children![
            (GoalText::Count, theme.label("", AMBER)),
            (GoalText::Goal, theme.heading("", GOAL_SIZE)),
            super::radio::speaker(&theme, wrapping(TEXT_WIDTH - 20.0, TEXT_SHARE), 13.0),
        ],
    ));

    let foot = Node {
        position_type: PositionType::Absolute,
        bottom: px(0),
        width: percent(100),
        justify_content: JustifyContent::Center,
        ..default()
    };
    commands.spawn((Hud, foot, children![(PromptPanel, panel(column(3.0)))]));
}

fn update_goal_text(
    session: Res<Session>,
    progress: Res<Progress>,
    place: Res<Place>,
    raids: Option<Res<Raids>>,

    theme: Res<Theme>,
    mut texts: Query<(&GoalText, &mut Text, &mut TextFont, &mut Node)>,
) {
    let (mission, goal) = (&session.mission, progress.goal(&session.mission));

    let is_stripped = matches!(*place, Place::Ocean(planet) if progress.voyage.state_of(planet) == WorldState::Stripped);
    for (part, mut text, font, mut node) in &mut texts {
        if *part == GoalText::Goal {
            let size = if theme.is_phone() { PHONE_GOAL_SIZE } else { GOAL_SIZE };
            font.map_unchanged(|it| &mut it.font_size).set_if_neq(size.into());
        }
        let words = match (part, goal) {
            (GoalText::Count, Some(_)) if is_stripped => {
                "TOO LATE: THE FLEET TOOK THE CREW".to_owned()
            }
            (GoalText::Count, _) if theme.is_phone() => String::new(),
            (GoalText::Count, Some(_)) if mission.is_voyage() => mission.title.to_uppercase(),
            (GoalText::Count, Some(_)) => {
                format!("GOAL {} OF {}", progress.goal_index() + 1, mission.goals.len())
            }
            (GoalText::Goal, Some(goal)) => {
                let count = goal.task.rules().count(&progress, &session, raids.as_deref());
                count.map_or(goal.text.clone(), |count| format!("{}: {count}", goal.text))
            }
            (GoalText::Goal, None) => mission.title.clone(),

            _ => String::new(),
        };

        show(&mut node, !words.is_empty());
        set_text(&mut text, &words);
    }
}

fn update_prompt(
    mut commands: Commands,
    (players, playing): (SeatQuery<(Ref<CurrentPrompt>, &RetryHold)>, Res<Playing>),
    (kit, layout): (Keycaps, TouchLayout),
    mut was_retrying: Local<bool>,
    panel: Single<(Entity, &mut Node, Ref<PromptPanel>)>,
) {
    let retrying = players.iter().any(|(_, (_, retry))| retry.0 > 0.0 && retry.0 < 1.0);
    let changed = players.iter().any(|(_, (prompt, _))| prompt.is_changed())
        || kit.is_changed()
        || playing.is_changed()
        || panel.2.is_added();
    if std::mem::replace(&mut *was_retrying, retrying) == retrying && !changed {
        return;
    }
    let (panel, mut node, _) = panel.into_inner();
    let lines: Vec<_> = (players.iter())
        .filter_map(|(seat, (prompt, _))| match retrying {
            true => Some((
                seat,
                Prompt { actions: &[], text: "Keep holding to retry", touch_text: None },
            )),
            false => Some((seat, prompt.0.filter(|_| playing.has_player())?)),
        })
        .collect();
    show(&mut node, !lines.is_empty());
    // With no room between the corner panels, it takes a line of its own under them.
    let size = if kit.theme.is_cramped() { 0.8 } else { 1.0 };
    node.padding = UiRect::axes(px(14), px(if kit.theme.is_cramped() { 4 } else { 10 }));
    node.margin = match kit.theme.touch {
        Some(touch) => super::touch::between_thumbs(&layout, &kit.theme, touch),
        None => px(if kit.theme.is_cramped() { 4 } else { 26 }).bottom(),
    };
    let text_size = if kit.theme.is_phone() { PHONE_GOAL_SIZE } else { 16.0 * size };
    commands.entity(panel).despawn_children().with_children(|panel| {
        // Two who are told the same thing share a line.
        for shared in lines.chunk_by(|a, b| a.1.text == b.1.text) {
            panel.spawn(row(7.0 * size)).with_children(|line| {
                for (seat, prompt) in shared {
                    if players.players.is_pair() {
                        line.spawn(icon(&kit.art, seat.badge(), 20.0 * size, seat.colour()));
                    }
                    kit.for_seat(line, *seat, prompt.actions, 26.0 * size);
                }
                line.spawn((
                    kit.theme.body(shared[0].1.text, text_size, IVORY),
                    Node { margin: px(4).horizontal(), ..default() },
                ));
            });
        }
    });
}

fn post_notices(
    mut commands: Commands,
    time: Res<Time>,
    theme: Res<Theme>,
    notices: Res<Notices>,
    board: Single<Entity, With<NoticeBoard>>,
    mut remarks: MessageReader<InfoNotice>,
    mut posted: Local<usize>,
    mut showing: Query<(Entity, &mut Notice)>,
) {
    let warnings = notices[*posted..].iter().map(|text| (text, EMBER));
    for (text, colour) in warnings.chain(remarks.read().map(|remark| (&remark.0, MINT))) {
        let note = panel(Node { border: UiRect::left(px(3)), ..column(0.0) });
        commands.spawn((
            Notice { seconds_left: NOTICE_SECONDS + text.len() as f32 / READING_SPEED },
            ChildOf(*board),
            note,
            BorderColor::all(colour),
            children![(
                theme.body(text, 14.0, IVORY),
                TextLayout::linebreak(LineBreak::WordOrCharacter),
                wrapping(TEXT_WIDTH, TEXT_SHARE)
            )],
        ));
    }
    *posted = notices.len();
    for (entity, mut notice) in &mut showing {
        notice.seconds_left -= time.delta_secs();
        if notice.seconds_left <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
