//! Which species the pilot wants, going by the machines that lie ahead.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{FittingId, SpeciesId};
use tidewell_math::noise::unit;
use tidewell_sim::combat::Enemy;

use tidewell_sim::{OrderedQuery, Session};

use super::escort::School;
use super::{Picks, PilotOptions};

/// It plans for the machines within this many sea units.
const PLANNING_RANGE: f32 = 2600.0;
/// What any trait is worth, on the scale where the answer to every machine ahead is worth 1.
const WORTH_OF_ANY_TRAIT: f32 = 0.1;
/// What a trait is worth on that scale, if one of its fittings needs it.
const WORTH_OF_NEEDED_TRAIT: f32 = 0.8;

/// Says how much the pilot wants each species.
#[derive(SystemParam)]
pub(super) struct ShoalTaste<'w, 's> {
    session: Res<'w, Session>,
    options: Res<'w, PilotOptions>,
    enemies: OrderedQuery<'w, 's, (&'static Enemy, &'static Transform)>,
}

impl ShoalTaste<'_, '_> {
    /// What more of `species` would add to `escort`, from about -1 to 1. It is 0 for fish that only
    /// fill room, and below that for fish that the machines ahead would punish.
    pub fn worth(&self, species: SpeciesId, School { ship, escort, modifiers, .. }: School) -> f32 {
        let catalog = &self.session.catalog;
        let Some(own) = catalog.trait_of(species) else { return 0.0 };
        let worth = match self.options.picks {
            Picks::Random => unit(species.0 as u32, self.session.seed as u32) * 2.0 - 1.0,
            Picks::Good => {
                let (mut liking, mut hull) = (0.0, f32::EPSILON);
                for (enemy, at) in &self.enemies {
                    let kind = &catalog[enemy.kind];
                    if at.translation.xy().distance(ship) < PLANNING_RANGE {
                        let helps = kind.weak_to.iter().any(|it| it.id == own);
                        let hurts = kind.punishes.iter().any(|it| it.id == own);
                        liking += kind.hull * (f32::from(helps) - f32::from(hurts));
                        hull += kind.hull;
                    }
                }
                let needs_it =
                    |id: &FittingId| catalog[*id].with.as_ref().is_some_and(|it| it.id == own);
                let is_needed = modifiers.fittings().iter().any(needs_it);
                liking / hull + if is_needed { WORTH_OF_NEEDED_TRAIT } else { WORTH_OF_ANY_TRAIT }
            }
        };
        let is_strong = escort.heads(species) >= catalog.escort.traits.strong_at;
        if is_strong { worth.min(0.0) } else { worth }
    }
}
