//! `Freeze`: holds a machine still, and an open one open.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::combat::{Enemy, Staggered, Tactics};
use crate::events::TickEvents;
use crate::{OrderedQuery, Session};

/// A boss or a sealed machine stays frozen for this share of the time.
const BOSS_SHARE: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(freeze);
}

fn freeze(
    it: On<Activation>,
    session: Res<Session>,
    mut machines: OrderedQuery<(&mut Enemy, &Tactics, &mut Staggered)>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Freeze(seconds) = it.effect else { return };
    let Some((mut enemy, tactics, mut staggered)) = it.machine_in(&mut machines) else { return };
    let can_be_stunned = tactics.can_be_stunned(&session.catalog[enemy.kind]);
    let seconds = seconds * it.strength * if can_be_stunned { 1.0 } else { BOSS_SHARE };
    // Ice does not build up, or a machine could be held for ever.
    if staggered.frozen > 0.0 {
        return;
    }
    if staggered.is_open() {
        staggered.frozen = staggered.open + seconds;
        let frozen = staggered.frozen;
        staggered.lay_open(&mut enemy, frozen);
    } else if can_be_stunned {
        staggered.frozen = seconds;
        enemy.stun(seconds);
    } else {
        return;
    }
    it.show(&mut events);
}
