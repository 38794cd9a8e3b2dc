//! Fish that are led to the reef stay there, saved.

use bevy::prelude::*;

use super::Schools;
use crate::math::flock::Fish;
use crate::sim::ocean::Dive;
use crate::sim::*;

/// The most of one school that settle in a tick, so that they stream in.
const SETTLING: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, shelter.in_set(TickSystems::Sanctuary).run_if(in_sea));
}

fn shelter(
    session: Res<Session>,
    dive: Res<Dive>,
    mut schools: ResMut<Schools>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    let Some(reef) = dive.sea().sanctuary else { return };
    for school in schools.0.iter_mut().filter(|school| session.catalog[school.species].is_prey()) {
        for place in 0..SETTLING {
            // Fish that only wander through are not saved: they have to be led.
            let Some(fish) = school.free.take(reef.at, reef.radius, |fish| fish.called > 0.0)
            else {
                break;
            };
            school.sheltered.add(Fish { called: 0.0, fear: 0.0, ..fish });
            progress.sheltered.insert(school.placed, school.sheltered.fish().len() as u32);
            if place == 0 {
                events.write(SimEventKind::FishSheltered.at_rest(fish.position));
            }
        }
    }
}
