//! Finding the machines that a reaction acts on.

use crate::combat::Staggered;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{Condition, EnemyKindId, MachineState, Reaction, Targets};

use crate::combat::{Enemy, Tactics, Wrecked};
use crate::ocean::Dive;
use crate::{OrderedQuery, Session};

/// How far a chain leaps from one machine to the next, in sea units.
const LEAP_REACH: f32 = 430.0;
/// How far the first leap goes, in sea units, when no surge has struck a machine to leap from.
const FIRST_LEAP_REACH: f32 = 950.0;
/// One reaction acts on no more machines than this, so that a tick's work is bounded.
const MOST_TARGETS: usize = 24;

/// A machine that a reaction acts on.
#[derive(Clone, Copy)]
pub(super) struct Machine {
    pub entity: Entity,
    pub kind: EnemyKindId,
    /// Where it is, in sea units.
    pub at: Vec2,
    /// Where the reaction comes at it from, in sea units.
    pub from: Vec2,
}

/// The system parameter that finds a reaction's machines.
#[derive(SystemParam)]
pub(super) struct TargetFinder<'w, 's> {
    pub session: Res<'w, Session>,
    pub dive: Res<'w, Dive>,
    states: OrderedQuery<'w, 's, (&'static Staggered, &'static Transform)>,
    enemies: OrderedQuery<
        'w,
        's,
        (Entity, &'static Enemy, &'static Tactics, &'static Transform),
        Without<Wrecked>,
    >,
}

impl TargetFinder<'_, '_> {
    fn is_in_state(&self, machine: Entity, state: Option<MachineState>) -> bool {
        state.is_none_or(|state| {
            self.states.get(machine).is_ok_and(|(staggered, at)| match state {
                MachineState::Frozen => staggered.frozen > 0.0,
                MachineState::Open => staggered.is_open(),
                MachineState::Shallow => {
                    self.dive.depth(at.translation.xy()) <= Condition::SHALLOWS
                }
            })
        })
    }

    /// The machines in this `state` whose hulls are within `reach` of `from` with no rock between,
    /// nearest first. With no reach, rock does not matter either.
    fn within(&self, from: Vec2, reach: Option<f32>, state: Option<MachineState>) -> Vec<Machine> {
        let rock = self.dive.sea().terrain().field();
        let in_play = self.enemies.iter().filter(|(entity, _, tactics, _)| {
            tactics.is_target && self.is_in_state(*entity, state)
        });
        let mut found: Vec<_> = in_play
            .filter_map(|(entity, enemy, _, transform)| {
                let at = transform.translation.xy();
                let flank = at.move_towards(from, self.session.catalog[enemy.kind].radius);
                let gap = flank.distance(from);
                reach
                    .is_none_or(|reach| gap < reach && rock.is_clear(from, flank, 0.0))
                    .then_some((gap, Machine { entity, kind: enemy.kind, at, from }))
            })
            .collect();
        found.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        found.into_iter().map(|(_, machine)| machine).take(MOST_TARGETS).collect()
    }

    /// The targets of a `reaction` whose trigger happened at `at`, and may have `struck` a machine.
    pub fn find(&self, reaction: &Reaction, at: Vec2, struck: Option<Entity>) -> Vec<Machine> {
        let state = reaction.against;
        let struck = struck.and_then(|entity| self.enemies.get(entity).ok());
        match reaction.on {
            Targets::Ship => Vec::new(),
            // A mine is to be carried off, and not set off where it lies.
            Targets::Struck => (struck.filter(|(entity, _, tactics, _)| {
                tactics.blast_radius.is_none() && self.is_in_state(*entity, state)
            }))
            .map(|(entity, enemy, _, transform)| Machine {
                entity,
                kind: enemy.kind,
                at: transform.translation.xy(),
                from: at,
            })
            .into_iter()
            .collect(),
            Targets::Within(reach) => self.within(at, Some(reach), state),
            Targets::Nearest(reach) => {
                self.within(at, Some(reach), state).into_iter().take(1).collect()
            }
            Targets::Chain(leaps) => {
                self.chain(at, struck.map(|(entity, ..)| entity), leaps, state)
            }
            Targets::Everywhere => self.within(at, None, state),
        }
    }

    fn chain(
        &self,
        start: Vec2,
        struck: Option<Entity>,
        leaps: u32,
        state: Option<MachineState>,
    ) -> Vec<Machine> {
        let mut chain: Vec<Machine> = Vec::new();
        for _ in 0..(leaps as usize).min(MOST_TARGETS) {
            let from = chain.last().map_or(start, |last| last.at);
            let is_fresh = |machine: &Machine| {
                Some(machine.entity) != struck && chain.iter().all(|it| it.entity != machine.entity)
            };
            let reach =
                if chain.is_empty() && struck.is_none() { FIRST_LEAP_REACH } else { LEAP_REACH };
            let Some(next) = self.within(from, Some(reach), state).into_iter().find(is_fresh)
            else {
                break;
            };
            chain.push(next);
        }
        chain
    }
}
