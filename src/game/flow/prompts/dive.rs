//! Prompts in the water. Each lesson is dropped once it has been shown or practised for a while.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tidewell_content::{GoalSite, Seal, Task};
use tidewell_sim::behaviours::Watch;
use tidewell_sim::combat::{Cover, Enemy, Staggered, Tactics, Tip, TipControl, Weapons};
use tidewell_sim::ocean::{
    DeadEnd, Dive, Escort, Guide, GuideTarget, Herd, Leap, Pod, Schools, Stance, SwimState,
    Swimmer, THROWING_DEPTH, THROWING_SPEED, Winch, climb_fuel,
};
use tidewell_sim::{
    BodyMotion, Flies, OrderedQuery, Players, Progress, RunStats, SceneCameraHold, Session,
    ShipCommand, Towing, Vitals,
};

use super::school::SchoolPrompts;
use super::{Prompt, prompt, prompt_or_gesture};
use crate::flow::Hints;
use crate::input::Action::{
    self, Boost, Grab, Map, NextWeapon, Pause, Retry, Sonar, SwimDown, SwimFire, SwimLeft,
    SwimRight, SwimUp, WarpUp,
};

const SWIM: &[Action] = &[SwimUp, SwimLeft, SwimDown, SwimRight];
/// Prompts speak only of enemies and sanctuaries within this many sea units.
const IN_VIEW: f32 = 800.0;
/// Seconds of use after which a control is taken to be learned.
const PRACTICE_SECONDS: f32 = 1.2;
/// Seconds for which a tip is shown, in all.
const TIP_SECONDS: f32 = 7.0;

/// The slam is offered within this many sea units of the surface.
const SLAM_LESSON_DEPTH: f32 = 220.0;

/// Seconds for which the player has used each thing, and seen each tip.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct LessonProgress {
    swimming: f32,
    boosting: f32,
    firing: f32,
    touring: f32,
    tips: HashMap<&'static str, f32>,
}

impl LessonProgress {
    /// Gives the first lesson that has not yet had its time on screen, and counts `seconds` toward
    /// that time. So a lesson that is ignored gives way to the next.
    pub(super) fn show_next(
        &mut self,
        mut lessons: impl Iterator<Item = Prompt>,
        seconds: f32,
    ) -> Option<Prompt> {
        let unread =
            lessons.find(|it| self.tips.get(it.text).is_none_or(|read| *read < TIP_SECONDS))?;
        *self.tips.entry(unread.text).or_default() += seconds;
        Some(unread)
    }
}

