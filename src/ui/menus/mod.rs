//! The layout of every menu: a dark veil at the left of the live picture, and as many of the
//! page's rows as fit. It is drawn afresh at each change.

mod card;
mod catalogue;
mod credits;
mod debrief;
mod fingers;
mod offer;
mod phone;
mod pointer;
mod rooms;
mod route;
mod rows;

mod tally;

use std::collections::BTreeSet;
use std::ops::Range;

use bevy::prelude::*;
use tidewell_game::flow::{
    Control, Menu, MissionList, OpenMenu, Playing, PreviousBestPoints, Screen,
};
use tidewell_game::input::{Action, InputMode};
use tidewell_math::ease::smoothstep;
use tidewell_sim::{Outcome, Progress, RunStats, Session};
use tidewell_view::{AMBER, DrawSystems, IVORY, art};

use self::fingers::{ScrollThumb, ScrolledRows};
use super::keycaps::{Keycaps, Spawner};
use super::theme::{MIST, Theme, column, row};

/// The space above and below a page, in UI pixels.
const MARGIN: f32 = 16.0;
const MOST_ROWS: usize = 15;
/// The colour that darkens the picture behind a page.
const SHADE: Color = Color::srgb(0.01, 0.055, 0.16);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((pointer::plugin, fingers::plugin, tally::plugin, credits::plugin))
        .add_systems(
            Update,
            (lay_out_menu.run_if(state_exists::<OpenMenu>), slide_in_debrief)
                .chain()
                .in_set(DrawSystems::Finish),
        );
}

/// The root node of the open menu.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Menu"))]
struct PageRoot;

/// The room for rows, which is whatever the rest of the page leaves.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Row list"))]
struct RowList;

/// Which of a page's rows are drawn.
#[derive(Default)]
struct Scroll {
    /// The index of the top row that is drawn.
    first: usize,
    /// How many rows the latest layout had room for.
    fitting: usize,
}

/// The sizes with which a page is laid out.
struct PageStyle {
    /// The width of the rows, in UI pixels.
    width: f32,
    /// The height of one row, in UI pixels.
    row: f32,
    /// The height of the title, in UI pixels.
    title: f32,
    /// Whether the page takes its full height however few rows it has. A list of dials does, so
    /// that it keeps its place as pages of other lengths replace it.
    has_fixed_height: bool,
}

impl PageStyle {
    fn new(menu: &Menu, screen: Screen, theme: &Theme) -> Self {
        let (items, cramped) = (&menu.page.items, theme.is_cramped());
        let has_fixed_height =
            items.iter().any(|item| matches!(item.control, Control::Dial { .. }));
        Self {
            width: match screen {
                Screen::Tank => 410.0,
                Screen::Settings => 520.0,
                Screen::Controls if has_fixed_height => 590.0,
                Screen::Controls if theme.touch.is_some() => 430.0,
                Screen::Custom
                | Screen::WorkshopStart
                | Screen::SharedMission
                | Screen::Replays
                | Screen::Expedition
                | Screen::Seed
                | Screen::Log
                | Screen::Offer
                | Screen::Catalogue
                | Screen::Players
                | Screen::Question => 430.0,
                _ if screen.is_room() => 430.0,
                _ => 310.0,
            },
            row: theme.tappable(if has_fixed_height || cramped || items.len() > 8 {
                33.0
            } else {
                45.0
            }),
            title: match (screen, cramped) {
                (Screen::Title, false) => 150.0,
                (Screen::Title, true) => 75.0,
                (Screen::Tank, _) | (_, true) => 34.0,
                _ => 52.0,
            },
            has_fixed_height,
        }
    }
}

impl Scroll {
    /// The rows to draw, out of `count`. It scrolls no farther than it takes to show the focus.
    fn rows(&mut self, focus: usize, count: usize) -> Range<usize> {
        let shown = self.fitting.min(count);
        // The row above the focus may be its heading.
        let above = focus.saturating_sub(usize::from(shown > 2));
        self.first = self.first.clamp((focus + 1).saturating_sub(shown), above).min(count - shown);
        self.first..self.first + shown
    }
}

