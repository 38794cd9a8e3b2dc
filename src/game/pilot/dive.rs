//! The pilot under water: it follows the guide, fights, gathers, tows and breaches.

use crate::pilot::voyage::Crossing;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::math::ops;
use bevy::prelude::*;
use tidewell_content::{PickupKind, Seal};
use tidewell_math::clock::Tick;
use tidewell_math::kepler::Motion;
use tidewell_sim::combat::Weapons;
use tidewell_sim::ocean::{
    CallableShoal, Dive, Escort, Foresight, Guide, GuideTarget, Herd, Leap, Pickup, Pod, Sonar,
    Stance, Winch,
};
use tidewell_sim::{
    BodyMotion, Clock, Controller, Down, FlownBy, Modifiers, OrderedQuery, Player, Progress,
    Session, ShipCommand, TowedBy, Towing, Vitals, WriteCommands, in_sea,
};

use super::escort::{FishTactics, Foraging, SURE_SHARE_OF_RANGE, School};
use super::evade::Dangers;
use super::fight::{IN_VIEW, Target, Targeting};
use super::stealth::Sentries;
use super::{HumanLimits, PilotOptions, PilotSystems, Style, metronome, surface};

/// It goes this many sea units out of its way for a pickup.
const PICKUP_RANGE: f32 = 420.0;

/// It boosts against a current faster than this, in sea units a second.
const STRONG_CURRENT: f32 = 120.0;

/// A mouth inhales an escort from this many sea units.
const FEEDING_DISTANCE: f32 = 420.0;
/// The share of full speed at which it edges forward.
const CREEP_SPEED: f32 = 0.3;

/// With more fish than this, it does not mind frightening a few.
const PLENTY_OF_FISH: u32 = 700;
/// To bait a machine, it comes within this share of the reach of its attack.
const BAITING_SHARE: f32 = 0.9;
/// It closes on what must be slammed at this depth, in sea units.
const SLAM_APPROACH_DEPTH: f32 = 300.0;
/// The length of a burst of fire at an enemy that dodges, in seconds.
const BURST_SECONDS: f32 = 0.3;
/// With nothing to do, the second ship swims this many ticks ahead of the first.
const SECOND_SHIP_LEAD_TICKS: u32 = 150;
/// It goes this many sea units to revive a wreck that it can see.
const REVIVE_RANGE: f32 = 1500.0;
/// A ship that rises faster than this, in sea units a second, has begun its run at the surface.
const RISING_SPEED: f32 = 330.0;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Foraging>()
        .add_systems(WriteCommands, play_in_sea.in_set(PilotSystems::Dive).run_if(in_sea));
}

/// A player as their pilot knows them.
#[derive(QueryData)]
struct PilotedPlayer {
    player: &'static Player,
    style: &'static Style,
    vitals: &'static Vitals,
    sonar: &'static Sonar,
    escort: &'static Escort,
    guide: &'static Guide,
    weapons: &'static Weapons,
    modifiers: &'static Modifiers,
    crossing: &'static Crossing,
    limited: Has<HumanLimits>,
}

impl PilotedPlayerItem<'_, '_> {
    fn school(&self, ship: Vec2) -> School<'_> {
        School { ship, escort: self.escort, sonar: self.sonar, modifiers: self.modifiers }
    }
}

/// All that the pilot can see in a sea, with the methods that choose its command.
#[derive(SystemParam)]
struct DivePilot<'w, 's> {
    dive: Res<'w, Dive>,
    options: Res<'w, PilotOptions>,
    session: Res<'w, Session>,
    pickups: OrderedQuery<'w, 's, (&'static Pickup, &'static Transform)>,
    pods: OrderedQuery<'w, 's, (&'static Pod, BodyMotion)>,
    targeting: Targeting<'w, 's>,
    fish_tactics: FishTactics<'w, 's>,
    dangers: Dangers<'w, 's>,
    sentries: Sentries<'w, 's>,
    herds: OrderedQuery<'w, 's, &'static Herd>,
    wrecks: OrderedQuery<'w, 's, BodyMotion, With<Down>>,
    loads: OrderedQuery<'w, 's, (), (With<Pod>, With<TowedBy>)>,
}

/// A ship as its pilot knows it.
struct ShipState<'a> {
    motion: Motion,
    leap: &'a Leap,
    /// Seconds for which it has held fire, less those of rest.
    held_fire: f32,
    can_latch: bool,
    towed: Option<Motion>,
}

