//! Two-body orbits: where a body is on its ellipse, and which ellipse a motion is on.

use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};

use bevy::math::{DVec2, FloatPow, Vec2};

use super::quick::length;

/// A position and a velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Motion {
    /// The position, in sea units or space units.
    pub position: Vec2,
    /// The velocity, in the position's units a second.
    pub velocity: Vec2,
}

impl Add for Motion {
    type Output = Motion;

    fn add(self, other: Motion) -> Motion {
        Motion {
            position: self.position + other.position,
            velocity: self.velocity + other.velocity,
        }
    }
}

impl Sub for Motion {
    type Output = Motion;

    fn sub(self, other: Motion) -> Motion {
        Motion {
            position: self.position - other.position,
            velocity: self.velocity - other.velocity,
        }
    }
}

impl Mul<f32> for Motion {
    type Output = Motion;

    fn mul(self, factor: f32) -> Motion {
        Motion { position: self.position * factor, velocity: self.velocity * factor }
    }
}

/// The shape of an orbit and a place on it. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct Ellipse {
    /// Half of the ellipse's longest diameter, in space units.
    pub semi_major: f64,
    /// How stretched the ellipse is: 0 for a circle, and always less than 1.
    pub eccentricity: f64,
    /// The direction of the near point.
    pub tilt: f64,
    /// The mean anomaly at time zero.
    pub phase: f64,
    /// Whether the body goes round clockwise.
    pub clockwise: bool,
}

impl Ellipse {
    /// The ellipse that `relative` is on at the time `seconds`, round a body whose `G * mass` is
    /// `mu`. Returns `None` if the motion escapes that body.
    pub fn through(relative: Motion, mu: f64, seconds: f64) -> Option<Self> {
        let (position, velocity) = (relative.position.as_dvec2(), relative.velocity.as_dvec2());
        let semi_major = 1.0 / (2.0 / position.length() - velocity.length_squared() / mu);
        let spin = position.perp_dot(velocity);
        let toward_near_point = -velocity.perp() * spin / mu - position.normalize();
        let (eccentricity, tilt) = (toward_near_point.length(), toward_near_point.to_angle());
        if !(semi_major > 0.0 && eccentricity < 1.0) {
            return None;
        }
        let flat = DVec2::from_angle(-tilt).rotate(position) / semi_major;
        let anomaly = libm::atan2(flat.y / axis_ratio(eccentricity), flat.x + eccentricity);
        let ellipse = Self { semi_major, eccentricity, tilt, phase: 0.0, clockwise: spin < 0.0 };
        let turned = TAU * spin.signum() * seconds / ellipse.period(mu);
        Some(Self { phase: anomaly - eccentricity * libm::sin(anomaly) - turned, ..ellipse })
    }

    /// Its least distance from the body that it goes round.
    pub fn nearest(&self) -> f32 {
        (self.semi_major * (1.0 - self.eccentricity)) as f32
    }

    /// Its greatest distance from the body that it goes round.
    pub fn farthest(&self) -> f32 {
        2.0 * self.semi_major as f32 - self.nearest()
    }

    /// Its foci, and the sum of the distances from them to any point on it.
    pub fn outline(&self) -> Oval {
        let focus = DVec2::from_angle(self.tilt) * -2.0 * self.semi_major * self.eccentricity;
        Oval { far_focus: focus.as_vec2(), major_axis: 2.0 * self.semi_major as f32 }
    }

    /// The same as [`Self::at`], in single precision.
    pub fn motion(&self, mu: f32, seconds: f64) -> Motion {
        let (position, velocity) = self.at(mu.into(), seconds);
        Motion { position: position.as_vec2(), velocity: velocity.as_vec2() }
    }

    /// The seconds that one lap takes, where `mu` is `G` times the sum of both masses.
    pub fn period(&self, mu: f64) -> f64 {
        TAU * (self.semi_major * self.semi_major * self.semi_major / mu).sqrt()
    }

    /// How far `point` is ahead of the orbiting body at the time `seconds`, going anticlockwise.
    /// The result is a share of a lap's time, from 0 to 1.
    pub fn lead(&self, point: Vec2, mu: f64, seconds: f64) -> f64 {
        let flat = DVec2::from_angle(-self.tilt).rotate(point.as_dvec2()) / self.semi_major;
        let anomaly =
            libm::atan2(flat.y / axis_ratio(self.eccentricity), flat.x + self.eccentricity);
        let laps = seconds / self.period(mu) * if self.clockwise { -1.0 } else { 1.0 };
        ((anomaly - self.eccentricity * libm::sin(anomaly) - self.phase) / TAU - laps)
            .rem_euclid(1.0)
    }

    /// The point at an eccentric anomaly, relative to the focus.
    pub fn point(&self, anomaly: f64) -> DVec2 {
        let (sin, cos) = libm::sincos(anomaly);
        let flat = DVec2::new(cos - self.eccentricity, sin * axis_ratio(self.eccentricity));
        DVec2::from_angle(self.tilt).rotate(flat * self.semi_major)
    }

    /// Position and velocity relative to the focus.
    pub fn at(&self, mu: f64, seconds: f64) -> (DVec2, DVec2) {
        let (a, e) = (self.semi_major, self.eccentricity);
        let rate = if self.clockwise { -TAU } else { TAU } / self.period(mu);
        let mean = self.phase + rate * seconds;
        if e == 0.0 {
            let position = DVec2::from_angle(mean + self.tilt) * a;
            return (position, position.perp() * rate);
        }
        let DVec2 { x: cos, y: sin } = eccentric_anomaly(mean, e);
        let b = a * axis_ratio(e);
        let position = DVec2::new(a * (cos - e), b * sin);
        let velocity = DVec2::new(-a * sin, b * cos) * rate / (1.0 - e * cos);
        let tilt = DVec2::from_angle(self.tilt);
        (tilt.rotate(position), tilt.rotate(velocity))
    }
}

