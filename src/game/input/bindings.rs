//! Which inputs ask for which actions, and changing that.

use std::collections::BTreeMap;

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::presets::standard;
use super::{Action, Binding, Device};

/// Spare inputs for pausing, by device. The first of each list that nothing else uses always
/// pauses, whatever `pause` is bound to.
const SPARE_PAUSES: [[Binding; 3]; 2] = [
    [Binding::Key(KeyCode::Escape), Binding::Key(KeyCode::Backspace), Binding::Key(KeyCode::F10)],
    [
        Binding::Button(GamepadButton::Start),
        Binding::Button(GamepadButton::Select),
        Binding::Button(GamepadButton::RightThumb),
    ],
];

/// Standard bindings that are newer than files which players have.
const NEWER_BINDINGS: [(Action, Binding); 5] = [
    (Action::Sonar, Binding::Mouse(MouseButton::Right)),
    (Action::PlanBurn, Binding::Key(KeyCode::KeyC)),
    (Action::PlanBurn, Binding::Button(GamepadButton::LeftThumb)),
    (Action::Advise, Binding::Key(KeyCode::KeyH)),
    (Action::Advise, Binding::Button(GamepadButton::RightThumb)),
];

/// The inputs that are bound to each action on each device. As a player's component, it holds only
/// those of that player's own devices.
#[derive(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Bindings(BTreeMap<(Action, Device), Vec<Binding>>);

/// What a change did to another action: it lost `taken`, and perhaps got `given` in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Displaced {
    /// The action that lost a binding.
    pub action: Action,
    /// The binding that it lost.
    pub taken: Binding,
    /// The binding that it got in exchange, if any.
    pub given: Option<Binding>,
}

impl Bindings {
    /// The inputs that are bound to `action` on `device`.
    pub fn of(&self, action: Action, device: Device) -> &[Binding] {
        self.0.get(&(action, device)).map_or(&[], Vec::as_slice)
    }

    /// Replaces the bindings of `action` on `device`, with no check for conflicts.
    pub fn set(&mut self, action: Action, device: Device, bindings: Vec<Binding>) {
        if bindings.is_empty() {
            self.0.remove(&(action, device));
        } else {
            self.0.insert((action, device), bindings);
        }
    }

    /// The other actions that `binding` would also set off wherever `action` works.
    pub fn rivals(&self, action: Action, binding: Binding) -> Vec<(Action, Binding)> {
        let others =
            Action::iter().filter(|other| *other != action && other.shares_context(action));
        let bound = others.flat_map(|other| {
            self.of(other, binding.device()).iter().map(move |theirs| (other, *theirs))
        });
        bound.filter(|(_, theirs)| theirs.overlaps(binding)).collect()
    }

    /// Makes `slots` the action's bindings. Whatever used one of them gets one of the action's old
    /// ones in exchange, where that starts no new conflict.
    pub fn assign(
        &mut self,
        action: Action,
        device: Device,
        slots: Vec<Binding>,
    ) -> Vec<Displaced> {
        let old = self.of(action, device).to_vec();
        let fresh: Vec<_> = slots.iter().copied().filter(|new| !old.contains(new)).collect();
        let freed: Vec<_> = old.into_iter().filter(|old| !slots.contains(old)).collect();
        self.set(action, device, slots);

        let mut displaced = Vec::new();
        for (rival, taken) in
            fresh.iter().flat_map(|new| self.rivals(action, *new)).collect::<Vec<_>>()
        {
            let theirs = self.of(rival, device);
            // Pause must have something, so it may be given a spare.
            let needy = rival == Action::Pause && theirs.len() == 1;
            let spares = SPARE_PAUSES[device as usize].iter().filter(|_| needy);
            let given = freed.iter().chain(spares).copied().find(|spare| {
                rival.takes(*spare)
                    && !theirs.contains(spare)
                    && self.rivals(rival, *spare).is_empty()
            });
            let swapped =
                theirs.iter().filter_map(|it| if *it == taken { given } else { Some(*it) });
            self.set(rival, device, swapped.collect());
            displaced.push(Displaced { action: rival, taken, given });
        }
        displaced
    }

