//! Prompts in the water. Each lesson is dropped once it has been shown or practised for a while.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::{Prompt, prompt};
use crate::content::Site;
use crate::input::Action::{self, *};
use crate::sim::combat::{Counter, Cover, Tactics, Tip};
use crate::sim::ocean::{Dive, Guide, GuideTarget, Pod, SwimState, Swimmer, Winch, climb_fuel};
use crate::sim::*;

const SWIM: &[Action] = &[SwimUp, SwimLeft, SwimDown, SwimRight];
/// An enemy this near is worth a word, in sea units.
const IN_VIEW: f32 = 800.0;
/// Seconds of use after which a control is taken to be learned.
const PRACTICE: f32 = 1.2;
/// Seconds for which a tip is shown, in all.
const READING: f32 = 7.0;

/// Seconds for which the player has used each thing, and seen each tip.
#[derive(Component, Default)]
pub struct Practice {
    swimming: f32,
    boosting: f32,
    firing: f32,
    touring: f32,
    tips: HashMap<&'static str, f32>,
}

impl Practice {
    /// The first that has not yet had its time on screen, so that one which is ignored gives way.
    fn show_next(
        &mut self,
        mut lessons: impl Iterator<Item = Prompt>,
        seconds: f32,
    ) -> Option<Prompt> {
        let unread =
            lessons.find(|it| self.tips.get(it.text).is_none_or(|read| *read < READING))?;
        *self.tips.entry(unread.text).or_default() += seconds;
        Some(unread)
    }
}

#[derive(SystemParam)]
pub struct Diving<'w, 's> {
    players: Query<
        'w,
        's,
        (&'static Flies, &'static ShipCommand, &'static Guide, &'static Cover, &'static Vitals),
    >,
    ships: Query<'w, 's, (&'static Swimmer, &'static Winch, Option<&'static Towing>, BodyMotion)>,
    pods: Query<'w, 's, &'static Pod>,
    enemies: OrderedQuery<'w, 's, (&'static Tactics, BodyMotion)>,
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    progress: Res<'w, Progress>,
    stats: Res<'w, RunStats>,
}

fn tip(tactics: &Tactics) -> Option<Prompt> {
    let Tip { counter, text } = tactics.tip?;
    let actions: &[Action] = match counter {
        Some(Counter::Fire) => &[SwimFire],
        Some(Counter::Sonar) => &[Sonar],
        Some(Counter::NextWeapon) => &[NextWeapon],
        None => &[],
    };
    prompt(actions, text)
}

/// The Aquarium's controls, each in its turn, ending on the one that leads to all the rest.
fn tour(practice: &mut Practice, seconds: f32) -> Option<Prompt> {
    let elapsed = &mut practice.touring;
    *elapsed += seconds;
    match (*elapsed / READING) as u32 {
        1 => prompt(&[Sonar], "Ping, and nearby fish will follow you"),
        2 => prompt(&[Grab], "Take a photo"),
        3 => prompt(&[Map], "Hide the HUD"),
        _ => prompt(&[Pause], "Choose the ocean and the fish, and tune the effects"),
    }
}

impl Diving<'_, '_> {
    pub fn prompt(&self, player: Entity, practice: &mut Practice, seconds: f32) -> Option<Prompt> {
        let (flies, command, guide, cover, vitals) = self.players.get(player).ok()?;
        practice.swimming += seconds * f32::from(command.swim != Vec2::ZERO);
        practice.boosting += seconds * f32::from(command.boosting);
        practice.firing += seconds * f32::from(command.firing);

        if self.session.mission.peaceful {
            return tour(practice, seconds);
        }
        let (swimmer, winch, towing, body) = self.ships.get(**flies).ok()?;
        let towed = towing.and_then(|pod| self.pods.get(**pod).ok());
        let (ship, rock) = (body.position(), self.dive.sea().terrain().field());
        let task = self.progress.task(&self.session.mission)?;
        let near = self.enemies.iter().filter(|(_, enemy)| {
            enemy.position().distance(ship) < IN_VIEW && rock.is_clear(ship, enemy.position(), 0.0)
        });
        let near: Vec<_> = near.map(|(tactics, _)| tactics).collect();
        let hiding = prompt(&[], "Enemies cannot see you inside a school")
            .filter(|_| cover.hidden && !near.is_empty());
        let tips = hiding.into_iter().chain(near.iter().filter_map(|tactics| tip(tactics)));
        let first_lessons = [
            prompt(SWIM, "Swim").filter(|_| practice.swimming < PRACTICE),
            prompt(&[SwimFire], "Fire, and keep out of its line of aim")
                .filter(|_| !near.is_empty() && practice.firing < PRACTICE),
        ];
        let idle_lessons = [
            prompt(&[Boost], "Boost").filter(|_| practice.boosting < PRACTICE / 2.0),
            prompt(&[Sonar], "Ping, and nearby fish will follow you")
                .filter(|_| self.stats.pings == 0),
        ];
        let leaving = self.progress.must_leave(&self.session.mission, self.dive.planet);
        let target = guide.goal.map(|(target, _)| target);

        if swimmer.state != SwimState::Swimming {
            None
        } else if winch.in_reach.is_some() {
            prompt(&[Grab], "Latch on to the pod")
        } else if towed.is_some_and(|pod| pod.snagged > 0.0) {
            prompt(&[], "The rope is snagged. Go back for slack")
        } else if towed.is_some() {
            prompt(&[SwimUp], "Tow it to the surface")
        } else if let Some(lesson) =
            practice.show_next(first_lessons.into_iter().flatten().chain(tips), seconds)
        {
            Some(lesson)
        } else if guide.awaits_tide {
            prompt(&[WarpUp], "The way is dry. Wait for the tide")
        } else if leaving
            && vitals.fuel >= climb_fuel(&self.progress, &self.session, self.dive.planet)
        {
            prompt(&[SwimUp, Boost], "Hold both through the surface and past the mark")
        } else if leaving && self.dive.sea().brine {
            prompt(&[Retry], "Too little fuel to climb, and brine will not burn. Hold to retry")
        } else if leaving || task.site() == Site::AnySea {
            prompt(&[WarpUp], "Rest in the water while the tank fills")
        } else if !near.is_empty() {
            None
        } else if target == Some(GuideTarget::School) {
            prompt(&[Sonar], "Ping beside a school, and it will follow you")
        } else if target == Some(GuideTarget::Sanctuary) {
            prompt(&[Sonar], "Lead them to the sanctuary, and keep pinging")
        } else {
            practice.show_next(idle_lessons.into_iter().flatten(), seconds)
        }
    }
}
