//! The sea's surface: a rolling swell, plus ripples that obey the wave equation.

use std::f64::consts::TAU;

use bevy::math::{FloatExt, FloatPow, Vec3, ops};

use super::clock::DT;
use super::ease::smoothstep;
use super::quick::{greater, sines};

/// The distance between nodes, in sea units.
pub const SPACING: f32 = 10.0;
/// How fast a ripple spreads, in sea units a second. It must stay under one node a tick.
const RIPPLE_SPEED: f32 = 230.0;
/// The share of a ripple's motion that is lost each second.
const DAMPING: f32 = 0.9;
/// Smooths ripples as short as the node spacing, which would look like a saw.
const VISCOSITY: f32 = 0.06;
/// Pulls the surface back to level, per second squared.
const RESTORING: f32 = 5.0;
/// The sine waves that add up to the swell.
const SWELL: [SwellWave; 3] = [
    SwellWave { wavelength: 610.0, period: 5.3, share: 0.55 },
    SwellWave { wavelength: 277.0, period: -3.4, share: 0.3 },
    SwellWave { wavelength: 131.0, period: 2.1, share: 0.15 },
];

/// One sine wave of the swell.
#[derive(Clone, Copy)]
struct SwellWave {
    /// The distance between crests, in sea units.
    wavelength: f64,
    /// The seconds between crests. It is negative for a wave that travels to the left.
    period: f64,
    /// Its share of the swell's height, from 0 to 1.
    share: f32,
}

/// A wave that travels as one crest.
#[derive(Clone, Copy, Debug)]
pub struct Roller {
    /// The horizontal position of its crest, in sea units.
    pub x: f32,
    /// Its speed, in sea units a second. It is negative for one that travels to the left.
    pub speed: f32,
    peak: f32,
    age: f32,
}

impl Roller {
    /// The speed of every roller, in sea units a second.
    const SPEED: f32 = 470.0;
    /// The seconds that it takes to rise.
    const RISE_SECONDS: f32 = 0.4;
    /// The seconds from its start until it has gone.
    const LIFE_SECONDS: f32 = 3.6;

    /// The present height of its crest above the rest of the surface, in sea units.
    pub fn height(&self) -> f32 {
        self.peak
            * smoothstep(0.0, Self::RISE_SECONDS, self.age)
            * smoothstep(Self::LIFE_SECONDS, Self::RISE_SECONDS, self.age)
    }

    /// The height that it adds at `x`. Its face is steeper than its back.
    fn height_at(&self, x: f32) -> f32 {
        let ahead = (x - self.x) * self.speed.signum();
        let width = if ahead > 0.0 { 60.0 + self.peak * 0.7 } else { 130.0 + self.peak * 1.6 };
        self.height() * smoothstep(width, 0.0, ahead.abs())
    }
}

/// The sea's surface, as a row of nodes that are [`SPACING`] apart.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect), reflect(opaque))]
pub struct Waves {
    rollers: Vec<Roller>,
    /// The x of the first node, in sea units.
    left: f32,
    /// How far ripples have raised each node, in sea units.
    ripple: Vec<f32>,
    /// How fast ripples are raising each node, in sea units a second.
    speed: Vec<f32>,
    /// The y of each node, with the sea level, the swell, the rollers and the ripples added up.
    heights: Vec<f32>,
}

impl Waves {
    /// Makes a flat surface at a height of zero, from `left` to `right` in sea units.
    pub fn new(left: f32, right: f32) -> Self {
        let flat = vec![0.0; ((right - left) / SPACING) as usize + 3];
        Self { rollers: Vec::new(), left, ripple: flat.clone(), speed: flat.clone(), heights: flat }
    }

