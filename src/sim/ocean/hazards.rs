//! The hazards of a sea, which hurt or hold a ship that touches them.

use bevy::prelude::*;
use tidewell_content::{Catalog, HazardId, HazardPlan, HazardZone, Sea};

use super::{Dive, Swimmer};
use crate::combat::Hit;
use crate::ocean::schedule::OceanSystems;
use crate::physics::EndsWithLeg;
use crate::tick::SimTick;
use crate::{Clock, FlownBy, OrderedQuery, Session, Vitals};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, apply_hazards.in_set(OceanSystems::ApplyHazards));
}

/// A part of a sea that hurts or holds a ship, and cannot be shot.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Hazard {
    /// Its kind in the catalog.
    pub kind: HazardId,
    /// Where the mission puts it. Where it is now follows from the clock.
    pub at: Vec2,
}

impl Hazard {
    /// Returns the components of the hazard that `plan` places, which lasts for the leg.
    pub(super) fn bundle(sea: &Sea, plan: &HazardPlan, catalog: &Catalog) -> impl Bundle {
        let kind = catalog.hazard_kind(sea, plan);
        (Self { kind, at: plan.at }, Name::new(catalog[kind].name.clone()), EndsWithLeg)
    }

    /// Where it reaches, and the phase that it is in, when the clock reads `seconds`.
    pub fn zone(&self, catalog: &Catalog, dive: &Dive, seconds: f64) -> HazardZone {
        catalog[self.kind].zone(self.at, seconds, dive.level)
    }
}

fn apply_hazards(
    mut commands: Commands,
    (session, clock, dive): (Res<Session>, Res<Clock>, Res<Dive>),
    hazards: OrderedQuery<&Hazard>,
    mut ships: OrderedQuery<(Entity, &FlownBy, &mut Swimmer, &Transform)>,
    players: OrderedQuery<&Vitals>,
) -> Result {
    for (target, flown_by, mut swimmer, at) in &mut ships {
        for hazard in &hazards {
            let spec = &session.catalog[hazard.kind];
            let offset = hazard
                .zone(&session.catalog, &dive, clock.now.seconds())
                .offset(at.translation.xy());
            let reach = spec.radius + session.tuning().swim.radius;
            let Some(offset) = offset.filter(|offset| offset.length() < reach) else { continue };
            swimmer.slow_to(spec.snare.unwrap_or(1.0));
            if spec.damage > 0.0 && players.get(flown_by.0)?.invulnerable <= 0.0 {
                let knock = offset.normalize_or(Vec2::Y) * spec.knock;
                commands.trigger(Hit { target, damage: spec.damage, knock, point: None });
            }
        }
    }
    Ok(())
}
