//! `Aegis`: keeps the ship from all harm for a while.

use crate::events::TickEvents;
use crate::{OrderedQuery, Vitals};
use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(aegis);
}

fn aegis(
    it: On<Activation>,
    mut players: OrderedQuery<&mut Vitals>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let Effect::Aegis(seconds) = it.effect else { return Ok(()) };
    let mut vitals = players.get_mut(it.player)?;
    vitals.aegis = vitals.aegis.max(seconds * it.strength);
    it.show_at(it.ship, &mut events);
    Ok(())
}
