//! What a surge or a slam leaves an enemy in: open, flung, frozen or alight.

use bevy::prelude::*;
use tidewell_math::clock::DT;

use super::{CombatSystems, Health};
use crate::OrderedQuery;
use crate::tick::SimTick;

/// Hull that fire takes each second.
const BURNING: f32 = 0.22;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, wear_off.in_set(CombatSystems::WearOffJolts));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JoltCause {
    Surge,
    Slam,
}

/// A blow from an escort or a slam. Each behaviour answers it in its own way.
#[derive(Clone, Copy, Debug)]
pub struct Jolt {
    pub cause: JoltCause,
    pub player: Entity,
    pub direction: Vec2,
    /// 1 for a surge of one ping's fish.
    pub force: f32,
    /// It was strong enough to stun the enemy and lay it open.
    pub opens: bool,
}

/// All but the jolt are seconds left.
#[derive(Component, Default)]
pub struct Staggered {
    /// The one that it took in this tick.
    pub jolt: Option<Jolt>,
    /// Every hit does more harm.
    pub open: f32,
    /// A boss cannot be opened again.
    pub braced: f32,
    /// The water does not slow it, and rock wrecks it.
    pub flung: f32,
    pub frozen: f32,
    pub burning: f32,
    /// It has been flung, and dries out if that left it ashore.
    pub adrift: bool,
}

impl Staggered {
    pub fn is_open(&self) -> bool {
        self.open > 0.0
    }

    /// This tick's jolt, if it opened the enemy.
    pub fn opened_by(&self, cause: JoltCause) -> Option<Jolt> {
        self.jolt.filter(|jolt| jolt.opens && jolt.cause == cause)
    }
}

fn wear_off(mut enemies: OrderedQuery<(&mut Staggered, &mut Health)>) {
    for (mut reeling, mut health) in &mut enemies {
        if reeling.burning > 0.0 {
            health.lose(BURNING * DT);
        }
        let Staggered { jolt, open, braced, flung, frozen, burning, .. } = &mut *reeling;
        *jolt = None;
        for seconds in [open, braced, flung, frozen, burning] {
            *seconds = (*seconds - DT).max(0.0);
        }
    }
}
