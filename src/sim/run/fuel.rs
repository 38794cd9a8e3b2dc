//! A checkpoint never holds too little fuel to go on with.

use bevy::prelude::*;
use tidewell_content::{Start, Task};
use tidewell_math::rails::BodyId;

use crate::{
    BodyPositions, Checkpoint, CheckpointKind, CheckpointRule, CheckpointRules, Session, ocean,
    sea_level,
};

pub(super) fn plugin(app: &mut App) {
    CheckpointRules::register(app, EnoughFuel);
}

/// The rule that tops up each player's tank to `least_fuel`.
struct EnoughFuel;

impl CheckpointRule for EnoughFuel {
    fn is_winnable(&self, checkpoint: &Checkpoint, session: &Session) -> bool {
        let least = least_fuel(checkpoint, session);
        checkpoint.vitals.iter().all(|vitals| vitals.fuel >= least)
    }

    fn wind_back(&self, checkpoint: &mut Checkpoint, session: &Session) {
        let least = least_fuel(checkpoint, session);
        for vitals in &mut checkpoint.vitals {
            vitals.fuel = vitals.fuel.max(least);
        }
    }
}

/// The least fuel that `checkpoint` may hold, in tanks. After a breach it is all that the ship
/// could have had. Brine fills no tank, so there it is what the climbs and crossings up to the next
/// fresh sea take.
fn least_fuel(checkpoint: &Checkpoint, session: &Session) -> f32 {
    let (mission, progress) = (&session.mission, &checkpoint.progress);
    let climb = |planet| ocean::climb_fuel(progress, session, planet);
    let through_brine = |here: Option<BodyId>| -> f32 {
        let ahead = progress.tasks_left(mission).filter_map(Task::dive_site);
        let mut seas: Vec<_> = here.into_iter().chain(ahead).collect();
        seas.dedup();
        let briny = seas.into_iter().take_while(|planet| mission.sea(*planet).brine);
        briny.map(|planet| climb(planet) + session.tuning().breach.brine_reserve).sum()
    };
    let least = match (checkpoint.arrival, &mission.start) {
        // A voyage that runs dry is fetched by the tug.
        (CheckpointKind::InOrbit(_), _) if mission.is_voyage() => 0.0,
        (CheckpointKind::Start, Start::Orbit(_)) => mission.fuel,
        (CheckpointKind::Start, Start::Sea { planet, .. }) => through_brine(Some(planet.id)),
        (CheckpointKind::InOrbit(_), _) => through_brine(None) + session.catalog.space.retry_fuel,
        (CheckpointKind::Plunge(planet, _), _) if !has_open_water(checkpoint, session, planet) => {
            1.0
        }
        (CheckpointKind::Plunge(planet, _) | CheckpointKind::InSea(planet, _), _) => {
            through_brine(Some(planet))
        }
        (CheckpointKind::Breach(planet), _) if !mission.sea(planet).brine => 1.0 - climb(planet),
        (CheckpointKind::Breach(planet), _) => through_brine(Some(planet)) - climb(planet),
    };
    least.min(1.0)
}

fn has_open_water(checkpoint: &Checkpoint, session: &Session, planet: BodyId) -> bool {
    let (mission, progress) = (&session.mission, &checkpoint.progress);
    let sky = BodyPositions::at(session.system(), checkpoint.tick.seconds());
    let sea = mission.sea(planet).with(progress.staged.standing(mission, planet));
    sea.has_open_water(sea_level(mission, progress, &sky, planet), session.tuning().swim.radius)
}
