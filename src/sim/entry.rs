//! How the ship meets an ocean's air, and what comes of it. The forecast and the plunge both ask here.

use bevy::math::ops;
use tidewell_content::{Mission, Sea};
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::Session;

const SKIPPING: Impact = Impact { power: 0.15, damage: 0.5 };
const SMASHING: Impact = Impact { power: 0.7, damage: 1.1 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// In space units a second, relative to the planet.
    pub speed: f32,
    /// In degrees below the horizon.
    pub angle: f32,
    /// Where it met the air, as [`Sea::across`] gives it. Without that it comes down at the sea's `entry`.
    pub across: Option<f32>,
}

/// The shockwave of a splash, which is that of a slam.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Impact {
    /// 1 is the highest slam's.
    pub power: f32,
    /// Harm to each machine that it reaches, in hulls.
    pub damage: f32,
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
    pub const GENTLE: Self = Self { speed: 55.0, angle: 28.0, across: None };

    /// From the ship's motion relative to the planet.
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

    /// For a skip, that of each bounce.
    pub fn impact(self, session: &Session) -> Option<Impact> {
        self.across?;
        match self.kind(session) {
            EntryKind::Skip => Some(SKIPPING),
            EntryKind::Clean => None,
            EntryKind::Deep => Some(SMASHING),
            EntryKind::Burn => {
                let heat = self.damage(session) / session.tuning().entry.worst_burn;
                Some(Impact { power: 1.0 + heat, damage: SMASHING.damage * (1.25 + heat) })
            }
        }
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
