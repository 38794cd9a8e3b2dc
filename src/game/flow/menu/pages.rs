//! What is on each screen's page.

use bevy::prelude::*;
use tidewell_content::{AquariumStock, MissionSource};
use tidewell_platform::IS_BROWSER;
use tidewell_sim::ocean::{Guide, GuideTarget};
use tidewell_sim::space::{AdviceState, Planner};
use tidewell_sim::{
    Checkpoint, Controller, Outcome, Place, PlayerAccess, Progress, QuickSetbacks, RunCommand,
    RunStats, Session, can_call_tug,
};

use super::{
    Item, Page, carrier, credits, field_guide, hangar, mess, options, own_missions, players,
    question, replays, star_map,
};
use crate::flow::hints::{Hints, current_hint};
use crate::flow::{AskForFile, MissionList, Playing, Screen, career, launch};
use crate::pilot::Style;
use crate::storage::Career;

/// Returns a button that launches the mission from `source`.
pub(super) fn start_button(label: &str, source: MissionSource) -> Item {
    Item::button(label, move |world| launch::start(world, source.clone()))
}

/// Returns a button that asks for a file by sending the `file` message.
pub(super) fn file_button(label: &str, file: AskForFile) -> Item {
    Item::button(label, move |world| _ = world.write_message(file))
}

/// Builds the menu page for `screen`. It is empty during play and the demo.
pub(super) fn build(world: &World, screen: Screen) -> Page {
    let back = Item::screen_button("Back", world.resource::<Playing>().hub_screen());
    match screen {
        Screen::Playing | Screen::Demo | Screen::Workshop => Page::default(),
        Screen::WorkshopStart => super::workshop::page(world),
        Screen::SharedMission => super::shared_mission::page(world),
        Screen::Title => title(world),
        Screen::Missions => star_map::page(world),
        Screen::Hangar => hangar::page(world),
        Screen::Crews => mess::page(world),
        Screen::Guide => field_guide::page(world),
        Screen::Pairs => field_guide::pairs(world),
        Screen::Custom => own_missions::page(world),
        Screen::Expedition => super::expedition::front_page(world),
        Screen::Replays => replays::page(world),
        Screen::Seed => super::expedition::seed_page(world),
        Screen::Log => super::expedition::log_page(world),
        Screen::Catalogue => super::expedition::catalogue_page(world),
        Screen::Offer => super::offer::page(world),
        Screen::Credits => credits::page(world),
        Screen::Question => question::page(world),
        Screen::Settings => options::settings(world, back),
        Screen::Controls => options::controls(world, back),
        Screen::Players => players::page(world, back),
        Screen::Tank => options::tank(world),
        Screen::Paused => paused(world),
        Screen::Debrief => debrief(world),
    }
}

fn title(world: &World) -> Page {
    let (missions, career) = (world.resource::<MissionList>(), world.resource::<Career>());
    let next = career::mission_to_continue(missions, career);
    let next = missions.campaign.iter().find(|listing| Some(&listing.source) == next);
    let play = next.map(|mission| match career.missions.is_empty() && career.resume.is_none() {
        true => Item::button("Play", career::continue_saved),
        false => {
            Item { note: mission.title.clone(), ..Item::button("Continue", career::continue_saved) }
        }
    });
    let rest = [
        Item::screen_button("Missions", Screen::Missions),
        Item::screen_button("Controls", Screen::Controls),
        Item::screen_button("Settings", Screen::Settings),
        Item::screen_button("Expedition", Screen::Expedition),
        start_button("Aquarium", MissionSource::Aquarium(AquariumStock::USUAL)),
        Item::screen_button("Replays", Screen::Replays),
    ];
    let quit = Item::button("Quit", |world| _ = world.write_message(AppExit::Success));
    let rest = rest
        .into_iter()
        .chain(players::second_player_leave_button(world))
        .chain((!IS_BROWSER).then_some(quit));
    let text = "Hit the water. Bring everyone home.".to_owned();
    Page { text, items: play.into_iter().chain(rest).collect(), ..default() }
}

