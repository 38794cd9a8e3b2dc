//! How the ship meets an ocean's air, and what comes of it. The forecast and the plunge both ask here.

use bevy::math::ops;

use super::Session;
use crate::math::kepler::Motion;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// In space units a second, relative to the planet.
    pub speed: f32,
    /// In degrees below the horizon.
    pub angle: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// Bounces along the surface first.
    Skip,
    Clean,
    /// Goes deep behind a shockwave that stuns.
    Deep,
    /// Costs hull.
    Burn,
}

impl Entry {
    /// What a gentle drop from a parking orbit gives.
    pub(super) const GENTLE: Self = Self { speed: 55.0, angle: 28.0 };

    /// From the ship's motion relative to the planet.
    pub fn of(relative: Motion) -> Self {
        let down = -relative.position.normalize_or_zero();
        let angle = ops::atan2(relative.velocity.dot(down), relative.velocity.perp_dot(down).abs());
        Self { speed: relative.velocity.length(), angle: angle.to_degrees().max(0.0) }
    }

    /// In whole hulls.
    pub fn damage(self, session: &Session) -> f32 {
        let tuning = &session.tuning().entry;
        if session.mission.forgiving {
            0.0
        } else {
            tuning.burn.damage(self.speed).min(tuning.worst_burn)
        }
    }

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
