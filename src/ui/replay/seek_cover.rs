//! What covers the picture while a replay is hurried on, and shows how far that has come.

use bevy::prelude::*;
use tidewell_game::flow::replay::Viewer;
use tidewell_sim::RunStats;
use tidewell_view::{AMBER, IVORY};

use super::ViewerSystems;
use crate::theme::{NIGHT, Theme, bar, column, set_text, show};

/// A seek of fewer steps than this is over in a frame or two, and a cover would only flash.
const LEAST_STEPS: u32 = 800;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_progress.in_set(ViewerSystems));
}

#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum SeekCoverPart {
    Cover,
    Words,
    Fill,
}

pub(super) fn bundle(theme: &Theme) -> impl Bundle + use<> {
    let whole = Node {
        display: Display::None,
        position_type: PositionType::Absolute,
        top: px(0),
        bottom: px(0),
        width: percent(100),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        ..column(12.0)
    };
    (
        (SeekCoverPart::Cover, whole, BackgroundColor(NIGHT)),
        children![
            (SeekCoverPart::Words, theme.body("", 18.0, IVORY)),
            bar(SeekCoverPart::Fill, AMBER)
        ],
    )
}

fn show_progress(
    viewer: Res<Viewer>,
    stats: Res<RunStats>,
    mut parts: Query<(&SeekCoverPart, &mut Node, Option<&mut Text>)>,
) {
    let seek = viewer
        .seek
        .filter(|seek| seek.is_check || seek.to.saturating_sub(seek.from) >= LEAST_STEPS);
    for (part, mut node, text) in &mut parts {
        match (part, seek, text) {
            (SeekCoverPart::Cover, ..) => show(&mut node, seek.is_some()),
            (SeekCoverPart::Words, Some(seek), Some(mut text)) => {
                set_text(&mut text, if seek.is_check { "Checking the score" } else { "Seeking" })
            }
            (SeekCoverPart::Fill, Some(seek), _) => {
                let share = stats.steps.saturating_sub(seek.from) as f32
                    / seek.to.saturating_sub(seek.from).max(1) as f32;
                node.width = percent(share.min(1.0) * 100.0);
            }
            _ => {}
        }
    }
}
