//! The layout of every menu: a dark veil at the left of the live picture, and as many of the
//! page's rows as fit. It is drawn afresh at each change.

mod debrief;
mod pointer;
mod rows;
mod star_map;

use bevy::prelude::*;

use super::keycaps::{Keycaps, Spawner};
use super::theme::*;
use crate::flow::{Control, Menu, MissionList, Screen};
use crate::input::{Action, InputMode};
use crate::math::ease::smoothstep;
use crate::sim::{Outcome, Progress, RunStats, Session};
use crate::view::*;

/// Above and below a page, in UI pixels.
const MARGIN: f32 = 16.0;
const SHADE: Color = Color::srgb(0.01, 0.055, 0.16);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (pointer::point, lay_out, slide_in).chain().in_set(DrawSystems::Finish),
    );
}

#[derive(Component)]
pub(super) struct PageRoot;

/// Sizes in UI pixels. Every part has a fixed height, so that what fits is known beforehand.
struct PageLayout {
    width: f32,
    row: f32,
    title: f32,
    text: f32,
    hint: f32,
    /// A list of dials keeps its place as pages of other lengths replace it.
    steady: bool,
}

impl PageLayout {
    fn new(menu: &Menu, screen: Screen, theme: &Theme) -> Self {
        let (items, cramped) = (&menu.page.items, theme.is_cramped());
        let steady = items.iter().any(|item| matches!(item.control, Control::Dial { .. }));
        let lines = |text: &str, width: f32| (text.chars().count() as f32 * 8.2 / width).ceil();
        let width: f32 = match screen {
            Screen::Tank => 410.0,
            Screen::Settings => 520.0,
            Screen::Controls if steady => 590.0,
            Screen::Missions | Screen::Custom | Screen::Hangar | Screen::Expedition => 430.0,
            Screen::Credits => 560.0,
            _ => 310.0,
        };
        let hints = items.iter().map(|item| lines(&item.hint, width.max(430.0) - 20.0));
        Self {
            width,
            row: if steady || cramped || items.len() > 8 { 33.0 } else { 45.0 },
            title: match (screen, cramped) {
                (Screen::Title, false) => 150.0,
                (Screen::Title, true) => 75.0,
                (Screen::Tank, _) | (_, true) => 34.0,
                _ => 52.0,
            },
            text: lines(&menu.page.text, 540.0) * 21.0,
            hint: hints.fold(0.0, f32::max).max(if steady { 2.0 } else { 0.0 }) * 18.0,
            steady,
        }
    }
}

fn lay_out(
    mut commands: Commands,
    (screen, menu, mode): (Res<State<Screen>>, Res<Menu>, Res<InputMode>),
    (session, progress, stats): (Res<Session>, Res<Progress>, Res<RunStats>),
    missions: Res<MissionList>,
    kit: Keycaps,
    old: Query<Entity, With<PageRoot>>,
    mut first_row: Local<usize>,
) {
    if !menu.is_changed() && !kit.is_changed() {
        return;
    }
    old.iter().for_each(|page| commands.entity(page).despawn());
    let (screen, theme, page) = (**screen, &*kit.theme, &menu.page);
    if page.items.is_empty() {
        return;
    }
    let (plan, cramped) = (PageLayout::new(&menu, screen, theme), theme.is_cramped());
    let figures = screen == Screen::Debrief && progress.outcome == Some(Outcome::Won);
    let legend =
        (!cramped || screen == Screen::Controls) && plan.steady && *mode == InputMode::Menu;
    let taken = [
        2.0 * MARGIN + plan.title + plan.text + plan.hint + 26.0,
        if page.eyebrow.is_empty() { 0.0 } else { 16.0 },
        if legend { 28.0 } else { 0.0 },
        if figures && !cramped { debrief::HEIGHT } else { 0.0 },
    ];
    let fitting = (((theme.size.y - taken.iter().sum::<f32>()) / plan.row) as usize).clamp(2, 15);
    let shown = fitting.min(page.items.len());
    // The row above the focus may be its heading.
    let (focus, lead) = (menu.focus.row, usize::from(shown > 2));
    *first_row = (*first_row).clamp((focus + 1).saturating_sub(shown), focus.saturating_sub(lead));
    *first_row = (*first_row).min(page.items.len() - shown);

    let indent = if cramped || screen == Screen::Tank { 20.0 } else { 80.0 };
    let reach = indent
        + 20.0
        + if cramped && figures {
            600.0
        } else {
            plan.width.max(page.text.len().min(60) as f32 * 8.0)
        };
    let (darkness, reach, fade) = match screen {
        Screen::Title => (0.8, reach * 0.7, 460.0),
        Screen::Tank => (0.95, reach, 10.0),
        Screen::Missions => (0.965, theme.size.x, 0.0),
        _ => (0.97, reach - 50.0, 520.0),
    };
    let root = Node {
        width: percent(100),
        height: percent(100),
        padding: px(indent).left(),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Start,
        ..column(0.0)
    };
    commands.spawn((PageRoot, root)).with_children(|root| {
        let (colour, height) = (SHADE.with_alpha(darkness), percent(100));
        root.spawn(Node {
            position_type: PositionType::Absolute,
            left: px(0),
            height,
            ..default()
        })
        .with_children(|shade| {
            shade.spawn((Node { width: px(reach), ..default() }, BackgroundColor(colour)));
            let edge = ImageNode::new(kit.art.get("chart/shade"))
                .with_color(colour)
                .with_mode(NodeImageMode::Stretch);
            shade.spawn((Node { width: px(fade), height, ..default() }, edge));
        });
        if screen == Screen::Missions && !cramped {
            star_map::spawn(root, &kit, &menu, &missions);
        }
        header(root, &kit, &menu, &plan, screen);
        let beside = if cramped { FlexDirection::RowReverse } else { FlexDirection::Column };
        let body = Node {
            flex_direction: beside,
            column_gap: px(16),
            margin: px(9).vertical(),
            ..default()
        };
        root.spawn(body).with_children(|body| {
            if figures {
                debrief::spawn(body, &kit, &session, &progress, &stats);
            }
            let height = px(plan.row * if plan.steady { fitting } else { shown } as f32);
            body.spawn(Node { width: px(plan.width), height, ..column(0.0) }).with_children(
                |list| {
                    (*first_row..*first_row + shown)
                        .for_each(|row| rows::spawn(list, &kit, &menu, row, plan.row));
                    rows::scrollbar(list, *first_row, shown, page.items.len());
                },
            );
        });
        let hint = menu.focused().map_or("", |item| &item.hint);
        let width = px(if screen == Screen::Tank { plan.width } else { plan.width.max(430.0) });
        root.spawn((
            theme.body(hint, 14.0, MIST),
            Node { width, height: px(plan.hint), ..default() },
        ));
        if legend {
            key_legend(root, &kit, &menu);
        }
    });
}

