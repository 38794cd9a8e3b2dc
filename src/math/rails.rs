//! A star system as clockwork: every body's place is a function of time.
//!
//! Each body circles the barycentre of its parent and of the satellites inside its own orbit, and
//! they recoil from it. Moons, binaries and planets of binaries are all that one rule, and a planet
//! falls toward its moon just as a ship parked beside it does.

use bevy::math::DVec2;

use super::kepler::{Ellipse, Motion};

/// A body's place in its mission's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct BodyId(pub usize);

/// How one body moves.
#[derive(Clone, Copy, Debug)]
pub enum Track {
    /// It orbits nothing. The barycentre of the body and its satellites stays at this position.
    Fixed(DVec2),
    /// It orbits a parent on this ellipse. The parent must come earlier in the list, which rules
    /// out cycles.
    Round(BodyId, Ellipse),
}

/// One satellite's orbit round its parent.
#[derive(Clone, Debug)]
struct OrbitLink {
    body: BodyId,
    parent: BodyId,
    ellipse: Ellipse,
    /// `G` times the mass of the pair: the satellite's family, the parent and its inner satellites.
    mu: f64,
    /// The satellite's share of the pair's mass.
    recoil: f64,
    hill_radius: f32,
}

/// The orbits of all the bodies in a star system, which give their motions at any time.
#[derive(Clone, Debug, Default)]
pub struct Rails {
    anchors: Vec<DVec2>,
    /// Parents before their satellites, and outer satellites before inner ones.
    links: Vec<OrbitLink>,
}

impl Rails {
    /// Builds a system from the gravitational constant `G`, and each body's mass and track.
    pub fn new(gravity: f64, bodies: &[(f64, Track)]) -> Self {
        let mut family_mass: Vec<f64> = bodies.iter().map(|(mass, _)| *mass).collect();
        let mut anchors = vec![DVec2::ZERO; bodies.len()];
        let mut orbits = Vec::new();
        for (index, (_, track)) in bodies.iter().enumerate().rev() {
            match *track {
                Track::Fixed(at) => anchors[index] = at,
                Track::Round(parent, ellipse) => {
                    family_mass[parent.0] += family_mass[index];
                    orbits.push((parent, BodyId(index), ellipse));
                }
            }
        }
        orbits.sort_by(|a, b| a.0.cmp(&b.0).then(b.2.semi_major.total_cmp(&a.2.semi_major)));

        let mut enclosed_mass = family_mass.clone();
        let links = orbits.into_iter().map(|(parent, body, ellipse)| {
            let pair_mass = enclosed_mass[parent.0];
            enclosed_mass[parent.0] -= family_mass[body.0];
            let recoil = family_mass[body.0] / pair_mass;
            let hill_radius = ellipse.nearest() * libm::cbrt(recoil / 3.0) as f32;
            OrbitLink { body, parent, ellipse, mu: gravity * pair_mass, recoil, hill_radius }
        });
        Self { links: links.collect(), anchors }
    }

    /// Every body's motion at a time, indexed by [`BodyId`].
    pub fn at(&self, seconds: f64) -> Vec<Motion> {
        let mut states: Vec<_> = self.anchors.iter().map(|at| (*at, DVec2::ZERO)).collect();
        for link in &self.links {
            let (offset, drift) = link.ellipse.at(link.mu, seconds);
            let (centre, velocity) = states[link.parent.0];
            let parent = (centre - offset * link.recoil, velocity - drift * link.recoil);
            states[link.parent.0] = parent;
            states[link.body.0] = (parent.0 + offset, parent.1 + drift);
        }
        let narrow = |(position, velocity): (DVec2, DVec2)| Motion {
            position: position.as_vec2(),
            velocity: velocity.as_vec2(),
        };
        states.into_iter().map(narrow).collect()
    }

    fn link(&self, body: BodyId) -> Option<&OrbitLink> {
        self.links.iter().find(|link| link.body == body)
    }

    /// The body that `body` orbits, or `None` for a fixed body.
    pub fn parent(&self, body: BodyId) -> Option<BodyId> {
        self.link(body).map(|link| link.parent)
    }

    /// The orbit of `body` round its parent, or `None` for a fixed body.
    pub fn ellipse(&self, body: BodyId) -> Option<Ellipse> {
        self.link(body).map(|link| link.ellipse)
    }

    /// How far from `body` its pull outweighs its parent's tide. Infinite for a fixed body.
    pub fn hill_radius(&self, body: BodyId) -> f32 {
        self.link(body).map_or(f32::INFINITY, |link| link.hill_radius)
    }
}

#[cfg(test)]
mod tests {
    use bevy::math::Vec2;
    use proptest::prelude::*;

    use super::*;

    fn round(parent: usize, semi_major: f64) -> Track {
        let ellipse =
            Ellipse { semi_major, eccentricity: 0.2, tilt: 1.0, phase: 2.0, clockwise: false };
        Track::Round(BodyId(parent), ellipse)
    }

    proptest! {
        #![proptest_config(tidewell_testing::seeded(128))]

        #[test]
        fn a_family_turns_about_its_barycentre(
            masses in prop::array::uniform4(10.0..1000.0_f64),
            seconds in 0.0..1000.0_f64,
        ) {
            let tracks = [Track::Fixed(DVec2::ZERO), round(0, 100.0), round(0, 900.0), round(2, 40.0)];
            let bodies: Vec<_> = masses.into_iter().zip(tracks).collect();
            let total: f64 = masses.iter().sum();
            let motions = Rails::new(15.0, &bodies).at(seconds);
            let shares = motions.iter().zip(masses).map(|(motion, mass)| (motion, (mass / total) as f32));
            let centre: Vec2 = shares.clone().map(|(motion, share)| motion.position * share).sum();
            let drift: Vec2 = shares.map(|(motion, share)| motion.velocity * share).sum();
            prop_assert!(centre.length() < 1e-2 && drift.length() < 1e-3);
        }
    }
}
