//! Plays the game with the commands that a player has, going by what the screen would show.

mod dive;
mod evade;
mod fight;
mod flight;
mod limits;

use bevy::prelude::*;

pub use limits::Limits;

use crate::sim::ocean::Dive;
use crate::sim::{Helm, Outcome, Place, Progress, ShipCommand, Steer, Tally};

const MOST_RETRIES: u32 = 3;
/// Beats for which it looks at a loss before retrying.
const SULK: u32 = 90;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Steer,
        (
            flight::fly.run_if(resource_equals(Place::Space)),
            dive::dive.run_if(resource_exists::<Dive>),
            limits::hamper.run_if(resource_exists::<Limits>),
            retry,
        )
            .chain()
            .run_if(resource_equals(Helm::Pilot)),
    );
}

/// Whether the pilot would try again after the mission's outcome.
pub fn will_retry(progress: &Progress, tally: &Tally) -> bool {
    progress.outcome == Some(Outcome::Lost) && tally.retries < MOST_RETRIES
}

fn retry(
    progress: Res<Progress>,
    tally: Res<Tally>,
    plight: Option<Res<crate::sim::space::Plight>>,
    place: Res<Place>,
    mut waited: Local<u32>,
    mut command: ResMut<ShipCommand>,
) {
    let stranded = *place == Place::Space && plight.is_some_and(|plight| plight.is_hopeless());
    let wants_to = will_retry(&progress, &tally) || (stranded && tally.retries < MOST_RETRIES);
    *waited = if wants_to { *waited + 1 } else { 0 };
    command.retry = *waited > SULK;
}
