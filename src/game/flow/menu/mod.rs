//! Menus as plain data: a page of items, and which has the focus. A page is built afresh from the
//! game's state after every change.

mod card;
mod carrier;
mod credits;
mod expedition;
mod field_guide;
mod fitting_card;
mod hangar;
mod mess;
mod navigate;
mod offer;
mod options;
mod own_missions;
mod pages;
mod players;
mod question;
mod replays;
mod shared_mission;
mod star_map;
mod workshop;

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tidewell_content::{AssetName, Medal, SettingRange};
use tidewell_sim::PlayerAccess;

pub use self::card::{Card, Fact, Tone};
pub(super) use self::question::{Answer, Question};
pub use self::shared_mission::SharedMission;
use super::rebind::RebindState;
use super::{OnScreen, Screen};
use crate::input::{Action, ActiveDevice, Device, InputMode, Keys, Table};

/// The number of bindings that the menu shows for each action on each device. The column after them
/// holds the row's reset button.
pub const SLOTS: usize = 2;
/// Seconds for which a new debrief takes no choice, so that a press meant for play picks nothing.
const DEBRIEF_GUARD: f32 = 0.4;
/// The same for an offer, which comes up in the middle of play and cannot be taken back.
const OFFER_GUARD: f32 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<options::SettingsPage>()
        .add_computed_state::<OpenMenu>()
        .init_resource::<Menu>()
        .init_resource::<PointerOnMenu>()
        .add_message::<MenuPointer>()
        .add_message::<MenuFeedback>()
        .add_plugins((navigate::plugin, expedition::plugin))
        .add_systems(StateTransition, (rebuild_page, hide_focus).chain().in_set(OnScreen::Menu));
}

/// The menu that is up, if any. Its entities last as long as it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct OpenMenu {
    /// The screen that the menu belongs to.
    pub screen: Screen,
    /// Whether the menu is a question that is laid over that screen.
    is_question: bool,
}

impl ComputedStates for OpenMenu {
    type SourceStates = (Screen, Option<RebindState>);

    fn compute((screen, rebinding): Self::SourceStates) -> Option<Self> {
        let is_question = screen == Screen::Question
            || rebinding.is_some_and(|state| state != RebindState::Browsing);
        (!matches!(screen, Screen::Playing | Screen::Demo | Screen::Workshop))
            .then_some(Self { screen, is_question })
    }
}

type MenuAction = Arc<dyn Fn(&mut World) + Send + Sync>;

/// The kind of a menu item, and what using it does.
#[derive(Clone)]
pub enum Control {
    /// A line of text that cannot take the focus.
    Heading,
    /// An item that can take the focus, but cannot be chosen.
    Locked,
    /// A button, with the closure that runs when it is chosen.
    Button(MenuAction),
    /// A value that left and right change: a slider, a switch or a list of choices.
    Dial {
        /// The values that it can take.
        scale: SettingRange,
        /// The current value. For a list of choices, this is an index.
        value: f32,
        /// Stores a new value.
        set: Arc<dyn Fn(&mut World, f32) + Send + Sync>,
    },
    /// A row that shows and changes one action's bindings.
    Bind {
        /// The action that is bound.
        action: Action,
        /// The device whose bindings are shown.
        device: Device,
        /// Whether a binding conflicts with another action's, or the action has lost all its
        /// bindings on this device.
        troubled: bool,
    },
}

/// One row or tile of a menu.
#[derive(Clone)]
pub struct Item {
    /// The item's name, as it is shown.
    pub label: String,
    /// A few words that are shown at the end of its row.
    pub note: String,
    /// A sentence that is shown under the list while the item has the focus.
    pub hint: String,
    /// The medals of the mission that the item stands for. It is empty for other items.
    pub medals: Vec<(Medal, MedalState)>,
    /// Whether each secret of that mission has been found.
    pub secrets: Vec<bool>,
    /// What kind of item it is, and what using it does.
    pub control: Control,
    /// Where it stands in one of the carrier's rooms.
    pub shelf: Shelf,
    /// The picture that is shown with it, if any.
    pub picture: Option<AssetName>,
    /// Whether its subject has been fitted, won, brought home or seen. For a door, whether it is
    /// that of the current room.
    pub is_held: bool,
    /// The number of rescued people that it stands for.
    pub heads: u32,
    /// What is shown beside the list while it has the focus, in place of the page's own card.
    pub card: Option<Card>,
}

