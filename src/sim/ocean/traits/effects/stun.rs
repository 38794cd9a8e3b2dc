//! `Stun`: stops a machine for a while.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::combat::{Enemy, Tactics};
use crate::events::TickEvents;
use crate::{OrderedQuery, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(stun);
}

fn stun(
    it: On<Activation>,
    session: Res<Session>,
    mut machines: OrderedQuery<(&mut Enemy, &Tactics)>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Stun(seconds) = it.effect else { return };
    if let Some((mut enemy, tactics)) = it.machine_in(&mut machines)
        && tactics.can_be_stunned(&session.catalog[enemy.kind])
    {
        enemy.stun(seconds * it.strength);
        it.show(&mut events);
    }
}