fn lay_out_menu(
    mut commands: Commands,
    (open, menu, mode): (Res<State<OpenMenu>>, Res<Menu>, Res<InputMode>),
    (session, progress, stats): (Res<Session>, Res<Progress>, Res<RunStats>),
    (missions, playing, best): (Res<MissionList>, Res<Playing>, Res<PreviousBestPoints>),
    kit: Keycaps,
    root: Option<Single<Entity, With<PageRoot>>>,
    list: Option<Single<&ComputedNode, With<RowList>>>,
    mut scroll: Local<Scroll>,
) {
    let (screen, theme, page) = (open.screen, &*kit.theme, &menu.page);
    let (style, cramped) = (PageStyle::new(&menu, screen, theme), theme.is_cramped());
    if playing.is_opening() {
        return root.into_iter().for_each(|root| commands.entity(*root).despawn());
    }
    // The layout rounds each edge to a physical pixel, which in a small window is several UI
    // pixels.
    let room = list.map(|list| (list.size.y + 1.5) * list.inverse_scale_factor);
    let fitting = room.map_or(MOST_ROWS, |room| ((room / style.row) as usize).clamp(1, MOST_ROWS));
    let refitted = std::mem::replace(&mut scroll.fitting, fitting) != fitting;
    if !(refitted || root.is_none() || menu.is_changed() || kit.is_changed())
        || page.items.is_empty()
    {
        return;
    }
    let root =
        root.map_or_else(|| commands.spawn((PageRoot, DespawnOnExit(**open))).id(), |it| *it);
    // With large text there is room only for a list.
    let is_pictured = screen.is_room() && rooms::can_hold(page)
        || matches!(screen, Screen::Offer | Screen::Catalogue);
    let whole = Node { width: percent(100), height: percent(100), ..default() };
    if is_pictured && !cramped || screen == Screen::Credits {
        commands.entity(root).insert(whole).despawn_children().with_children(|root| match screen {
            Screen::Credits => credits::spawn(root, &kit, &menu),
            Screen::Catalogue => catalogue::spawn(root, &kit, &menu),
            Screen::Offer => {
                let fitted = progress.fittings.iter().map(|id| session.catalog[*id].icon());
                offer::spawn(root, &kit, &menu, &Vec::from_iter(fitted));
            }
            _ => rooms::spawn(root, &kit, &menu, &missions, screen),
        });
        return;
    }
    let rows = scroll.rows(menu.focus.row, page.items.len());
    let is_voyage = session.mission.is_voyage();
    let figures = screen == Screen::Debrief && progress.outcome == Some(Outcome::Won) && !is_voyage;
    // The Aquarium's panel leaves the sea in sight.
    if let Some(touch) = theme.touch.filter(|_| cramped && screen != Screen::Tank) {
        commands.entity(root).insert(whole).despawn_children().with_children(|root| {
            phone::spawn(root, (&kit, touch), (&menu, screen), style, |about| {
                if figures {
                    debrief::spawn(about, &kit, &session, &progress, &stats);
                }
            });
        });
        return;
    }
    let legend = (!cramped || screen == Screen::Controls)
        && style.has_fixed_height
        && *mode == InputMode::Menu
        && theme.touch.is_none();

    let indent = if cramped || screen == Screen::Tank { 20.0 } else { 80.0 };
    let panel = Node {
        height: percent(100),
        padding: UiRect {
            left: px(indent + theme.touch.map_or(0.0, |it| it.safe_area.min.x)),
            right: px(20),
            ..px(MARGIN).vertical()
        },
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Start,
        ..column(0.0)
    };
    commands.entity(root).insert(panel).despawn_children().with_children(|root| {
        shade(root, &kit, screen);

        header(root, &kit, &menu, &style, screen);
        let body = Node {
            flex_direction: if cramped { FlexDirection::RowReverse } else { FlexDirection::Column },
            column_gap: px(16),
            margin: px(9).vertical(),
            min_height: px(style.row * 2.0),
            ..default()
        };
        root.spawn(body).with_children(|body| {
            if figures {
                debrief::spawn(body, &kit, &session, &progress, &stats);
            }
            row_list(body, &kit, &menu, &style, rows);
        });
        let width = if screen == Screen::Tank { style.width } else { style.width.max(430.0) };
        hints(root, &kit, &menu, width, style.has_fixed_height);
        if legend {
            key_legend(root, &kit, &menu);
        }
        match screen {
            _ if cramped => {}
            Screen::Debrief if is_voyage => route::spawn(root, &kit, &session, &progress, best.0),
            _ => card::spawn_beside_list(root, &kit, &menu),
        }
    });
}

/// Darkens the picture behind the page, however wide its text has made that.
fn shade(root: &mut Spawner, kit: &Keycaps, screen: Screen) {
    let (darkness, width, fade) = match screen {
        Screen::Title => (0.8, percent(52), 460.0),
        Screen::Tank => (0.95, percent(100), 10.0),

        _ => (0.97, percent(91), 520.0),
    };
    let colour = SHADE.with_alpha(darkness);
    let behind = Node {
        position_type: PositionType::Absolute,
        left: px(0),
        top: px(0),
        bottom: px(0),
        ..default()
    };
    let edge = ImageNode::new(kit.art.get(art!("chart/shade")))
        .with_color(colour)
        .with_mode(NodeImageMode::Stretch);
    let beyond =
        Node { left: percent(100), width: px(fade), height: percent(100), ..behind.clone() };
    root.spawn((Node { width, ..behind }, BackgroundColor(colour), children![(beyond, edge)]));
}

