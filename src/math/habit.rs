//! Finding the loop in a pilot's steering, so that enemies can guess what comes next.

use std::collections::VecDeque;

use bevy::math::Vec2;

/// The shortest loop that is noticed, in ticks.
const MIN_PERIOD: usize = 24;
/// The longest loop that is noticed, in ticks.
const MAX_PERIOD: usize = 900;
/// The weight of each new tick in a period's misfit.
const LEARNING_RATE: f32 = 1.0 / 60.0;
/// The misfit that a period starts with. A misfit is a mean squared difference of the stick.
const INITIAL_MISFIT: f32 = 0.5;
/// A period counts as a habit while its misfit is below this.
const HABIT_MISFIT: f32 = 0.2;

/// A pilot's recent steering, and how well it repeats at each possible period.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "inspect", derive(bevy::reflect::Reflect))]
pub struct SteeringHistory {
    /// The stick at each past tick, the newest first.
    past: VecDeque<Vec2>,
    /// How badly the steering has lately matched itself 1, 2, 3 and more ticks before.
    misfits: Vec<f32>,
    /// The period that the pilot has been seen to keep, in ticks. Once that fails, there is none
    /// for at least one tick.
    kept_period: Option<usize>,
}

impl SteeringHistory {
    /// Records the stick's position. Call it once in each tick.
    pub fn observe(&mut self, stick: Vec2) {
        self.misfits.resize(self.past.len(), INITIAL_MISFIT);
        for (misfit, earlier) in self.misfits.iter_mut().zip(&self.past) {
            *misfit += (stick.distance_squared(*earlier) - *misfit) * LEARNING_RATE;
        }
        self.past.truncate(MAX_PERIOD - 1);
        self.past.push_front(stick);
        self.kept_period = match self.kept_period {
            Some(period) => (self.misfits[period - 1] < HABIT_MISFIT).then_some(period),
            None => self.period(),
        };
    }

    /// The period that fits best, in ticks, if it fits well enough to be a habit.
    fn period(&self) -> Option<usize> {
        let periods = (1..).zip(&self.misfits).skip(MIN_PERIOD - 1);
        let best = periods.min_by(|a, b| a.1.total_cmp(b.1)).filter(|(_, it)| **it < HABIT_MISFIT);
        best.map(|(period, _)| period)
    }

    /// Whether the steering repeats itself now. Holding one direction for as long as is remembered
    /// does not count.
    pub fn is_loop(&self) -> bool {
        self.kept_period.is_some() && self.misfits.iter().any(|it| *it > INITIAL_MISFIT * 1.5)
    }

    /// Predicts the stick at each tick to come: round the loop again, or else held as it is.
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
