//! `Expose`: lights a machine's weak points.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::OrderedQuery;
use crate::combat::Staggered;
use crate::events::TickEvents;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(expose);
}

fn expose(
    it: On<Activation>,
    mut machines: OrderedQuery<&mut Staggered>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Expose(seconds) = it.effect else { return };
    let Some(mut staggered) = it.machine_in(&mut machines) else { return };
    if staggered.exposed <= 0.0 {
        it.show(&mut events);
    }
    // Strength makes the light better, and not longer, so that a weak one does not flicker.
    staggered.exposed = seconds;
    staggered.exposure = it.strength;
}
