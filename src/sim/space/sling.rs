//! Where the load on the rope would go if it were let go now.

use bevy::prelude::*;
use tidewell_content::StrayKind;
use tidewell_math::clock::{DT, Tick, ticks};
use tidewell_math::kepler::Ellipse;
use tidewell_math::rails::BodyId;

use super::prey::EnemyForecast;
use super::rope::release_motion;
use super::throws::HIT_MARGIN;
use super::{CentreOfMass, CoastingShip, Ephemeris, Path, PathEnd, SpaceObjective, Stray};
use crate::combat::{Enemy, Wrecked};
use crate::events::TickEvents;
use crate::{
    BodyMotion, BodyPositions, Clock, Entry, FlownBy, OrderedQuery, Progress, Session,
    SimEventKind, Warp, settled_orbit,
};

/// A sling is foreseen for this many seconds.
pub(super) const FLIGHT_SECONDS: f32 = 12.0;
/// Time slows for this many seconds as the path comes on to its mark, so that a person can hit it.
const SLOW_MOTION_SECONDS: f32 = 0.25;

/// A little more than the seconds that a whirled load takes to go right round the ship.
const WHOLE_TURN_SECONDS: f32 = 6.0;

/// Where the load on a player's rope would go if it were let go now.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Sling {
    /// The path of a light load, and the tick at which its flight would end.
    pub path: Option<(Path, Tick)>,
    /// What the load would come to, if it would come to anything.
    pub strike: Option<SlingOutcome>,
    /// Whether that is what the load is for, so that now is the time to let go.
    pub is_ready: bool,
    /// Seconds since `is_ready` last changed, or the load was caught.
    pub waited: f32,
}

/// What a load would come to if it were let go.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum SlingOutcome {
    /// A pod would be caught in the carrier's net.
    Net,
    /// A rock or a comet would hit an enemy.
    Enemy,
    /// A rock or a comet would fall into the sea of this planet, entering its air in this way.
    Sea(BodyId, Entry),
    /// The load would be lost, on the ground or in a planet's air.
    Ground,
    /// A moonlet would keep this orbit.
    Orbit(Ellipse),
}

impl Sling {
    /// Whether a whirled load may yet come on to a mark: it has not been right round without doing
    /// so.
    pub fn is_hopeful(&self) -> bool {
        self.path.is_some() && (self.is_ready || self.waited < WHOLE_TURN_SECONDS)
    }

    /// Whether the load has only just been right round without coming on to a mark.
    pub fn has_just_failed(&self) -> bool {
        self.path.is_some() && !self.is_hopeful() && self.waited < WHOLE_TURN_SECONDS + 2.5
    }
}

/// When `path` first comes well into the carrier's net.
pub(super) fn reaches_net_at(
    session: &Session,
    path: &Path,
    ephemeris: &Ephemeris,
) -> Option<Tick> {
    let (carrier, reach) = (session.system().carrier()?, session.catalog.space.net - 1.0);
    path.ticks(2)
        .find(|tick| path.at(*tick).position.distance(ephemeris.position(carrier, *tick)) < reach)
}

/// Predicts where each roped load would go if released now, and whether that is a good throw. When
/// it becomes one, this sends `SlingReady` and, except for a moonlet, briefly slows time.
pub(super) fn predict_sling(
    (session, clock, sky, progress): (Res<Session>, Res<Clock>, Res<BodyPositions>, Res<Progress>),
    ships: OrderedQuery<(&FlownBy, CentreOfMass)>,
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
        let (plan, motion) =
            (mission.stray(load.id), release_motion(mission, load, &sky, flown.motion()));
        let (path, strike) = if load.kind.is_light() {
            let mut path = Path::from(CoastingShip { tick: now, motion });
            path.extend(&mut ephemeris, now + ticks(FLIGHT_SECONDS), u32::MAX);
            let hit = if load.kind.is_missile() {
                let prey = EnemyForecast::nearest(
                    &session,
                    &mut ephemeris,
                    path.start(),
                    motion.position,
                    FLIGHT_SECONDS,
                    enemies.iter(),
                );
                let reach = load.kind.radius() + HIT_MARGIN;
                let is_hit = |tick: &Tick| {
                    prey.iter().any(|it| it.gap(*tick, path.at(*tick).position) < reach)
                };
                path.ticks(2).find(is_hit).map(|tick| (tick, SlingOutcome::Enemy))
            } else {
                reaches_net_at(&session, &path, &ephemeris).map(|tick| (tick, SlingOutcome::Net))
            };
            let ending = path.end().map(|end| match end {
                PathEnd::Entry(planet, entry) if load.kind.is_missile() => {
                    SlingOutcome::Sea(planet, entry)
                }
                _ => SlingOutcome::Ground,
            });
            let (until, strike) =
                hit.map_or((path.last().tick, ending), |(tick, it)| (tick, Some(it)));
            (Some((path, until)), strike)
        } else {
            (
                None,
                settled_orbit(mission, load.id, motion - sky[plan.orbit.around.id], now)
                    .map(SlingOutcome::Orbit),
            )
        };

        let is_ready = match (strike, progress.objective(mission)) {
            (Some(SlingOutcome::Sea(planet, _)), Some(SpaceObjective::Mark(wanted))) => {
                planet == wanted
            }
            (_, Some(SpaceObjective::Mark(_))) => false,
            (Some(SlingOutcome::Orbit(orbit)), _) => plan.holds_tide_from(&orbit),
            (Some(SlingOutcome::Net | SlingOutcome::Enemy), _) => true,
            (Some(SlingOutcome::Sea(..) | SlingOutcome::Ground) | None, _) => false,
        };
        if is_ready && !sling.is_ready {
            events.write(SimEventKind::SlingReady.at(motion).concerning(player));
        }
        let waited = if is_ready == sling.is_ready { sling.waited + DT } else { 0.0 };
        if is_ready
            && waited < SLOW_MOTION_SECONDS
            && !matches!(load.kind, StrayKind::Moonlet { .. })
        {
            warp.slow(2);
        }
        *sling = Sling { path, strike, is_ready, waited };
    }
    Ok(())
}
