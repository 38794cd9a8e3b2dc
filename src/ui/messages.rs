//! Words on screen during play: the goal, the radio, the prompt and notices.

use bevy::prelude::*;

use super::theme::*;
use super::{Hud, keycaps};
use crate::content::Task;
use crate::flow::{Coaching, Notices, Playing};
use crate::input::{ActiveDevice, Bindings, RetryHold};
use crate::sim::ocean::Raids;
use crate::sim::{Helm, Progress, Session};
use crate::view::*;

const TEXT_WIDTH: f32 = 310.0;
const RADIO_SECONDS: f32 = 9.0;
const NOTICE_SECONDS: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (state_goal, prompt, post_notices).in_set(Draw::Finish));
}

#[derive(Component, PartialEq)]
enum GoalText {
    Count,
    Goal,
    Radio,
}

#[derive(Component)]
struct PromptPanel;

#[derive(Component)]
struct NoticeBoard;

/// With the seconds that it has left.
#[derive(Component)]
struct Notice(f32);

fn spawn(mut commands: Commands, theme: Res<Theme>) {
    let top = Node { position_type: PositionType::Absolute, top: px(20), ..column(3.0) };
    commands.spawn((
        Hud,
        panel(Node { left: px(20), ..top.clone() }),
        children![
            (GoalText::Count, theme.label("", AMBER)),
            (GoalText::Goal, theme.heading("", 18.0)),
            (
                GoalText::Radio,
                theme.body("", 13.0, MIST),
                Node { width: px(TEXT_WIDTH), ..default() }
            ),
        ],
    ));
    commands.spawn((
        NoticeBoard,
        Node { right: px(20), align_items: AlignItems::End, ..top },
        GlobalZIndex(10),
    ));
    let foot = Node {
        position_type: PositionType::Absolute,
        bottom: px(26),
        width: percent(100),
        justify_content: JustifyContent::Center,
        ..default()
    };
    commands.spawn((Hud, foot, children![(PromptPanel, panel(row(7.0)))]));
}

fn state_goal(
    time: Res<Time>,
    session: Res<Session>,
    progress: Res<Progress>,
    raids: Option<Res<Raids>>,
    mut radio_left: Local<f32>,
    mut texts: Query<(&GoalText, &mut Text, &mut Node)>,
) {
    let (mission, goal) = (&session.mission, progress.goal(&session.mission));
    *radio_left =
        if session.is_changed() { RADIO_SECONDS } else { *radio_left - time.delta_secs() };
    for (part, mut text, mut node) in &mut texts {
        let words = match (part, goal) {
            (GoalText::Count, Some(_)) => {
                format!("GOAL {} OF {}", progress.goals_done + 1, mission.goals.len())
            }
            (GoalText::Goal, Some(goal)) => {
                let count = match &goal.task {
                    Task::Shelter(planet, count) => {
                        Some((progress.sheltered_on(planet.id), *count))
                    }
                    Task::Repel(raid) => (raids.as_ref())
                        .and_then(|raids| raids.get(raid.id.index)?.wave())
                        .map(|wave| {
                            let waves =
                                mission.sea(raid.id.planet).raids[raid.id.index].waves.len();
                            (wave as u32 + 1, waves as u32)
                        }),
                    _ => None,
                };
                count
                    .map_or(goal.text.clone(), |(done, all)| format!("{}  {done}/{all}", goal.text))
            }
            (GoalText::Goal, None) => mission.title.clone(),
            (GoalText::Radio, Some(goal)) if !goal.radio.is_empty() => format!("“{}”", goal.radio),
            _ => String::new(),
        };
        if *part == GoalText::Radio && text.0 != words {
            *radio_left = RADIO_SECONDS;
        }
        show(&mut node, !words.is_empty() && (*part != GoalText::Radio || *radio_left > 0.0));
        set_text(&mut text, &words);
    }
}

fn prompt(
    mut commands: Commands,
    theme: Res<Theme>,
    coaching: Res<Coaching>,
    bindings: Res<Bindings>,
    device: Res<ActiveDevice>,
    retry: Res<RetryHold>,
    helm: Res<Helm>,
    playing: Res<Playing>,
    mut was_retrying: Local<bool>,
    panel: Single<(Entity, &mut Node), With<PromptPanel>>,
) {
    let retrying = retry.0 > 0.0 && retry.0 < 1.0;
    let changed = coaching.is_changed()
        || bindings.is_changed()
        || device.is_changed()
        || playing.is_changed();
    if std::mem::replace(&mut *was_retrying, retrying) == retrying && !changed {
        return;
    }
    let (panel, mut node) = panel.into_inner();
    let (actions, text) = match coaching.0 {
        _ if retrying => (&[][..], "Keep holding to retry"),
        Some(prompt) if *helm == Helm::Player => (prompt.actions, prompt.text),
        _ => (&[][..], ""),
    };
    show(&mut node, !text.is_empty());
    commands.entity(panel).despawn_children().with_children(|panel| {
        let first_bindings =
            actions.iter().filter_map(|action| bindings.of(*action, device.kind).first().copied());
        keycaps::spawn(panel, &theme, first_bindings, 26.0);
        panel.spawn((
            theme.body(text, 16.0, IVORY),
            Node { margin: UiRect::horizontal(px(4)), ..default() },
        ));
    });
}

fn post_notices(
    mut commands: Commands,
    time: Res<Time>,
    theme: Res<Theme>,
    notices: Res<Notices>,
    board: Single<Entity, With<NoticeBoard>>,
    mut posted: Local<usize>,
    mut showing: Query<(Entity, &mut Notice)>,
) {
    for text in &notices[*posted..] {
        let note = panel(Node { border: UiRect::left(px(3)), ..column(0.0) });
        commands.spawn((
            Notice(NOTICE_SECONDS),
            ChildOf(*board),
            note,
            BorderColor::all(EMBER),
            children![(theme.body(text, 14.0, IVORY), Node { width: px(TEXT_WIDTH), ..default() })],
        ));
    }
    *posted = notices.len();
    for (entity, mut notice) in &mut showing {
        notice.0 -= time.delta_secs();
        if notice.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
