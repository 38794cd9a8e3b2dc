//! One adjustable value, described once for both the menu and the file that it is kept in.

use std::fmt::Display;

use strum::VariantArray;

/// The values that a setting can take. Every one is a number: a switch is 0 or 1, and a choice is
/// its place in the list.
#[derive(Clone, Debug, PartialEq)]
pub enum SettingRange {
    /// The least, the greatest and the step.
    Number(f32, f32, f32),
    /// The same, shown in hundredths.
    Percent(f32, f32, f32),
    Switch,
    Choice(Vec<String>),
}

impl SettingRange {
    pub const SHARE: Self = Self::Percent(0.0, 1.0, 0.05);

    pub fn of<T: SettingEnum>() -> Self {
        Self::Choice(T::VARIANTS.iter().map(T::to_string).collect())
    }

    /// The least, the greatest and the step.
    pub fn range(&self) -> (f32, f32, f32) {
        match self {
            Self::Number(least, most, step) | Self::Percent(least, most, step) => {
                (*least, *most, *step)
            }
            Self::Switch => (0.0, 1.0, 1.0),
            Self::Choice(names) => (0.0, names.len() as f32 - 1.0, 1.0),
        }
    }

    pub fn slides(&self) -> bool {
        matches!(self, Self::Number(..) | Self::Percent(..))
    }

    fn snap(&self, value: f32) -> f32 {
        let (least, most, step) = self.range();
        // Through thousandths, so that seven steps of 0.05 are the 0.35 that a file would hold.
        (((value / step).round() * step * 1000.0).round() / 1000.0).clamp(least, most)
    }

    /// A slider stops at its ends, and anything else goes round.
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

    pub fn at_share(&self, share: f32) -> f32 {
        let (least, most, _) = self.range();
        self.snap(least + (most - least) * share)
    }

    pub fn describe(&self, value: f32) -> String {
        match self {
            Self::Number(.., step) => {
                format!(
                    "{value:.*}",
                    (-bevy::math::ops::log10(*step) - 0.01).ceil().max(0.0) as usize
                )
            }
            Self::Percent(..) => format!("{:.0}%", value * 100.0),
            Self::Switch => if value > 0.0 { "On" } else { "Off" }.to_owned(),
            Self::Choice(names) => {
                names.get(value as usize).map_or(String::new(), |name| worded(name))
            }
        }
    }
}

/// `frame_cap` as `Frame cap`.
pub fn worded(key: &str) -> String {
    let mut letters = key.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A part of a `T`.
pub struct SettingDef<T> {
    /// Its name in files, from which its label is made.
    pub key: &'static str,
    pub hint: &'static str,
    pub scale: SettingRange,
    pub get: fn(&T) -> f32,
    pub set: fn(&mut T, f32),
}

/// `setting!("key", scale, |whole| whole.part, "Hint.")`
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

/// What a setting can be attached to.
pub trait SettingValue {
    fn to_number(self) -> f32;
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
            for scale in [SettingRange::Number(0.005, 0.4, 0.005), SettingRange::Number(-3.0, 14.0, 0.1)] {
                let value = scale.at_share(share);
                prop_assert_eq!(scale.stepped(scale.stepped(value, 1), -1), value);
                prop_assert_eq!(scale.describe(value).parse(), Ok(value));
            }
        }
    }
}
