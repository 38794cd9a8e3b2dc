//! How the ship meets an ocean's air, and what comes of it. The forecast and the plunge both use
//! this, so they agree.

use bevy::math::ops;
use tidewell_content::{Mission, Sea};
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::Session;

/// The shockwave of each bounce of a skip.
const SKIP_IMPACT: Impact = Impact { power: 0.15, damage: 0.5 };
/// The shockwave of a deep entry.
const DEEP_IMPACT: Impact = Impact { power: 0.7, damage: 1.1 };

/// The speed, the angle and the place at which something enters the air above a sea.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Entry {
    /// The speed relative to the planet, in space units a second.
    pub speed: f32,
    /// How steep the path is, in degrees below the horizon.
    pub angle: f32,
    /// Where it met the air, from -1 in the west to 1 in the east, as [`Sea::across`] gives it.
    /// With `None` it comes down at the sea's `entry`.
    pub across: Option<f32>,
}

/// The shockwave of a splash, which is that of a slam.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Impact {
    /// The strength of the shockwave, where 1 is that of the highest slam.
    pub power: f32,
    /// Harm to each machine that it reaches, in hulls.
    pub damage: f32,
}

/// What an [`Entry`] does to the ship when it reaches the water.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub enum EntryKind {
    /// The entry is shallow, so the ship bounces along the surface first.
    Skip,
    /// The ship dives in with no harm and no shockwave.
    Clean,
    /// The ship goes deep behind a shockwave that stuns.
    Deep,
    /// The entry is too fast, and costs hull.
    Burn,
}

impl Entry {
    /// What a gentle drop from a parking orbit gives.
    pub const GENTLE: Self = Self { speed: 55.0, angle: 28.0, across: None };

    /// The entry of something that meets the air of `planet` with this motion `relative` to it.
    pub fn of(relative: Motion, mission: &Mission, planet: BodyId) -> Self {
        let down = -relative.position.normalize_or_zero();
        let angle = ops::atan2(relative.velocity.dot(down), relative.velocity.perp_dot(down).abs());
        Self {
            speed: relative.velocity.length(),
            angle: angle.to_degrees().max(0.0),
            across: Some(mission.sea(planet).across(relative.position).clamp(-1.0, 1.0)),
        }
    }

    /// The `x` at which it meets a sea that is at `level`.
    pub fn touchdown(self, sea: &Sea, level: f32) -> f32 {
        sea.touchdown(self.across, level)
    }

    /// The shockwave that the splash makes, if it makes one. For a skip, it is that of each bounce.
    pub fn impact(self, session: &Session) -> Option<Impact> {
        self.across?;
        match self.kind(session) {
            EntryKind::Skip => Some(SKIP_IMPACT),
            EntryKind::Clean => None,
            EntryKind::Deep => Some(DEEP_IMPACT),
            EntryKind::Burn => {
                let heat = self.damage(session) / session.tuning().entry.worst_burn;
                Some(Impact { power: 1.0 + heat, damage: DEEP_IMPACT.damage * (1.25 + heat) })
            }
        }
    }

    /// The harm that the heat of this entry does to the ship, in hulls.
    pub fn damage(self, session: &Session) -> f32 {
        let tuning = &session.tuning().entry;
        if session.mission.forgiving {
            0.0
        } else {
            tuning.burn.damage(self.speed).min(tuning.worst_burn)
        }
    }

    /// Classes this entry by its speed and its angle.
    pub fn kind(self, session: &Session) -> EntryKind {
        let tuning = &session.tuning().entry;
        if self.damage(session) > 0.0 {
            EntryKind::Burn
        } else if self.angle < tuning.skip_angle {
            EntryKind::Skip
        } else if self.speed * ops::sin(self.angle.to_radians()) > tuning.deep_speed {
            EntryKind::Deep
        } else {
            EntryKind::Clean
        }
    }
}
