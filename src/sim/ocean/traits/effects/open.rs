//! `Open`: lays a machine open, as a surge would.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::combat::{Enemy, Staggered, Tactics};
use crate::events::TickEvents;
use crate::{OrderedQuery, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open);
}

fn open(
    it: On<Activation>,
    session: Res<Session>,
    mut machines: OrderedQuery<(&mut Enemy, &Tactics, &mut Staggered)>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Open(seconds) = it.effect else { return };
    if let Some((mut enemy, tactics, mut staggered)) = it.machine_in(&mut machines)
        && tactics.seal.is_none()
        && (session.catalog[enemy.kind].boss.is_none() || staggered.recovering <= 0.0)
    {
        staggered.lay_open(&mut enemy, seconds * it.strength);
        it.show(&mut events);
    }
}
