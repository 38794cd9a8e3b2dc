//! `Mend`: repairs the ship's hull.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::events::TickEvents;
use crate::{OrderedQuery, Vitals};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(mend);
}

fn mend(
    it: On<Activation>,
    mut players: OrderedQuery<&mut Vitals>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let Effect::Mend(hull) = it.effect else { return Ok(()) };
    let mut vitals = players.get_mut(it.player)?;
    if vitals.hull > 0.0 && vitals.hull < 1.0 {
        vitals.hull = (vitals.hull + hull * it.strength).min(1.0);
        it.show_at(it.ship, &mut events);
    }
    Ok(())
}