impl ShipState<'_> {
    fn toward(&self, place: Vec2) -> Vec2 {
        ((place - self.motion.position) / 30.0).clamp_length_max(1.0)
    }
}

fn play_in_sea(
    (session, clock, progress): (Res<Session>, Res<Clock>, Res<Progress>),
    ships: OrderedQuery<(&FlownBy, BodyMotion, (&Leap, &Foresight), &Winch, Option<&Towing>)>,
    mut players: OrderedQuery<(&Controller, PilotedPlayer, &mut Foraging, &mut ShipCommand)>,
    pilot: DivePilot,
) {
    for (flown_by, body, (leap, foresight), winch, towing) in &ships {
        let Ok((Controller::Pilot, seat, mut foraging, mut command)) = players.get_mut(flown_by.0)
        else {
            continue;
        };
        let towed = towing.and_then(|pod| pilot.pods.get(**pod).ok()).map(|(_, pod)| pod.motion());
        let craft = ShipState {
            motion: body.motion(),
            leap,
            held_fire: foresight.held_fire,
            can_latch: winch.in_reach.is_some(),
            towed,
        };
        if seat.sonar.recharging > 0.0 {
            *foraging = default();
        }
        *command = ShipCommand::default();
        let own_time = clock.now + SECOND_SHIP_LEAD_TICKS * seat.player.seat as u32;
        if session.mission.rules.stays_submerged {
            idle_in_tank(&pilot.dive, own_time, craft.motion, &mut command);
        } else if progress.goal(&session.mission).is_none() {
            idle_at_surface(&pilot.dive, own_time, craft.motion, &mut command);
        } else if pilot.follow_guide(&seat, &craft, &mut command) == FreedomToFight::Committed {
            continue;
        } else if *seat.style == Style::Blind {
            pilot.play_blindly(&seat, &craft, &mut command);
        } else if *seat.style == Style::Metronome {
            pilot.play_by_timer(&seat, &craft, own_time, &mut command);
            pilot.keep_quiet(&seat, &craft, &mut command);
        } else {
            pilot.fight(&seat, &craft, &mut foraging, &mut command);
            pilot.keep_quiet(&seat, &craft, &mut command);
        }
    }
}

/// Whether the pilot's current move leaves room for fighting.
#[derive(PartialEq)]
enum FreedomToFight {
    Ongoing,
    /// It is making for orbit or throwing a pod, and stops for nothing.
    Committed,
}

