//! One adjustable value, described once for both the menu and the file that it is kept in.

use std::fmt::Display;
use std::ops::RangeInclusive;

use strum::VariantArray;

/// The values that a setting can take. Every one is a number: a switch is 0 or 1, and a choice is
/// its place in the list.
#[derive(Clone, Debug, PartialEq)]
pub enum SettingRange {
    /// A plain number.
    Number(Steps),
    /// A number that is shown as a percentage.
    Percent(Steps),
    /// Off or on.
    Switch,
    /// One of these names.
    Choice(Vec<String>),
}

/// The numbers that a slider offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steps {
    least: f32,
    most: f32,
    step: f32,
}

impl SettingRange {
    /// The numbers in `range`, `step` apart.
    pub const fn number(range: RangeInclusive<f32>, step: f32) -> Self {
        Self::Number(Steps { least: *range.start(), most: *range.end(), step })
    }

    /// The shares in `range`, `step` apart, shown as percentages.
    pub const fn percent(range: RangeInclusive<f32>, step: f32) -> Self {
        Self::Percent(Steps { least: *range.start(), most: *range.end(), step })
    }

    /// A share from 0% to 100%, in steps of 5%.
    pub const SHARE: Self = Self::percent(0.0..=1.0, 0.05);

    /// Makes a choice among the variants of an enum.
    pub fn of<T: SettingEnum>() -> Self {
        Self::Choice(T::VARIANTS.iter().map(T::to_string).collect())
    }

    /// Returns the least value, the greatest value and the step.
    pub fn range(&self) -> (f32, f32, f32) {
        match self {
            Self::Number(Steps { least, most, step })
            | Self::Percent(Steps { least, most, step }) => (*least, *most, *step),
            Self::Switch => (0.0, 1.0, 1.0),
            Self::Choice(names) => (0.0, names.len() as f32 - 1.0, 1.0),
        }
    }

    /// Whether it is shown as a slider.
    pub fn slides(&self) -> bool {
        matches!(self, Self::Number(..) | Self::Percent(..))
    }

    fn snap(&self, value: f32) -> f32 {
        let (least, most, step) = self.range();
        // Through thousandths, so that seven steps of 0.05 are the 0.35 that a file would hold.
        (((value / step).round() * step * 1000.0).round() / 1000.0).clamp(least, most)
    }

    /// Moves `value` by so many steps. A slider stops at its ends, and anything else wraps round.
    pub fn stepped(&self, value: f32, steps: i32) -> f32 {
        let (_, most, step) = self.range();
        let moved = value + step * steps as f32;
        if self.slides() { self.snap(moved) } else { moved.rem_euclid(most + 1.0) }
    }

    /// How far along it `value` is, from 0 to 1.
    pub fn share(&self, value: f32) -> f32 {
        let (least, most, _) = self.range();
        ((value - least) / (most - least)).clamp(0.0, 1.0)
    }

    /// Returns the allowed value that is nearest to `share` of the way along, from 0 to 1.
    pub fn at_share(&self, share: f32) -> f32 {
        let (least, most, _) = self.range();
        self.snap(least + (most - least) * share)
    }

    /// Returns `value` as the menu shows it, such as `35%` or `On`.
    pub fn describe(&self, value: f32) -> String {
        match self {
            Self::Number(Steps { step, .. }) => {
                format!(
                    "{value:.*}",
                    (-bevy::math::ops::log10(*step) - 0.01).ceil().max(0.0) as usize
                )
            }
            Self::Percent(..) => format!("{:.0}%", value * 100.0),
            Self::Switch => if value > 0.0 { "On" } else { "Off" }.to_owned(),
            Self::Choice(names) => {
                names.get(value as usize).map_or(String::new(), |name| sentence_case(name))
            }
        }
    }
}

/// Turns a key into a label: `frame_cap` becomes `Frame cap`.
pub fn sentence_case(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// One adjustable value within a `T`: its key, its range, and how to read and write it.
pub struct SettingDef<T> {
    /// Its name in files, from which its label is made.
    pub key: &'static str,
    /// The line of help that the menu shows for it.
    pub hint: &'static str,
    /// The values that it can take.
    pub scale: SettingRange,
    /// Reads its value as a number.
    pub get: fn(&T) -> f32,
    /// Writes its value from a number.
    pub set: fn(&mut T, f32),
}

/// Makes a `SettingDef` for one field, like this: `setting!("key", scale, |whole| whole.part,
/// "Hint.")`
#[macro_export]
macro_rules! setting {
    ($key:literal, $scale:expr, |$whole:ident| $part:expr, $hint:literal) => {
        $crate::SettingDef {
            key: $key,
            hint: $hint,
            scale: $scale,
            get: |$whole| $crate::SettingValue::to_number($part),
            set: |$whole, value| $part = $crate::SettingValue::from_number(value),
        }
    };
}

/// A type that a setting can hold, because it converts to and from a number.
pub trait SettingValue {
    /// Returns the number that stands for this value.
    fn to_number(self) -> f32;
    /// Returns the value that a number stands for.
    fn from_number(value: f32) -> Self;
}

/// An enum that a setting chooses from.
pub trait SettingEnum: VariantArray + Display + Copy + PartialEq {}

impl<T: SettingEnum> SettingValue for T {
    fn to_number(self) -> f32 {
        T::VARIANTS.iter().position(|variant| *variant == self).unwrap_or(0) as f32
    }

    fn from_number(value: f32) -> Self {
        T::VARIANTS[value as usize % T::VARIANTS.len()]
    }
}

impl SettingValue for f32 {
    fn to_number(self) -> f32 {
        self
    }

    fn from_number(value: f32) -> Self {
        value
    }
}

impl SettingValue for bool {
    fn to_number(self) -> f32 {
        self.into()
    }

    fn from_number(value: f32) -> Self {
        value > 0.0
    }
}

impl SettingValue for usize {
    fn to_number(self) -> f32 {
        self as f32
    }

    fn from_number(value: f32) -> Self {
        value as usize
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(200))]

        #[test]
        fn a_step_up_and_down_is_back_at_the_number_that_is_shown(share in 0.0..0.9_f32) {
            for scale in [SettingRange::number(0.005..=0.4, 0.005), SettingRange::number(-3.0..=14.0, 0.1)] {
                let value = scale.at_share(share);
                prop_assert_eq!(scale.stepped(scale.stepped(value, 1), -1), value);
                prop_assert_eq!(scale.describe(value).parse(), Ok(value));
            }
        }
    }
}
