//! Traits: what an escort's species give it. `traits.ron` describes each as reactions, which are
//! made of a trigger, its targets and some effects. An upgrade or a fitting can have reactions too.

mod conditions;
mod effects;
mod occasions;
mod reactions;
mod targets;
mod waking;

use bevy::prelude::*;
use tidewell_math::clock::Tick;

use crate::Player;
use crate::core::ModifierSource;

/// A trait works this many times as well on a machine that is weak to it.
pub(super) const WEAKNESS_FACTOR: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, TraitState>().add_plugins((
        waking::plugin,
        reactions::plugin,
        effects::plugin,
    ));
}

/// What a player's reactions have left going in this dive.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct TraitState {
    /// The false eye that machines aim at in place of the ship, while there is one.
    pub decoy: Option<Decoy>,
    /// The reactions that are resting after their last turn.
    resting: Vec<RestingReaction>,
    /// Whether the ship was still falling from orbit in the last tick.
    was_falling: bool,
    /// Whether a trait woke in the last tick, which it does after the reactions have run.
    has_trait_woken: bool,
}

/// A false eye in the water.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct Decoy {
    /// Where it is, in sea units.
    pub at: Vec2,
    /// Seconds until it is gone.
    pub left: f32,
}

/// A reaction which has acted and cannot yet act again.
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct RestingReaction {
    source: ModifierSource,
    /// Its place among the reactions of that source.
    place: usize,
    until: Tick,
}
