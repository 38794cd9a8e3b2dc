//! The level of a sea: what its moons raise, what scenes make of that, and where a moonlet that has
//! been moved holds it.

use bevy::math::FloatPow;
use bevy::prelude::*;
use tidewell_content::{Mission, StrayKind, StrayPlan};
use tidewell_math::kepler::Ellipse;
use tidewell_math::rails::BodyId;

use crate::{BodyPositions, Progress};

/// The share of the sea's own tide that a moonlet overrules when it is at its nearest.
const FIRMEST_HOLD: f32 = 0.9;

/// The level of the sea of `planet`, in sea units above the mean.
pub fn sea_level(
    mission: &Mission,
    progress: &Progress,
    sky: &BodyPositions,
    planet: BodyId,
) -> f32 {
    let own = mission.each_stray().filter(|(_, plan)| plan.orbit.around.id == planet);
    let level = progress.staged.tide(mission, planet, sky.tide(&mission.system, planet));
    own.fold(level, |level, (id, plan)| {
        progress.adrift.ellipse(mission, id).map_or(level, |orbit| held_tide(level, plan, &orbit))
    })
}

/// What a moonlet on `orbit` makes of a sea at `level`. Its hold grows as a tide does, with the
/// cube of its nearness: from nothing where it began, to the whole of it at `within`.
pub fn held_tide(level: f32, moonlet: &StrayPlan, orbit: &Ellipse) -> f32 {
    let StrayKind::Moonlet { within, tide } = moonlet.kind else { return level };
    let [first, full, now] =
        [moonlet.orbit.distance, within, orbit.semi_major as f32].map(|it| (within / it).cubed());
    level.lerp(tide, f32::inverse_lerp(first, full, now).clamp(0.0, 1.0) * FIRMEST_HOLD)
}
