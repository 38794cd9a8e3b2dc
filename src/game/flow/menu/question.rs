//! Asking the player before something of theirs is replaced or removed.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Cell, Item, Menu, MenuAction, Page};
use crate::flow::{Playing, Screen};

/// A question that is shown as a page of its own. The focus begins on the first answer, so that one
/// must lose nothing. *Cancel* is always added.
pub(in crate::flow) struct Question {
    pub title: &'static str,
    pub text: String,
    pub answers: Vec<Answer>,
}

/// One thing that a player can choose in reply to a [`Question`].
pub(in crate::flow) struct Answer {
    label: String,
    note: String,
    action: MenuAction,
}

impl Answer {
    pub fn new(
        label: impl Into<String>,
        action: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self { label: label.into(), note: String::new(), action: Arc::new(action) }
    }

    /// Adds a few words at the end of the answer's row.
    pub fn with_note(self, note: String) -> Self {
        Self { note, ..self }
    }
}

/// The latest question, which [`Screen::Question`] shows.
#[derive(Resource)]
struct OpenQuestion {
    question: Question,
    /// Where an answer leads, unless it goes somewhere itself.
    return_to: Screen,
}

impl Question {
    /// Switches to the screen that shows this question, and remembers which screen to return to.
    pub fn ask(self, world: &mut World) {
        let return_to = match **world.resource::<State<Screen>>() {
            Screen::Question => {
                world.resource_mut::<Menu>().focus = Cell::default();
                world.resource::<OpenQuestion>().return_to
            }
            Screen::Playing => world.resource::<Playing>().hub_screen(),
            screen => screen,
        };
        world.insert_resource(OpenQuestion { question: self, return_to });
        world.resource_mut::<NextState<Screen>>().set(Screen::Question);
    }
}

/// Builds the page for the question being asked. Each answer runs its action and, unless that
/// chooses another screen, returns to the earlier one.
pub(super) fn page(world: &World) -> Page {
    let OpenQuestion { question, return_to } = world.resource();
    let items = question.answers.iter().map(|Answer { label, note, action }| {
        let (action, return_to) = (action.clone(), *return_to);
        let choose = move |world: &mut World| {
            world.resource_mut::<NextState<Screen>>().set(return_to);
            action(world);
        };
        Item { note: note.clone(), ..Item::button(label, choose) }
    });
    let cancel = Item::screen_button("Cancel", *return_to);
    Page { text: question.text.clone(), ..Page::list(question.title, items.collect(), cancel) }
}
