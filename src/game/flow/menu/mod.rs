//! Menus as plain data: a page of items, and which has the focus. A page is built afresh from the
//! game's state after every change.

mod carrier;
mod credits;
mod expedition;
mod navigate;
mod options;
mod own_missions;
mod pages;
mod players;
mod question;
mod star_map;

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tidewell_content::{AssetName, Medal, SettingRange};
use tidewell_sim::PlayerAccess;

pub(super) use self::question::{Answer, Question};
use super::rebind::RebindState;
use super::{OnScreen, Screen};
use crate::input::{Action, ActiveDevice, Device, InputMode, Keys, Table};

/// Bindings for each action on each device. After them in a row comes its reset.
pub const SLOTS: usize = 2;
/// Seconds for which a new debrief takes no choice, so that a press meant for play picks nothing.
const DEBRIEF_GUARD: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<options::SettingsPage>()
        .add_computed_state::<OpenMenu>()
        .init_resource::<Menu>()
        .init_resource::<PointerOnMenu>()
        .add_message::<MenuPointer>()
        .add_message::<MenuFeedback>()
        .add_plugins(navigate::plugin)
        .add_systems(StateTransition, (refresh, hide_focus).chain().in_set(OnScreen::Menu));
}

/// The menu that is up, if any. Its entities last as long as it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpenMenu {
    pub screen: Screen,
    /// It is a question laid over that screen.
    is_question: bool,
}

impl ComputedStates for OpenMenu {
    type SourceStates = (Screen, Option<RebindState>);

    fn compute((screen, rebinding): Self::SourceStates) -> Option<Self> {
        let is_question = screen == Screen::Question
            || rebinding.is_some_and(|state| state != RebindState::Browsing);
        (!matches!(screen, Screen::Playing | Screen::Demo)).then_some(Self { screen, is_question })
    }
}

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
    /// A mission's.
    pub medals: Vec<(Medal, MedalState)>,
    pub control: Control,
    pub shelf: Shelf,
    pub picture: Option<AssetName>,
    /// It has been fitted, brought home or seen.
    pub is_held: bool,
    /// How many people it stands for.
    pub heads: u32,
}

/// Whether a player holds one of a mission's medals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MedalState {
    Missing,
    /// It has paid its salvage, but was earned with help or on another difficulty.
    Marked,
    Held,
}

/// Where in one of the carrier's rooms an item stands. Left and right go from shelf to shelf.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shelf {
    /// It is on a plain page, which has only the one.
    #[default]
    List,
    Column(usize),
    Doors,
}

impl Item {
    fn new(label: impl Into<String>, control: Control) -> Self {
        Self {
            label: label.into(),
            note: String::new(),
            hint: String::new(),
            medals: Vec::new(),
            control,
            shelf: Shelf::List,
            picture: None,
            is_held: false,
            heads: 0,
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

    fn pictured(self, picture: &AssetName) -> Self {
        Self { picture: Some(picture.clone()), ..self }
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

impl Page {
    /// A list that ends in the way back.
    fn list(title: &str, mut items: Vec<Item>, back: Item) -> Self {
        items.push(back.clone());
        Self { title: title.to_owned(), items, back: Some(back), ..default() }
    }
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
    /// No key can choose the focus, since every one is being listened for, and the pointer is not
    /// on it. So it is not marked.
    pub hides_focus: bool,
    showing: Option<OpenMenu>,
    /// Where the focus was on the screens that led here.
    memory: HashMap<Screen, Cell>,
    outdated: bool,
    /// Seconds until it takes a choice.
    guard: f32,
    /// The player and the device whose bindings are listed, and the table that those come to.
    pub seat: usize,
    device: Device,
    pub table: Table,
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
    /// The debrief has added one more line to the points, and then shown the rank.
    Counted,
    Ranked,
}

fn hide_focus(mode: Res<InputMode>, pointer: Res<PointerOnMenu>, menu: ResMut<Menu>) {
    menu.map_unchanged(|menu| &mut menu.hides_focus)
        .set_if_neq(*mode == InputMode::Listening && !pointer.0);
}

fn refresh(world: &mut World) {
    let screen = **world.resource::<State<Screen>>();
    let showing = world.get_resource::<State<OpenMenu>>().map(|open| **open);
    let Menu { showing: left, outdated, .. } = *world.resource::<Menu>();
    if left == showing && !outdated {
        return;
    }
    let (own, is_listing) = (world.primary::<ActiveDevice>().kind, screen == Screen::Controls);
    let keys: Vec<Keys> = world.each_player().copied().collect();
    let mut menu = world.resource_mut::<Menu>();
    if !is_listing || left.is_none_or(|left| left.screen != screen) {
        (menu.seat, menu.device) = (0, own);
    }
    menu.table = Table::of(menu.seat, keys[menu.seat], menu.device);
    let page = pages::build(world, screen);
    let mut menu = world.resource_mut::<Menu>();
    if left != showing {
        let [was_question, is_question] =
            [left, showing].map(|it| it.is_some_and(|it| it.is_question));
        let focus = menu.focus;
        menu.memory.extend(left.filter(|_| !was_question).map(|left| (left.screen, focus)));
        if screen == Screen::Playing {
            // Only the Aquarium's panel opens where it was closed.
            menu.memory.retain(|screen, _| *screen == Screen::Tank);
        }
        menu.focus = menu.memory.get(&screen).copied().filter(|_| !is_question).unwrap_or_default();
        menu.guard = match screen {
            Screen::Debrief => DEBRIEF_GUARD,
            // For one frame, in which the click that ended a question is still on its way.
            _ if was_question || is_question => f32::MIN_POSITIVE,
            _ => 0.0,
        };
    }
    menu.focus.row = menu.focus.row.min(page.items.len().saturating_sub(1));
    (menu.page, menu.showing, menu.outdated) = (page, showing, false);
}
