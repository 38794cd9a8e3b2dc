//! The one thing that a sea hides: a cache that a trait, a shockwave or the tide opens.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use bevy::prelude::*;
use tidewell_content::{Sea, SecretLock};
use tidewell_math::flock::Fish;
use tidewell_math::noise::unit;
use tidewell_math::rails::BodyId;

use super::{Dive, Schools};
use crate::ocean::schedule::OceanSystems;
use crate::physics::EndsWithLeg;
use crate::points::{Award, PointsAwarder};
use crate::tick::SimTick;
use crate::{
    LastingState, Modifiers, OrderedQuery, Progress, SavedCheckpoint, Ships, SimEvent,
    SimEventKind, StableIds,
};

/// A ship opens a cache from within this many sea units.
const OPENING_REACH: f32 = 190.0;
/// How fast the fish of a hidden shoal burst out, at most, in sea units a second.
const BURSTING_SPEED: f32 = 420.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, open_secret.in_set(OceanSystems::OpenSecret));
}

/// The cache that holds the sea's secret. The sea's own `secret` says where it is.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(EndsWithLeg, Name::new("Secret"))]
pub struct SecretCache {
    /// Whether its cover is off, so that a ship need only swim up to it.
    pub is_uncovered: bool,
    /// Whether it has been opened.
    pub is_open: bool,
}

impl SecretCache {
    /// The cache of `sea`, if it has one.
    pub(super) fn bundle(sea: &Sea, planet: BodyId, progress: &Progress) -> Option<Self> {
        let is_open =
            progress.secrets.contains(&planet) || progress.voyage.stripped.contains(&planet);
        sea.secret.as_ref().map(|_| Self { is_uncovered: is_open, is_open })
    }
}

/// The planets whose secrets have been found.
#[derive(Clone, Debug, Default, Deref, DerefMut)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct FoundSecrets(BTreeSet<BodyId>);

impl LastingState for FoundSecrets {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        saved.secrets = self.iter().map(|planet| ids.of_body(*planet)).collect();
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        ids.collect(saved.secrets.iter().map(|id| ids.find_sea(id))).map(Self)
    }
}

fn open_secret(
    dive: Res<Dive>,
    ships: Ships,
    mut caches: OrderedQuery<&mut SecretCache>,
    mut players: OrderedQuery<&mut Modifiers>,
    mut schools: ResMut<Schools>,
    mut awarder: PointsAwarder,
) {
    let Some(secret) = &dive.sea().secret else { return };
    let Some(mut cache) = caches.iter_mut().find(|cache| !cache.is_open) else { return };
    let rock = dive.sea().terrain().field();
    let visitor = ships.iter().find(|ship| {
        let at = ship.motion.position;
        at.distance(secret.at) < OPENING_REACH && rock.is_clear(at, secret.at, 0.0)
    });
    let shakes_it = |event: &SimEvent| match event.kind {
        SimEventKind::Slammed { reach, .. } => event.at.position.distance(secret.at) < reach,
        _ => false,
    };
    // What the tide uncovers it covers again, so the ship has to be there at low water.
    cache.is_uncovered &= secret.lock != SecretLock::Tide;
    cache.is_uncovered |= match &secret.lock {
        SecretLock::Trait(key) => (visitor.and_then(|ship| players.get(ship.player).ok()))
            .is_some_and(|modifiers| modifiers.strength(key.id) > 0.0),
        SecretLock::Shockwave => awarder.events.iter().any(shakes_it),
        SecretLock::Tide => dive.level < secret.at.y,
    };
    let Some(finder) = visitor.filter(|_| cache.is_uncovered) else { return };

    cache.is_open = true;
    let catalog = awarder.session.catalog.clone();
    awarder.progress.secrets.insert(dive.planet);
    awarder.events.write(SimEventKind::SecretFound.at_rest(secret.at).concerning(finder.player));
    awarder.pay(Award::Secret, catalog.points.secret, secret.at);
    if let Some(upgrade) = &secret.upgrade {
        players.iter_mut().for_each(|mut modifiers| modifiers.gain(upgrade.id, &catalog));
    }
    if let Some(shoal) = &secret.shoal {
        let (school, mouth) = (&mut schools.0[shoal.id], dive.nearest_water(secret.at));
        for id in std::mem::take(&mut school.shut_in) {
            let outward = Vec2::from_angle(unit(id.0, 1) * TAU) * unit(id.0, 2).sqrt();
            let (position, velocity) = (mouth + outward * 8.0, outward * BURSTING_SPEED);
            school.free.add(Fish { id, position, velocity, ..default() });
        }
    }
}
