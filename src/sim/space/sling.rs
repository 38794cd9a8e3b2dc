//! Where the load on the rope would go if it were let go now.

use bevy::prelude::*;
use tidewell_content::StrayKind;
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::kepler::Ellipse;
use tidewell_math::rails::BodyId;

use super::prey::Prey;
use super::rope::parting;
use super::throws::GRAZE;
use super::{CoastingShip, Ephemeris, FlownMass, Path, PathEnd, SpaceObjective, Stray};
use crate::combat::{Enemy, Wrecked};
use crate::events::TickEvents;
use crate::{
    BodyMotion, BodyPositions, Clock, Entry, FlownBy, OrderedQuery, Progress, Session,
    SimEventKind, Warp, settled_orbit,
};

/// A sling is foreseen for this many seconds.
pub(super) const FLIGHT: f32 = 12.0;
/// Time slows for this many seconds as the path comes on to its mark, so that a person can hit it.
const HELD_BREATH: f32 = 0.25;

/// In seconds, with a little over.
const WHOLE_TURN: f32 = 6.0;

/// On a player in space.
#[derive(Component, Default)]
pub struct Sling {
    /// Of a light load, and the tick at which it would end.
    pub path: Option<(Path, Tick)>,
    pub strike: Option<Strike>,
    /// Whether that is what the load is for.
    pub is_ready: bool,
    /// Seconds since `is_ready` last changed, or the load was caught.
    pub waited: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strike {
    Net,
    Enemy,
    Sea(BodyId, Entry),
    Ground,
    /// A moonlet would keep this orbit.
    Orbit(Ellipse),
}

impl Sling {
    /// Whether a whirled load may yet come on to a mark: it has not been right round without doing so.
    pub fn is_hopeful(&self) -> bool {
        self.path.is_some() && (self.is_ready || self.waited < WHOLE_TURN)
    }

    /// Whether it has only just been found out of range.
    pub fn has_just_failed(&self) -> bool {
        self.path.is_some() && !self.is_hopeful() && self.waited < WHOLE_TURN + 2.5
    }
}

/// When `path` first comes well into the carrier's net.
pub(super) fn netted(session: &Session, path: &Path, ephemeris: &Ephemeris) -> Option<Tick> {
    let (carrier, reach) = (session.system().carrier()?, session.catalog.space.net - 1.0);
    path.ticks(2)
        .find(|tick| path.at(*tick).position.distance(ephemeris.position(carrier, *tick)) < reach)
}

pub(super) fn foresee(
    (session, clock, sky, progress): (Res<Session>, Res<Clock>, Res<BodyPositions>, Res<Progress>),
    ships: OrderedQuery<(&FlownBy, FlownMass)>,
    strays: OrderedQuery<&Stray>,
    enemies: OrderedQuery<(&Enemy, BodyMotion), Without<Wrecked>>,
    mut players: OrderedQuery<&mut Sling>,
    (mut ephemeris, mut warp, mut events): (ResMut<Ephemeris>, ResMut<Warp>, ResMut<TickEvents>),
) -> Result {
    let (mission, now) = (&session.mission, clock.now);
    for (&FlownBy(player), flown) in &ships {
        let mut sling = players.get_mut(player)?;
        let Some(load) = strays.iter().find(|it| it.is_roped()) else {
            *sling = Sling::default();
            continue;
        };
        let (plan, motion) = (mission.stray(load.id), parting(mission, load, &sky, flown.motion()));
        let (path, strike) = if load.kind.is_light() {
            let mut path = Path::from(CoastingShip { tick: now, motion });
            path.extend(&mut ephemeris, now + ticks(FLIGHT), u32::MAX);
            let hit = if load.kind.is_missile() {
                let prey = Prey::nearest(
                    &session,
                    &mut ephemeris,
                    path.start(),
                    motion.position,
                    FLIGHT,
                    enemies.iter(),
                );
                let reach = load.kind.radius() + GRAZE;
                let is_hit = |tick: &Tick| {
                    prey.iter().any(|it| it.gap(*tick, path.at(*tick).position) < reach)
                };
                path.ticks(2).find(is_hit).map(|tick| (tick, Strike::Enemy))
            } else {
                netted(&session, &path, &ephemeris).map(|tick| (tick, Strike::Net))
            };
            let ending = path.end().map(|end| match end {
                PathEnd::Entry(planet, entry) if load.kind.is_missile() => {
                    Strike::Sea(planet, entry)
                }
                _ => Strike::Ground,
            });
            let (until, strike) =
                hit.map_or((path.last().tick, ending), |(tick, it)| (tick, Some(it)));
            (Some((path, until)), strike)
        } else {
            (
                None,
                settled_orbit(mission, load.id, motion - sky[plan.orbit.around.id], now)
                    .map(Strike::Orbit),
            )
        };

        let is_ready = match (strike, progress.errand(mission)) {
            (Some(Strike::Sea(planet, _)), Some(SpaceObjective::Mark(wanted))) => planet == wanted,
            (_, Some(SpaceObjective::Mark(_))) => false,
            (Some(Strike::Orbit(orbit)), _) => plan.holds_tide_from(&orbit),
            (Some(Strike::Net | Strike::Enemy), _) => true,
            (Some(Strike::Sea(..) | Strike::Ground) | None, _) => false,
        };
        if is_ready && !sling.is_ready {
            events.write(SimEventKind::SlingReady.at(motion).concerning(player));
        }
        let waited = if is_ready == sling.is_ready { sling.waited + DT } else { 0.0 };
        if is_ready && waited < HELD_BREATH && !matches!(load.kind, StrayKind::Moonlet { .. }) {
            warp.slow(2);
        }
        *sling = Sling { path, strike, is_ready, waited };
    }
    Ok(())
}
