//! Keeping each sealed machine shut, but for while its key has it open.

use bevy::prelude::*;
use tidewell_content::Seal;
use tidewell_math::clock::DT;

use super::Dive;
use crate::OrderedQuery;
use crate::combat::{Enemy, Health, Staggered, Tactics};
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, update_seals.in_set(OceanSystems::UpdateSeals));
}

/// Holds a seal open while its machine is choking or dry, if that is what opens it, and shuts the
/// seal of any machine that is no longer open. Surges and slams open their own seals as they land.
fn update_seals(
    dive: Res<Dive>,
    mut enemies: OrderedQuery<(&Enemy, &Tactics, &Transform, &mut Staggered, &mut Health)>,
) {
    for (enemy, tactics, at, mut staggered, mut health) in &mut enemies {
        let is_held_open = match tactics.seal {
            None => continue,
            Some(Seal::Feeding) => !enemy.is_awake(),
            Some(Seal::Tide) => at.translation.y > dive.level,
            Some(_) => false,
        };
        if is_held_open {
            staggered.open = staggered.open.max(enemy.stunned_for()).max(DT * 2.0);
        }
        health.is_sealed = !staggered.is_open();
    }
}
