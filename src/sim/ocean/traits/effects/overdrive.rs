//! `Overdrive`: makes the ship's gun reload faster for a while.

use crate::OrderedQuery;
use crate::combat::Weapons;
use crate::events::TickEvents;
use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(overdrive);
}

fn overdrive(
    it: On<Activation>,
    mut players: OrderedQuery<&mut Weapons>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let Effect::Overdrive(seconds) = it.effect else { return Ok(()) };
    let mut weapons = players.get_mut(it.player)?;
    if weapons.overdrive <= 0.0 {
        it.show_at(it.ship, &mut events);
    }
    weapons.overdrive = weapons.overdrive.max(seconds * it.strength);
    Ok(())
}
