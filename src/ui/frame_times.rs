//! The optional overlay of frame times.

use std::collections::VecDeque;

use bevy::prelude::*;
use tidewell_game::storage::Settings;
use tidewell_view::{AQUA, EMBER, IVORY};

use super::theme::{Theme, column, panel, set_text};

/// How many of the latest frames the graph shows.
const FRAMES: usize = 100;
/// The graph's height in UI pixels, which is also the milliseconds that fill it.
const HEIGHT: f32 = 34.0;
/// A frame longer than this many milliseconds has missed a screen's sixtieth of a second.
const LATE_MILLISECONDS: f32 = 17.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (toggle_overlay.run_if(resource_changed::<Settings>), plot_frame_times).chain(),
    );
}

/// The overlay's panel, with the latest frame times in milliseconds, newest first.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Frame time overlay"))]
struct FrameTimeOverlay(VecDeque<f32>);

/// The text that gives the median and the worst frame time.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct FrameTimeText;

/// One bar of the graph, with how many frames ago its frame was.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct FrameTimeBar(usize);

fn toggle_overlay(
    mut commands: Commands,
    (settings, theme): (Res<Settings>, Res<Theme>),
    overlay: Option<Single<Entity, With<FrameTimeOverlay>>>,
) {
    match (overlay, settings.video.frame_times) {
        (Some(overlay), false) => commands.entity(*overlay).despawn(),
        (None, true) => {
            let side = Node {
                position_type: PositionType::Absolute,
                right: px(20),
                top: percent(38),
                ..column(4.0)
            };
            let bars =
                (0..FRAMES).map(|age| (FrameTimeBar(age), Node { width: px(2), ..default() }));
            let graph = Node {
                height: px(HEIGHT),
                align_items: AlignItems::End,
                flex_direction: FlexDirection::RowReverse,
                ..default()
            };
            commands.spawn((
                (FrameTimeOverlay::default(), panel(side), GlobalZIndex(9)),
                children![
                    (FrameTimeText, theme.figure("", 11.0, IVORY)),
                    (graph, Children::spawn(SpawnIter(bars)))
                ],
            ));
        }
        _ => {}
    }
}

fn plot_frame_times(
    time: Res<Time<Real>>,
    mut overlay: Single<&mut FrameTimeOverlay>,
    figures: Single<&mut Text, With<FrameTimeText>>,
    mut bars: Query<(&FrameTimeBar, &mut Node, &mut BackgroundColor)>,
) {
    let times = &mut overlay.0;
    times.push_front(time.delta_secs() * 1000.0);
    times.truncate(FRAMES);
    for (FrameTimeBar(age), mut node, mut colour) in &mut bars {
        let time = times.get(*age).copied().unwrap_or(0.0);
        node.height = px(time.min(HEIGHT));
        colour.0 = if time > LATE_MILLISECONDS { EMBER } else { AQUA };
    }
    let mut sorted = Vec::from(times.clone());
    sorted.sort_by(f32::total_cmp);
    let (median, worst) = (sorted[sorted.len() / 2], sorted[sorted.len() - 1]);
    set_text(&mut figures.into_inner(), &format!("median{median:>6.1} ms  worst{worst:>6.1} ms"));
}
