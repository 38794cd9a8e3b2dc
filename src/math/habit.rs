//! Finding the loop in a pilot's steering, so that enemies can guess what comes next.

use std::collections::VecDeque;

use bevy::math::Vec2;

/// The shortest and the longest loop that is noticed, in ticks.
const PERIODS: (usize, usize) = (24, 900);
/// The weight of each new tick in a period's misfit.
const LEARNING: f32 = 1.0 / 60.0;
/// Mean squared differences of the stick: what a period starts with, and what makes it a habit.
const DOUBT: f32 = 0.5;
const BELIEF: f32 = 0.2;

#[derive(Clone, Debug, Default)]
pub struct SteeringHistory {
    /// The newest first.
    past: VecDeque<Vec2>,
    /// How badly the steering has lately matched itself 1, 2, 3 and more ticks before.
    misfits: Vec<f32>,
    /// The period that it has been seen to keep. Once that fails there is none for a tick at least.
    kept: Option<usize>,
}

impl SteeringHistory {
    pub fn observe(&mut self, stick: Vec2) {
        self.misfits.resize(self.past.len(), DOUBT);
        for (misfit, earlier) in self.misfits.iter_mut().zip(&self.past) {
            *misfit += (stick.distance_squared(*earlier) - *misfit) * LEARNING;
        }
        self.past.truncate(PERIODS.1 - 1);
        self.past.push_front(stick);
        self.kept = match self.kept {
            Some(period) => (self.misfits[period - 1] < BELIEF).then_some(period),
            None => self.period(),
        };
    }

    /// In ticks.
    fn period(&self) -> Option<usize> {
        let periods = (1..).zip(&self.misfits).skip(PERIODS.0 - 1);
        let best = periods.min_by(|a, b| a.1.total_cmp(b.1)).filter(|(_, it)| **it < BELIEF);
        best.map(|(period, _)| period)
    }

    /// Whether it repeats itself now, and has not simply kept one way for as long as is remembered.
    pub fn is_loop(&self) -> bool {
        self.kept.is_some() && self.misfits.iter().any(|it| *it > DOUBT * 1.5)
    }

    /// The stick at each tick to come: round the loop again, or else held as it is.
    pub fn expected(&self) -> impl Iterator<Item = Vec2> {
        let period = self.period().unwrap_or(1);
        (0..period).rev().cycle().map(|age| self.past.get(age).copied().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::noise::unit;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(40))]

        #[test]
        fn any_loop_is_foreseen_from_its_third_lap(sides in 2..9_usize, ticks in 30..100_usize) {
            let stick = |tick: usize| {
                Vec2::from_angle((tick / ticks % sides) as f32 / sides as f32 * std::f32::consts::TAU)
            };
            let (mut habit, seen) = (SteeringHistory::default(), (sides * ticks * 2).max(240) + 7);
            (0..seen).for_each(|tick| habit.observe(stick(tick)));
            prop_assert!(habit.is_loop());
            let expected: Vec<_> = habit.expected().take(120).collect();
            prop_assert_eq!(expected, (seen..seen + 120).map(stick).collect::<Vec<_>>());
        }
    }

    #[test]
    fn steering_with_no_pattern_is_expected_to_stay_as_it_is() {
        let stick = |tick: u32| Vec2::from_angle(unit(tick / 9, 1) * std::f32::consts::TAU);
        let mut habit = SteeringHistory::default();
        (0..=1200).for_each(|tick| habit.observe(stick(tick)));
        assert!(!habit.is_loop() && habit.expected().take(120).all(|it| it == stick(1200)));
    }
}
