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

/// A pass counts within this many of the body's radii from its air, and this many space units.
const CLOSE: (f32, f32) = (2.0, 220.0);
/// A swoop from a closed orbit counts if the square of its speed is this many times a circle's.
const SWOOPING: f32 = 1.3;
/// The event runs from this many seconds before the nearest point to this many after.
const SPAN: (f32, f32) = (1.4, 1.0);
/// A pass that is less close is paid for, but is no event.
const DRAMATIC: f32 = 0.3;
/// Time halves its pace within each of these many seconds of the nearest point.
const SLOWING: [f32; 3] = [0.36, 0.16, 0.06];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, stage.in_set(SpaceSystems::StageFlyby));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    pub body: BodyId,
    pub nearest: Tick,
    /// From 0 at the edge of what counts to 1 at the top of the air.
    pub closeness: f32,
    /// The speed that it gives the ship, or takes if negative.
    pub gain: f32,
}

/// On a player in space, with the flyby that is being staged.
#[derive(Component, Default)]
pub struct ActiveFlyby(pub Option<Pass>);

impl Pass {
    /// For a ship that is at its nearest to `body` with `relative` motion, if that is a flyby.
    /// `orbiting` is the body's own velocity round its parent.
    pub(crate) fn of(
        mission: &Mission,
        body: BodyId,
        nearest: Tick,
        relative: Motion,
        orbiting: Vec2,
    ) -> Option<Self> {
        let (passed, mu) = (&mission.system[body], mission.system.mu(body));
        let (distance, speed) = (relative.position.length(), relative.velocity.length());
        let closeness =
            1.0 - (distance - passed.air_radius()) / (passed.radius * CLOSE.0).min(CLOSE.1);
        let fierceness = speed * speed * distance / mu;
        if mu == 0.0 || fierceness < SWOOPING || !(0.0..=1.0).contains(&closeness) {
            return None;
        }
        let gain = match ClosedOrbit::of(relative, mu) {
            Some(orbit) => speed * (1.0 - distance / orbit.far),
            None => {
                let far_off = relative.velocity * (1.0 - 2.0 / fierceness).sqrt();
                let bend = ops::asin((fierceness - 1.0).recip().min(1.0))
                    .copysign(relative.position.perp_dot(relative.velocity));
                let speed_at =
                    |angle| (orbiting + Vec2::from_angle(angle).rotate(far_off)).length();
                speed_at(bend) - speed_at(-bend)
            }
        };
        Some(Self { body, nearest, closeness, gain })
    }

    /// The first of each body that has not paid yet, on `path` up to `until`.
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

    pub fn points(&self, session: &Session) -> u32 {
        (session.catalog.points.flyby * self.closeness / 10.0).ceil() as u32 * 10
    }

    /// How far the camera is into it at a time, from 0 to 1.
    pub fn drama(&self, seconds: f64) -> f32 {
        let late = (seconds - self.nearest.seconds()) as f32;
        let edge = if late < 0.0 { SPAN.0 - 0.1 } else { SPAN.1 };
        smoothstep(edge, SLOWING[1], late.abs())
    }
}

fn stage(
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
        let (forecast, mut passing) = players.get_mut(ship.player)?;
        let coming = Pass::along(
            &session.mission,
            &progress,
            &forecast.path,
            &ephemeris,
            clock.now + ticks(SPAN.0),
        );
        // Once time has begun to slow it is seen through, though a burn may still move it.
        let begun = passing.0.filter(|it| {
            it.nearest.seconds_since(clock.now) < SLOWING[0]
                && clock.now.seconds_since(it.nearest) < SPAN.1
        });
        let was_slow =
            passing.0.is_some_and(|it| it.nearest.seconds_since(clock.now) + DT < SLOWING[0]);
        passing.0 = begun.or(coming.into_iter().find(|it| it.closeness > DRAMATIC));
        let Some(pass) = passing.0 else { continue };

        let apart = pass.nearest.0.abs_diff(clock.now.0) as f32 * DT;
        warp.slow(SLOWING.iter().filter(|within| apart < **within).count() as u32);
        if begun.is_some() && !was_slow {
            events.write(SimEventKind::Nearing.at(ship.motion).concerning(ship.player));
        }
    }
    Ok(())
}