/// Whether a player holds one of a mission's medals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MedalState {
    /// No win has earned the medal.
    Missing,
    /// The medal has paid its salvage, but was earned with help or on another difficulty.
    Marked,
    /// The medal was earned with no help, on the difficulty that is chosen.
    Held,
}

/// Where in one of the carrier's rooms an item stands. Left and right go from shelf to shelf.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shelf {
    /// The item is on a plain page, which is a single list.
    #[default]
    List,
    /// The item is in the room's column of this index, from 0.
    Column(usize),
    /// The item is among the doors to the other rooms.
    Doors,
}

impl Item {
    /// Whether its description matters to the choice. A finger cannot hover, so its first tap on such
    /// an item only shows that.
    pub fn is_read_before_chosen(&self) -> bool {
        matches!(self.control, Control::Button(_))
            && (self.card.is_some() || matches!(self.shelf, Shelf::Column(_)))
    }

    fn new(label: impl Into<String>, control: Control) -> Self {
        Self {
            label: label.into(),
            note: String::new(),
            hint: String::new(),
            medals: Vec::new(),
            secrets: Vec::new(),
            control,
            shelf: Shelf::List,
            picture: None,
            is_held: false,
            heads: 0,
            card: None,
        }
    }

    fn button(
        label: impl Into<String>,
        action: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self::new(label, Control::Button(Arc::new(action)))
    }

    fn screen_button(label: &str, screen: Screen) -> Self {
        Self::button(label, move |world| world.resource_mut::<NextState<Screen>>().set(screen))
    }

    fn with_picture(self, picture: &AssetName) -> Self {
        Self { picture: Some(picture.clone()), ..self }
    }

    fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }
}

/// Everything that one menu shows.
#[derive(Clone, Default)]
pub struct Page {
    /// A small line of text above the title.
    pub eyebrow: String,
    /// The page's title.
    pub title: String,
    /// A sentence under the title.
    pub text: String,
    /// The page's items, in the order that the focus moves through them.
    pub items: Vec<Item>,
    /// The index of the item that has the focus when the page opens.
    pub first_focus: usize,
    /// What is shown beside the list, unless the focused item has a card of its own.
    pub card: Option<Card>,
    /// Whether the touch controls are drawn over it, so that the player sees them move.
    pub shows_touch_controls: bool,
    /// The item that Escape and the pad's East button choose.
    back: Option<Item>,
}

impl Page {
    /// Whether there is a way back from it.
    pub fn can_go_back(&self) -> bool {
        self.back.is_some()
    }

    /// A list that ends in the way back.
    fn list(title: &str, mut items: Vec<Item>, back: Item) -> Self {
        items.push(back.clone());
        Self { title: title.to_owned(), items, back: Some(back), ..default() }
    }
}

/// A place in a menu that can have the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Cell {
    /// The index of the item in its page.
    pub row: usize,
    /// In a row of bindings, the index of the binding, or `SLOTS` for the reset button.
    pub column: usize,
}

/// The state of the menu that is showing. Its page is empty during play.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource, Default))]
pub struct Menu {
    /// The page that is showing.
    #[cfg_attr(feature = "inspect", reflect(ignore))]
    pub page: Page,
    /// The cell that has the focus.
    pub focus: Cell,
    /// Whether the focus is left unmarked. That is so while a new binding is listened for and the
    /// pointer is not on the item, since no key could choose it then.
    pub hides_focus: bool,
    showing: Option<OpenMenu>,
    /// Where the focus was on the screens that led here.
    remembered_focus: HashMap<Screen, Cell>,
    /// Whether the page must be built again.
    outdated: bool,
    /// Whether the page was built for a touch screen.
    is_for_touch: bool,
    /// Seconds until the menu accepts a choice.
    guard_seconds: f32,
    /// The seat of the player whose bindings are listed, from 0.
    pub seat: usize,
    /// The device whose bindings are listed.
    device: Device,
    /// The table of bindings that this player uses on this device.
    pub table: Table,
    /// What is chosen on the Expedition's page.
    voyage: expedition::VoyageChoice,
}