/// Spawns the list. It draws only `rows`, unless a finger scrolls it.
fn row_list(body: &mut Spawner, kit: &Keycaps, menu: &Menu, style: &PageStyle, rows: Range<usize>) {
    let count = menu.page.items.len();
    let wanted = if style.has_fixed_height { MOST_ROWS } else { count.min(MOST_ROWS) };
    let room = Node {
        width: px(style.width),
        min_height: px(0),
        overflow: Overflow::clip_y(),
        ..column(0.0)
    };
    body.spawn((RowList, room)).with_children(|list| {
        // It asks for room for every row, however many are drawn, so that the layout settles.
        list.spawn(Node { height: px(style.row * wanted as f32), flex_shrink: 0.0, ..default() });
        let drawn =
            Node { position_type: PositionType::Absolute, width: percent(100), ..column(0.0) };
        if kit.theme.touch.is_some() {
            list.spawn((drawn, ScrolledRows { row_height: style.row })).with_children(|list| {
                (0..count).for_each(|row| rows::spawn(list, kit, menu, row, style.row))
            });
            list.spawn((ScrollThumb, rows::scrollbar_part(px(0), px(0), MIST)));
            return;
        }
        list.spawn(drawn).with_children(|list| {
            rows.clone().for_each(|row| rows::spawn(list, kit, menu, row, style.row));
            rows::scrollbar(list, rows.start, rows.len(), count);
        });
    });
}

/// Every hint lies in one cell and only the focused one shows, so the page never changes height.
fn hints(root: &mut Spawner, kit: &Keycaps, menu: &Menu, width: f32, has_fixed_height: bool) {
    let all: BTreeSet<&str> = menu.page.items.iter().map(|item| &*item.hint).collect();
    let two_lines = has_fixed_height.then_some(" \n ");
    let stack = Node { display: Display::Grid, flex_shrink: 0.0, ..default() };
    root.spawn(stack).with_children(|stack| {
        for hint in all.into_iter().chain(two_lines).filter(|hint| !hint.is_empty()) {
            let (grid_row, grid_column) = (GridPlacement::start(1), GridPlacement::start(1));
            let is_focused = menu.focused().is_some_and(|item| item.hint == hint);
            stack.spawn((
                kit.theme.body(hint, 14.0, MIST),
                Node { width: px(width), grid_row, grid_column, ..default() },
                if is_focused { Visibility::Inherited } else { Visibility::Hidden },
            ));
        }
    });
}

fn header(root: &mut Spawner, kit: &Keycaps, menu: &Menu, style: &PageStyle, screen: Screen) {
    let (theme, page) = (&kit.theme, &menu.page);
    let high = |height: f32| Node { height: px(height), flex_shrink: 0.0, ..default() };
    if !page.eyebrow.is_empty() {
        root.spawn((theme.label(&page.eyebrow, AMBER), TextLayout::no_wrap(), high(16.0)));
    }
    if screen == Screen::Title {
        root.spawn((
            ImageNode::new(kit.art.get(art!("logo"))),
            Node { width: px(style.title / 0.3), ..high(style.title) },
        ));
    } else {
        root.spawn((
            theme.heading(&page.title, style.title * 0.77),
            TextLayout::no_wrap(),
            high(style.title),
        ));
    }
    let margin = px(if screen == Screen::Title { 16.0 } else { 0.0 }).left();
    if page.text.is_empty() {
        return;
    }
    root.spawn((
        theme.body(&page.text, 16.0, if screen == Screen::Title { IVORY } else { MIST }),
        Node { max_width: px(560), margin, flex_shrink: 0.0, ..default() },
    ));
}

fn key_legend(root: &mut Spawner, kit: &Keycaps, menu: &Menu) {
    use Action::{MenuBack, MenuClear, MenuConfirm, MenuLeft, MenuRight};
    let uses: &[(&[Action], &str)] = match menu.focused().map(|item| &item.control) {
        Some(Control::Dial { .. }) => &[(&[MenuLeft, MenuRight], "Change")],
        Some(Control::Bind { .. }) => &[(&[MenuConfirm], "Rebind"), (&[MenuClear], "Clear")],
        _ => &[(&[MenuConfirm], "Choose")],
    };
    root.spawn(Node { height: px(28), flex_shrink: 0.0, ..row(5.0) }).with_children(|line| {
        for (actions, name) in uses.iter().chain(&[(&[MenuBack][..], "Back")]) {
            kit.for_actions(line, actions, 20.0);
            line.spawn((
                kit.theme.body(name, 13.0, MIST),
                Node { margin: px(14).right(), ..default() },
            ));
        }
    });
}

/// Slides the debrief in after a short wait, so that the last explosion or the docking can be seen.
fn slide_in_debrief(
    time: Res<Time>,
    screen: Res<State<Screen>>,
    mut page: Query<&mut UiTransform, With<PageRoot>>,
    mut seconds: Local<f32>,
) {
    *seconds = if **screen == Screen::Debrief { *seconds + time.delta_secs() } else { 0.0 };
    for mut transform in page.iter_mut().filter(|_| **screen == Screen::Debrief) {
        transform.translation =
            Val2::new(vw(-100.0 * smoothstep(0.75, 0.25, *seconds).powi(2)), px(0));
    }
}
