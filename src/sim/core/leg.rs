//! A leg is the play between two arrivals. It is all in space, or all in one sea.

use bevy::prelude::*;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::Entry;

/// Where the current leg is played.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub enum Place {
    /// In flight among the bodies of the star system.
    Space,
    /// In the sea of this planet.
    Ocean(BodyId),
}

/// A run condition that is true while a mission is being played in space.
pub fn in_space(place: Option<Res<Place>>) -> bool {
    place.is_some_and(|place| *place == Place::Space)
}

/// A run condition that is true while a mission is being played in a sea.
pub fn in_sea(place: Option<Res<Place>>) -> bool {
    place.is_some_and(|place| *place != Place::Space)
}

/// A resource that is marked as changed whenever a leg begins, which it does on a retry too.
#[derive(Resource)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct LegBegan;

/// How a leg begins. Inserting one as a resource ends the current leg, once the tick is
/// over.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub enum CheckpointKind {
    /// Where the mission starts, in orbit or in a sea.
    Start,
    /// Falling into the sea of this planet, after entering its air in this way.
    Plunge(BodyId, Entry),
    /// On a parking orbit round this planet, after climbing out of its sea.
    Breach(BodyId),
    /// At a checkpoint in mid-crossing, with the motion of the ship and its load.
    InOrbit(Motion),
    /// In the sea of this planet, at the place that a goal gives for a retry.
    InSea(BodyId, Vec2),
}