impl Menu {
    /// Asks for the page to be built again.
    pub(super) fn mark_outdated(&mut self) {
        self.outdated = true;
    }

    /// The item that has the focus, or `None` if the page is empty.
    pub fn focused(&self) -> Option<&Item> {
        self.page.items.get(self.focus.row)
    }
}

/// Something that the mouse or a finger has done in a menu.
#[derive(Message, Clone, Copy, Debug)]
pub enum MenuPointer {
    /// The pointer has moved over this cell.
    Over(Cell),
    /// This cell was clicked with the left button.
    Click(Cell),
    /// This cell was tapped. That chooses it, unless it has to be read first.
    Tap(Cell),
    /// This cell was clicked with the right button, which clears a binding.
    Clear(Cell),
    /// An arrow beside a row's value was clicked. It holds the row and the step, -1 or 1.
    Step(usize, i32),
    /// A row's slider was dragged. It holds the row and the position, as a share from 0 to 1.
    Slide(usize, f32),
    /// The wheel was turned by this many rows downward.
    Scroll(i32),
}

/// Whether the mouse is over an item. While a binding is listened for, that item is Cancel.
#[derive(Resource, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct PointerOnMenu(pub bool);

/// Something that has happened in a menu, for which a sound is played.
#[derive(Message, Clone, Copy)]
pub enum MenuFeedback {
    /// The focus has moved, or a value has changed.
    Moved,
    /// An item was chosen.
    Confirmed,
    /// The player has gone back or cancelled.
    WentBack,
    /// The debrief has added one more line to the points.
    Counted,
    /// The debrief has shown the rank.
    Ranked,
}

fn hide_focus(mode: Res<InputMode>, pointer: Res<PointerOnMenu>, menu: ResMut<Menu>) {
    menu.map_unchanged(|menu| &mut menu.hides_focus)
        .set_if_neq(*mode == InputMode::Listening && !pointer.0);
}

/// Builds the page again if another menu has opened or this one is out of date.
fn rebuild_page(world: &mut World) {
    let screen = **world.resource::<State<Screen>>();
    let showing = world.get_resource::<State<OpenMenu>>().map(|open| **open);
    let Menu { showing: left, outdated, .. } = *world.resource::<Menu>();
    // The page of controls is another one for a touch screen.
    let uses_touch = world.primary::<ActiveDevice>().uses_touch;
    if left == showing && !outdated && uses_touch == world.resource::<Menu>().is_for_touch {
        return;
    }
    let (own, is_listing) = (world.primary::<ActiveDevice>().kind, screen == Screen::Controls);
    let keys: Vec<Keys> = world.each_player().copied().collect();
    let mut menu = world.resource_mut::<Menu>();
    if !is_listing || left.is_none_or(|left| left.screen != screen) {
        menu.seat = 0;
        menu.device = own;
    }
    menu.table = Table::of(menu.seat, keys[menu.seat], menu.device);
    let page = pages::build(world, screen);
    let mut menu = world.resource_mut::<Menu>();
    if left != showing {
        let [was_question, is_question] =
            [left, showing].map(|it| it.is_some_and(|it| it.is_question));
        let focus = menu.focus;
        menu.remembered_focus
            .extend(left.filter(|_| !was_question).map(|left| (left.screen, focus)));
        if screen == Screen::Playing {
            // Only the Aquarium's panel opens where it was closed.
            menu.remembered_focus.retain(|screen, _| *screen == Screen::Tank);
        }
        menu.focus = menu
            .remembered_focus
            .get(&screen)
            .copied()
            .filter(|_| !is_question)
            .unwrap_or(Cell { row: page.first_focus, ..default() });
        menu.guard_seconds = match screen {
            Screen::Debrief => DEBRIEF_GUARD,
            Screen::Offer => OFFER_GUARD,
            // For one frame, in which the click that ended a question is still on its way.
            _ if was_question || is_question => f32::MIN_POSITIVE,
            _ => 0.0,
        };
    }
    menu.focus.row = menu.focus.row.min(page.items.len().saturating_sub(1));
    if page.items.get(menu.focus.row).is_some_and(|it| matches!(it.control, Control::Heading)) {
        menu.focus.row = page.first_focus;
    }
    menu.page = page;
    menu.showing = showing;
    menu.outdated = false;
    menu.is_for_touch = uses_touch;
}
