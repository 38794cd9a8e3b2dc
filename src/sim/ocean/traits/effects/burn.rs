//! `Burn`: sets a machine alight.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::OrderedQuery;
use crate::combat::Staggered;
use crate::events::TickEvents;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(burn);
}

fn burn(
    it: On<Activation>,
    mut machines: OrderedQuery<&mut Staggered>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Burn(seconds) = it.effect else { return };
    if let Some(mut staggered) = it.machine_in(&mut machines) {
        staggered.burning = staggered.burning.max(seconds * it.strength);
        it.show(&mut events);
    }
}
