//! Whether the navigator's advice is given: unasked while a thing is taught, and otherwise on request.

use bevy::prelude::*;

use crate::{OrderedQuery, Progress, Session, ShipCommand};

/// On a player. Advice that is not given is not shown, and does not slow the warp.
#[derive(Component, Default)]
pub struct AdviceState {
    pub is_on: bool,
    /// What the player has chosen, and for which goal. The next is theirs to try alone again.
    chosen: Option<(usize, bool)>,
    /// A menu has asked for what `advise` does.
    is_asked: bool,
}

impl AdviceState {
    pub fn ask(&mut self) {
        self.is_asked = true;
    }
}

pub(super) fn decide(
    (session, progress): (Res<Session>, Res<Progress>),
    mut players: OrderedQuery<(&ShipCommand, &mut AdviceState)>,
) {
    let (mission, goal) = (&session.mission, progress.goal_index());
    let unasked = session.catalog.advises || progress.goal(mission).is_some_and(|it| it.teaches);
    for (command, mut advising) in &mut players {
        let was_on = advising
            .chosen
            .filter(|(chosen_for, _)| *chosen_for == goal)
            .map_or(unasked, |(_, is_on)| is_on);
        let is_pressed = std::mem::take(&mut advising.is_asked) || command.advise;
        advising.is_on = was_on != is_pressed;
        if is_pressed {
            advising.chosen = Some((goal, advising.is_on));
        }
    }
}
