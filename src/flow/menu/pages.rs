//! What is on each screen's page.

use bevy::prelude::*;

use super::{Control, Item, Page, options};
use crate::content::{MissionSource, Stock};
use crate::flow::{Playing, Screen, Shelf, career, launch};
use crate::sim::{self, Helm, Outcome, Place, Progress, Session, Vitals};
use crate::storage::Career;

pub(super) fn starting(label: &str, source: MissionSource) -> Item {
    Item::button(label, move |world| launch::start(world, source.clone()))
}

pub(super) fn build(world: &World, screen: Screen) -> Page {
    let back = Item::opening("Back", world.resource::<Playing>().hub());
    match screen {
        Screen::Playing => Page::default(),
        Screen::Title => title(world),
        Screen::Missions => missions(world, back),
        Screen::Settings => options::settings(world, back),
        Screen::Controls => options::controls(world, back),
        Screen::Tank => options::tank(world),
        Screen::Paused => paused(world),
        Screen::Debrief => debrief(world),
    }
}

fn title(world: &World) -> Page {
    let (shelf, career) = (world.resource::<Shelf>(), world.resource::<Career>());
    let next = career::next_up(shelf, career);
    let next = shelf.campaign.iter().find(|(source, _)| Some(source) == next);
    let play = next.map(|(_, mission)| match *career == Career::default() {
        true => Item::button("Play", career::carry_on),
        false => Item { note: mission.title.clone(), ..Item::button("Continue", career::carry_on) },
    });
    let rest = [
        Item::opening("Missions", Screen::Missions),
        Item::opening("Controls", Screen::Controls),
        Item::opening("Settings", Screen::Settings),
        starting("Aquarium", MissionSource::Aquarium(Stock::USUAL)),
        Item::button("Quit", |world| {
            world.write_message(AppExit::Success);
        }),
    ];
    let text = "Hit the water. Bring everyone home.".to_owned();
    Page { text, items: play.into_iter().chain(rest).collect(), ..default() }
}

fn missions(world: &World, back: Item) -> Page {
    let (shelf, career) = (world.resource::<Shelf>(), world.resource::<Career>());
    let mut open = true;
    let mut items = Vec::new();
    for (source, mission) in &shelf.campaign {
        let id = shelf.id(source).unwrap_or_default();
        let standing = career.missions.get(id).copied().unwrap_or_default();
        let note = match standing.best_seconds {
            Some(best) => format!("Won in {}:{:02}", best / 60, best % 60),
            None if standing.skipped => "Skipped".to_owned(),
            None => String::new(),
        };
        items.push(match open || career.has_passed(id) {
            true => {
                Item { note, ..starting(&mission.title, source.clone()).hinted(&mission.summary) }
            }
            false => {
                Item { note: "Locked".to_owned(), ..Item::new(&mission.title, Control::Locked) }
                    .hinted("Win the mission before it, or skip that from its pause menu.")
            }
        });
        open = career.has_passed(id);
    }
    items.push(back.clone());
    Page { title: "Missions".to_owned(), items, back: Some(back), ..default() }
}

fn resuming(label: &str, deed: fn(&mut World)) -> Item {
    Item::button(label, move |world| {
        deed(world);
        world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
    })
}

fn skip(world: &World) -> Option<Item> {
    let in_campaign = world.resource::<Shelf>().id(&world.resource::<Playing>().source).is_some();
    let hint = "Opens the next mission. You can come back to this one.";
    in_campaign.then(|| Item::button("Skip this mission", career::skip).hinted(hint))
}

fn paused(world: &World) -> Page {
    let (playing, mission) = (world.resource::<Playing>(), &world.resource::<Session>().mission);
    let goal = world.resource::<Progress>().goal(mission);
    let crossing = *world.resource::<Place>() == Place::Space && playing.has_player();
    let helm = match world.resource::<Helm>() {
        Helm::Player => resuming("Let the pilot fly", |world| world.insert_resource(Helm::Pilot))
            .hinted("It flies this crossing, and hands back at the plunge."),
        Helm::Pilot => resuming("Take the helm", |world| world.insert_resource(Helm::Player)),
    };
    let resume = Item::opening("Resume", Screen::Playing);
    let items = [
        Some(resume.clone()),
        Some(resuming("Retry from checkpoint", sim::retry)),
        Some(starting("Restart mission", playing.source.clone())),
        Some(Item::opening("Controls", Screen::Controls)),
        Some(Item::opening("Settings", Screen::Settings)),
        Some(helm).filter(|_| crossing && goal.is_some()),
        skip(world),
        Some(starting("Quit to title", MissionSource::Backdrop)),
    ];
    Page {
        eyebrow: mission.title.clone(),
        title: "Paused".to_owned(),
        text: goal.map_or(String::new(), |goal| goal.text.clone()),
        items: items.into_iter().flatten().collect(),
        back: Some(resume),
    }
}

fn debrief(world: &World) -> Page {
    let source = &world.resource::<Playing>().source;
    let leave = Some(starting("Quit to title", MissionSource::Backdrop));
    let (title, text, items) = if world.resource::<Progress>().outcome == Some(Outcome::Won) {
        let next = world.resource::<Shelf>().after(source);
        let next = next.map(|next| starting("Next mission", next.clone()));
        ("Mission complete", "", vec![next, Some(starting("Play again", source.clone())), leave])
    } else {
        let cause = if world.resource::<Vitals>().hull > 0.0 {
            "The pod was lost"
        } else {
            "Hull breached"
        };
        let retry = Some(resuming("Retry from checkpoint", sim::retry));
        let items =
            vec![retry, Some(starting("Restart mission", source.clone())), skip(world), leave];
        (cause, "A retry keeps every goal that you reached in this dive.", items)
    };
    Page {
        eyebrow: world.resource::<Session>().mission.title.clone(),
        title: title.to_owned(),
        text: text.to_owned(),
        items: items.into_iter().flatten().collect(),
        back: None,
    }
}