/// An ellipse's minor axis as a share of its major one.
fn axis_ratio(eccentricity: f64) -> f64 {
    (1.0 - eccentricity * eccentricity).sqrt()
}

/// The line of an ellipse, in a form that is quick to measure from.
#[derive(Clone, Copy, Debug)]
pub struct Oval {
    far_focus: Vec2,
    major_axis: f32,
}

impl Oval {
    /// A lower bound on the distance from `point` to the ellipse's line.
    pub fn gap(&self, point: Vec2) -> f32 {
        (length(point) + length(point - self.far_focus) - self.major_axis).abs() / 2.0
    }
}

/// Solves Kepler's equation by Halley's method, for the anomaly's cosine and sine.
fn eccentric_anomaly(mean: f64, eccentricity: f64) -> DVec2 {
    let mean = mean - TAU * (mean / TAU) as i64 as f64;
    // Danby's first guess, from which every ellipse converges in a few steps. A round one needs none.
    let lead = if eccentricity < 0.5 { 0.0 } else { 0.85 * eccentricity };
    let mut anomaly = mean + lead * (TAU / 2.0 - mean.abs()).signum() * mean.signum();
    for _ in 0..20 {
        let way = DVec2::from_angle(anomaly);
        let (error, slope) = (anomaly - eccentricity * way.y - mean, 1.0 - eccentricity * way.x);
        let step = error * slope / (error * eccentricity * way.y / 2.0 - slope * slope);
        // What is left after a step is about its cube, and so small a turn needs no sine.
        if step.abs() < 1e-3 * slope {
            return DVec2::new(1.0 - step * step / 2.0, step).rotate(way);
        }
        anomaly += step;
    }
    DVec2::from_angle(anomaly)
}

/// How near `relative` comes to a point mass whose `G * mass` is `mu`, on any kind of conic.
pub fn near_point(relative: Motion, mu: f32) -> f32 {
    let energy = relative.velocity.length_squared() / 2.0 - mu / relative.position.length();
    let latus = relative.position.perp_dot(relative.velocity).squared() / mu;
    latus / (1.0 + (1.0 + 2.0 * energy * latus / mu).max(0.0).sqrt())
}

impl Motion {
    /// How near the origin it comes in the next `seconds`, going straight.
    pub fn nearest_within(self, seconds: f32) -> f32 {
        let when = -self.position.dot(self.velocity) / (self.velocity.length_squared() + 1e-6);
        length(self.position + self.velocity * when.clamp(0.0, seconds))
    }
}

/// The closed orbit that a motion would keep if only one body pulled on it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct ClosedOrbit {
    /// Its greatest distance from the body that it goes round, in space units.
    pub far: f32,
    /// The seconds that one lap takes.
    pub period: f32,
}

impl ClosedOrbit {
    /// The orbit of `relative` round a body whose `G * mass` is `mu`, or `None` if it escapes.
    pub fn of(relative: Motion, mu: f32) -> Option<Self> {
        let energy = relative.velocity.length_squared() / 2.0 - mu / relative.position.length();
        (energy < 0.0).then(|| {
            let semi_major = -mu / (2.0 * energy);
            Self {
                far: 2.0 * semi_major - near_point(relative, mu),
                period: std::f32::consts::TAU * (semi_major.cubed() / mu).sqrt(),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(256))]

        #[test]
        fn every_point_of_an_ellipse_is_on_that_ellipse(
            semi_major in 50.0..9000.0_f64,
            eccentricity in 0.05..0.9_f64,
            tilt in 0.0..TAU,
            seconds in 0.0..5000.0_f64,
            clockwise: bool,
        ) {
            let mu = 350_000.0;
            let ellipse = Ellipse { semi_major, eccentricity, tilt, phase: 1.0, clockwise };
            let (position, velocity) = ellipse.at(mu, seconds);
            let motion = Motion { position: position.as_vec2(), velocity: velocity.as_vec2() };
            let orbit = ClosedOrbit::of(motion, mu as f32).unwrap();
            let close = |got: f32, want: f64| (f64::from(got) / want - 1.0).abs() < 1e-3;
            prop_assert!(close(orbit.far, semi_major * (1.0 + eccentricity)));
            prop_assert!(close(orbit.period, ellipse.period(mu)));
            prop_assert_eq!(position.perp_dot(velocity) < 0.0, clockwise);

            let later = |it: Ellipse| it.at(mu, seconds + 7.0).0;
            let found = Ellipse::through(motion, mu, seconds).unwrap();
            prop_assert!(later(found).distance(later(ellipse)) < semi_major * 1e-2);
            prop_assert!(ellipse.outline().gap(motion.position) < semi_major as f32 * 1e-4);
        }

        #[test]
        fn keplers_equation_is_solved_for_any_closed_orbit(
            anomaly in -40.0..40.0_f64,
            roundness in 0.0..4.0_f64,
        ) {
            let eccentricity = 1.0 - libm::pow(0.1, roundness);
            let found = eccentric_anomaly(anomaly - eccentricity * libm::sin(anomaly), eccentricity);
            prop_assert!(found.distance(DVec2::from_angle(anomaly)) < 1e-8);
        }
    }
}
