//! The timeline: a band for each leg, a mark for each moment, and the handle.

use bevy::prelude::*;
use tidewell_game::flow::replay::{Playback, Viewer, ViewerControl};
use tidewell_game::storage::replay::TimelineMarkKind;
use tidewell_sim::RunStats;
use tidewell_view::{AMBER, AQUA, Art, EMBER, IVORY, MINT, icon};

use super::ViewerSystems;
use super::pointer::ViewerTarget;
use crate::theme::{MIST, NIGHT, Theme, icon};

/// The height of the whole timeline, in UI pixels.
const HEIGHT: f32 = 38.0;
/// How far its bands are below its top, in UI pixels. The marks of good news stand above them.
const BAND_TOP: f32 = 19.0;
const BAND_HEIGHT: f32 = 8.0;
/// It has this many places for marks and bands. Of several of one kind that fall on a place, only the
/// first is drawn.
const PLACES: f32 = 100.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, move_handle.in_set(ViewerSystems));
}

/// A part of the timeline that follows the replay.
#[derive(Component, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum TimelinePart {
    Handle,
    /// Dims what is still to come.
    Shade,
}

/// How far along the timeline `step` is, as a percentage.
fn along(step: u32, playback: &Playback) -> f32 {
    let (first, last) = playback.steps().into_inner();
    (step.saturating_sub(first) as f32 / (last - first).max(1) as f32).min(1.0) * 100.0
}

fn placed(left: f32, top: f32, size: Vec2) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: percent(left),
        top: px(top),
        margin: px(-size.x / 2.0).left(),
        width: px(size.x),
        height: px(size.y),
        border_radius: BorderRadius::MAX,
        ..default()
    }
}

/// A band from `left` to the timeline's end. A later one covers the rest of it.
fn band(left: f32) -> Node {
    Node {
        right: px(0),
        width: auto(),
        border_radius: BorderRadius::ZERO,
        ..placed(left, BAND_TOP, Vec2::Y * BAND_HEIGHT)
    }
}

pub(super) fn bundle(theme: &Theme, art: &Art, playback: &Playback) -> impl Bundle + use<> {
    let place = |left: f32| (left * PLACES / 100.0) as u32;
    let mut legs: Vec<_> = playback
        .play
        .legs()
        .map(|(_, event, leg)| (along(event.step, playback), leg.is_in_sea))
        .collect();
    legs.dedup_by_key(|(left, is_in_sea)| (place(*left), *is_in_sea));
    let bands = legs.into_iter().map(|(left, is_in_sea)| {
        let colour = if is_in_sea { AQUA.darker(0.15) } else { MIST.darker(0.35) };
        let edge = Node { border: px(2.0 * f32::from(left > 0.0)).left(), ..band(left) };
        (edge, BackgroundColor(colour), BorderColor::all(NIGHT))
    });
    let kinds = [
        (TimelineMarkKind::Hit, icon!("impact"), EMBER, BAND_TOP + BAND_HEIGHT + 1.0, 11.0),
        (TimelineMarkKind::Counter, icon!("counter"), AMBER, 3.0, 14.0),
        (TimelineMarkKind::Pick, icon!("fitting"), IVORY, 3.0, 14.0),
        (TimelineMarkKind::Goal, icon!("flag"), MINT, 2.0, 15.0),
    ];
    let marks = kinds.into_iter().flat_map(|(kind, picture, colour, top, size)| {
        let own = playback.play.marks.iter().filter(|mark| mark.kind == kind);
        let mut lefts: Vec<_> = own.map(|mark| along(mark.step, playback)).collect();
        lefts.sort_by(f32::total_cmp);
        lefts.dedup_by_key(|left| place(*left));
        lefts.into_iter().map(move |left| {
            (placed(left, top, Vec2::splat(size)), children![icon(art, picture, size, colour)])
        })
    });
    (
        ViewerTarget(ViewerControl::Timeline),
        // Before the picture has a size, its margins would leave it less than no width.
        Node {
            height: px(theme.tappable(HEIGHT)),
            min_width: px(1),
            margin: px(7).horizontal(),
            ..default()
        },
        Children::spawn((
            SpawnIter(Vec::from_iter(bands.take(PLACES as usize * 4)).into_iter()),
            Spawn((TimelinePart::Shade, band(0.0), BackgroundColor(NIGHT.with_alpha(0.75)))),
            SpawnIter(Vec::from_iter(marks).into_iter()),
            Spawn((
                TimelinePart::Handle,
                placed(0.0, BAND_TOP - 4.0, Vec2::splat(BAND_HEIGHT + 8.0)),
                BackgroundColor(IVORY),
            )),
        )),
    )
}

fn move_handle(
    (viewer, playback, stats): (Res<Viewer>, Res<Playback>, Res<RunStats>),
    mut parts: Query<(&TimelinePart, &mut Node, &mut BackgroundColor)>,
) {
    let left = percent(along(viewer.shown_step(&stats), &playback));
    let has_focus = viewer.focus == ViewerControl::Timeline && !viewer.is_moving_camera;
    for (part, node, mut colour) in &mut parts {
        node.map_unchanged(|node| &mut node.left).set_if_neq(left);
        if *part == TimelinePart::Handle {
            colour.set_if_neq(BackgroundColor(if has_focus { AMBER } else { IVORY }));
        }
    }
}
