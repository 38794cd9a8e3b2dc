//! Prompts in the water. Each lesson is dropped once it has been shown or practised for a while.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::{Prompt, prompt};
use crate::content::{EnemyKind, Task};
use crate::input::Action::{self, *};
use crate::sim::combat::{Cover, Enemy};
use crate::sim::ocean::{Dive, Guide, GuideTarget, Pod, SwimState, Swimmer, climb_fuel};
use crate::sim::*;

const SWIM: &[Action] = &[SwimUp, SwimLeft, SwimDown, SwimRight];
/// An enemy this near is worth a word, in sea units.
const IN_VIEW: f32 = 800.0;
/// Seconds of use after which a control is taken to be learned.
const PRACTICE: f32 = 1.2;
/// Seconds for which a tip is shown, in all.
const READING: f32 = 7.0;

/// Seconds for which the player has used each thing, and seen each tip.
#[derive(Default)]
pub struct Practice {
    swimming: f32,
    boosting: f32,
    firing: f32,
    tips: HashMap<&'static str, f32>,
}

#[derive(SystemParam)]
pub struct Diving<'w, 's> {
    ship: Single<'w, 's, (&'static Swimmer, BodyMotion)>,
    pods: Query<'w, 's, &'static Pod>,
    enemies: Query<'w, 's, (&'static Enemy, BodyMotion)>,
    command: Res<'w, ShipCommand>,
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    guide: Res<'w, Guide>,
    cover: Res<'w, Cover>,
    progress: Res<'w, Progress>,
    vitals: Res<'w, Vitals>,
    stats: Res<'w, RunStats>,
}

/// The answer that an enemy asks for.
fn tip(kind: &EnemyKind) -> Option<Prompt> {
    match kind {
        EnemyKind { flees: Some(_), .. } => None,
        EnemyKind { plated: true, intake: Some(_), .. } => {
            prompt(&[Sonar], "Lead a school into its mouth, and it will choke")
        }
        EnemyKind { plated: true, swims: None, .. } => {
            prompt(&[], "Its plates open when the tide leaves it dry")
        }
        EnemyKind { tows: Some(_), .. } => prompt(&[SwimFire], "Cut the net, and its plates open"),
        EnemyKind { dash: Some(_), plated: true, .. } => {
            prompt(&[Sonar], "It hunts by sound. Make it charge into rock")
        }
        EnemyKind { dash: Some(_), .. } => prompt(&[NextWeapon], "Meet a swarm with the Scatter"),
        EnemyKind { shield: Some(_), .. } => {
            prompt(&[NextWeapon], "Get round the shield, or lob a Charge")
        }
        EnemyKind { lays: Some(_), boss: None, .. } => {
            prompt(&[NextWeapon], "The Lance reaches through mines")
        }
        _ => None,
    }
}

/// The Aquarium's controls, each in its turn, ending on the one that leads to all the rest.
fn tour(practice: &mut Practice, seconds: f32) -> Option<Prompt> {
    let elapsed = practice.tips.entry("tour").or_default();
    *elapsed += seconds;
    match (*elapsed / READING) as u32 {
        1 => prompt(&[Sonar], "Ping, and nearby fish will follow you"),
        2 => prompt(&[Grab], "Take a photo"),
        3 => prompt(&[Map], "Hide the HUD"),
        _ => prompt(&[Pause], "Choose the ocean and the fish, and tune the effects"),
    }
}

impl Diving<'_, '_> {
    pub fn prompt(&self, practice: &mut Practice, seconds: f32) -> Option<Prompt> {
        practice.swimming += seconds * f32::from(self.command.swim != Vec2::ZERO);
        practice.boosting += seconds * f32::from(self.command.boosting);
        practice.firing += seconds * f32::from(self.command.firing);

        if self.session.mission.peaceful {
            return tour(practice, seconds);
        }
        let (swimmer, body) = &*self.ship;
        let (ship, rock) = (body.position(), &self.dive.sea().terrain().field);
        let task = self.progress.task(&self.session.mission)?;
        let near = self.enemies.iter().filter(|(_, enemy)| {
            enemy.position().distance(ship) < IN_VIEW && rock.is_clear(ship, enemy.position(), 0.0)
        });
        let near: Vec<_> = near.map(|(enemy, _)| &self.session.catalog[enemy.kind]).collect();
        let hiding = prompt(&[], "Enemies cannot see you inside a school")
            .filter(|_| self.cover.hidden && !near.is_empty());
        let mut tips = hiding.into_iter().chain(near.iter().filter_map(|kind| tip(kind)));
        let unread =
            tips.find(|tip| practice.tips.get(tip.text).is_none_or(|read| *read < READING));
        let leaving = self.progress.must_leave(&self.session.mission, self.dive.planet);
        let target = self.guide.goal.map(|(target, _)| target);

        if swimmer.state != SwimState::Swimming {
            None
        } else if self.pods.iter().any(|pod| pod.in_reach) {
            prompt(&[Grab], "Latch on to the pod")
        } else if self.pods.iter().any(|pod| pod.snagged > 0.0) {
            prompt(&[], "The rope is snagged. Go back for slack")
        } else if self.pods.iter().any(|pod| pod.towed) {
            prompt(&[SwimUp], "Tow it to the surface")
        } else if practice.swimming < PRACTICE {
            prompt(SWIM, "Swim")
        } else if !near.is_empty() && practice.firing < PRACTICE {
            prompt(&[SwimFire], "Fire, and keep out of its line of aim")
        } else if let Some(tip) = unread {
            *practice.tips.entry(tip.text).or_default() += seconds;
            unread
        } else if self.guide.awaits_tide {
            prompt(&[WarpUp], "The way is dry. Wait for the tide")
        } else if leaving
            && self.vitals.fuel >= climb_fuel(&self.progress, &self.session, self.dive.planet)
        {
            prompt(&[SwimUp, Boost], "Hold both through the surface and past the mark")
        } else if leaving && self.dive.sea().brine {
            prompt(&[Retry], "Too little fuel to climb, and brine will not burn. Hold to retry")
        } else if leaving || matches!(task, Task::Refuel) {
            prompt(&[WarpUp], "Rest in the water while the tank fills")
        } else if !near.is_empty() {
            None
        } else if target == Some(GuideTarget::School) {
            prompt(&[Sonar], "Ping beside a school, and it will follow you")
        } else if target == Some(GuideTarget::Sanctuary) {
            prompt(&[Sonar], "Lead them to the sanctuary, and keep pinging")
        } else if practice.boosting < PRACTICE / 2.0 {
            prompt(&[Boost], "Boost")
        } else if self.stats.pings == 0 {
            prompt(&[Sonar], "Ping, and nearby fish will follow you")
        } else {
            None
        }
    }
}
