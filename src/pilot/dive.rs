//! The pilot under water: it follows the guide, fights, herds, tows and breaches.

use bevy::math::ops;
use bevy::prelude::*;

use super::evade::Dangers;
use super::fight::Foes;
use super::{HumanLimits, PilotSystems};
use crate::content::PickupKind;
use crate::math::clock::Tick;
use crate::math::kepler::Motion;
use crate::sim::combat::Weapons;
use crate::sim::ocean::{Dive, Guide, GuideTarget, Pickup, Sonar, Winch};
use crate::sim::*;

/// It goes this many sea units out of its way for a pickup.
const DETOUR: f32 = 420.0;
/// The share of full speed that fish can keep up with.
const HERDING_PACE: f32 = 0.5;
/// It boosts against a current faster than this, in sea units a second.
const STRONG_CURRENT: f32 = 120.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(WriteCommands, dive.in_set(PilotSystems::Dive).run_if(in_sea));
}

fn dive(
    (session, clock, dive, progress): (Res<Session>, Res<Clock>, Res<Dive>, Res<Progress>),
    ships: OrderedQuery<(&FlownBy, BodyMotion, &Winch, Has<Towing>)>,
    mut players: OrderedQuery<(
        &Controller,
        (&Vitals, &Sonar, &Guide, &Weapons, Has<HumanLimits>),
        &mut ShipCommand,
    )>,
    pickups: OrderedQuery<(&Pickup, &Transform)>,
    foes: Foes,
    dangers: Dangers,
) {
    for (flown_by, body, winch, towing) in &ships {
        let Ok((Controller::Pilot, (vitals, sonar, guide, weapons, limited), mut command)) =
            players.get_mut(flown_by.0)
        else {
            continue;
        };
        let (ship, rock) = (body.motion(), dive.sea().terrain().field());
        let toward = |place: Vec2| ((place - ship.position) / 30.0).clamp_length_max(1.0);

        let leading = guide.baiting || matches!(guide.goal, Some((GuideTarget::Sanctuary, _)));
        let way = guide.next(&dive, ship.position).map_or(Vec2::ZERO, toward);
        *command = ShipCommand { swim: way, ..default() };

        match guide.goal.map(|(target, _)| target) {
            None if progress.goal(&session.mission).is_none() => {
                frolic(&dive, clock.now, ship, &mut command);
                continue;
            }
            _ if guide.awaits_tide && guide.route.ahead(ship.position).len() < 5 => {
                (command.swim, command.warp_up) = (Vec2::ZERO, true)
            }
            Some(GuideTarget::Pod) => command.grab = winch.in_reach.is_some(),
            Some(GuideTarget::School) => command.sonar = guide.arrived && sonar.recharging <= 0.0,
            Some(GuideTarget::Sanctuary | GuideTarget::Enemy(_)) if leading => {
                (command.swim, command.sonar) = (way * HERDING_PACE, sonar.recharging <= 0.0)
            }
            Some(GuideTarget::Surface) if guide.arrived && towing => command.swim = Vec2::Y,
            Some(GuideTarget::Surface)
                if guide.arrived && (vitals.fuel >= 1.0 || dive.sea().brine) =>
            {
                (command.swim, command.boosting) = (Vec2::Y, true);
                continue;
            }
            Some(GuideTarget::Surface) if guide.arrived => command.warp_up = true,
            _ => {}
        }

        if let Some(closer) =
            foes.engage(ship.position, guide, weapons, &mut command).filter(|_| !towing)
        {
            command.swim = closer;
        }
        let wanted =
            pickups.iter().filter(|(it, _)| it.kind != PickupKind::Repair || vitals.hull < 0.85);
        let handy = wanted.map(|(_, at)| at.translation.xy()).find(|at| {
            !towing
                && at.distance(ship.position) < DETOUR
                && rock.is_clear(ship.position, *at, 20.0)
        });
        command.swim = dangers.evade(ship, handy.map_or(command.swim, toward), limited);
        command.boosting = dive.sea().flow(ship.position).dot(command.swim) < -STRONG_CURRENT;
    }
}

/// With nothing to do, it porpoises to and fro over the entry.
fn frolic(dive: &Dive, now: Tick, ship: Motion, command: &mut ShipCommand) {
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
