//! `Vanish`: hides the ship from all but sentries.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::OrderedQuery;
use crate::combat::Cover;
use crate::events::TickEvents;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(vanish);
}

fn vanish(
    it: On<Activation>,
    mut players: OrderedQuery<&mut Cover>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let Effect::Vanish(seconds) = it.effect else { return Ok(()) };
    let mut cover = players.get_mut(it.player)?;
    cover.vanished = cover.vanished.max(seconds * it.strength);
    it.show_at(it.ship, &mut events);
    Ok(())
}
