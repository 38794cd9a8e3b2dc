//! The viewer of replays: its bar, with the timeline and the buttons, and the cover over a seek.

mod buttons;
mod held_keys;
mod pointer;
mod seek_cover;
mod timeline;

use bevy::prelude::*;
use tidewell_content::short_name;
use tidewell_game::flow::Screen;
use tidewell_game::flow::replay::{Playback, Viewer};
use tidewell_math::clock::DT;
use tidewell_sim::RunStats;
use tidewell_view::{AMBER, Art, DrawSystems, EMBER, IVORY, MINT};

use super::IsHudHidden;
use super::give_way::NeverSlides;
use super::theme::{
    MIST, Theme, column, format_thousands, format_time, panel, row, set_text, show,
};

/// The bar's width, in UI pixels. It then fits between the HUD's corner panels.
const BAR_WIDTH: f32 = 640.0;
/// The bar goes after this many seconds with no input, if the HUD is hidden or large text puts the
/// bar over it.
const HIDING_SECONDS: f32 = 2.0;
/// The same on a touch screen, where nothing hovers to keep it up.
const TOUCH_HIDING_SECONDS: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        ViewerSystems.in_set(DrawSystems::Finish).run_if(resource_exists::<Viewer>),
    )
    .add_plugins((
        buttons::plugin,
        held_keys::plugin,
        pointer::plugin,
        seek_cover::plugin,
        timeline::plugin,
    ))
    .add_systems(Update, (remove_viewer, spawn_viewer).chain().before(DrawSystems::Prepare))
    .add_systems(Update, (show_bar, write_heading).in_set(ViewerSystems));
}

/// Brings the viewer's nodes up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct ViewerSystems;

/// The root of all that the viewer shows.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Replay viewer"))]
struct ViewerRoot;

/// The bar, and the keys that are shown over it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct ViewerBar;

/// A text in the bar's first line.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum HeadingText {
    /// The score, and whether it has been checked.
    Claim,
    Clock,
}

fn remove_viewer(
    mut commands: Commands,
    roots: Query<Entity, With<ViewerRoot>>,
    viewer: Option<Res<Viewer>>,
    mut is_hud_hidden: ResMut<IsHudHidden>,
) {
    for root in roots.iter().filter(|_| viewer.as_ref().is_none_or(|it| it.is_added())) {
        commands.entity(root).despawn();
        is_hud_hidden.0 = false;
    }
}

fn spawn_viewer(
    mut commands: Commands,
    (theme, art): (Res<Theme>, Res<Art>),
    (viewer, playback): (If<Res<Viewer>>, If<Res<Playback>>),
) {
    if !viewer.is_added() {
        return;
    }
    let whole = Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        padding: theme.safe_margins(if theme.is_phone() { 6.0 } else { 20.0 }).bottom.bottom(),
        justify_content: JustifyContent::End,
        align_items: AlignItems::Center,
        ..column(0.0)
    };
    let title =
        Node { flex_grow: 1.0, min_width: px(0), overflow: Overflow::clip_x(), ..default() };
    let heading = children![
        (
            title,
            children![(
                theme.label(&short_name(&playback.run.title), AMBER),
                TextLayout::no_wrap()
            )]
        ),
        (HeadingText::Claim, theme.body("", 12.5, MIST), TextLayout::no_wrap()),
        (HeadingText::Clock, theme.figure("", 13.0, IVORY), TextLayout::no_wrap()),
    ];
    let parts = children![
        (row(12.0), heading),
        timeline::bundle(&theme, &art, &playback),
        buttons::bundle(&theme, &art)
    ];
    let bar = Node { width: px(BAR_WIDTH), max_width: percent(96), ..column(5.0) };
    commands.spawn((
        (ViewerRoot, whole, GlobalZIndex(5)),
        children![
            seek_cover::bundle(&theme),
            (
                ViewerBar,
                bar,
                children![
                    held_keys::bundle(&theme, &art),
                    (panel(column(5.0)), NeverSlides, Pickable::default(), parts)
                ]
            ),
        ],
    ));
}

fn show_bar(
    (viewer, screen, theme): (Res<Viewer>, Res<State<Screen>>, Res<Theme>),
    bar: Single<&mut Node, With<ViewerBar>>,
    mut is_hud_hidden: ResMut<IsHudHidden>,
) {
    is_hud_hidden.0 = !viewer.shows_hud;
    let is_wanted = viewer.shows_hud && !theme.is_cramped()
        || viewer.seek.is_some()
        || viewer.idle_seconds
            < if theme.touch.is_some() { TOUCH_HIDING_SECONDS } else { HIDING_SECONDS };
    show(&mut bar.into_inner(), is_wanted && **screen == Screen::Playing);
}

fn write_heading(
    (viewer, playback, stats): (Res<Viewer>, Res<Playback>, Res<RunStats>),
    mut texts: Query<(&HeadingText, &mut Text, &mut TextColor)>,
) {
    let result = &playback.run.result;
    let [now, end] =
        [viewer.shown_step(&stats), result.steps].map(|steps| format_time(steps as f32 * DT));
    let (check, check_colour) = match viewer.is_true {
        Some(true) if result.is_whole => (" · checked", MINT),
        Some(true) => (" · checked from its checkpoint", MIST),
        Some(false) => (" · not as claimed", EMBER),
        None => ("", MIST),
    };
    let help = if result.class.is_assisted { ", with help" } else { "" };
    for (part, mut text, mut colour) in &mut texts {
        match part {
            HeadingText::Clock => set_text(&mut text, &format!("{now} / {end}")),
            HeadingText::Claim => {
                set_text(
                    &mut text,
                    &format!("{} points{help}{check}", format_thousands(result.points)),
                );
                colour.set_if_neq(TextColor(check_colour));
            }
        }
    }
}
