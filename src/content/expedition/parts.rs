//! The authored parts that systems and seas are put together from. Their files in
//! `assets/data/expedition` explain each field.

use crate::named::same_name;
use crate::{Named, Ocean, PickupKind, VoiceId};
use bevy::math::Vec2;
use serde::Deserialize;
use std::collections::BTreeMap;
use tidewell_math::current::Current;

/// The shape of a star system: an entry of `layouts.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Layout {
    pub name: String,
    /// The radius of the ship's first orbit, in space units.
    pub start: f32,
    pub bodies: Vec<BodySlot>,
}

/// One body of a [`Layout`]. Lengths are in space units.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BodySlot {
    pub role: BodyRole,
    /// The index of the body that it circles.
    pub around: usize,
    pub distance: f32,
    /// Its angle from the other bodies that have one, in degrees.
    pub phase: Option<f32>,
    pub eccentricity: f32,
    pub clockwise: bool,
    /// The mass of a star or a giant. A world's is left to chance.
    pub mass: f32,
    /// The radius of a star or a giant.
    pub radius: f32,
}

/// What a body of a [`Layout`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub(crate) enum BodyRole {
    Star,
    Giant,
    /// An ocean world.
    #[default]
    World,
    /// A small ocean world.
    Moon,
}

/// A stretch of sea with its rock and its places: an entry of `pieces.ron`. Its `x` runs from 0 to
/// its width, in sea units.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    /// What missions and saves call it.
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// The oceans that it suits. With none, it suits all.
    #[serde(default)]
    pub(super) oceans: Vec<String>,
    /// The distance from its west edge to its east edge.
    pub width: f32,
    /// The corners of its floor, between its two edges.
    pub floor: Vec<Vec2>,
    /// The corners of each of its other rocks.
    #[serde(default)]
    pub rocks: Vec<Vec<Vec2>>,
    /// Where a pod can lie.
    pub(super) pods: [Vec2; 2],
    /// Where a machine that does not move can stand.
    pub(super) posts: [Vec2; 3],
    /// Where machines that swim can start.
    pub(super) waters: [Vec2; 3],
    /// Where a prized shoal can live.
    pub(super) shoals: [Vec2; 2],
    /// Where a cache can be hidden.
    pub(super) nook: Vec2,
    #[serde(default)]
    pub(super) hazards: Vec<Vec2>,
    pub(super) landmark: Option<Vec2>,
    #[serde(default)]
    pub(super) currents: Vec<Current>,
    /// Only a piece that is open to the sky has a sanctuary, and only such a piece is landed in.
    pub(super) sanctuary: Option<Vec2>,
}

impl Piece {
    /// The height of the floor at both edges of every piece, in sea units.
    pub const EDGE_HEIGHT: f32 = -1000.0;

    /// A copy whose west edge is at `west`, turned from left to right if `is_mirrored`.
    pub(super) fn placed(&self, west: f32, is_mirrored: bool) -> Self {
        let mut piece = self.clone();
        let Self {
            floor,
            rocks,
            pods,
            posts,
            waters,
            shoals,
            nook,
            hazards,
            landmark,
            currents,
            sanctuary,
            ..
        } = &mut piece;
        if is_mirrored {
            floor.reverse();
        }
        let lists = [&mut floor[..], pods, posts, waters, shoals, hazards].into_iter().flatten();
        let ends = currents.iter_mut().flat_map(|current| [&mut current.from, &mut current.to]);
        let singles = [nook].into_iter().chain(landmark).chain(sanctuary);
        for point in lists.chain(rocks.iter_mut().flatten()).chain(ends).chain(singles) {
            point.x = west + if is_mirrored { self.width - point.x } else { point.x };
        }
        piece
    }
}

/// Something that may be met on a world: an entry of `meetings.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meeting {
    /// What missions and saves call it.
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// What is different on its world, in one line.
    pub text: String,
    /// The oceans that it suits. With none, it suits all.
    #[serde(default)]
    pub(super) oceans: Vec<String>,
    pub(super) say: Vec<RadioLine>,
    pub(super) adds: Vec<Addition>,
}

/// What a [`Meeting`] adds to a sea.
#[derive(Clone, Debug, Deserialize)]
pub(super) enum Addition {
    /// One more prized shoal, of this species.
    Shoal(String),
    /// So many big animals of this species.
    Animals(String, u32),
    /// So many more machines of this kind.
    Machines(String, u32),
    /// A wave of machines that comes once the pod is on the rope.
    Ambush,
    Pickup(PickupKind),
    /// A cache with a fitting, which this trait opens.
    Cache(String),
    /// A second crew, with its own guards.
    Crew,
    /// A current across the open water.
    Current,
}

/// A line for the radio, with its speaker.
pub(super) type RadioLine = (Named<VoiceId>, String);

/// The names and the lines of `words.ron`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Words {
    pub stars: Vec<String>,
    pub giants: Vec<String>,
    pub worlds: Vec<String>,
    pub people: Vec<Survivor>,
    pub arriving: Vec<RadioLine>,
    pub stripped: Vec<RadioLine>,
    pub saved: Vec<RadioLine>,
    pub flagship: Vec<RadioLine>,
    /// What is said on landing, by the name of the ocean.
    pub splashdown: BTreeMap<String, Vec<RadioLine>>,
}

/// Someone who can be put in a pod.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Survivor {
    pub name: String,
    pub line: String,
}

/// Whether a part that lists these `oceans` suits `ocean`.
pub(super) fn suits(oceans: &[String], ocean: &Ocean) -> bool {
    oceans.is_empty() || oceans.iter().any(|name| same_name(name, &ocean.name))
}
