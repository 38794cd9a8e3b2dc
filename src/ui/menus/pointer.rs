//! The mouse in menus. Rows are drawn afresh at every change, so a drag is kept here by its row.

use bevy::input::mouse::{AccumulatedMouseScroll, MouseButtonInput, MouseScrollUnit};
use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use bevy::window::{PrimaryWindow, WindowEvent};

use crate::flow::{Cell, MenuPointer, PointerOnMenu};

/// Pixels of a touchpad's scroll that count as one row.
const PIXELS_A_ROW: f32 = 40.0;

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum PointerTarget {
    Cell(Cell),
    /// An arrow beside a row's value.
    Step(usize, i32),
    Slider(usize),
}

#[derive(Default)]
pub(super) struct Mouse {
    /// In physical pixels.
    at: Vec2,
    /// With where the slider was when it was seized, since text size moves its own.
    dragging: Option<(usize, Rect)>,
    scrolled: f32,
}

pub(super) fn point(
    window: Single<&Window, With<PrimaryWindow>>,
    wheel: Res<AccumulatedMouseScroll>,
    targets: Query<(&PointerTarget, &ComputedNode, &UiGlobalTransform)>,
    mut events: MessageReader<WindowEvent>,
    mut mouse: Local<Mouse>,
    mut on_menu: ResMut<PointerOnMenu>,
    mut out: MessageWriter<MenuPointer>,
) {
    // The smallest is the innermost.
    let under = |at: Vec2| {
        let holding = targets.iter().filter(|(_, node, place)| node.contains_point(**place, at));
        holding.min_by(|a, b| a.1.size.x.total_cmp(&b.1.size.x)).map(|(target, ..)| *target)
    };
    // In their order, so that a click lands where the pointer was then, however slow the frame.
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => {
                mouse.at = moved.position * window.scale_factor();
                let over =
                    under(mouse.at).filter(|_| moved.delta.is_some() && mouse.dragging.is_none());
                out.write_batch(over.map(|target| match target {
                    PointerTarget::Cell(cell) => MenuPointer::Over(cell),
                    PointerTarget::Step(row, _) | PointerTarget::Slider(row) => {
                        MenuPointer::Over(Cell { row, column: 0 })
                    }
                }));
            }
            WindowEvent::MouseButtonInput(MouseButtonInput { button, state, .. })
                if state.is_pressed() =>
            {
                let pressed = match (button, under(mouse.at)) {
                    (MouseButton::Left, Some(PointerTarget::Cell(cell))) => {
                        Some(MenuPointer::Click(cell))
                    }
                    (MouseButton::Right, Some(PointerTarget::Cell(cell))) => {
                        Some(MenuPointer::Clear(cell))
                    }
                    (MouseButton::Left, Some(PointerTarget::Step(row, step))) => {
                        Some(MenuPointer::Step(row, step))
                    }
                    (MouseButton::Left, Some(PointerTarget::Slider(row))) => {
                        let slider = targets
                            .iter()
                            .find(|(target, ..)| **target == PointerTarget::Slider(row));
                        mouse.dragging = slider.map(|(_, node, place)| {
                            (row, Rect::from_center_size(place.translation, node.size))
                        });
                        None
                    }
                    _ => None,
                };
                out.write_batch(pressed);
            }
            WindowEvent::MouseButtonInput(_) | WindowEvent::CursorLeft(_) => mouse.dragging = None,
            _ => continue,
        }
        if let Some((row, track)) = mouse.dragging {
            out.write(MenuPointer::Slide(row, (mouse.at.x - track.min.x) / track.width().max(1.0)));
        }
    }
    on_menu
        .set_if_neq(PointerOnMenu(window.cursor_position().is_some() && under(mouse.at).is_some()));

    mouse.scrolled -=
        wheel.delta.y / if wheel.unit == MouseScrollUnit::Line { 1.0 } else { PIXELS_A_ROW };
    let rows = mouse.scrolled as i32;
    mouse.scrolled -= rows as f32;
    out.write_batch((0..rows.abs()).map(|_| MenuPointer::Scroll(rows.signum())));
}
