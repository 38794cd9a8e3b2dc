//! A flyby as an event: seeing one coming, slowing time at its nearest point, and what it gives.

use bevy::prelude::*;
use tidewell_content::Mission;
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::ease::smoothstep;
use tidewell_math::kepler::{ClosedOrbit, Motion};
use tidewell_math::rails::BodyId;

use super::{Ephemeris, Forecast, Path};
use crate::events::TickEvents;
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{Clock, OrderedQuery, Progress, Session, Ships, SimEventKind, Warp};

/// A pass counts only within this many of the body's radii above its air.
const HIGHEST_IN_RADII: f32 = 2.0;
/// However large the body is, a pass counts only within this many space units above its air.
const HIGHEST_ALTITUDE: f32 = 220.0;
/// A pass counts if the square of its speed is at least this many times that of a circular orbit
/// there. So a swoop from a closed orbit can count too.
const LEAST_SPEED_SQUARED_RATIO: f32 = 1.3;
/// A staged flyby begins this many seconds before the nearest point.
const SECONDS_BEFORE: f32 = 1.4;
/// A staged flyby ends this many seconds after the nearest point.
const SECONDS_AFTER: f32 = 1.0;
/// A pass with less closeness than this is paid for, but is not staged as an event.
const LEAST_STAGED_CLOSENESS: f32 = 0.3;
/// Time halves its pace within each of these many seconds of the nearest point.
const SLOWING_SECONDS: [f32; 3] = [0.36, 0.16, 0.06];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, stage_flyby.in_set(SpaceSystems::StageFlyby));
}

/// A flyby: a fast, close pass of a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct FlybyPass {
    /// The body that is passed.
    pub body: BodyId,
    /// The tick at which the ship is nearest to it.
    pub nearest: Tick,
    /// How close the pass is, from 0 at the edge of what counts to 1 at the top of the air.
    pub closeness: f32,
    /// The speed that it gives the ship, in space units a second. A loss is negative.
    pub gain: f32,
}

/// The flyby that is being staged for a player in space, if there is one.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct ActiveFlyby(pub Option<FlybyPass>);

impl FlybyPass {
    /// The flyby of a ship that is at its nearest to `body` with `relative` motion, if it counts as
    /// one. `orbiting` is the body's own velocity round its parent.
    pub(crate) fn of(
        mission: &Mission,
        body: BodyId,
        nearest: Tick,
        relative: Motion,
        orbiting: Vec2,
    ) -> Option<Self> {
        let (passed, mu) = (&mission.system[body], mission.system.mu(body));
        let (distance, speed) = (relative.position.length(), relative.velocity.length());
        let closeness = 1.0
            - (distance - passed.air_radius())
                / (passed.radius * HIGHEST_IN_RADII).min(HIGHEST_ALTITUDE);
        let speed_squared_ratio = speed * speed * distance / mu;
        if mu == 0.0
            || speed_squared_ratio < LEAST_SPEED_SQUARED_RATIO
            || !(0.0..=1.0).contains(&closeness)
        {
            return None;
        }
        let gain = match ClosedOrbit::of(relative, mu) {
            Some(orbit) => speed * (1.0 - distance / orbit.far),
            None => {
                let far_off = relative.velocity * (1.0 - 2.0 / speed_squared_ratio).sqrt();
                let bend = ops::asin((speed_squared_ratio - 1.0).recip().min(1.0))
                    .copysign(relative.position.perp_dot(relative.velocity));
                let speed_at =
                    |angle| (orbiting + Vec2::from_angle(angle).rotate(far_off)).length();
                speed_at(bend) - speed_at(-bend)
            }
        };
        Some(Self { body, nearest, closeness, gain })
    }

    /// The first flyby of each body that has not paid yet, on `path` up to the tick `until`.
    pub fn along(
        mission: &Mission,
        progress: &Progress,
        path: &Path,
        ephemeris: &Ephemeris,
        until: Tick,
    ) -> Vec<Self> {
        const STRIDE: u32 = 3;
        let unpaid = mission
            .system
            .iter()
            .filter(|(id, it)| it.mass > 0.0 && !progress.ledger.flybys.contains(id));
        let first = unpaid.filter_map(|(body, _)| {
            let distance =
                |tick| path.at(tick).position.distance_squared(ephemeris.position(body, tick));
            let ahead = path
                .ticks(STRIDE as usize)
                .take_while(|tick| *tick + 2 * STRIDE <= until.min(path.last().tick));
            let turns = ahead.filter(|tick| {
                distance(*tick + STRIDE) < distance(*tick).min(distance(*tick + 2 * STRIDE))
            });
            turns.map(|tick| tick + STRIDE).find_map(|tick| {
                let own = ephemeris.motion(body, tick);
                let parent =
                    mission.system.rails.parent(body).map_or(own, |it| ephemeris.motion(it, tick));
                Self::of(mission, body, tick, path.at(tick) - own, (own - parent).velocity)
            })
        });
        first.collect()
    }

    /// The points that it earns, which grow with its closeness and are rounded up to a ten.
    pub fn points(&self, session: &Session) -> u32 {
        (session.catalog.points.flyby * self.closeness / 10.0).ceil() as u32 * 10
    }

    /// How strongly the camera stages it at the game time `seconds`, from 0 to 1.
    pub fn drama(&self, seconds: f64) -> f32 {
        let late = (seconds - self.nearest.seconds()) as f32;
        let edge = if late < 0.0 { SECONDS_BEFORE - 0.1 } else { SECONDS_AFTER };
        smoothstep(edge, SLOWING_SECONDS[1], late.abs())
    }
}

fn stage_flyby(
    (session, clock, progress, ephemeris): (
        Res<Session>,
        Res<Clock>,
        Res<Progress>,
        Res<Ephemeris>,
    ),
    ships: Ships,
    mut players: OrderedQuery<(&Forecast, &mut ActiveFlyby)>,
    (mut warp, mut events): (ResMut<Warp>, ResMut<TickEvents>),
) -> Result {
    for ship in ships.iter() {
        let (forecast, mut flyby) = players.get_mut(ship.player)?;
        let coming = FlybyPass::along(
            &session.mission,
            &progress,
            &forecast.path,
            &ephemeris,
            clock.now + ticks(SECONDS_BEFORE),
        );
        // Once time has begun to slow it is seen through, though a burn may still move it.
        let begun = flyby.0.filter(|it| {
            it.nearest.seconds_since(clock.now) < SLOWING_SECONDS[0]
                && clock.now.seconds_since(it.nearest) < SECONDS_AFTER
        });
        let was_slow =
            flyby.0.is_some_and(|it| it.nearest.seconds_since(clock.now) + DT < SLOWING_SECONDS[0]);
        flyby.0 = begun.or(coming.into_iter().find(|it| it.closeness > LEAST_STAGED_CLOSENESS));
        let Some(pass) = flyby.0 else { continue };

        let apart = pass.nearest.0.abs_diff(clock.now.0) as f32 * DT;
        warp.slow(SLOWING_SECONDS.iter().filter(|within| apart < **within).count() as u32);
        if begun.is_some() && !was_slow {
            events.write(SimEventKind::Nearing.at(ship.motion).concerning(ship.player));
        }
    }
    Ok(())
}
