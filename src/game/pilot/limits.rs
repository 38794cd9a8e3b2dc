//! A person's limits, laid over the pilot to measure how hard a mission is.

use std::collections::VecDeque;

use bevy::prelude::*;
use tidewell_math::clock::{DT, Tick};
use tidewell_math::ease::turn;
use tidewell_math::noise::unit;
use tidewell_sim::{Clock, Controller, OrderedQuery, Place, Session, ShipCommand, WriteCommands};

use super::PilotSystems;

/// A person's reaction time, in ticks: a quarter of a second.
const REACTION_TICKS: usize = 15;
/// The worst error of its aim under water, in degrees.
const AIM_ERROR_DEGREES: f32 = 20.0;
/// The worst error of its nose in flight, in degrees.
const NOSE_ERROR_DEGREES: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(WriteCommands, apply_limits.in_set(PilotSystems::Limit));
}

/// Gives this player's pilot a person's slow reactions and unsteady aim.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct HumanLimits {
    intended: VecDeque<ShipCommand>,
    /// Ticks until it can press another button.
    button_cooldown: usize,
}

impl HumanLimits {
    pub(super) const LAG: f32 = REACTION_TICKS as f32 * DT;
}

fn apply_limits(
    (session, clock, place): (Res<Session>, Res<Clock>, Res<Place>),
    mut players: OrderedQuery<(&Controller, &mut HumanLimits, &mut ShipCommand)>,
) {
    let Tick(now) = clock.now;
    let chance = |salt: u32| unit(now / REACTION_TICKS as u32, session.seed as u32 ^ salt);
    let error = (chance(1) - chance(2)).to_radians();
    for (_, mut limits, mut command) in players.iter_mut().filter(|it| *it.0 == Controller::Pilot) {
        if *place == Place::Space {
            // A burn has a countdown, so it is not late.
            limits.intended.clear();
            command.point = turn(command.point.normalize_or(Vec2::X), error * NOSE_ERROR_DEGREES)
                * command.point.length();
        } else {
            limits.intended.push_back(*command);
            let waited = limits.intended.len() > REACTION_TICKS;
            let late = limits.intended.pop_front_if(|_| waited).unwrap_or_default();
            command.swim = late.swim;
            command.boosting = late.boosting;
            command.firing = late.firing;
            command.sonar_held = late.sonar_held;
            command.aim = Vec2::from_angle(error * AIM_ERROR_DEGREES).rotate(late.aim);
        }

        let ShipCommand { next_weapon, sonar, grab, warp_up, .. } = &mut *command;
        limits.button_cooldown = limits.button_cooldown.saturating_sub(1);
        for button in [grab, sonar, next_weapon, warp_up] {
            *button &= limits.button_cooldown == 0;
            if *button {
                limits.button_cooldown = REACTION_TICKS;
            }
        }
    }
}
