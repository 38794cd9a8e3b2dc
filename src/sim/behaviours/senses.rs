//! What a swimming enemy knows of where a ship is.

use bevy::prelude::*;
use tidewell_content::Senses;
use tidewell_math::clock::DT;

use super::SwimAi;
use crate::combat::Health;
use crate::events::TickEvents;
use crate::ocean::{Dive, Escort, Stance, Swimmer};
use crate::{BodyMotion, OrderedQuery, Session, Ships, SimEvent, SimEventKind};

/// Seconds for which it follows a ship that has gone behind rock.
const PURSUIT_SECONDS: f32 = 12.0;
/// Seconds for which it makes for a sound, or searches where the ship vanished.
const SEARCH_SECONDS: f32 = 3.0;

/// What a swimming enemy believes about the ship that it is hunting.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Sighting {
    /// Where it believes the ship to be, in sea units.
    pub at: Vec2,
    /// The ship itself, if it is in sight, so that its course can be read.
    pub ship: Option<Entity>,
    /// Whether it is sure enough to attack.
    pub locked: bool,
    /// Seconds until it gives up.
    left: f32,
}

impl Sighting {
    /// A tip-off, which is enough to set out on.
    pub(super) fn reported(at: Vec2) -> Self {
        Self { at, ship: None, locked: false, left: PURSUIT_SECONDS }
    }
}

/// Where each of this tick's noises was.
pub(super) fn noises(
    session: &Session,
    events: &TickEvents,
    engines: &OrderedQuery<(&Swimmer, &Transform)>,
) -> Vec<Vec2> {
    let is_loud = |event: &&SimEvent| match event.kind {
        SimEventKind::Fired { weapon, .. } => !session.catalog[weapon].silent,
        kind => matches!(
            kind,
            SimEventKind::Pinged
                | SimEventKind::Surged { .. }
                | SimEventKind::Splashed
                | SimEventKind::Blasted { .. }
        ),
    };
    // The latest noise first.
    let noises = events.iter().rev().filter(is_loud).map(|event| event.at.position);
    let noises = noises
        .chain(engines.iter().filter(|(it, _)| it.boosting).map(|(_, at)| at.translation.xy()));
    noises.collect()
}

/// Updates each swimming enemy's sighting from what it sees or hears this tick, and lets old
/// sightings fade.
pub(super) fn perceive(
    session: Res<Session>,
    dive: Res<Dive>,
    events: Res<TickEvents>,
    ships: Ships,
    engines: OrderedQuery<(&Swimmer, &Transform)>,
    escorts: OrderedQuery<&Escort>,
    mut swimmers: OrderedQuery<(&mut SwimAi, &Health, BodyMotion)>,
) {
    let mut noises = noises(&session, &events, &engines);
    // A ball of fish hums, so that a hunter which has braced against it can be baited into a charge.
    let is_winding =
        |player| escorts.get(player).is_ok_and(|it| matches!(it.stance, Stance::Winding(_)));
    noises.extend(ships.iter().filter(|it| is_winding(it.player)).map(|it| it.motion.position));

    for (mut ai, health, body) in &mut swimmers {
        let (at, rock) = (body.position(), dive.sea().terrain().field());
        let fading = ai.sighting.map(|sighting| Sighting {
            ship: None,
            left: sighting.left - DT,
            ..sighting
        });
        let fading = fading.filter(|sighting| sighting.left > 0.0);
        ai.sighting = match ai.spec.senses {
            Senses::Oblivious => None,
            Senses::Hearing(range) => {
                (noises.iter().copied().find(|noise| noise.distance(at) < range))
                    .map(|at| Sighting { at, ship: None, locked: true, left: SEARCH_SECONDS })
                    .or(fading)
            }
            Senses::Sight(range) => {
                let in_sight =
                    |ship: Vec2| at.distance(ship) < range && rock.is_clear(at, ship, 0.0);
                let seen = ships.nearest_where(at, |it| !it.hidden && in_sight(it.motion.position));
                let nearest = seen.or_else(|| ships.nearest_where(at, |ship| !ship.hidden));
                match nearest.map(|ship| ship.motion.position) {
                    None => fading.map(|last| Sighting {
                        locked: false,
                        left: last.left.min(SEARCH_SECONDS),
                        ..last
                    }),
                    Some(at) if seen.is_some() => Some(Sighting {
                        at,
                        ship: seen.map(|it| it.entity),
                        locked: true,
                        left: PURSUIT_SECONDS,
                    }),
                    Some(at) if health.since_hit <= DT => Some(Sighting::reported(at)),
                    Some(at) => fading.map(|last| Sighting { at, locked: false, ..last }),
                }
            }
        };
    }
}
