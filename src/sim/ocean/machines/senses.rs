//! What a swimming enemy knows of where the ship is.

use bevy::prelude::*;

use super::Prowler;
use crate::content::Senses;
use crate::math::clock::DT;
use crate::sim::combat::{Armour, Cover};
use crate::sim::ocean::{Dive, Swimmer};
use crate::sim::*;

/// Seconds for which it follows a ship that has gone behind rock.
const PURSUIT: f32 = 12.0;
/// Seconds for which it makes for a sound, or searches where the ship vanished.
const SEARCH: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Quarry {
    /// Where it takes the ship to be.
    pub at: Vec2,
    /// Whether it is sure enough to attack.
    pub locked: bool,
    /// Seconds until it gives up.
    left: f32,
}

impl Quarry {
    /// A tip-off, which is enough to set out on.
    pub(in crate::sim::ocean) fn reported(at: Vec2) -> Self {
        Self { at, locked: false, left: PURSUIT }
    }
}

pub(super) fn perceive(
    session: Res<Session>,
    dive: Res<Dive>,
    cover: Res<Cover>,
    ship: Single<(&Swimmer, Kinetics)>,
    mut cues: MessageReader<Cue>,
    mut prowlers: Query<(&mut Prowler, &Armour, Kinetics)>,
) {
    let (swimmer, ship) = (ship.0, ship.1.position());
    let is_loud = |cue: &&Cue| match cue.what {
        Happening::Fired { weapon, .. } => !session.catalog[weapon].silent,
        what => matches!(what, Happening::Pinged | Happening::Splashed | Happening::Blasted { .. }),
    };
    let noise = cues.read().filter(is_loud).last().map(|cue| cue.at.position);
    let noise = noise.or(swimmer.boosting.then_some(ship));

    for (mut prowler, armour, body) in &mut prowlers {
        let (at, rock) = (body.position(), &dive.sea().terrain().field);
        let fading = prowler.quarry.map(|quarry| Quarry { left: quarry.left - DT, ..quarry });
        let fading = fading.filter(|quarry| quarry.left > 0.0);
        prowler.quarry = match prowler.spec.senses {
            Senses::Oblivious => None,
            Senses::Hearing(range) => (noise.filter(|noise| noise.distance(at) < range))
                .map(|at| Quarry { at, locked: true, left: SEARCH })
                .or(fading),
            Senses::Sight(_) if cover.hidden => {
                fading.map(|last| Quarry { locked: false, left: last.left.min(SEARCH), ..last })
            }
            Senses::Sight(range) if at.distance(ship) < range && rock.is_clear(at, ship, 0.0) => {
                Some(Quarry { at: ship, locked: true, left: PURSUIT })
            }
            Senses::Sight(_) if armour.since_hit <= DT => Some(Quarry::reported(ship)),
            Senses::Sight(_) => fading.map(|last| Quarry { at: ship, locked: false, ..last }),
        };
    }
}
