//! Each screen's choices, moving among them, and what choosing one does.

use bevy::prelude::*;

use super::{Playing, Screen, Shelf, launch};
use crate::content::MissionSource;
use crate::input::{Action, Controls};
use crate::sim::{self, Outcome, Progress};

/// Seconds for which a new debrief takes no choice, so that a press meant for play picks nothing.
const DEBRIEF_GUARD: f32 = 0.4;

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Start(MissionSource),
    Open(Screen),
    Retry,
    Quit,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub label: String,
    pub choice: Choice,
}

#[derive(Resource, Default)]
pub struct Menu {
    pub items: Vec<Item>,
    pub focus: usize,
    /// Where Escape and East lead.
    back: Option<Screen>,
    /// Seconds until it takes a choice.
    guard: f32,
}

/// The mouse is over an item, or has clicked it.
#[derive(Message, Clone, Copy)]
pub enum MenuPointer {
    Over(usize),
    Click(usize),
}

#[derive(Message, Clone, Copy)]
pub enum MenuFeedback {
    Moved,
    Confirmed,
    WentBack,
}

pub(super) fn open(
    screen: Res<State<Screen>>,
    shelf: Res<Shelf>,
    playing: Res<Playing>,
    progress: Option<Res<Progress>>,
    mut menu: ResMut<Menu>,
) {
    let item = |label: &str, choice| Item { label: label.to_owned(), choice };
    let mission = |number: usize, label| {
        Some(item(label, Choice::Start(shelf.campaign.get(number)?.0.clone())))
    };
    let restart = |label| item(label, Choice::Start(playing.source.clone()));
    let retry = item("Retry from checkpoint", Choice::Retry);
    let controls = item("Controls", Choice::Open(Screen::Controls));
    let leave = item("Quit to title", Choice::Start(MissionSource::Backdrop));
    let parent = if playing.is_mission() { Screen::Paused } else { Screen::Title };
    let back = item("Back", Choice::Open(parent));

    let (items, back): (Vec<Item>, _) = match **screen {
        Screen::Playing => (vec![], None),
        Screen::Title => {
            let rest = [
                item("Missions", Choice::Open(Screen::Missions)),
                controls,
                item("Quit", Choice::Quit),
            ];
            (mission(0, "Play").into_iter().chain(rest).collect(), None)
        }
        Screen::Missions => {
            let all = shelf
                .campaign
                .iter()
                .map(|(source, mission)| item(&mission.title, Choice::Start(source.clone())));
            (all.chain([back]).collect(), Some(parent))
        }
        Screen::Controls => (vec![back], Some(parent)),
        Screen::Paused => {
            let resume = item("Resume", Choice::Open(Screen::Playing));
            (
                vec![resume, retry, restart("Restart mission"), controls, leave],
                Some(Screen::Playing),
            )
        }
        Screen::Debrief
            if progress.is_some_and(|progress| progress.outcome == Some(Outcome::Won)) =>
        {
            let next = shelf
                .library
                .number(&playing.source)
                .and_then(|number| mission(number + 1, "Next mission"));
            (next.into_iter().chain([restart("Play again"), leave]).collect(), None)
        }
        Screen::Debrief => (vec![retry, restart("Restart mission"), leave], None),
    };
    let guard = if **screen == Screen::Debrief { DEBRIEF_GUARD } else { 0.0 };
    *menu = Menu { items, focus: 0, back, guard };
}

pub(super) fn navigate(
    mut commands: Commands,
    time: Res<Time<Real>>,
    controls: Res<Controls>,
    mut pointer: MessageReader<MenuPointer>,
    mut menu: ResMut<Menu>,
    mut feedback: MessageWriter<MenuFeedback>,
) {
    let count = menu.items.len();
    if count == 0 || menu.guard > 0.0 {
        menu.guard -= time.delta_secs();
        return pointer.clear();
    }
    let (up, down) =
        (controls.just_pressed(Action::MenuUp), controls.just_pressed(Action::MenuDown));
    let mut focus = (menu.focus + count + usize::from(down) - usize::from(up)) % count;
    let mut confirmed = controls.just_pressed(Action::MenuConfirm);
    for event in pointer.read() {
        let (MenuPointer::Over(index) | MenuPointer::Click(index)) = *event;
        focus = index.min(count - 1);
        confirmed |= matches!(event, MenuPointer::Click(_));
    }
    if focus != menu.focus {
        menu.focus = focus;
        feedback.write(MenuFeedback::Moved);
    }

    let (choice, heard) = match menu.back {
        _ if confirmed => (menu.items[focus].choice.clone(), MenuFeedback::Confirmed),
        Some(back) if controls.just_pressed(Action::MenuBack) => {
            (Choice::Open(back), MenuFeedback::WentBack)
        }
        _ => return,
    };
    feedback.write(heard);
    commands.queue(|world: &mut World| act(world, choice));
}

fn act(world: &mut World, choice: Choice) {
    match choice {
        Choice::Start(source) => launch::start(world, source),
        Choice::Open(screen) => world.resource_mut::<NextState<Screen>>().set(screen),
        Choice::Retry => {
            sim::retry(world);
            world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
        }
        Choice::Quit => {
            world.write_message(AppExit::Success);
        }
    }
}