impl DivePilot<'_, '_> {
    /// Does what the guide says, as if there were no enemies.
    fn follow_guide(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        command: &mut ShipCommand,
    ) -> FreedomToFight {
        let (dive, guide, ship) = (&*self.dive, seat.guide, craft.motion.position);
        let wants_fish = *seat.style != Style::Blind;
        command.swim = guide.next(dive, ship).map_or(Vec2::ZERO, |next| craft.toward(next));
        let mut wrecks = self.wrecks.iter().map(|it| it.position());
        let wreck = wrecks.find(|at| {
            at.distance(ship) < REVIVE_RANGE
                && dive.sea().terrain().field().is_clear(ship, *at, 20.0)
        });
        match guide.goal {
            _ if let Some(at) = wreck.filter(|_| craft.towed.is_none() && !guide.is_racing) => {
                command.swim = craft.toward(at)
            }
            // It has come down on ice, and can only climb again.
            Some((GuideTarget::Surface, _)) if dive.depth(ship) < 0.0 && !dive.has_open_water() => {
                command.swim = Vec2::Y;
                command.boosting = true;
                return FreedomToFight::Committed;
            }
            // A breach would take the other ship from its pod.
            Some((GuideTarget::Surface, _))
                if craft.towed.is_none() && self.loads.iter().len() > 0 => {}
            _ if guide.awaits_tide && !guide.is_racing && guide.route.ahead(ship).len() < 5 => {
                command.swim = Vec2::ZERO;
                command.warp_up = true;
            }
            Some((GuideTarget::Pod, at)) if craft.towed.is_some() && guide.arrived => {
                command.swim = craft.toward(at)
            }
            Some((GuideTarget::Echo, _)) => {
                command.sonar = wants_fish && seat.sonar.recharging <= 0.0
            }
            Some((GuideTarget::Pod, _)) => {
                command.grab = craft.can_latch && self.pods.iter().all(|(pod, _)| pod.thrown == 0.0)
            }
            Some((GuideTarget::School, at)) if guide.errand.is_some() => {
                let is_prized =
                    |shoal: CallableShoal| self.session.catalog[shoal.species].is_prized();
                command.aim = (at - ship).normalize_or_zero();
                command.sonar =
                    seat.escort.next_call.is_some_and(is_prized) && seat.sonar.recharging <= 0.0;
            }
            Some((GuideTarget::Sanctuary, _)) if guide.errand.is_some() => {}
            Some((GuideTarget::School, _)) => {
                command.sonar = wants_fish && guide.arrived && seat.sonar.recharging <= 0.0
            }

            Some((GuideTarget::Sanctuary, _))
                if wants_fish && self.fish_tactics.can_gather(seat.school(ship)) =>
            {
                // It fills up before it sets out, and goes on pinging if it is there already.
                command.swim = Vec2::ZERO;
                command.sonar = seat.sonar.recharging <= 0.0;
            }
            Some((GuideTarget::Enemy(_), mouth)) if guide.baiting && wants_fish => {
                self.fish_tactics.gather(seat.school(ship), command);
                if guide.arrived && ship.distance(mouth) > FEEDING_DISTANCE {
                    command.swim = craft.toward(mouth);
                }
            }
            Some((GuideTarget::Hatch, hatch))
                if let Some(pod) = craft.towed
                    && surface::throw_at(dive, craft.motion, pod, hatch, command) =>
            {
                return FreedomToFight::Committed;
            }
            Some((GuideTarget::Surface, _)) if guide.arrived && craft.towed.is_some() => {
                command.swim = Vec2::Y
            }
            // Once it is on its way up, it sees the breach through.
            Some((GuideTarget::Surface, _))
                if guide.arrived
                    && seat.crossing.awaits_heading
                    && craft.motion.velocity.y < RISING_SPEED
                    && dive.depth(ship) > 0.0 => {}
            Some((GuideTarget::Surface, _))
                if guide.arrived && (seat.vitals.fuel >= 1.0 || dive.sea().brine) =>
            {
                command.swim = Vec2::Y;
                command.boosting = true;
                return FreedomToFight::Committed;
            }
            Some((GuideTarget::Surface, _)) if guide.arrived => command.warp_up = true,
            _ => {}
        }
        if matches!(guide.goal, Some((GuideTarget::Echo, _))) && seat.sonar.echoing <= 0.0 {
            command.swim = Vec2::ZERO;
        }
        FreedomToFight::Ongoing
    }

    /// Holds fire, and keeps its nose on whatever the guide points at.
    fn play_blindly(&self, seat: &PilotedPlayerItem, craft: &ShipState, command: &mut ShipCommand) {
        if let Some((GuideTarget::Enemy(_), at)) = seat.guide.goal.filter(|_| seat.guide.arrived) {
            command.swim = craft.toward(at) * CREEP_SPEED;
        }
        command.next_weapon = seat.weapons.weapon != default();
        command.firing = true;
        command.boosting = self.is_against_current(craft, command);
    }

    /// Plays blindly, but with a timer for its fish. Where a goal or a seal has one key, it uses that.
    fn play_by_timer(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        now: Tick,
        command: &mut ShipCommand,
    ) {
        let target = seat.guide.goal.map(|(target, _)| target);
        let needs_key = self.targeting.is_shut(seat.guide)
            || matches!(target, Some(GuideTarget::School | GuideTarget::Sanctuary));
        if needs_key {
            return self.use_key(seat, craft, command);
        }
        self.play_blindly(seat, craft, command);
        metronome::keep_time(now, self.options.metronome_seconds, command);
    }

