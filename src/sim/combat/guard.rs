//! How a machine stands against a surge: braced, committed to an attack, or neither.

use bevy::prelude::*;
use tidewell_math::clock::DT;

/// However short an attack's warning is, it can be countered for this many seconds.
const SHORTEST_WINDOW_SECONDS: f32 = 0.6;
/// A surge that is let go this many seconds after the window is seen to close is still a counter,
/// since a hand is that far behind an eye.
const LATE_SECONDS: f32 = 0.2;

/// The state of a machine that braces against a surge, and can be countered.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Guard {
    /// Seconds for which it has been braced, while it is.
    pub braced_for: Option<f32>,
    /// The chance to counter it, while there is one.
    pub window: Option<CounterWindow>,
    /// Whether a surge has just broken on its brace. It then attacks without waiting to reload.
    pub(crate) hits_back: bool,
}

/// The time in which a surge that is let go counters a machine.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct CounterWindow {
    /// Seconds since it opened.
    pub age: f32,
    /// Seconds until it closes, if the machine is no longer committed.
    left: f32,
}

impl CounterWindow {
    /// 1 while the player should be urged to let go. It then falls to 0 over the moment in which a
    /// late hand is forgiven.
    pub fn openness(&self) -> f32 {
        (self.left / LATE_SECONDS).min(1.0)
    }
}

impl Guard {
    /// Opens, keeps or runs down the window by one tick.
    pub(crate) fn advance_window(&mut self, is_committed: bool) {
        let fresh = CounterWindow { age: 0.0, left: SHORTEST_WINDOW_SECONDS + LATE_SECONDS };
        let older = self.window.map(|it| CounterWindow { age: it.age + DT, left: it.left - DT });
        self.window = match older {
            Some(it) if is_committed => {
                Some(CounterWindow { left: it.left.max(LATE_SECONDS), ..it })
            }
            None if is_committed => Some(fresh),
            older => older.filter(|it| it.left > 0.0),
        };
    }
}