fn resume_button(label: &str, action: impl Fn(&mut World) + Send + Sync + 'static) -> Item {
    Item::button(label, move |world| {
        action(world);
        world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
    })
}

/// A row that gives the run a command, and goes back to play.
fn command_button(label: &str, command: RunCommand) -> Item {
    resume_button(label, move |world| command.clone().apply(world))
}

/// A row that costs a retry, if there is one left.
fn retry_button(world: &World, label: &str, command: RunCommand) -> Option<Item> {
    let (session, stats) = (world.resource::<Session>(), world.resource::<RunStats>());
    let note = session
        .spares
        .map_or(String::new(), |all| format!("{} left", all.saturating_sub(stats.retries)));
    session.allows_retry(stats).then(|| Item { note, ..command_button(label, command) })
}

pub(super) fn retry(world: &World) -> Option<Item> {
    if can_call_tug(world) {
        let seconds = world.resource::<Session>().catalog.voyage.tug_seconds;
        let tug = command_button("Call the tug", RunCommand::CallTug)
            .with_hint("It puts you on a safe orbit, with fuel. The fleet does not wait.");
        return Some(Item { note: format!("{seconds:.0} s"), ..tug });
    }
    retry_button(world, "Retry from checkpoint", RunCommand::Retry)
}

fn go_back(world: &World) -> Option<Item> {
    let item = retry_button(world, "Go back a checkpoint", RunCommand::GoBack)?;
    let hint = "Retries from the checkpoint before the latest.";
    let is_voyage = world.resource::<Session>().mission.is_voyage();
    (!is_voyage && !world.resource::<Checkpoint>().is_start()).then(|| item.with_hint(hint))
}

/// A row that asks for the hint, where there is one to give.
fn hint(world: &World) -> Option<Item> {
    let has_line = current_hint(&world.resource::<Session>().mission, world.resource()).is_some();
    let goal = world.primary::<Guide>().goal.map(|(target, _)| target);
    let faces_machine = matches!(goal, Some(GuideTarget::Enemy(_)));
    (has_line || faces_machine && !world.resource::<Hints>().are_given())
        .then(|| resume_button("Ask for a hint", |world| world.resource_mut::<Hints>().give()))
}

fn restart(world: &World, label: &str) -> Item {
    match world.resource::<Playing>().source.clone() {
        MissionSource::Expedition(system) => super::expedition::restart_button(system),
        source => start_button(label, source),
    }
}

/// What follows a win.
fn onward(world: &World) -> Vec<Item> {
    let (missions, source) = (world.resource::<MissionList>(), &world.resource::<Playing>().source);
    let next = match missions.after(source) {
        Some(next) => start_button("Next mission", next.clone()),
        None => Item::button("Home", |world| carrier::enter(world, Screen::Credits)),
    };
    let in_campaign = [
        next,
        hangar::door(world),
        Item::button("To the Halcyon", |world| carrier::enter(world, Screen::Missions)),
    ]
    .into_iter()
    .filter(|_| missions.id(source).is_some());
    in_campaign.chain([restart(world, "Play again")]).collect()
}

fn skip(world: &World) -> Option<Item> {
    let in_campaign =
        world.resource::<MissionList>().id(&world.resource::<Playing>().source).is_some();
    let hint = "Opens the next mission. You can come back to this one.";
    in_campaign.then(|| Item::button("Skip this mission", career::skip).with_hint(hint))
}

/// The row that ends the run.
fn leave(playing: &Playing) -> Item {
    let quit = start_button("Quit to title", MissionSource::Backdrop);
    match playing.source {
        MissionSource::Draft(_) => Item::screen_button("Back to the workshop", Screen::Workshop),
        MissionSource::Expedition(_) => quit.with_hint("The voyage is kept, to go on with."),
        _ => quit,
    }
}