    /// Slams or surges at a seal that opens to that. The guide leads it to the other keys.
    fn use_key(&self, seat: &PilotedPlayerItem, craft: &ShipState, command: &mut ShipCommand) {
        let ship = craft.motion.position;
        let Some(foe) = self.targeting.choose(ship, seat.guide, seat.escort.room(), IN_VIEW, None)
        else {
            return;
        };
        match foe.seal {
            Some(Seal::Slam)
                if !surface::slam(&self.dive, craft.motion, craft.leap, &foe, command) =>
            {
                command.swim = craft.toward(foe.at.with_y(self.dive.level - SLAM_APPROACH_DEPTH));
            }
            Some(Seal::Surge(_)) => {
                command.aim = (foe.at - ship).normalize_or_zero();
                self.fish_tactics.surge(&foe, seat.school(ship), false, command);
            }
            _ => {}
        }
    }

    fn is_against_current(&self, craft: &ShipState, command: &ShipCommand) -> bool {
        self.dive.sea().flow(craft.motion.position).dot(command.swim) < -STRONG_CURRENT
    }

    fn fight(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        foraging: &mut Foraging,
        command: &mut ShipCommand,
    ) {
        let (ship, is_full, is_towing) =
            (craft.motion.position, *seat.style == Style::Full, craft.towed.is_some());
        // Even the plain pilot turns the key that its goal is sealed with.
        let seal = self.targeting.seal_of(seat.guide);
        let uses_fish = is_full || matches!(seal, Some(Seal::Surge(_)));
        let fish = if uses_fish { seat.escort.room() } else { 0 };
        let aimed_at = match seat.escort.stance {
            Stance::Winding(windup) => windup.target,
            _ => None,
        };
        let surge_reach = seat.modifiers.escort.surge.range * SURE_SHARE_OF_RANGE;
        let reach = if fish > 0 { surge_reach.max(IN_VIEW) } else { IN_VIEW };
        let foe = self.targeting.choose(ship, seat.guide, fish, reach, aimed_at);
        if let Some(foe) = &foe {
            // A mouth that must be fed needs every fish.
            // A large escort can spare a few, while a boss cannot be opened anyway.
            let can_spare = foe.is_recovering && !seat.guide.baiting && fish > PLENTY_OF_FISH;
            let quiet = (fish > 0 || seat.guide.baiting) && !seat.escort.is_surging() && !can_spare;
            let closer = self.targeting.engage(
                ship,
                foe,
                quiet,
                seat.guide,
                seat.weapons,
                seat.modifiers,
                command,
            );
            // A swarm learns the beat of held fire, so it shoots at one in bursts.
            command.firing &= !foe.can_dodge
                || craft.held_fire < BURST_SECONDS && seat.weapons.reloading < BURST_SECONDS;
            command.swim = closer.filter(|_| !is_towing).unwrap_or(command.swim);
            command.firing &= foe.seal.is_none();
            let must_slam = foe.seal == Some(Seal::Slam);
            let likes_to_slam = is_full || self.herds.iter().any(|it| !it.hunters.is_empty());
            if (likes_to_slam && foe.can_capsize || must_slam)
                && !is_towing
                && surface::slam(&self.dive, craft.motion, craft.leap, foe, command)
            {
                return;
            }
            if must_slam && seat.guide.arrived {
                command.swim = craft.toward(foe.at.with_y(self.dive.level - SLAM_APPROACH_DEPTH));
            }
        }
        if uses_fish {
            self.use_fish(seat, craft, foe.as_ref(), foraging, command);
        }
        let rock = self.dive.sea().terrain().field();
        let wanted = self
            .pickups
            .iter()
            .filter(|(it, _)| it.kind != PickupKind::Repair || seat.vitals.hull < 0.85);
        let handy = wanted.map(|(_, at)| at.translation.xy()).find(|at| {
            !is_towing
                && !self.sentries.are_listening(ship)
                && at.distance(ship) < PICKUP_RANGE
                && rock.is_clear(ship, *at, 20.0)
        });
        command.swim = self.dangers.evade(
            craft.motion,
            handy.map_or(command.swim, |at| craft.toward(at)),
            seat.limited,
        );
        command.boosting =
            self.is_against_current(craft, command) || seat.guide.is_racing && is_towing;
        let is_surfacing = matches!(seat.guide.goal, Some((GuideTarget::Surface, _)));
        if let Some(pod) = craft.towed.filter(|_| is_full && is_surfacing) {
            surface::throw(&self.dive, ship, pod, command);
        }
    }

