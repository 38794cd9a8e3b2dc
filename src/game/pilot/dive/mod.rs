//! The pilot under water: it follows the guide, fights, gathers, tows and breaches.

mod baselines;
mod goals;
mod idle;
mod tactics;

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_math::kepler::Motion;
use tidewell_sim::combat::Weapons;
use tidewell_sim::ocean::{Dive, Escort, Foresight, Guide, Herd, Leap, Pickup, Pod, Sonar, Winch};
use tidewell_sim::{
    BodyMotion, Clock, Controller, Down, FlownBy, Modifiers, OrderedQuery, Player, Progress,
    Session, ShipCommand, TowedBy, Towing, Vitals, WriteCommands, in_sea,
};

use self::idle::{idle_at_surface, idle_in_tank};
use super::escort::{FishTactics, Foraging, School};
use super::evade::Dangers;
use super::fight::Targeting;
use super::stealth::Sentries;
use super::voyage::Crossing;
use super::{HumanLimits, PilotOptions, PilotSystems, Style};

/// It boosts against a current faster than this, in sea units a second.
const STRONG_CURRENT: f32 = 120.0;

/// The share of full speed at which it edges forward.
const CREEP_SPEED: f32 = 0.3;

/// It closes on what must be slammed at this depth, in sea units.
const SLAM_APPROACH_DEPTH: f32 = 300.0;
/// With nothing to do, the second ship swims this many ticks ahead of the first.
const SECOND_SHIP_LEAD_TICKS: u32 = 150;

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
    fn is_against_current(&self, craft: &ShipState, command: &ShipCommand) -> bool {
        self.dive.sea().flow(craft.motion.position).dot(command.swim) < -STRONG_CURRENT
    }
}