    /// Takes back each newer standard binding whose input the player has a use for, unless they
    /// have `chosen` that action's bindings too.
    pub fn withdraw_newer_bindings(&mut self, chosen: impl Fn(Action, Device) -> bool) {
        for (action, binding) in NEWER_BINDINGS {
            if !chosen(action, binding.device()) && !self.rivals(action, binding).is_empty() {
                let kept = self.of(action, binding.device()).iter().filter(|it| **it != binding);
                self.set(action, binding.device(), kept.copied().collect());
            }
        }
    }

    /// Iterates over the actions that `binding` currently triggers.
    pub(super) fn actions_of(&self, binding: Binding) -> impl Iterator<Item = Action> {
        Action::iter().filter(move |action| self.in_effect(*action).contains(&binding))
    }

    /// The action's bindings on both devices, with the spare ways to pause.
    pub(super) fn in_effect(&self, action: Action) -> Vec<Binding> {
        let mut all =
            [self.of(action, Device::Keyboard), self.of(action, Device::Gamepad)].concat();
        for spares in SPARE_PAUSES.iter().filter(|_| action == Action::Pause) {
            let free = spares.iter().find(|spare| self.rivals(action, **spare).is_empty());
            all.extend(free.or(spares.first()).filter(|spare| !all.contains(spare)));
        }
        all
    }
}

impl Default for Bindings {
    fn default() -> Self {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for action in Action::iter() {
            for binding in standard(action) {
                all.entry((action, binding.device())).or_default().push(*binding);
            }
        }
        Self(all)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::input::Preset;

    fn conflicts(bindings: &Bindings) -> Vec<(Action, Binding)> {
        let bound = bindings.0.iter().filter(|((action, _), _)| action.is_rebindable());
        let each = bound.flat_map(|((action, _), slots)| slots.iter().map(|it| (*action, *it)));
        each.flat_map(|(action, binding)| bindings.rivals(action, binding)).collect()
    }

    #[test]
    fn no_preset_has_a_conflict_or_lacks_what_a_mission_needs() {
        use Action::{Boost, Fire, Grab, Pause, Point, Sonar, SwimFire, SwimUp, Thrust, TurnLeft};
        for device in [Device::Keyboard, Device::Gamepad] {
            for preset in Preset::all(device) {
                let mut bindings = Bindings::default();
                preset.apply(&mut bindings, device);
                assert_eq!(conflicts(&bindings), [], "{preset}");
                let steering = if device == Device::Gamepad { Point } else { TurnLeft };
                for action in [steering, Thrust, Fire, SwimUp, SwimFire, Boost, Sonar, Grab, Pause]
                {
                    assert!(!bindings.of(action, device).is_empty(), "{preset}: {action}");
                }
            }
        }
    }

    proptest! {
        #![proptest_config(tidewell_testing::seeded(60))]

        #[test]
        fn no_run_of_swaps_leaves_a_conflict_or_an_unreported_loss(
            changes in prop::collection::vec((0..30_usize, 0..200_usize), 1..12),
        ) {
            let inputs: Vec<Binding> = Action::iter().flat_map(standard).copied().collect();
            let mut bindings = Bindings::default();
            for (action, input) in changes {
                let (action, input) = (Action::iter().nth(action).unwrap(), inputs[input % inputs.len()]);
                if action.takes(input) {
                    let before = bindings.clone();
                    let displaced = bindings.assign(action, input.device(), vec![input]);
                    prop_assert_eq!(conflicts(&bindings), []);
                    for other in Action::iter().filter(|other| *other != action) {
                        let changed = before.of(other, input.device()) != bindings.of(other, input.device());
                        prop_assert_eq!(changed, displaced.iter().any(|it| it.action == other));
                    }
                }
            }
        }
    }
}