fn header(root: &mut Spawner, kit: &Keycaps, menu: &Menu, plan: &PageLayout, screen: Screen) {
    let (theme, page) = (&kit.theme, &menu.page);
    let high = |height: f32| Node { height: px(height), flex_shrink: 0.0, ..default() };
    if !page.eyebrow.is_empty() {
        root.spawn((theme.label(&page.eyebrow, AMBER), TextLayout::no_wrap(), high(16.0)));
    }
    if screen == Screen::Title {
        root.spawn((
            ImageNode::new(kit.art.get("logo")),
            Node { width: px(plan.title / 0.3), ..high(plan.title) },
        ));
    } else {
        root.spawn((
            theme.heading(&page.title, plan.title * 0.77),
            TextLayout::no_wrap(),
            high(plan.title),
        ));
    }
    let margin = px(if screen == Screen::Title { 16.0 } else { 0.0 }).left();
    root.spawn((
        theme.body(&page.text, 16.0, if screen == Screen::Title { IVORY } else { MIST }),
        Node { width: px(560), margin, ..high(plan.text) },
    ));
}

fn key_legend(root: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    use Action::*;
    let uses: &[(&[Action], &str)] = match menu.focused().map(|item| &item.control) {
        Some(Control::Dial { .. }) => &[(&[MenuLeft, MenuRight], "Change")],
        Some(Control::Bind { .. }) => &[(&[MenuConfirm], "Rebind"), (&[MenuClear], "Clear")],
        _ => &[(&[MenuConfirm], "Choose")],
    };
    root.spawn(Node { height: px(28), ..row(5.0) }).with_children(|line| {
        for (actions, name) in uses.iter().chain(&[(&[MenuBack][..], "Back")]) {
            kit.for_actions(line, actions, 20.0);
            line.spawn((
                kit.theme.body(name, 13.0, MIST),
                Node { margin: px(14).right(), ..default() },
            ));
        }
    });
}

/// The debrief gives the last explosion or the docking a moment to itself.
fn slide_in(
    time: Res<Time>,
    screen: Res<State<Screen>>,
    mut page: Query<&mut UiTransform, With<PageRoot>>,
    mut seconds: Local<f32>,
) {
    *seconds = if **screen == Screen::Debrief { *seconds + time.delta_secs() } else { 0.0 };
    for mut transform in page.iter_mut().filter(|_| **screen == Screen::Debrief) {
        transform.translation =
            Val2::percent(-100.0 * smoothstep(0.75, 0.25, *seconds).powi(2), 0.0);
    }
}
