//! `Cut`: takes a net to pieces, and the plates off any machine but a boss.

use bevy::prelude::*;
use tidewell_content::{BehaviourKind, Effect};

use super::Activation;
use crate::combat::{Enemy, Health, Tactics};
use crate::events::TickEvents;
use crate::{OrderedQuery, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(cut);
}

fn cut(
    it: On<Activation>,
    session: Res<Session>,
    mut machines: OrderedQuery<(&Enemy, &mut Tactics, &mut Health)>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Cut = it.effect else { return };
    let Some((enemy, mut tactics, mut health)) = it.machine_in(&mut machines) else { return };
    let kind = &session.catalog[enemy.kind];
    if kind.has(BehaviourKind::Snare) {
        health.take_hit(f32::MAX);
    } else if tactics.plated && kind.boss.is_none() {
        tactics.plated = false;
    } else {
        return;
    }
    it.show(&mut events);
}
