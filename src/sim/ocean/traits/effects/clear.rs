//! `Clear`: removes the hazards of one kind that the escort touches.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::combat::EscortShield;
use crate::events::TickEvents;
use crate::ocean::{Dive, Escort, Hazard, Stance};
use crate::{Clock, OrderedQuery, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(clear);
}

fn clear(
    it: On<Activation>,
    mut commands: Commands,
    (session, dive, clock): (Res<Session>, Res<Dive>, Res<Clock>),
    players: OrderedQuery<(&Escort, &EscortShield)>,
    hazards: OrderedQuery<(Entity, &Hazard)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let Effect::Clear(name) = &it.effect else { return Ok(()) };
    let (catalog, (escort, shield)) = (&session.catalog, players.get(it.player)?);
    for (entity, hazard) in hazards.iter().filter(|(_, hazard)| catalog[hazard.kind].name == *name)
    {
        let at = hazard.zone(catalog, &dive, clock.now.seconds()).from;
        let radius = catalog[hazard.kind].radius;
        let is_touched = match &escort.stance {
            Stance::Surging(surge) => surge.torrent.touch(at, radius).is_some(),
            _ => it.ship.distance(at) < shield.radius + radius,
        };
        if is_touched {
            commands.entity(entity).despawn();
            it.show_at(at, &mut events);
        }
    }
    Ok(())
}
