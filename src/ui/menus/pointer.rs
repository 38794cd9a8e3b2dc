//! The mouse in menus, by way of `bevy_picking`.

use bevy::camera::RenderTarget;
use bevy::input::mouse::AccumulatedMouseScroll;
use bevy::picking::PickingSystems;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{PointerAction, PointerInput, PointerLocation};
use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use bevy::window::PrimaryWindow;
use tidewell_game::flow::{Cell, MenuPointer, PointerOnMenu};
use tidewell_view::FinalCamera;

pub(super) fn plugin(app: &mut App) {
    // Only targets are picked, so that nothing drawn over one gets in its way.
    app.insert_resource(UiPickingSettings { require_markers: true })
        .init_resource::<DraggedSlider>()
        .add_systems(First, locate_on_final_camera.in_set(PickingSystems::PostInput))
        .add_systems(
            Update,
            (report_hover, report_presses, report_drag, report_scroll)
                .chain()
                .before(super::lay_out_menu),
        );
}

/// Marks a node that the mouse can use, and says which part of the menu it is.
#[derive(Component, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Pickable)]
pub(super) enum PointerTarget {
    /// A row, or one slot in a row of bindings.
    Cell(Cell),
    /// An arrow beside a value: the row's index, and the step that it makes, -1 or 1.
    Step(usize, i32),
    /// The track of the slider in the row with this index.
    Slider(usize),
}

/// The slider that is being dragged: its row, and where its track was when the drag began, in
/// logical pixels. Picking's own drag would end at the first change, which draws the rows afresh
/// and may move them.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct DraggedSlider(Option<(usize, Rect)>);

/// Sets the slider of a row to where `to` is along its track.
pub(super) fn slide((row, track): (usize, Rect), to: Vec2) -> MenuPointer {
    MenuPointer::Slide(row, (to.x - track.min.x) / track.width().max(1.0))
}

/// Puts every pointer on whatever the menus are drawn to, since picking looks for nodes only there.
/// A script's events name no real window, and `capture` draws to an image.
fn locate_on_final_camera(
    target: Single<&RenderTarget, With<FinalCamera>>,
    window: Query<Entity, With<PrimaryWindow>>,
    mut inputs: MessageMutator<PointerInput>,
    mut pointers: Query<&mut PointerLocation, Added<PointerLocation>>,
) {
    let Some(target) = target.normalize(window.single().ok()) else { return };
    for input in inputs.read() {
        input.location.target = target.clone();
    }
    // A finger's pointer is spawned where it lands, and no input moves it there.
    for mut pointer in &mut pointers {
        pointer.location.iter_mut().for_each(|location| location.target = target.clone());
    }
}

fn report_hover(
    (hovered, dragging): (Res<HoverMap>, Res<DraggedSlider>),
    targets: Query<&PointerTarget>,
    mut moves: MessageReader<CursorMoved>,
    mut on_menu: ResMut<PointerOnMenu>,
    mut out: MessageWriter<MenuPointer>,
) {
    let target = targets.iter_many(hovered.values().flat_map(|hits| hits.keys())).next();
    on_menu.set_if_neq(PointerOnMenu(target.is_some()));
    // A window or a page that opens under a still pointer must not take the focus there.
    let moved = moves.read().filter(|moved| moved.delta.is_some()).count() > 0;
    out.write_batch(target.filter(|_| moved && dragging.0.is_none()).map(|target| match *target {
        PointerTarget::Cell(cell) => MenuPointer::Over(cell),
        PointerTarget::Step(row, _) | PointerTarget::Slider(row) => {
            MenuPointer::Over(Cell { row, column: 0 })
        }
    }));
}

fn report_presses(
    scale: Res<UiScale>,
    targets: Query<(&PointerTarget, &ComputedNode, &UiGlobalTransform)>,
    mut presses: MessageReader<Pointer<Press>>,
    mut dragging: ResMut<DraggedSlider>,
    mut out: MessageWriter<MenuPointer>,
) {
    for press in presses.read().filter(|it| !it.pointer_id.is_touch()) {
        let Ok((target, node, place)) = targets.get(press.entity) else { continue };
        out.write(match (press.button, *target) {
            (PointerButton::Primary, PointerTarget::Cell(cell)) => MenuPointer::Click(cell),
            (PointerButton::Secondary, PointerTarget::Cell(cell)) => MenuPointer::Clear(cell),
            (PointerButton::Primary, PointerTarget::Step(row, step)) => {
                MenuPointer::Step(row, step)
            }
            (PointerButton::Primary, PointerTarget::Slider(row)) => {
                let logical = node.inverse_scale_factor * scale.0;
                let track =
                    Rect::from_center_size(place.translation * logical, node.size * logical);
                slide(*dragging.0.insert((row, track)), press.pointer_location.position)
            }
            _ => continue,
        });
    }
}

fn report_drag(
    mut inputs: MessageReader<PointerInput>,
    mut dragging: ResMut<DraggedSlider>,
    mut out: MessageWriter<MenuPointer>,
) {
    let mut latest = None;
    for input in inputs.read() {
        match input.action {
            PointerAction::Move { .. } => {
                latest = dragging.0.map(|it| slide(it, input.location.position)).or(latest)
            }
            PointerAction::Release(_) | PointerAction::Cancel => dragging.0 = None,
            PointerAction::Press(_) | PointerAction::Scroll { .. } => {}
        }
    }
    out.write_batch(latest);
}

fn report_scroll(
    wheel: Res<AccumulatedMouseScroll>,
    mut turned: Local<f32>,
    mut out: MessageWriter<MenuPointer>,
) {
    *turned -= wheel.delta.y;
    let rows = *turned as i32;
    *turned -= rows as f32;
    out.write_batch((0..rows.abs()).map(|_| MenuPointer::Scroll(rows.signum())));
}
