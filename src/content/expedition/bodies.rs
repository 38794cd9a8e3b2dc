//! A system's stars, giants and worlds, from one of the layouts.

use super::SystemMaker;
use super::parts::{BodyRole, BodySlot, Layout};
use crate::{BodyDef, BodyKind, Named, Orbit};
use bevy::color::{ColorToPacked, Srgba};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::ops::Range;

/// The colours that a star can have.
const STAR_COLOURS: [Srgba; 5] = [
    Srgba::rgb(1.0, 0.88, 0.72),
    Srgba::rgb(1.0, 0.62, 0.42),
    Srgba::rgb(0.72, 0.84, 1.0),
    Srgba::rgb(1.0, 0.97, 0.9),
    Srgba::rgb(1.0, 0.8, 0.4),
];
/// The colours that a giant can have.
const GIANT_COLOURS: [Srgba; 6] = [
    Srgba::rgb(0.91, 0.72, 0.56),
    Srgba::rgb(0.55, 0.75, 0.86),
    Srgba::rgb(0.62, 0.8, 0.6),
    Srgba::rgb(0.86, 0.5, 0.38),
    Srgba::rgb(0.9, 0.85, 0.62),
    Srgba::rgb(0.62, 0.6, 0.88),
];
/// The radii that an ocean world can have, in space units.
const WORLD_RADII: Range<u32> = 56..76;
/// The radii that an ocean moon can have, in space units.
const MOON_RADII: Range<u32> = 40..48;
/// A world's mass for each square unit of its radius. So all have the same weight at the surface.
const MASS_PER_AREA: f32 = 2.1;
/// The depth of a world's air, in space units.
const WORLD_AIR: f32 = 16.0;
/// The depth of a giant's air, in space units.
const GIANT_AIR: f32 = 18.0;

impl SystemMaker<'_> {
    /// Makes the bodies of `layout`, and returns them with the indexes of those that need a sea.
    pub(super) fn bodies(&mut self, layout: &Layout) -> Option<(Vec<BodyDef>, Vec<usize>)> {
        let shared_phase = self.rng.random_range(0..360) as f32;
        let mut bodies: Vec<BodyDef> = Vec::new();
        for slot in &layout.bodies {
            let mut body = self.body(slot)?;
            if let Some(parent) = bodies.get(slot.around) {
                let own_phase = self.rng.random_range(0..360) as f32;
                let phase = slot.phase.map_or(own_phase, |offset| shared_phase + offset);
                let is_round = slot.eccentricity == 0.0;
                body.orbit = Some(Orbit {
                    eccentricity: slot.eccentricity,
                    tilt: if is_round { 0.0 } else { self.rng.random_range(0..360) as f32 },
                    clockwise: slot.clockwise,
                    ..Orbit::circle(Named::new(&parent.name), slot.distance, phase)
                });
            }
            bodies.push(body);
        }
        let has_sea =
            |index: &usize| matches!(layout.bodies[*index].role, BodyRole::World | BodyRole::Moon);
        Some((bodies, (0..layout.bodies.len()).filter(has_sea).collect()))
    }

    fn body(&mut self, slot: &BodySlot) -> Option<BodyDef> {
        Some(match slot.role {
            BodyRole::Star => BodyDef {
                kind: BodyKind::Star,
                colour: whole_bytes(*STAR_COLOURS.choose(&mut self.rng)?),
                ..BodyDef::new(self.star_names.deal()?, slot.mass, slot.radius)
            },
            BodyRole::Giant => BodyDef {
                atmosphere: GIANT_AIR,
                colour: whole_bytes(*GIANT_COLOURS.choose(&mut self.rng)?),
                dust_ring: self.rng.random_bool(0.4),
                ..BodyDef::new(self.giant_names.deal()?, slot.mass, slot.radius)
            },
            BodyRole::World | BodyRole::Moon => {
                let radii = if slot.role == BodyRole::Moon { MOON_RADII } else { WORLD_RADII };
                let radius = self.rng.random_range(radii) as f32;
                let mass = (radius * radius * MASS_PER_AREA).round();
                BodyDef {
                    atmosphere: WORLD_AIR,
                    ..BodyDef::new(self.world_names.deal()?, mass, radius)
                }
            }
        })
    }
}

/// The colour as a mission's file would hold it.
fn whole_bytes(colour: Srgba) -> Srgba {
    Srgba::from_u8_array(colour.to_u8_array())
}
