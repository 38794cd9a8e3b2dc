//! `Damage`: takes hull from a machine, past any shield or plates.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::OrderedQuery;
use crate::combat::Health;
use crate::events::TickEvents;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(damage);
}

fn damage(
    it: On<Activation>,
    mut machines: OrderedQuery<&mut Health>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Damage(hull) = it.effect else { return };
    if let Some(mut health) = it.machine_in(&mut machines).filter(|health| !health.is_sealed) {
        health.take_hit(hull * it.strength);
        it.show(&mut events);
    }
}