/// Chooses the prompt for a player who is in a sea.
#[derive(SystemParam)]
pub struct DivePrompts<'w, 's> {
    players: Query<
        'w,
        's,
        (
            &'static Flies,
            &'static ShipCommand,
            &'static Guide,
            &'static Cover,
            &'static Vitals,
            &'static Escort,
            &'static Weapons,
        ),
    >,
    ships: Query<
        'w,
        's,
        (&'static Swimmer, &'static Leap, &'static Winch, Option<&'static Towing>, BodyMotion),
    >,
    pods: Query<'w, 's, (&'static Pod, BodyMotion)>,
    school: SchoolPrompts<'w, 's>,
    hints: Res<'w, Hints>,
    seats: Res<'w, Players>,
    opened: Query<'w, 's, (&'static Enemy, &'static Staggered)>,
    schools: Res<'w, Schools>,
    enemies: OrderedQuery<'w, 's, (&'static Enemy, &'static Tactics, BodyMotion)>,
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    progress: Res<'w, Progress>,
    stats: Res<'w, RunStats>,
    stage: Res<'w, SceneCameraHold>,
    herds: Query<'w, 's, &'static Herd>,
    sentries: Query<'w, 's, (&'static Watch, &'static Transform)>,
}

fn tip(tactics: &Tactics) -> Option<Prompt> {
    let Tip { counter, text } = tactics.tip?;
    let actions: &[Action] = match counter {
        Some(TipControl::Fire) => &[SwimFire],
        Some(TipControl::Sonar) => &[Sonar],
        Some(TipControl::NextWeapon) => &[NextWeapon],
        Some(TipControl::Slam) => &[SwimDown, Boost],
        None => &[],
    };
    prompt(actions, text)
}

/// The Aquarium's controls, each in its turn, ending on the one that leads to all the rest.
fn tour(practice: &mut LessonProgress, seconds: f32) -> Option<Prompt> {
    let elapsed = &mut practice.touring;
    *elapsed += seconds;
    match (*elapsed / TIP_SECONDS) as u32 {
        1 => prompt_or_gesture(
            &[Sonar],
            "Tap to gather fish. Hold, and let go, to surge",
            "Tap to gather fish. Drag, and let go, to surge",
        ),
        2 => prompt(&[Grab], "Take a photo"),
        3 => prompt(&[Map], "Hide the HUD"),
        _ => prompt(&[Pause], "Choose the ocean and the fish, and tune the effects"),
    }
}

impl DivePrompts<'_, '_> {
    /// The prompt that an unusual goal needs, which comes before any lesson. `Some(None)` means
    /// that no prompt at all should be shown.
    fn goal_prompt(
        &self,
        guide: &Guide,
        ship: Vec2,
        practice: &mut LessonProgress,
        seconds: f32,
    ) -> Option<Option<Prompt>> {
        let is_near = |(watch, at): (&Watch, &Transform)| {
            at.translation.xy().distance(ship) < watch.spec.hearing * 1.3
        };
        let is_watched = self.sentries.iter().any(is_near);
        if !is_watched
            && practice.swimming > 0.0
            && matches!(self.progress.task(&self.session.mission), Some(Task::Sneak(_)))
        {
            // The usual lessons would all have it make a noise.
            return Some(None);
        }
        if is_watched {
            let hint = |text| prompt(&[], text).filter(|_| self.hints.are_given());
            let lessons = [
                prompt(&[], "A boost, a ping or a loud shot turns the light on you"),
                hint("Wait outside its ring, and go when the light has passed"),
                hint("With wild fish on every side, you are hidden even in the light"),
            ];
            return Some(practice.show_next(lessons.into_iter().flatten(), seconds));
        }
        let word = match guide.goal?.0 {
            GuideTarget::Echo => prompt_or_gesture(
                &[Sonar],
                "Ping, and follow the echo",
                "Tap to ping, and follow the echo",
            ),
            GuideTarget::Herd if self.herds.iter().any(|it| it.is_waiting) => {
                prompt(&[], "They will not go on without you")
            }
            GuideTarget::Enemy(_) if self.herds.iter().any(|it| !it.hunters.is_empty()) => {
                let lessons = [
                    prompt(&[], "Wreck or stun a machine to cut its line"),
                    prompt(&[], "Stay by the calf, and your fish will shield her"),
                ];
                practice.show_next(lessons.into_iter().flatten(), seconds)
            }
            GuideTarget::Enemy(enemy) => {
                let ((_, tactics, body), (_, reeling)) =
                    (self.enemies.get(enemy).ok()?, self.opened.get(enemy).ok()?);
                match tactics.seal.filter(|_| body.position().distance(ship) < IN_VIEW)? {
                    _ if reeling.is_open() => prompt_or_gesture(
                        &[SwimFire],
                        "It is open. Fire!",
                        "It is open. Turn toward it, and your guns fire",
                    ),
                    _ if !self.hints.are_given() => None,
                    Seal::Surge(_) => self.school.how_to_wind(),
                    _ => tip(tactics),
                }
            }
            _ => None,
        };
        word.map(Some)
    }

