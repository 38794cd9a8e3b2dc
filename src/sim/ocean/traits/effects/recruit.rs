//! `Recruit`: wild fish join the escort without a ping, if it has room for them.

use bevy::prelude::*;
use tidewell_content::Effect;
use tidewell_math::clock::DT;
use tidewell_math::flock::Fish;

use super::Activation;
use crate::events::TickEvents;
use crate::ocean::{Dive, Escort, Schools, Stance};
use crate::{Modifiers, OrderedQuery, Session};

/// A fish that an escort has lost cannot be talked round for this many seconds.
const FLEEING_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(recruit);
}

fn recruit(
    it: On<Activation>,
    (session, dive): (Res<Session>, Res<Dive>),
    mut players: OrderedQuery<(&Modifiers, &mut Escort)>,
    mut schools: ResMut<Schools>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let Effect::Recruit { fish, reach } = it.effect else { return Ok(()) };
    let (modifiers, mut escort) = players.get_mut(it.player)?;
    // A sanctuary would otherwise drain every school that passes it.
    let is_sheltering = matches!(escort.stance, Stance::Following)
        && dive.sea().sanctuary.is_some_and(|reef| reef.at.distance(it.ship) < reef.radius);
    if is_sheltering {
        return Ok(());
    }
    let rock = dive.sea().terrain().field();
    // A fish that has only just been lost is still fleeing.
    let is_calm_enough =
        |fish: &Fish| fish.deaf < (modifiers.escort.deaf_seconds - FLEEING_SECONDS).max(DT);
    let listens = |fish: &Fish| is_calm_enough(fish) && rock.is_clear(it.ship, fish.position, 0.0);
    let mut room = (fish * it.strength).min(escort.free_room(&modifiers.escort));
    for school in schools.0.iter_mut().filter(|school| session.catalog[school.species].is_prey()) {
        let joining =
            school.free.take_several(it.ship, reach, (room / school.tag.room) as usize, listens);
        if let Some(first) = joining.first() {
            it.show_at(first.position, &mut events);
        }
        room -= joining.len() as f32 * school.tag.room;
        joining.into_iter().for_each(|fish| escort.add(school.tag, fish));
    }
    Ok(())
}
