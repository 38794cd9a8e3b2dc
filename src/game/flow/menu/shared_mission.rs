//! The card of a mission that came in a link, or that holds its author's run.

use std::sync::Arc;

use bevy::prelude::*;
use tidewell_content::{Catalog, FileErrors, MissionDef, MissionSource, art, icon, short_name};

use super::pages::start_button;
use super::star_map::minutes;
use super::{Card, Fact, Item, Menu, Page, Tone};
use crate::flow::workshop::OpenInWorkshop;
use crate::flow::{InfoNotice, Notices, Playing, Screen, replay};
use crate::storage::replay::Replay;
use crate::storage::{Store, read_link};

/// The most goals that the card lists.
const MOST_GOALS: usize = 5;

/// The mission that [`Screen::SharedMission`] shows. As a command, it opens that screen.
#[derive(Resource, Clone)]
pub struct SharedMission {
    mission: Arc<MissionDef>,
    /// Whether it is already among the player's own missions.
    is_kept: bool,
}

impl SharedMission {
    /// Reads and checks the mission in a link.
    pub fn of_link(link: &str, catalog: &Catalog) -> Result<Self, FileErrors> {
        let mission = read_link(link)?;
        mission.build("the link", catalog)?;
        Ok(Self { mission: Arc::new(mission), is_kept: false })
    }

    /// One of the player's own missions.
    pub(super) fn of_own(mission: Arc<MissionDef>) -> Self {
        Self { mission, is_kept: true }
    }
}

impl Command for SharedMission {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.insert_resource(self);
        world.resource_mut::<Menu>().mark_outdated();
        world.resource_mut::<NextState<Screen>>().set(Screen::SharedMission);
    }
}

fn card(mission: &MissionDef) -> Card {
    let author = match mission.current_author_run() {
        Some(run) => {
            let words = format!("The author won in {}", minutes(run.seconds));
            Fact::new(icon!("medal-time"), Tone::Good, words)
        }
        None => Fact::new(icon!("medal-time"), Tone::Plain, "The author has not set a time"),
    };
    let goals = mission.goals.iter().take(MOST_GOALS);
    let goals = goals.map(|goal| Fact::new(icon!("goal"), Tone::Plain, short_name(&goal.text)));
    Card {
        picture: Some(art!("doors/own").clone()),
        eyebrow: "Made by a player".to_owned(),
        title: short_name(&mission.title),
        facts: [author].into_iter().chain(goals).collect(),
        ..default()
    }
}

/// Adds the mission to the player's own, under a name that no other has.
fn keep(world: &mut World) {
    let (store, mission) = (world.resource::<Store>(), &world.resource::<SharedMission>().mission);
    let text = mission.to_string();
    let Some(path) = store.free_place_for_mission(&mission.title, &text) else {
        return world.resource_mut::<Notices>().show(crate::flow::transfer::NO_FOLDER);
    };
    store.write_mission(&path, &text);
    world.resource_mut::<SharedMission>().is_kept = true;
    world.write_message(InfoNotice("It is now among your own missions.".to_owned()));
}

/// The rows that watch and race the author's run, if the mission holds that.
fn author_rows(mission: &MissionDef) -> Option<[Item; 2]> {
    let run = Replay::of_author(mission)?;
    let ghost = run.clone();
    let watch = Item::button("Watch the author's run", move |world| {
        if let Err(error) = replay::open(world, "The author's run", run.clone()) {
            world.resource_mut::<Notices>().show(error);
        }
    });
    Some([Item::button("Race the author", move |world| replay::race(world, ghost.clone())), watch])
}

pub(super) fn page(world: &World) -> Page {
    let SharedMission { mission, is_kept } = world.resource::<SharedMission>().clone();
    let mut items = vec![start_button("Play", MissionSource::Text(mission.to_string()))];
    items.extend(author_rows(&mission).into_iter().flatten());
    if !is_kept {
        let copy = OpenInWorkshop { mission: (*mission).clone(), file: None };
        items.push(Item::button("Keep it", keep).with_hint("Adds it to your own missions."));
        items.push(Item::button("Open it in the workshop", move |world| {
            _ = world.write_message(copy.clone())
        }));
    }
    let back = if is_kept { Screen::Custom } else { world.resource::<Playing>().hub_screen() };
    let card = card(&mission);
    Page {
        text: mission.summary.clone(),
        // With large text there is no room for the card, so the page says the most important thing too.
        eyebrow: card.facts[0].text.clone(),
        card: Some(card),
        ..Page::list(&short_name(&mission.title), items, Item::screen_button("Back", back))
    }
}