    /// Returns the most pressing prompt for `player` in a sea, if any. It also advances `practice`
    /// by `seconds`.
    pub fn prompt(
        &self,
        player: Entity,
        practice: &mut LessonProgress,
        seconds: f32,
    ) -> Option<Prompt> {
        let (flies, command, guide, cover, vitals, escort, weapons) =
            self.players.get(player).ok()?;
        practice.swimming += seconds * f32::from(command.swim != Vec2::ZERO);
        practice.boosting += seconds * f32::from(command.boosting);
        practice.firing += seconds * f32::from(command.firing);

        if self.session.mission.rules.is_for_sightseeing {
            return tour(practice, seconds);
        }
        let (swimmer, leap, winch, towing, body) = self.ships.get(**flies).ok()?;
        let towed = towing.and_then(|pod| self.pods.get(**pod).ok());
        let (ship, rock) = (body.position(), self.dive.sea().terrain().field());
        let task = self.progress.task(&self.session.mission)?;
        let near = self.enemies.iter().filter(|(.., body)| {
            body.position().distance(ship) < IN_VIEW && rock.is_clear(ship, body.position(), 0.0)
        });
        let near: Vec<_> = near.map(|(enemy, tactics, _)| (enemy, tactics)).collect();
        let can_surge = escort.room() >= self.session.catalog.escort.surge.least;
        // Inside an escort, the player would take their own fish for the school that hides them.
        let hiding = prompt(&[], "Enemies cannot see you inside a wild school")
            .filter(|_| cover.hidden && !near.is_empty() && !can_surge);
        let may_be_told = |(enemy, tactics): &&(&Enemy, &Tactics)| {
            let is_puzzle =
                tactics.seal.is_some() || self.session.catalog[enemy.kind].boss.is_some();
            !is_puzzle || self.hints.are_given()
        };
        let tips = near.iter().filter(may_be_told).filter_map(|(_, tactics)| {
            let with_escort = tactics.surge_tip.filter(|_| can_surge);
            with_escort.map_or(tip(tactics), |text| prompt(&[Sonar], text))
        });
        let is_by_sanctuary =
            self.dive.sea().sanctuary.is_some_and(|it| it.at.distance(ship) < IN_VIEW);
        let is_voyage = self.session.mission.is_voyage();
        let sanctuary = match is_voyage {
            true => prompt(
                &[],
                "Rest in the sanctuary, and it takes your prized fish (all but sardines) in trade",
            )
            .filter(|_| self.progress.voyage.can_trade(self.dive.planet)),
            false => prompt(&[], "Rest in the sanctuary to turn your fish into points and hull"),
        };
        let sanctuary = sanctuary.filter(|_| can_surge && is_by_sanctuary && near.is_empty());
        let leaving = self.progress.must_leave(&self.session.mission, self.dive.planet);
        let before_breach = [
            prompt(&[], "No hurry: any dive costs the same time. Your fish come with you"),
            prompt(
                &[SwimUp, Boost],
                "Breach when a world's arrow points up, and you start toward it",
            ),
        ];
        let tips = tips
            .chain(sanctuary)
            .chain(before_breach.into_iter().flatten().filter(|_| is_voyage && leaving));
        let is_one_open = self
            .opened
            .iter()
            .any(|(it, reeling)| reeling.is_open() && self.session.catalog[it.kind].hull > 0.5);
        let is_loud = command.firing && !self.session.catalog[weapons.weapon].silent;
        let swimming = prompt_or_gesture(SWIM, "Swim", "Slide a thumb on the stick to swim")
            .filter(|_| practice.swimming < PRACTICE_SECONDS);
        let fighting_lessons = [
            prompt(&[Sonar], "No fish shield you now. Find a school, and ping").filter(|_| {
                !can_surge && self.stats.pings > 0 && !near.is_empty() && !self.schools.is_empty()
            }),
            prompt_or_gesture(
                &[SwimFire],
                "Fire, and keep out of its line of aim",
                "Your guns fire at what you face. Keep out of its line of aim",
            )
            .filter(|_| !near.is_empty() && practice.firing < PRACTICE_SECONDS && !can_surge),
            prompt_or_gesture(
                &[SwimFire],
                "It is open. Fire!",
                "It is open. Turn toward it, and your guns fire",
            )
            .filter(|_| is_one_open && practice.firing < PRACTICE_SECONDS * 2.0),
            prompt_or_gesture(
                &[SwimFire],
                "Hold fire, and the gun stays locked on while you swim",
                "The guns stay locked on while you swim",
            )
            .filter(|_| weapons.lock.is_some()),
        ];
        let first_lessons = (swimming.into_iter().chain(self.school.lessons(player)))
            .chain(hiding)
            .chain(fighting_lessons.into_iter().flatten());
        let noise = prompt_or_gesture(
            &[NextWeapon],
            "Loud guns frighten your fish away. The Lance is silent",
            "Loud guns frighten your fish. Change to the Lance, or tap Guns to hold them",
        )
        .filter(|_| can_surge && is_loud && !is_one_open && !guide.baiting);
        let idle_lessons = [
            prompt_or_gesture(&[Boost], "Boost", "Push the stick to its rim to boost")
                .filter(|_| practice.boosting < PRACTICE_SECONDS / 2.0),
            prompt_or_gesture(
                &[SwimUp, Boost],
                "Leap, then boost down to slam. Its shockwave stuns machines",
                "Leap, then push down to the rim to slam. That stuns machines",
            )
            .filter(|_| {
                let is_shallow = self.dive.depth(ship) < SLAM_LESSON_DEPTH;
                is_shallow && self.stats.slams == 0 && self.stats.surges > 0
            }),
            prompt(&[Pause], "A friend can join at any time: pause, and choose Two players")
                .filter(|_| {
                    self.stats.surges > 0
                        && !self.seats.is_pair()
                        && matches!(task, Task::Breach(_) | Task::Refuel(_) | Task::Reach(_))
                }),
        ];
        let is_throwable = towed.as_ref().is_some_and(|(_, pod)| {
            pod.motion().velocity.y > THROWING_SPEED
                && self.dive.depth(pod.position()) < THROWING_DEPTH
        });
        let target = guide.goal.map(|(target, _)| target);

        if swimmer.state != SwimState::Swimming {
            None
        } else if self.stage.focus().is_some() {
            prompt(&[Grab], "Skip")
        } else if let Some(dead_end) =
            DeadEnd::of(&self.dive, &self.progress, vitals, swimmer, guide)
        {
            prompt(
                &[Retry],
                match dead_end {
                    DeadEnd::Brine => {
                        "Too little fuel to climb, and brine will not burn. Hold to retry"
                    }
                    DeadEnd::NoOpenWater => {
                        "Too little fuel to climb, and no open water. Hold to retry"
                    }
                    DeadEnd::Drained => "The way out has drained for good. Hold to retry",
                    DeadEnd::TooFewFish => {
                        "Too few fish are left outside the sanctuary. Hold to retry"
                    }
                },
            )
        } else if leaving && !swimmer.submerged && !self.dive.has_open_water() {
            prompt_or_gesture(
                &[SwimUp, Boost],
                "No open water here. Hold both to climb to orbit",
                "No open water here. Hold the stick up at its rim to climb to orbit",
            )
        } else if cover.is_alarm_raised {
            prompt(&[], "Seen! Get behind rock, or into a wild school")
        } else if guide.awaits_tide && guide.is_racing {
            prompt(&[Boost], "The way ahead is dry. Leap over it!")
        } else if swimmer.insisting.is_some() {
            prompt(&[SwimDown, Boost], "Slam down, or keep holding to leave this sea unfinished")
        } else if let Stance::Winding(windup) = escort.stance {
            self.school.how_to_release(windup, escort)
        } else if let Some(word) = self.school.correction(player) {
            Some(word)
        } else if leap.can_slam() && !leaving && self.stats.slams == 0 {
            prompt_or_gesture(
                &[SwimDown, Boost],
                "Boost down to slam",
                "Push down to the rim to slam",
            )
        } else if target == Some(GuideTarget::Hatch) {
            let is_under = guide.goal.is_some_and(|(_, hatch)| (hatch.x - ship.x).abs() < 150.0);
            if is_throwable && is_under {
                prompt(&[Grab], "Let go now to throw it in")
            } else {
                prompt(&[SwimUp, Boost], "Get deep under the hatch, then rush up")
            }
        } else if is_throwable && !guide.is_racing {
            prompt(&[Grab], "Let go now to throw it clear")
        } else if winch.in_reach.is_some() {
            prompt(&[Grab], "Latch on to the pod")
        } else if towed.as_ref().is_some_and(|(pod, _)| pod.snagged > 0.0) {
            prompt(&[], "The rope is snagged. Go back for slack")
        } else if towed.is_some() && guide.is_racing {
            prompt(&[Boost], "Boost! Follow the lights before the way runs dry")
        } else if let Some(word) = self.goal_prompt(guide, ship, practice, seconds) {
            word
        } else if towed.is_some() {
            prompt(&[SwimUp], "Tow it to the surface")
        } else if guide.awaits_tide && near.is_empty() && self.dive.is_tidal(&self.progress) {
            prompt(&[WarpUp], "The way is dry. Wait for the tide")
        } else if let Some(lesson) =
            practice.show_next(first_lessons.chain(noise).chain(tips), seconds)
        {
            Some(lesson)
        } else if leaving
            && vitals.fuel >= climb_fuel(&self.progress, &self.session, self.dive.planet)
        {
            prompt_or_gesture(
                &[SwimUp, Boost],
                "Hold both through the surface and past the mark",
                "Hold the stick up at its rim, through the surface and past the mark",
            )
        } else if leaving || task.site() == GoalSite::AnySea {
            prompt(&[WarpUp], "Rest in the water while the tank fills")
        } else if !near.is_empty() {
            None
        } else if target == Some(GuideTarget::School) {
            prompt(&[Sonar], "Tap beside a shoal, and it will join you")
        } else if target == Some(GuideTarget::Sanctuary) {
            prompt(&[], "Bring your fish to the sanctuary, and rest in it")
        } else {
            practice.show_next(idle_lessons.into_iter().flatten(), seconds)
        }
    }
}
