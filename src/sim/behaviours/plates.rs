//! Plates, off which most harm glances until their owner is stunned. A surge strips them from all
//! but a boss.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind};

use super::{Act, AddBehaviour};
use crate::combat::{Enemy, EnemyBuilder, JoltCause, Staggered, Tactics};
use crate::tick::SimTick;
use crate::{OrderedQuery, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Plated, attach)
        .add_systems(SimTick, strip_plates.in_set(Act(BehaviourKind::Plated)));
}

fn attach(_: &Behaviour, enemy: &mut EnemyBuilder) {
    enemy.tactics.plated = true;
    enemy.offer_surge_tip(if enemy.kind.boss.is_some() {
        "A great surge forces its plates open"
    } else {
        "A surge strips its plates"
    });
    if enemy.mass.is_none() {
        enemy.offer_tip(None, "Its plates open when the tide leaves it dry");
    }
}

fn strip_plates(
    session: Res<Session>,
    mut enemies: OrderedQuery<(&Enemy, &Staggered, &mut Tactics)>,
) {
    for (enemy, staggered, mut tactics) in &mut enemies {
        if tactics.plated && staggered.opened_by(JoltCause::Surge).is_some() {
            tactics.plated = session.catalog[enemy.kind].boss.is_some();
        }
    }
}