    /// Advances one tick, over a swell `swell` high round the sea level `level`.
    pub fn step(&mut self, seconds: f64, level: f32, swell: f32) {
        let stiffness = (RIPPLE_SPEED / SPACING).squared();
        let bend = |[before, here, after]: &[f32; 3]| before + after - 2.0 * here;
        // The heights are about to be replaced, so meanwhile they hold each node's change of speed.
        let rows = self.ripple.array_windows().zip(self.speed.array_windows());
        for (change, (ripple, speed)) in self.heights.iter_mut().zip(rows) {
            let force = stiffness * bend(ripple) - RESTORING * ripple[1] - DAMPING * speed[1];
            *change = force * DT + VISCOSITY * bend(speed);
        }
        for (speed, change) in self.speed[1..self.heights.len() - 1].iter_mut().zip(&self.heights) {
            *speed += change;
        }
        let each = |part: &dyn Fn(SwellWave) -> f32| Vec3::from_array(SWELL.map(part)).extend(0.0);
        let rates = each(&|wave| (TAU / wave.wavelength) as f32);
        let phases = each(&|wave| ((seconds / wave.period).fract() * TAU) as f32);
        let sizes = each(&|wave| wave.share * swell);
        self.rollers.retain_mut(|roller| {
            roller.x += roller.speed * DT;
            roller.age += DT;
            roller.age < Roller::LIFE_SECONDS
        });
        let places = (0..self.heights.len() as i32).map(|node| self.left + node as f32 * SPACING);
        self.heights.fill(0.0);
        for roller in &self.rollers {
            for (crest, x) in self.heights.iter_mut().zip(places.clone()) {
                *crest = greater(*crest, roller.height_at(x));
            }
        }
        let ripples = self.ripple.iter_mut().zip(&self.speed);
        for ((height, x), (ripple, speed)) in self.heights.iter_mut().zip(places).zip(ripples) {
            *ripple += speed * DT;
            let rolling = sines(rates * x - phases) * sizes;
            *height += level + rolling.x + rolling.y + rolling.z + *ripple;
        }
    }

    /// Sets the water round `x` moving up or down at `speed`.
    pub fn strike(&mut self, x: f32, radius: f32, speed: f32) {
        for node in 1..self.speed.len() - 1 {
            let away = ((self.left + node as f32 * SPACING - x) / radius).squared();
            if away < 9.0 {
                // A dip with raised shoulders, so that no water is made or lost.
                self.speed[node] += speed * (1.0 - 2.0 * away) * ops::exp(-away);
            }
        }
    }

    /// Sends a crest `peak` high each way from `x`.
    pub fn raise_rollers(&mut self, x: f32, peak: f32) {
        self.rollers.extend([-Roller::SPEED, Roller::SPEED].map(|speed| Roller {
            x,
            speed,
            peak,
            age: 0.0,
        }));
    }

    /// The rollers that are travelling now.
    pub fn rollers(&self) -> &[Roller] {
        &self.rollers
    }

    /// The y of the surface at `x`, in sea units.
    #[inline]
    pub fn height(&self, x: f32) -> f32 {
        let along = ((x - self.left) / SPACING).clamp(0.0, self.heights.len() as f32 - 1.01);
        let node = along as usize;
        self.heights[node].lerp(self.heights[node + 1], along - node as f32)
    }

    /// The first node's x, and every node's height.
    pub fn profile(&self) -> (f32, &[f32]) {
        (self.left, &self.heights)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_splash_spreads_both_ways_and_dies_down() {
        let mut waves = Waves::new(-1000.0, 1000.0);
        waves.strike(0.0, 40.0, -400.0);
        let mut tallest_at = |x: f32, ticks: u32| {
            let heights = (0..ticks).map(|_| {
                waves.step(0.0, 0.0, 0.0);
                waves.height(x).abs().min(waves.height(-x).abs())
            });
            heights.fold(0.0, f32::max)
        };
        assert!(tallest_at(400.0, 30) < 0.01, "too soon to have arrived");
        assert!(tallest_at(400.0, 120) > 2.0);
        tallest_at(0.0, 900);
        assert!(tallest_at(0.0, 60) < 0.1);
    }
}
