//! Some drivers and overlays send one press from two devices, a moment apart. It counts once.

use std::time::Duration;

use bevy::prelude::*;

use super::{Action, Binding, Bindings, Device};

/// The second comes within this time, or within this many frames if those are slower.
const SOON: (Duration, u32) = (Duration::from_millis(60), 2);

struct Onset {
    binding: Binding,
    /// Or none, for the keyboard and the mouse.
    pad: Option<Entity>,
    age: (Duration, u32),
}

#[derive(Default)]
pub(super) struct Echoes {
    recent: Vec<Onset>,
    /// Held inputs that only repeat another device's.
    held: Vec<Binding>,
}

/// All that an input asks for in any context. A pause and a way back are one key.
fn meanings(binding: Binding, bindings: &Bindings) -> impl Iterator<Item = Action> {
    bindings.actions_of(binding).map(|it| if it == Action::MenuBack { Action::Pause } else { it })
}

impl Echoes {
    /// Takes in one frame, in which `held` became `now`.
    pub fn listen(
        &mut self,
        held: &[Binding],
        now: &[Binding],
        pad: Entity,
        frame: Duration,
        bindings: &Bindings,
    ) {
        self.held.retain(|binding| now.contains(binding));
        self.recent.retain_mut(|onset| {
            onset.age = (onset.age.0 + frame, onset.age.1 + u32::from(!frame.is_zero()));
            onset.age.0 <= SOON.0 || onset.age.1 <= SOON.1
        });
        let earlier = self.recent.len();
        for &binding in now.iter().filter(|binding| !held.contains(binding)) {
            let pad = (binding.device() == Device::Gamepad).then_some(pad);
            let is_repeated = |first: &Onset| {
                first.pad != pad
                    && meanings(first.binding, bindings)
                        .any(|it| meanings(binding, bindings).any(|own| own == it))
            };
            if self.recent[..earlier].iter().any(is_repeated) {
                self.held.push(binding);
            } else {
                self.recent.push(Onset { binding, pad, age: default() });
            }
        }
    }

    pub fn actions(&self, bindings: &Bindings) -> Vec<Action> {
        self.held.iter().flat_map(|binding| bindings.actions_of(*binding)).collect()
    }
}