    /// Within a sentry's hearing it only swims, and only when its way is dark.
    fn keep_quiet(&self, seat: &PilotedPlayerItem, craft: &ShipState, command: &mut ShipCommand) {
        let ship = craft.motion.position;
        if !self.sentries.are_listening(ship) {
            return;
        }
        command.sonar = false;
        command.sonar_held = false;
        command.boosting = false;
        command.firing &= self.targeting.is_silent(seat.weapons);
        if let Some(next) = seat.guide.next(&self.dive, ship) {
            let waits = self.sentries.should_wait(ship, seat.guide, craft.towed.is_some());
            let wish = if waits { Vec2::ZERO } else { craft.toward(next) };
            command.swim = self.dangers.evade(craft.motion, wish, seat.limited);
        }
    }

    fn use_fish(
        &self,
        seat: &PilotedPlayerItem,
        craft: &ShipState,
        foe: Option<&Target>,
        foraging: &mut Foraging,
        command: &mut ShipCommand,
    ) {
        let (ship, target) = (craft.motion.position, seat.guide.goal.map(|(target, _)| target));
        let own = seat.school(ship);
        self.fish_tactics.gather(own, command);
        let needed = self.targeting.fish_for_boss(seat.guide);
        if let Some(fish) = needed.and_then(|it| self.fish_tactics.restock(own, it)) {
            // Shots would frighten off the fish that it has come for.
            command.swim = craft.toward(fish);
            command.firing = false;
        } else if let Some(foe) = foe {
            self.fish_tactics.surge(foe, own, self.targeting.is_silent(seat.weapons), command);
            // A braced machine has to be given something to attack.
            let is_out_of_reach =
                foe.attack_reach > 0.0 && foe.gap + foe.radius > foe.attack_reach * BAITING_SHARE;
            if foe.is_braced && is_out_of_reach && craft.towed.is_none() {
                command.swim = craft.toward(foe.at);
            }
        } else if craft.towed.is_none()
            && !seat.guide.is_racing
            && matches!(
                target,
                Some(
                    GuideTarget::Enemy(_)
                        | GuideTarget::Pod
                        | GuideTarget::Raid
                        | GuideTarget::Spot(_)
                        | GuideTarget::Echo
                        | GuideTarget::Herd
                )
            )
            && let Some(fish) = self.fish_tactics.forage(own)
            && foraging.persists()
        {
            // It drifts on toward its goal while it pings.
            command.swim =
                if fish == ship { command.swim * CREEP_SPEED } else { craft.toward(fish) };
        }
    }
}

/// With nothing to do, it porpoises to and fro over the entry.
fn idle_at_surface(dive: &Dive, now: Tick, ship: Motion, command: &mut ShipCommand) {
    let seconds = (now.seconds() % 600.0) as f32;
    let leaping = seconds % 7.5 > 6.0;
    let across =
        dive.sea().entry + 230.0 + 380.0 * ops::sin(seconds * std::f32::consts::TAU / 20.0);
    let wanted = Vec2::new(across, dive.level - 150.0 + 50.0 * ops::sin(seconds));
    command.swim = ((wanted - ship.position) / 260.0).clamp_length_max(0.7);
    if leaping && ship.velocity.y > -60.0 {
        command.swim = Vec2::new(0.6_f32.copysign(ship.velocity.x), 0.8);
        command.boosting = dive.depth(ship.position) > 0.0;
    }
}

/// In the tank it swims a slow figure of eight among the fish.
fn idle_in_tank(dive: &Dive, now: Tick, ship: Motion, command: &mut ShipCommand) {
    let phase = (now.seconds() % 24.0) as f32 / 24.0 * std::f32::consts::TAU;
    let wanted = Vec2::new(
        dive.sea().entry + 330.0 * ops::sin(phase),
        -400.0 + 130.0 * ops::sin(phase * 2.0),
    );
    command.swim = ((wanted - ship.position) / 260.0).clamp_length_max(0.6);
}
