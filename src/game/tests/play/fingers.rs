//! Scripted fingers on a screen of 1280 by 720 points.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_game::input::{TouchButtons, TouchLayout};

/// Each touch takes this many seconds, which is a frame even at ten a second.
const MOMENT: f64 = 0.1;

pub trait TouchPlay {
    /// Feeds one line for a finger, such as `down 10 20` or `up`, and plays on for a moment.
    fn finger(&mut self, number: u8, event: &str);
    /// The middle of the button that has this `label`, if it is on the screen.
    fn button(&mut self, label: &str) -> Option<Vec2>;

    fn land(&mut self, number: u8, at: Vec2) {
        self.finger(number, &format!("down {} {}", at.x, at.y));
    }

    fn slide(&mut self, number: u8, to: Vec2) {
        self.finger(number, &format!("move {} {}", to.x, to.y));
    }

    /// Lands a finger at `from`, and slides it `by` so much, with y down. It stays there.
    fn pull(&mut self, number: u8, from: Vec2, by: Vec2) {
        self.land(number, from);
        self.slide(number, from + by);
    }

    fn tap_at(&mut self, at: Vec2) {
        self.land(9, at);
        self.finger(9, "up");
    }

    fn tap_button(&mut self, label: &str) {
        let at = self.button(label).unwrap_or_else(|| panic!("there is no button {label}"));
        self.tap_at(at);
    }

    /// Shows the game that the screen is in use, with a touch that does nothing else.
    fn take_up_touch(&mut self) {
        self.land(9, Vec2::new(400.0, 60.0));
        self.finger(9, "cancel");
    }
}

impl TouchPlay for SteppedGame {
    fn finger(&mut self, number: u8, event: &str) {
        self.feed(&format!("0 touch{number} {event}")).unwrap();
        self.run_for(MOMENT);
    }

    fn button(&mut self, label: &str) -> Option<Vec2> {
        let label = label.to_owned();
        let find = move |buttons: Res<TouchButtons>, layout: TouchLayout| {
            buttons
                .iter()
                .find(|it| it.label == label)
                .map(|it| layout.button_area(it.slot).center())
        };
        self.app.world_mut().run_system_once(find).unwrap()
    }
}
