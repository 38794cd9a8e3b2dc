//! The mouse or a finger in the viewer. It works the bar, and anywhere else it drags and zooms the picture.

use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{PointerAction, PointerInput};
use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use tidewell_game::flow::replay::{ViewerControl, ViewerPointer};
use tidewell_game::input::Fingers;

use super::ViewerSystems;
use crate::theme::Theme;

/// How far one notch of the wheel zooms, as a power of e.
const ZOOM_PER_NOTCH: f32 = 0.12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (report_pointer, report_zoom).chain().in_set(ViewerSystems));
}

/// Marks the node of one of the viewer's controls.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Pickable)]
pub(super) struct ViewerTarget(pub ViewerControl);

/// What the mouse is holding.
#[derive(Clone, Copy)]
enum DragTarget {
    /// The timeline, whose place this is in logical pixels.
    Timeline(Rect),
    Picture,
}

fn report_pointer(
    (hovered, scale, theme): (Res<HoverMap>, Res<UiScale>, Res<Theme>),
    nodes: Query<(Option<&ViewerTarget>, &ComputedNode, &UiGlobalTransform)>,
    mut inputs: MessageReader<PointerInput>,
    mut grip: Local<Option<DragTarget>>,
    mut out: MessageWriter<ViewerPointer>,
) {
    let under = nodes.iter_many(hovered.values().flat_map(|hits| hits.keys())).next();
    let control = under.and_then(|(target, ..)| Some(target?.0));
    for input in inputs.read() {
        let scrub = |track: Rect| {
            ViewerPointer::Scrub((input.location.position.x - track.min.x) / track.width().max(1.0))
        };
        let event = match (input.action, *grip, under) {
            (PointerAction::Press(PointerButton::Primary), _, None) => {
                *grip = Some(DragTarget::Picture);
                ViewerPointer::Over(None)
            }
            (PointerAction::Press(PointerButton::Primary), _, Some((_, node, place))) => {
                match control {
                    Some(ViewerControl::Timeline) => {
                        let logical = node.inverse_scale_factor * scale.0;
                        let track = Rect::from_center_size(
                            place.translation * logical,
                            node.size * logical,
                        );
                        *grip = Some(DragTarget::Timeline(track));
                        scrub(track)
                    }
                    Some(button) => ViewerPointer::Click(button),
                    None => continue,
                }
            }
            (PointerAction::Move { .. }, Some(DragTarget::Timeline(track)), _) => scrub(track),
            (PointerAction::Move { delta }, Some(DragTarget::Picture), _) => {
                ViewerPointer::Drag(delta * Vec2::new(1.0, -1.0) / (theme.size.y * scale.0))
            }
            (PointerAction::Move { .. }, None, _) => ViewerPointer::Over(control),
            (PointerAction::Release(_) | PointerAction::Cancel, Some(_), _) => {
                *grip = None;
                ViewerPointer::Release
            }
            _ => continue,
        };
        out.write(event);
    }
}

fn report_zoom(
    (wheel, fingers): (Res<AccumulatedMouseScroll>, Res<Fingers>),
    mut out: MessageWriter<ViewerPointer>,
) {
    out.write_batch((fingers.zoom != 0.0).then_some(ViewerPointer::Zoom(fingers.zoom)));
    if wheel.delta.y != 0.0 {
        out.write(ViewerPointer::Zoom(-wheel.delta.y.clamp(-3.0, 3.0) * ZOOM_PER_NOTCH));
    }
}
