//! Moving through a page by keys, pad or mouse, and acting on what is chosen.

use bevy::prelude::*;

use super::{Cell, Control, Item, Menu, MenuFeedback, MenuPointer, SLOTS};
use crate::flow::OnInput;
use crate::flow::rebind::{self, BindingSlot};
use crate::input::{Action, Controls, InputMode};

/// Seconds before a held direction first repeats.
const REPEAT_DELAY: f32 = 0.4;
/// Seconds between its later repeats.
const REPEAT_INTERVAL: f32 = 0.07;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, navigate.in_set(OnInput::Menu));
}

/// What is asked of the focused item.
#[derive(Clone, Copy, PartialEq)]
enum Request {
    Confirm,
    Clear,
    Step(i32),
    Slide(f32),
}

/// Makes a held direction repeat, as a held key does in a text field.
#[derive(Default)]
struct DirectionRepeat {
    /// The direction last pressed, and the seconds until it repeats.
    pending: Option<(Action, f32)>,
}

impl DirectionRepeat {
    /// The direction to move in during this frame, and whether that is a repeat.
    fn direction(&mut self, controls: &Controls, seconds: f32) -> Option<(Action, bool)> {
        use Action::{MenuDown, MenuLeft, MenuRight, MenuUp};
        let mut all = [MenuUp, MenuDown, MenuLeft, MenuRight].into_iter();
        if let Some(pressed) = all.find(|way| controls.just_pressed(*way)) {
            self.pending = Some((pressed, REPEAT_DELAY));
            return Some((pressed, false));
        }
        self.pending = self.pending.filter(|(way, _)| controls.held(*way));
        let (way, wait) = self.pending.as_mut()?;
        *wait -= seconds;
        (*wait <= 0.0).then(|| {
            *wait = REPEAT_INTERVAL;
            (*way, true)
        })
    }
}

impl Menu {
    /// The next row that can take the focus. It goes round the ends only if `wraps`.
    fn row_after(&self, from: usize, step: i32, wraps: bool) -> usize {
        let count = self.page.items.len() as i32;
        let rows = (1..count).map(|distance| from as i32 + distance * step.signum());
        (rows
            .filter(|row| wraps || (0..count).contains(row))
            .map(|row| row.rem_euclid(count) as usize))
        .find(|row| !matches!(self.page.items[*row].control, Control::Heading))
        .unwrap_or(from)
    }

    /// The row on the next shelf that is as far down as this one, going round the ends.
    fn row_beside(&self, from: usize, step: i32) -> usize {
        let rows: Vec<_> = (0..self.page.items.len()).collect();
        let shelves: Vec<_> =
            rows.chunk_by(|a, b| self.page.items[*a].shelf == self.page.items[*b].shelf).collect();
        let Some(here) = shelves.iter().position(|it| it.contains(&from)) else { return from };
        let next = shelves[(here as i32 + step).rem_euclid(shelves.len() as i32) as usize];
        next[(from - shelves[here][0]).min(next.len() - 1)]
    }
}

