//! Newton's pull, and the integration step that Rapier takes with it.

use bevy::math::Vec2;

use super::clock::DT;
use super::kepler::Motion;
use super::quick::greater;

/// Rapier's solver splits a step into this many substeps and holds the force through them all.
const SUBSTEPS: usize = 4;

/// How far into a tick gravity is sampled. A force held from the tick's start feeds energy into
/// every orbit; this lead makes the four substeps reversible in time, so that orbits close.
pub const SAMPLE_LEAD: f32 = 3.0 / 8.0;

/// The acceleration toward a body at `offset` whose `G * mass` is `mu`. Inside the body it falls
/// to zero at the centre, as in a uniform ball.
#[inline]
pub fn pull(offset: Vec2, mu: f32, radius: f32) -> Vec2 {
    let squared = greater(offset.length_squared(), radius * radius);
    offset * (mu / (squared * squared.sqrt()))
}

/// Where to sample gravity for the tick that starts at `motion`.
#[inline]
pub fn sample_point(motion: Motion) -> Vec2 {
    motion.position + motion.velocity * (SAMPLE_LEAD * DT)
}

/// One tick of free flight, as Rapier integrates it.
#[inline]
pub fn step(mut motion: Motion, acceleration: Vec2) -> Motion {
    let dt = DT / SUBSTEPS as f32;
    for _ in 0..SUBSTEPS {
        motion.velocity += acceleration * dt;
        motion.position += motion.velocity * dt;
    }
    motion
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_pull_falls_with_the_square_of_distance() {
        assert_eq!(pull(Vec2::new(0.0, -100.0), 225_000.0, 50.0), Vec2::new(0.0, -22.5));
        assert_eq!(pull(Vec2::new(200.0, 0.0), 225_000.0, 50.0), Vec2::new(5.625, 0.0));
    }

    proptest! {
        #![proptest_config(tidewell_testing::seeded(256))]

        #[test]
        fn the_pull_is_never_stronger_than_at_the_surface(x in -60.0..60.0_f32, shrink in 0..40) {
            let offset = Vec2::new(x * libm::powf(0.1, shrink as f32), 0.0);
            prop_assert!(pull(offset, 225_000.0, 50.0).length() <= 90.001);
        }
    }
}
