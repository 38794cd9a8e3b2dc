//! The bar along the bottom: the mission's time with its tide, and a line of help.

use bevy::picking::hover::HoverMap;
use bevy::prelude::*;
use bevy_ui_widgets::{Slider, SliderRange, SliderValue, TrackClick, ValueChange};
use tidewell_sim::{BodyPositions, Clock};
use tidewell_ui::Spawner;
use tidewell_ui::theme::{MIST, Theme, format_time, row, set_text};
use tidewell_view::{AMBER, IVORY};

use super::ScreenSystems;
use super::layout::RULE;
use super::looks::ToolLook;
use super::widgets::{Hint, TEXT_SIZE, WELL};
use crate::editing::{
    Document, Grip, Grips, MapCamera, MapPointer, ShownMission, TIMELINE_SECONDS, Toolbox,
    ViewState, WorkshopCommand,
};

/// The tide is drawn as this many columns.
const TIDE_COLUMNS: u32 = 120;
/// The height of the timeline, in UI pixels.
const HEIGHT: f32 = 28.0;
/// A tide of less than this many sea units does not fill the timeline's height.
const LEAST_SCALE: f32 = 150.0;

/// The colour of the tide's graph. It is opaque, since the columns overlap.
const TIDE_COLOUR: Color = Color::srgb(0.24, 0.53, 0.58);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(scrub)
        .add_systems(Update, (draw_tide, show_time, write_help).in_set(ScreenSystems));
}

/// The slider that sets the time.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct TimeSlider;

/// The line on it that marks the time.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Playhead;

/// One column of the tide's graph, with its time in seconds.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct TideColumn(f64);

/// The text that gives the time and the tide.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct TimeText;

/// The text that says what the pointer would do.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct HelpText;

pub fn spawn(bar: &mut Spawner, theme: &Theme) {
    bar.spawn(Node { height: px(32), overflow: Overflow::clip(), ..row(0.0) })
        .with_child((HelpText, theme.body("", TEXT_SIZE, IVORY)));
    bar.spawn(row(10.0)).with_children(|line| {
        line.spawn((
            TimeText,
            theme.figure("", 11.5, MIST),
            TextLayout::no_wrap(),
            Node { width: px(118), flex_shrink: 0.0, ..default() },
        ));
        let track =
            Node { flex_grow: 1.0, height: px(HEIGHT), align_items: AlignItems::End, ..default() };
        let slider = (
            Slider { track_click: TrackClick::Snap, ..default() },
            SliderRange::new(0.0, TIMELINE_SECONDS),
        );
        let hint =
            Hint("Drag to move through the mission's time. The graph is the tide.".to_owned());
        line.spawn((
            TimeSlider,
            slider,
            hint,
            track,
            BackgroundColor(WELL),
            Outline::new(px(1), px(0), RULE),
        ))
        .with_children(|track| {
            for column in 0..TIDE_COLUMNS {
                let seconds = f64::from(TIMELINE_SECONDS) * (f64::from(column) + 0.5)
                    / f64::from(TIDE_COLUMNS);
                track.spawn((
                    TideColumn(seconds),
                    Node { flex_grow: 1.0, ..default() },
                    BackgroundColor(TIDE_COLOUR),
                    // This covers the seams that rounding leaves between the columns.
                    Outline::new(px(1), px(0), TIDE_COLOUR),
                ));
            }
            let head = Node {
                position_type: PositionType::Absolute,
                width: px(2),
                height: percent(100),
                ..default()
            };
            track.spawn((Playhead, head, BackgroundColor(AMBER)));
        });
    });
}

fn scrub(
    change: On<ValueChange<f32>>,
    sliders: Query<(), With<TimeSlider>>,
    mut commands: MessageWriter<WorkshopCommand>,
) {
    commands.write_batch(
        sliders.contains(change.source).then_some(WorkshopCommand::Scrub(change.value)),
    );
}

/// The level of the sea that was shown last, at a time. It is in sea units above the mean.
fn level_at(seconds: f64, shown: &ShownMission, view: &ViewState, document: &Document) -> f32 {
    let (system, planet) =
        (&shown.mission.system, view.last_sea.and_then(|it| shown.planet(it, document.tree())));
    planet.map_or(0.0, |planet| BodyPositions::at(system, seconds).tide(system, planet))
}

fn draw_tide(
    (shown, view, document): (Res<ShownMission>, Res<ViewState>, Res<Document>),
    mut columns: Query<(Ref<TideColumn>, &mut Node)>,
) {
    let scale = shown.mission.seas().map(|sea| sea.tide).fold(LEAST_SCALE, f32::max);
    for (column, node) in columns
        .iter_mut()
        .filter(|(it, _)| it.is_added() || shown.is_changed() || view.is_changed())
    {
        let share = 0.5 + 0.45 * level_at(column.0, &shown, &view, &document) / scale;
        node.map_unchanged(|it| &mut it.height).set_if_neq(percent(share * 100.0));
    }
}

fn show_time(
    mut commands: Commands,
    (shown, view, document, clock): (Res<ShownMission>, Res<ViewState>, Res<Document>, Res<Clock>),
    slider: Single<Entity, With<TimeSlider>>,
    playhead: Single<&mut Node, With<Playhead>>,
    text: Single<&mut Text, With<TimeText>>,
) {
    let seconds = clock.now.seconds() as f32;
    commands.entity(*slider).insert(SliderValue(seconds));
    playhead
        .into_inner()
        .map_unchanged(|it| &mut it.left)
        .set_if_neq(percent(seconds / TIMELINE_SECONDS * 100.0));
    let level = level_at(seconds.into(), &shown, &view, &document).round() + 0.0;
    set_text(&mut text.into_inner(), &format!("{}  tide {level:+}", format_time(seconds)));
}

fn help_for_grip(grip: &Grip) -> &'static str {
    match grip {
        Grip::Item(_) => "Drag to move it. Click to edit it, or to make it a goal.",
        Grip::Point(_) => "Drag to move this point.",
        Grip::Radius(_) => "Drag to change the circle's size.",
        Grip::FarPoint(_) => "Drag outward to stretch the orbit.",
        Grip::Tide => {
            "Drag up or down to set how far the tide rises and falls. It needs a moon, from the Space tab."
        }
        Grip::Entry => "Drag to where a ship that falls from orbit comes down.",
        Grip::Moon(_) => {
            "Drag the moon round its planet. The tide is high with it overhead or underfoot."
        }
    }
}

fn write_help(
    (hovered, hints): (Res<HoverMap>, Query<&Hint>),
    (pointer, grips, camera, toolbox): (Res<MapPointer>, Res<Grips>, Res<MapCamera>, Res<Toolbox>),
    text: Single<&mut Text, With<HelpText>>,
) {
    let hint = hints
        .iter_many(hovered.values().flat_map(|hits| hits.keys()))
        .next()
        .filter(|it| !it.0.is_empty());
    let grip = grips
        .at(camera.to_map(pointer.pixel), &camera)
        .filter(|_| !pointer.is_over_panel && !toolbox.tool.is_brush());
    let help = match (hint, grip) {
        (Some(Hint(words)), _) => words.clone(),
        (None, Some(grip)) => help_for_grip(&grip.grip).to_owned(),
        (None, None) => {
            format!("{}  Enter plays from the pointer.", ToolLook::of_tool(toolbox.tool).help)
        }
    };
    set_text(&mut text.into_inner(), &help);
}
