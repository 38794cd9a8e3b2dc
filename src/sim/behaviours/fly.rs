//! An enemy that lives in space, and falls freely there.

use super::AddBehaviour;
use crate::content::{Behaviour, BehaviourKind};
use crate::sim::combat::*;
use crate::sim::space::FreeFall;
use bevy::prelude::*;

const MASS: f32 = 1500.0;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Flies, attach);
}

fn attach(_: &Behaviour, enemy: &mut EnemyBuilder) {
    enemy.mass = Some(MASS);
    enemy.entity.insert(FreeFall::default());
}
