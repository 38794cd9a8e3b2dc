//! An enemy that lives in space, and falls freely there.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind};

use super::AddBehaviour;
use crate::combat::EnemyBuilder;
use crate::space::FreeFall;

/// The mass that Rapier gives every flying enemy.
const MASS: f32 = 1500.0;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Flies, attach);
}

fn attach(_: &Behaviour, enemy: &mut EnemyBuilder) {
    enemy.mass = Some(MASS);
    enemy.entity.insert(FreeFall::default());
}
