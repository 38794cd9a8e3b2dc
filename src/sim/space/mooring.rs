//! Guns that hide: a moored patrol keeps to the far side of its moon.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Velocity;
use tidewell_content::Mission;
use tidewell_math::clock::DT;
use tidewell_math::ease::turn;
use tidewell_math::rails::BodyId;

use super::Ephemeris;
use crate::combat::{Enemy, Origin};
use crate::physics::Drive;
use crate::{Clock, OrderedQuery, Session};

/// Where an enemy of this `origin` is held, if it is, with the bodies at `place`.
pub(super) fn mooring(
    mission: &Mission,
    origin: Origin,
    place: impl Fn(BodyId) -> Vec2,
) -> Option<Vec2> {
    let Origin::Patrol(index) = origin else { return None };
    let orbit = &Some(&mission.patrols[index]).filter(|it| it.moored)?.orbit;
    let (moon, parent) = (place(orbit.around.id), mission.system.rails.parent(orbit.around.id));
    let outward = parent.map_or(Vec2::X, |parent| (moon - place(parent)).normalize_or(Vec2::X));
    Some(moon + turn(outward, orbit.phase.to_radians()) * orbit.distance)
}

/// Sets each moored enemy's velocity so that it ends the tick at its mooring.
pub(super) fn hold_moored(
    (session, clock, ephemeris): (Res<Session>, Res<Clock>, Res<Ephemeris>),
    mut enemies: OrderedQuery<(&Enemy, &Transform, &mut Velocity, Drive)>,
) {
    for (enemy, transform, mut velocity, mut drive) in &mut enemies {
        if let Some(next) =
            mooring(&session.mission, enemy.origin, |body| ephemeris.position(body, clock.now + 1))
        {
            velocity.linear = (next - transform.translation.xy()) / DT;
            drive.accelerate(Vec2::ZERO);
        }
    }
}
