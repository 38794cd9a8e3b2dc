//! Dragging bodies and their orbits, and the tide that follows.

use bevy::math::{Vec2, vec2};
use tidewell_math::rails::BodyId;
use tidewell_sim::{BodyPositions, Clock, Session};

use super::Author;
use crate::editing::{Grip, Grips, Tool, Toolbox, WorkshopCommand};

impl Author {
    /// Where the running game has the body of this name.
    fn position(&self, name: &str) -> Vec2 {
        let system = &self.resource::<Session>().mission.system;
        BodyPositions::at(system, self.resource::<Clock>().now.seconds())[self.body(name)].position
    }

    fn body(&self, name: &str) -> BodyId {
        self.resource::<Session>().mission.system.iter().find(|(_, it)| it.name == name).unwrap().0
    }

    /// The level of the blank mission's sea in the running game.
    fn tide(&self) -> f32 {
        let system = &self.resource::<Session>().mission.system;
        BodyPositions::at(system, self.resource::<Clock>().now.seconds())
            .tide(system, self.body("Mere"))
    }

    /// Has the blank mission's space on show, with a moon over its sea.
    fn with_moon() -> Self {
        let mut author = Self::of_blank();
        author.keys("Tab");
        author.use_tool(Tool::Place("bodies"), &[author.position("Mere") + vec2(0.0, 450.0)]);
        author
    }
}

#[test]
fn a_first_moon_raises_a_tide_which_moves_as_the_moon_is_dragged() {
    let mut author = Author::with_moon();
    assert_eq!(author.mistakes(), [""; 0]);
    assert!(author.tide() > 80.0, "{}", author.tide());

    let beside = vec2(480.0, 0.0);
    author.drag(&[author.position("Moon"), author.position("Mere") + beside]);
    assert!((author.position("Moon") - author.position("Mere")).distance(beside) < 15.0);
    assert!(author.tide() < -80.0, "{}", author.tide());
}

#[test]
fn a_body_lands_under_the_pointer_at_any_time_and_on_a_stretched_orbit() {
    let mut author = Author::with_moon();
    let far_point = author.grip(|it| matches!(it, Grip::FarPoint(_)));
    author.drag(&[far_point, author.position("Mere") + vec2(-600.0, 0.0)]);
    assert!(author.mission().bodies[3].orbit.as_ref().unwrap().eccentricity > 0.1);

    author.press(WorkshopCommand::Scrub(137.0));
    let target = author.position("Mere") + vec2(-300.0, 300.0);
    author.drag(&[author.position("Moon"), target]);
    assert!(author.position("Moon").distance(target) < 15.0);
}

#[test]
fn the_dial_in_the_sea_turns_the_moon() {
    let mut author = Author::with_moon();
    author.keys("Tab");
    author.keys("Tab");
    let dial = author.resource::<Grips>().dial.unwrap();
    author.drag(&[
        author.grip(|it| matches!(it, Grip::Moon(_))),
        dial.centre + Vec2::X * dial.radius,
    ]);
    assert!(author.tide() < -80.0, "{}", author.tide());
}

#[test]
fn everything_that_a_tool_puts_in_orbit_is_valid() {
    let mut author = Author::of_blank();
    author.keys("Tab");
    let point = author.position("Mere") + vec2(-450.0, -200.0);
    for tool in author.resource::<Toolbox>().tools.clone() {
        author.press(WorkshopCommand::PickTool(tool));
        for (index, kind) in author.resource::<Toolbox>().kinds.clone().iter().enumerate() {
            let before = author.mission();
            author.press(WorkshopCommand::PickKind(index));
            author.drag(&[point]);
            assert!(author.mission() != before, "{}", kind.title);
            assert_eq!(author.mistakes(), [""; 0], "{}", kind.title);
            author.press(WorkshopCommand::Undo);
        }
    }
}
