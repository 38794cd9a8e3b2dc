//! Menus as plain data: a page of items, and which has the focus. A page is built afresh from the
//! game's state after every change.

mod campaign;
mod navigate;
mod options;
mod pages;

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

pub(super) use navigate::navigate;

use super::Screen;
use super::rebind::Rebinding;
use crate::content::{Medal, SettingRange};
use crate::input::{Action, Device};

/// Bindings for each action on each device. After them in a row comes its reset.
pub const SLOTS: usize = 2;
/// Seconds for which a new debrief takes no choice, so that a press meant for play picks nothing.
const DEBRIEF_GUARD: f32 = 0.4;

type MenuAction = Arc<dyn Fn(&mut World) + Send + Sync>;

#[derive(Clone)]
pub enum Control {
    /// It cannot take the focus.
    Heading,
    /// It can be looked at, but not chosen.
    Locked,
    Button(MenuAction),
    Dial {
        scale: SettingRange,
        value: f32,
        set: Arc<dyn Fn(&mut World, f32) + Send + Sync>,
    },
    Bind {
        action: Action,
        device: Device,
        troubled: bool,
    },
}

#[derive(Clone)]
pub struct Item {
    pub label: String,
    /// Shown at the end of its row.
    pub note: String,
    /// Shown under the list while it has the focus.
    pub hint: String,
    /// A mission's, each with whether it is held.
    pub medals: Vec<(Medal, bool)>,
    pub control: Control,
}

impl Item {
    fn new(label: impl Into<String>, control: Control) -> Self {
        Self {
            label: label.into(),
            note: String::new(),
            hint: String::new(),
            medals: Vec::new(),
            control,
        }
    }

    fn button(
        label: impl Into<String>,
        action: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self::new(label, Control::Button(Arc::new(action)))
    }

    fn opening(label: &str, screen: Screen) -> Self {
        Self::button(label, move |world| world.resource_mut::<NextState<Screen>>().set(screen))
    }

    fn hinted(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }
}

#[derive(Clone, Default)]
pub struct Page {
    /// A small line over the title, and a sentence under it.
    pub eyebrow: String,
    pub title: String,
    pub text: String,
    pub items: Vec<Item>,
    /// What Escape and East choose.
    back: Option<Item>,
}

/// A row, and for a row of bindings a place along it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

#[derive(Resource, Default)]
pub struct Menu {
    pub page: Page,
    pub focus: Cell,
    /// The screen that the page is for, and whether it is a question laid over that.
    showing: Option<(Screen, bool)>,
    /// Where the focus was on the screens that led here.
    memory: HashMap<Screen, Cell>,
    outdated: bool,
    /// Seconds until it takes a choice.
    guard: f32,
    /// The page of the settings, and the device whose bindings are listed.
    section: usize,
    device: Device,
    /// The Expedition's.
    seed: u32,
}

impl Menu {
    pub(super) fn outdate(&mut self) {
        self.outdated = true;
    }

    pub fn focused(&self) -> Option<&Item> {
        self.page.items.get(self.focus.row)
    }
}

#[derive(Message, Clone, Copy, Debug)]
pub enum MenuPointer {
    Over(Cell),
    Click(Cell),
    /// A right click.
    Clear(Cell),
    /// A click on the arrow to one side of a row's value.
    Step(usize, i32),
    /// A drag to this share of a row's slider.
    Slide(usize, f32),
    /// The wheel, in rows downward.
    Scroll(i32),
}

/// Whether the mouse is over an item. While a binding is listened for, that item is Cancel.
#[derive(Resource, Default, PartialEq)]
pub struct PointerOnMenu(pub bool);

#[derive(Message, Clone, Copy)]
pub enum MenuFeedback {
    Moved,
    Confirmed,
    WentBack,
}

pub(super) fn refresh(world: &mut World) {
    let screen = **world.resource::<State<Screen>>();
    let showing = (screen, !matches!(world.resource::<Rebinding>(), Rebinding::Idle));
    let menu = world.resource::<Menu>();
    let left = menu.showing.filter(|left| *left != showing);
    if menu.showing == Some(showing) && !menu.outdated {
        return;
    }
    if screen == Screen::Controls && left.is_some_and(|(left, _)| left != screen) {
        world.resource_mut::<Menu>().device = world.resource::<crate::input::ActiveDevice>().kind;
    }
    let page = pages::build(world, screen);
    let mut menu = world.resource_mut::<Menu>();
    if let Some((left, was_question)) = left {
        let focus = menu.focus;
        menu.memory.extend((!was_question).then_some((left, focus)));
        if screen == Screen::Playing {
            // Only the Aquarium's panel opens where it was closed.
            menu.memory.retain(|screen, _| *screen == Screen::Tank);
        }
        menu.focus = menu.memory.get(&screen).copied().filter(|_| !showing.1).unwrap_or_default();
        menu.guard = match screen {
            Screen::Debrief => DEBRIEF_GUARD,
            // For one frame, in which the click that ended a question is still on its way.
            _ if was_question || showing.1 => f32::MIN_POSITIVE,
            _ => 0.0,
        };
    }
    menu.focus.row = menu.focus.row.min(page.items.len().saturating_sub(1));
    (menu.page, menu.showing, menu.outdated) = (page, Some(showing), false);
}