fn paused(world: &World) -> Page {
    let (playing, mission) = (world.resource::<Playing>(), &world.resource::<Session>().mission);
    let goal = world.resource::<Progress>().goal(mission);
    let crossing = *world.resource::<Place>() == Place::Space && playing.has_player();
    let controller = match world.primary::<Controller>() {
        Controller::Human => {
            resume_button("Let the pilot fly", |world| {
                *world.primary_mut() = Controller::Pilot;
                // Whoever asks for help wants the safe way.
                *world.primary_mut() = Style::Plain;
            })
            .with_hint("It flies this crossing, and hands back at the plunge.")
        }
        Controller::Pilot => {
            resume_button("Take the helm", |world| *world.primary_mut() = Controller::Human)
        }
    };
    let plan = resume_button("Plan a burn", |world| {
        *world.primary_mut() = Controller::Human;
        RunCommand::PlanBurn.apply(world);
    });
    let advise = command_button("Ask for a course", RunCommand::AskForCourse);
    let is_drafting = || world.primary::<Planner>().draft().is_some();
    let resume = Item::screen_button("Resume", Screen::Playing);
    let items = [
        Some(resume.clone()),
        retry(world),
        Some(restart(world, "Restart mission")),
        Some(Item::screen_button("Controls", Screen::Controls)),
        Some(Item::screen_button("Settings", Screen::Settings)),
        Some(controller).filter(|_| crossing && goal.is_some()),
        Some(plan).filter(|_| crossing).map(|item| match is_drafting() {
            true => Item { label: "Fly this burn".to_owned(), ..item },
            false => item,
        }),
        Some(advise)
            .filter(|_| crossing && goal.is_some() && !world.primary::<AdviceState>().is_on),
        go_back(world),
        playing.has_player().then(|| players::door(world)),
        hint(world).filter(|_| !crossing),
        skip(world),
        Some(leave(playing)),
    ];
    Page {
        eyebrow: mission.title.clone(),
        title: "Paused".to_owned(),
        text: goal.map_or(String::new(), |goal| goal.text.clone()),
        items: items.into_iter().flatten().collect(),
        back: Some(resume),
        card: super::expedition::build_card(world),
        ..default()
    }
}

fn debrief(world: &World) -> Page {
    let session = world.resource::<Session>();
    let mut page = match world.resource::<Progress>().outcome {
        _ if let Some(system) = world.resource::<Playing>().expedition_system() => {
            super::expedition::last_page(world, system)
        }
        Some(Outcome::Won) => won(world),
        _ => lost(world),
    };
    page.eyebrow = session.mission.title.clone();
    if world.resource::<Playing>().is_draft() {
        let back = leave(world.resource());
        page.items.insert(0, back.clone());
        page.back = Some(back);
    } else {
        page.items.push(replays::watch_button());
        page.items.push(start_button("Quit to title", MissionSource::Backdrop));
    }
    page
}

fn won(world: &World) -> Page {
    let said = Some(&world.resource::<Session>().mission.debrief).filter(|it| !it.is_empty());
    Page {
        title: "Mission complete".to_owned(),
        text: said.map_or(String::new(), |it| format!("“{it}”")),
        items: onward(world),
        ..default()
    }
}

fn lost(world: &World) -> Page {
    let cause = world.resource::<Progress>().failure(&world.resource::<Session>().mission);
    let mut items =
        [retry(world), Some(restart(world, "Restart mission")), skip(world), go_back(world)];
    let mut text = "A retry keeps every goal that you have reached.";
    if items[3].is_some() && world.resource::<QuickSetbacks>().suggests_going_back(world.resource())
    {
        // It comes second, so that a press that was meant for one more retry loses nothing.
        items[1..].rotate_right(1);
        text = "That was quick, twice. You can go back to an earlier checkpoint.";
    }
    Page {
        title: cause.unwrap_or("Hull breached").to_owned(),
        text: text.to_owned(),
        items: items.into_iter().flatten().collect(),
        ..default()
    }
}
