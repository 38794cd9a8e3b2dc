//! What a swimming enemy knows of where the ship is.

use bevy::prelude::*;

use super::SwimAi;
use crate::content::Senses;
use crate::math::clock::DT;
use crate::sim::combat::{Cover, Health};
use crate::sim::ocean::{Dive, Swimmer};
use crate::sim::*;

/// Seconds for which it follows a ship that has gone behind rock.
const PURSUIT: f32 = 12.0;
/// Seconds for which it makes for a sound, or searches where the ship vanished.
const SEARCH: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Sighting {
    /// Where it takes the ship to be.
    pub at: Vec2,
    /// Whether it is sure enough to attack.
    pub locked: bool,
    /// Seconds until it gives up.
    left: f32,
}

impl Sighting {
    /// A tip-off, which is enough to set out on.
    pub(in crate::sim::ocean) fn reported(at: Vec2) -> Self {
        Self { at, locked: false, left: PURSUIT }
    }
}

pub(super) fn perceive(
    session: Res<Session>,
    dive: Res<Dive>,
    cover: Res<Cover>,
    ship: Single<(&Swimmer, BodyMotion)>,
    mut events: MessageReader<SimEvent>,
    mut swimmers: Query<(&mut SwimAi, &Health, BodyMotion)>,
) {
    let (swimmer, ship) = (ship.0, ship.1.position());
    let is_loud = |event: &&SimEvent| match event.kind {
        SimEventKind::Fired { weapon, .. } => !session.catalog[weapon].silent,
        kind => matches!(
            kind,
            SimEventKind::Pinged | SimEventKind::Splashed | SimEventKind::Blasted { .. }
        ),
    };
    let noise = events.read().filter(is_loud).last().map(|event| event.at.position);
    let noise = noise.or(swimmer.boosting.then_some(ship));

    for (mut ai, health, body) in &mut swimmers {
        let (at, rock) = (body.position(), &dive.sea().terrain().field);
        let fading = ai.sighting.map(|sighting| Sighting { left: sighting.left - DT, ..sighting });
        let fading = fading.filter(|sighting| sighting.left > 0.0);
        ai.sighting = match ai.spec.senses {
            Senses::Oblivious => None,
            Senses::Hearing(range) => (noise.filter(|noise| noise.distance(at) < range))
                .map(|at| Sighting { at, locked: true, left: SEARCH })
                .or(fading),
            Senses::Sight(_) if cover.hidden => {
                fading.map(|last| Sighting { locked: false, left: last.left.min(SEARCH), ..last })
            }
            Senses::Sight(range) if at.distance(ship) < range && rock.is_clear(at, ship, 0.0) => {
                Some(Sighting { at: ship, locked: true, left: PURSUIT })
            }
            Senses::Sight(_) if health.since_hit <= DT => Some(Sighting::reported(ship)),
            Senses::Sight(_) => fading.map(|last| Sighting { at: ship, locked: false, ..last }),
        };
    }
}
