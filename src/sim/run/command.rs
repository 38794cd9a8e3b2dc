//! What changes a run from outside a tick. With each tick's `ShipCommand`s, these are all that a
//! recording of a run needs.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tidewell_content::StableId;

use super::{checkpoints, history, seating};
use crate::space::{AdviceState, Planner};
use crate::{Assists, Modifiers, Place, PlayerAccess, Players, Session};

/// Triggered just before a [`RunCommand`] is applied, for whatever keeps a record of the run.
#[derive(Event)]
pub struct BeforeRunCommand(pub RunCommand);

/// A change to the run that comes from a menu or a setting. Apply or queue it as any Bevy command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunCommand {
    /// Returns to the latest checkpoint.
    Retry,
    /// Returns to the checkpoint before the latest.
    GoBack,
    /// Seats a second player, if there is only one.
    Join,
    /// Removes one of two players.
    Leave {
        /// The seat of the player who leaves, from 0.
        seat: usize,
    },
    /// Replaces the assists.
    SetAssists(Assists),
    /// Opens a draft of a burn for the first player, or commits the one that is open.
    PlanBurn,
    /// Turns the navigator's advice on for the first player.
    AskForCourse,
    /// Has the tug fetch a voyage's ship, if that is in space.
    CallTug,
    /// Answers the offer that is open. One that cannot be paid for is ignored.
    Answer {
        /// The place of the chosen fitting in the offer, from 0, or `None` to take none.
        fitting: Option<usize>,
    },
    /// Gives one player an upgrade, which takes effect at once.
    GainUpgrade {
        /// The player's seat, from 0.
        seat: usize,
        /// The upgrade's id. One that the catalog does not have is ignored.
        upgrade: StableId,
    },
}

impl Command for RunCommand {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.trigger(BeforeRunCommand(self.clone()));
        match &self {
            Self::Retry => checkpoints::retry(world),
            Self::GoBack => history::go_back(world),
            Self::Join if world.resource::<Players>().is_pair() => {}
            Self::Join => seating::join(world),
            Self::Leave { seat } => seating::leave(world, *seat),
            Self::SetAssists(assists) => world.insert_resource(*assists),
            Self::PlanBurn if *world.resource::<Place>() != Place::Space => {}
            Self::PlanBurn => world.primary_mut::<Planner>().ask(),
            Self::AskForCourse => world.primary_mut::<AdviceState>().ask(),
            Self::CallTug => super::voyage::call_tug(world),
            Self::Answer { fitting } => super::voyage::answer(world, *fitting),
            Self::GainUpgrade { seat, upgrade } => gain_upgrade(world, *seat, upgrade),
        }
    }
}

fn gain_upgrade(world: &mut World, seat: usize, upgrade: &StableId) {
    let catalog = world.resource::<Session>().catalog.clone();
    let Some(upgrade) = catalog.upgrade_with_id(upgrade) else { return };
    world.change_players(|own_seat, modifiers: &mut Modifiers| {
        if own_seat == seat {
            modifiers.gain(upgrade, &catalog);
        }
    });
}
