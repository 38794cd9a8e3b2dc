//! Some drivers and overlays send one press from two devices, a moment apart. It counts once.

use std::time::Duration;

use bevy::prelude::*;

use super::{Action, Binding, Bindings, Device};

/// A duplicate comes within this time of the first press.
const MAX_DELAY: Duration = Duration::from_millis(60);
/// If frames are slow, a duplicate may come later, but within this many frames.
const MAX_DELAY_FRAMES: u32 = 2;

/// A press that is recent enough for another device to repeat.
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct RecentPress {
    binding: Binding,
    /// The pad that it came from, or `None` for the keyboard and the mouse.
    pad: Option<Entity>,
    /// The time since the press.
    age: Duration,
    /// The number of frames since the press.
    frames: u32,
}

/// Finds the presses that only repeat another device's.
#[derive(Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(super) struct DuplicatePresses {
    recent: Vec<RecentPress>,
    /// Held inputs that only repeat another device's.
    held: Vec<Binding>,
}

/// All that an input asks for in any context. A pause and a way back are one key.
fn meanings(binding: Binding, bindings: &Bindings) -> impl Iterator<Item = Action> {
    bindings.actions_of(binding).map(|it| if it == Action::MenuBack { Action::Pause } else { it })
}

impl DuplicatePresses {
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
        self.recent.retain_mut(|press| {
            press.age += frame;
            press.frames += u32::from(!frame.is_zero());
            press.age <= MAX_DELAY || press.frames <= MAX_DELAY_FRAMES
        });
        let earlier = self.recent.len();
        for &binding in now.iter().filter(|binding| !held.contains(binding)) {
            let pad = (binding.device() == Device::Gamepad).then_some(pad);
            let is_repeated = |first: &RecentPress| {
                first.pad != pad
                    && meanings(first.binding, bindings)
                        .any(|it| meanings(binding, bindings).any(|own| own == it))
            };
            if self.recent[..earlier].iter().any(is_repeated) {
                self.held.push(binding);
            } else {
                self.recent.push(RecentPress { binding, pad, age: Duration::ZERO, frames: 0 });
            }
        }
    }

    /// Returns the actions bound to the held inputs that only repeat another device's.
    pub fn actions(&self, bindings: &Bindings) -> Vec<Action> {
        self.held.iter().flat_map(|binding| bindings.actions_of(*binding)).collect()
    }
}
