//! Plates, off which most harm glances until their owner is stunned.

use super::AddBehaviour;
use crate::content::{Behaviour, BehaviourKind};
use crate::sim::combat::*;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Plated, attach);
}

fn attach(_: &Behaviour, enemy: &mut EnemyBuilder) {
    enemy.tactics.plated = true;
    if enemy.mass.is_none() {
        enemy.offer_tip(None, "Its plates open when the tide leaves it dry");
    }
}