fn navigate(
    mut commands: Commands,
    time: Res<Time<Real>>,
    controls: Controls,
    mode: Res<InputMode>,
    mut pointer: MessageReader<MenuPointer>,
    mut held: Local<DirectionRepeat>,
    mut menu: ResMut<Menu>,
    mut feedback: MessageWriter<MenuFeedback>,
) {
    if menu.page.items.is_empty() || menu.guard_seconds > 0.0 || *mode != InputMode::Menu {
        menu.bypass_change_detection().guard_seconds -= time.delta_secs().max(1e-6);
        return pointer.clear();
    }
    let (mut focus, mut request) = (menu.focus, None);
    match (held.direction(&controls, time.delta_secs()), &menu.page.items[focus.row].control) {
        (Some((Action::MenuUp, again)), _) => focus.row = menu.row_after(focus.row, -1, !again),
        (Some((Action::MenuDown, again)), _) => focus.row = menu.row_after(focus.row, 1, !again),
        (Some((Action::MenuLeft, _)), Control::Bind { .. }) => {
            focus.column = focus.column.saturating_sub(1)
        }
        (Some((_, _)), Control::Bind { .. }) => focus.column = (focus.column + 1).min(SLOTS),
        (Some((way, again)), Control::Dial { scale, .. }) if scale.slides() || !again => {
            request = Some(Request::Step(if way == Action::MenuLeft { -1 } else { 1 }));
        }
        (Some((way, false)), _) => {
            focus.row = menu.row_beside(focus.row, if way == Action::MenuLeft { -1 } else { 1 })
        }
        _ => {}
    }
    if controls.just_pressed(Action::MenuConfirm) {
        request = Some(Request::Confirm);
    } else if controls.just_pressed(Action::MenuClear) {
        request = Some(Request::Clear);
    }
    for event in pointer.read() {
        let in_row = |row| Cell { row, ..focus };
        let (cell, asked) = match *event {
            MenuPointer::Over(cell) => (cell, None),
            MenuPointer::Tap(cell)
                if cell.row != focus.row
                    && menu.page.items.get(cell.row).is_some_and(Item::is_read_before_chosen) =>
            {
                (cell, None)
            }
            MenuPointer::Click(cell) | MenuPointer::Tap(cell) => (cell, Some(Request::Confirm)),
            MenuPointer::Clear(cell) => (cell, Some(Request::Clear)),
            MenuPointer::Step(row, step) => (in_row(row), Some(Request::Step(step))),
            MenuPointer::Slide(row, share) => (in_row(row), Some(Request::Slide(share))),
            MenuPointer::Scroll(rows) => (in_row(menu.row_after(focus.row, rows, false)), None),
        };
        // The page may have changed since the pointer was over it.
        let item = menu.page.items.get(cell.row);
        if item.is_some_and(|item| !matches!(item.control, Control::Heading)) && request.is_none() {
            focus = Cell { column: cell.column.min(SLOTS), ..cell };
            request = asked;
        }
    }
    if focus != menu.focus {
        menu.focus = focus;
        feedback.write(MenuFeedback::Moved);
    }

    let back = menu.page.back.as_ref().filter(|_| controls.just_pressed(Action::MenuBack));
    let (item, request, heard) = match (request, back) {
        (Some(Request::Confirm), _) => {
            (&menu.page.items[focus.row], Request::Confirm, MenuFeedback::Confirmed)
        }
        (_, Some(back)) => (back, Request::Confirm, MenuFeedback::WentBack),
        (Some(request), _) => (&menu.page.items[focus.row], request, MenuFeedback::Moved),
        (None, None) => return,
    };
    let control = item.control.clone();
    commands.queue(move |world: &mut World| {
        if act(world, control, request, focus.column) {
            world.resource_mut::<Menu>().mark_outdated();
            world.write_message(heard);
        }
    });
}

/// Applies `request` to a control. Returns whether that did anything.
fn act(world: &mut World, control: Control, request: Request, column: usize) -> bool {
    match (control, request) {
        (Control::Button(action), Request::Confirm) => action(world),
        (Control::Dial { scale, value, set }, _) => {
            let wanted = match request {
                Request::Step(step) => scale.stepped(value, step),
                Request::Slide(share) => scale.at_share(share),
                Request::Confirm if !scale.slides() => scale.stepped(value, 1),
                Request::Confirm | Request::Clear => value,
            };
            if wanted == value {
                return false;
            }
            set(world, wanted);
        }
        (Control::Bind { action, device, .. }, Request::Confirm | Request::Clear) => {
            let slot = BindingSlot { action, device, index: column };
            match request {
                Request::Confirm if column == SLOTS => rebind::reset(world, slot),
                Request::Confirm => rebind::begin(world, slot),
                _ if column < SLOTS => rebind::set_slot(world, slot, None),
                _ => return false,
            }
        }
        _ => return false,
    }
    true
}
