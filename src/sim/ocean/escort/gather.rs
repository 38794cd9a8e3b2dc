//! A ping's ring takes wild fish into the escort as it spreads.

use bevy::prelude::*;
use tidewell_math::flock::Fish;

use super::{Escort, EscortSystems};
use crate::events::TickEvents;
use crate::ocean::{Dive, Schools, Sonar, SwimState, Swimmer};
use crate::tick::SimTick;
use crate::{FlownBy, Modifiers, OrderedQuery, Session, SimEventKind};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, gather_fish.in_set(EscortSystems::Gather));
}

fn gather_fish(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: OrderedQuery<(&FlownBy, &Swimmer)>,
    mut players: OrderedQuery<(&Sonar, &Modifiers, &mut Escort)>,
    mut schools: ResMut<Schools>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let (catalog, rock) = (&session.catalog, dive.sea().terrain().field());
    for (&FlownBy(player), swimmer) in &ships {
        let (sonar, modifiers, mut escort) = players.get_mut(player)?;
        let (reach, whole_quota) =
            (modifiers.tuning.sonar.call_reach, modifiers.escort.gather as u32);
        let Some((centre, radius)) = sonar.ring else { continue };
        if radius == 0.0 {
            escort.quota = whole_quota;
        }
        if matches!(swimmer.state, SwimState::Climbing(_)) {
            escort.quota = 0;
        }
        let hears = |fish: &Fish| fish.deaf <= 0.0 && rock.is_clear(centre, fish.position, 0.0);
        for (index, school) in schools.0.iter_mut().enumerate() {
            let wanted = escort.quota.min(dive.escort().most.saturating_sub(escort.count()));
            if wanted == 0 || !catalog[school.species].is_prey() {
                continue;
            }
            for fish in school.free.take_several(centre, radius.min(reach), wanted as usize, hears)
            {
                if escort.quota == whole_quota {
                    events.write(SimEventKind::Gathered.at_rest(fish.position).concerning(player));
                }
                escort.train.add(index, fish);
                escort.quota -= 1;
            }
        }
        if radius >= reach {
            escort.quota = 0;
        }
    }
    Ok(())
}
