//! Where every body is, and the tide that this raises. Flight and dive share one sky.

use bevy::math::FloatPow;
use bevy::prelude::*;
use tidewell_content::{BodyKind, StarSystem};
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::tick::{ClockSystems, InEitherPlace, SimTick, TickPhase};
use super::{Clock, Session};

/// Finds where every body is at the new time.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SkySystems;

pub(super) fn plugin(app: &mut App) {
    // Strays are moved among the planets as they stand at the new time.
    app.configure_sets(SimTick, InEitherPlace(TickPhase::Move).after(SkySystems)).add_systems(
        SimTick,
        update_body_positions.in_set(SkySystems).in_set(TickPhase::Move).after(ClockSystems),
    );
}

/// The position and the velocity of every body at one time, indexed by [`BodyId`]. The resource
/// holds them for the current tick.
#[derive(Resource, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct BodyPositions(Vec<Motion>);

impl BodyPositions {
    /// Where the bodies of `system` are after `seconds` of game time.
    pub fn at(system: &StarSystem, seconds: f64) -> Self {
        Self(system.rails.at(seconds))
    }

    /// The sea level on `planet`, in sea units above the mean. Each of its moons, or if it has none
    /// the planet that it circles, raises two bulges in proportion to its mass over its distance
    /// cubed.
    pub fn tide(&self, system: &StarSystem, planet: BodyId) -> f32 {
        let Some(sea) = &system[planet].sea else { return 0.0 };
        let zenith = Vec2::from_angle(sea.bearing.to_radians());
        let mut moons = system
            .iter()
            .filter_map(|(id, body)| {
                let orbit = body.orbit.as_ref().filter(|orbit| orbit.around.id == planet)?;
                (body.mass > 0.0).then_some((id, orbit.distance))
            })
            .peekable();
        let parent = system[planet].orbit.as_ref().map(|orbit| (orbit.around.id, orbit.distance));
        let parent =
            parent.filter(|(id, _)| moons.peek().is_none() && system[*id].kind == BodyKind::Planet);
        let (mut raised, mut usual) = (0.0, 0.0);
        for (id, mean_distance) in moons.chain(parent) {
            let (toward, distance) = (self[id] - self[planet]).position.normalize_and_length();
            raised +=
                system[id].mass / distance.cubed() * (2.0 * toward.dot(zenith).squared() - 1.0);
            usual += system[id].mass / mean_distance.cubed();
        }
        if usual > 0.0 { sea.tide * (raised / usual).clamp(-1.0, 1.0) } else { 0.0 }
    }

    /// The body that matters at `point`: the smallest whose Hill sphere holds it.
    pub fn dominant(&self, system: &StarSystem, point: Vec2) -> BodyId {
        let claims = system.iter().filter_map(|(id, body)| {
            let (sphere, distance) =
                (system.rails.hill_radius(id), self[id].position.distance(point));
            (distance < sphere).then(|| (id, sphere, body.mass / distance.squared()))
        });
        let best = claims.min_by(|(_, sphere_a, pull_a), (_, sphere_b, pull_b)| {
            sphere_a.total_cmp(sphere_b).then(pull_b.total_cmp(pull_a))
        });
        best.map_or(BodyId::default(), |(id, ..)| id)
    }
}

impl std::ops::Index<BodyId> for BodyPositions {
    type Output = Motion;

    fn index(&self, body: BodyId) -> &Motion {
        &self.0[body.0]
    }
}

/// Puts the bodies where they are at the clock's time.
pub(crate) fn update_body_positions(
    session: Res<Session>,
    clock: Res<Clock>,
    mut sky: ResMut<BodyPositions>,
) {
    *sky = BodyPositions::at(session.system(), clock.now.seconds());
}
