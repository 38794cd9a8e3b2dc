//! A ping's ring takes the fish of the chosen shoal into the escort as it spreads.

use bevy::prelude::*;
use tidewell_math::flock::Fish;

use super::{Escort, EscortSystems};
use crate::events::TickEvents;
use crate::ocean::{Dive, Schools, Sonar, SwimState, Swimmer};
use crate::tick::SimTick;
use crate::{FlownBy, Modifiers, OrderedQuery, SimEventKind};

/// The ring calls from this many times the reach that the shoal was chosen within, since the shoal
/// swims on while the ring spreads.
const REACH_SLACK: f32 = 1.15;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, gather_fish.in_set(EscortSystems::Gather));
}

fn gather_fish(
    dive: Res<Dive>,
    ships: OrderedQuery<(&FlownBy, &Swimmer, &Transform)>,
    mut players: OrderedQuery<(&Sonar, &Modifiers, &mut Escort)>,
    mut schools: ResMut<Schools>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let rock = dive.sea().terrain().field();
    for (&FlownBy(player), swimmer, transform) in &ships {
        let (sonar, modifiers, mut escort) = players.get_mut(player)?;
        let Some((centre, radius)) = sonar.ring else { continue };
        let (tuning, reach) = (&modifiers.escort, modifiers.tuning.sonar.call_reach * REACH_SLACK);
        if radius == 0.0 {
            escort.quota = tuning.gather;
            escort.called = escort.next_call.map(|shoal| shoal.school);
        }
        if radius > reach || matches!(swimmer.state, SwimState::Climbing(_)) {
            escort.quota = 0.0;
        }
        let Some(school) = escort.called.map(|index| &mut schools.0[index]) else { continue };
        let (species, tag) = (school.species, school.tag);
        let room_for_more = match dive.session.makes_way_for(species) {
            // Any other species will make way, but none makes way for more of itself.
            true => tuning.room - escort.heads(species) as f32 * tag.room,
            false => escort.free_room(tuning),
        };
        let wanted = (escort.quota.min(room_for_more) / tag.room) as usize;
        let hears = |fish: &Fish| fish.deaf <= 0.0 && rock.is_clear(centre, fish.position, 0.0);
        let joining = school.free.take_several(centre, radius, wanted, hears);
        let Some(first) = joining.first() else { continue };

        let is_first_answer = escort.quota == tuning.gather;
        let was_full = escort.free_room(tuning) < tag.room;
        if is_first_answer {
            events.write(SimEventKind::Gathered.at_rest(first.position).concerning(player));
        }
        escort.quota -= joining.len() as f32 * tag.room;
        joining.into_iter().for_each(|fish| escort.add(tag, fish));
        escort.favour(species);
        let ship = transform.translation.xy();
        let leaving = escort.make_way_for(species, ship, tuning);
        if let Some(leaving) = leaving.filter(|_| is_first_answer || !was_full) {
            events.write(SimEventKind::FishLetGo(leaving).at_rest(ship).concerning(player));
        }
    }
    Ok(())
}
