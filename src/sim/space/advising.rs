//! Whether the navigator's advice is given: unasked while a thing is taught, and otherwise on
//! request.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{OrderedQuery, Progress, Session, ShipCommand};

/// Whether a player is given the navigator's advice. Advice that is not given is not shown, and
/// does not slow the warp.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct AdviceState {
    /// Whether the advice is given now.
    pub is_on: bool,
    /// The index of the goal for which the player last chose, and whether they chose advice. The
    /// choice does not carry over to the next goal.
    chosen: Option<(usize, bool)>,
    /// A menu has asked for what `advise` does.
    is_asked: bool,
}

impl AdviceState {
    /// Turns the advice on or off when it is next updated, as the `advise` command does.
    pub fn ask(&mut self) {
        self.is_asked = true;
    }
}

/// Turns each player's advice on or off when asked. The choice holds only for the current goal,
/// after which the default applies again.
pub(super) fn toggle_advice(
    (session, progress): (Res<Session>, Res<Progress>),
    mut players: OrderedQuery<(&ShipCommand, &mut AdviceState)>,
) {
    let (mission, goal) = (&session.mission, progress.goal_index());
    let unasked = session.catalog.advises || progress.goal(mission).is_some_and(|it| it.teaches);
    for (command, mut advice) in &mut players {
        let was_on = advice
            .chosen
            .filter(|(chosen_for, _)| *chosen_for == goal)
            .map_or(unasked, |(_, is_on)| is_on);
        let is_pressed = std::mem::take(&mut advice.is_asked) || command.advise;
        advice.is_on = was_on != is_pressed;
        if is_pressed {
            advice.chosen = Some((goal, advice.is_on));
        }
    }
}
