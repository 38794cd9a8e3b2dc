//! Finding the machines that a reaction acts on.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{EnemyKindId, Targets};

use crate::combat::{Enemy, Tactics, Wrecked};
use crate::ocean::Dive;
use crate::{OrderedQuery, Session};

/// How far a chain leaps from one machine to the next, in sea units.
const LEAP_REACH: f32 = 430.0;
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
    session: Res<'w, Session>,
    dive: Res<'w, Dive>,
    enemies: OrderedQuery<
        'w,
        's,
        (Entity, &'static Enemy, &'static Tactics, &'static Transform),
        Without<Wrecked>,
    >,
}

impl TargetFinder<'_, '_> {
    /// The machines whose hulls are within `reach` of `from` with no rock between, nearest first.
    fn within(&self, from: Vec2, reach: f32) -> Vec<Machine> {
        let rock = self.dive.sea().terrain().field();
        let in_play = self.enemies.iter().filter(|(_, _, tactics, _)| tactics.is_target);
        let mut found: Vec<_> = in_play
            .filter_map(|(entity, enemy, _, transform)| {
                let at = transform.translation.xy();
                let flank = at.move_towards(from, self.session.catalog[enemy.kind].radius);
                let gap = flank.distance(from);
                (gap < reach && rock.is_clear(from, flank, 0.0))
                    .then_some((gap, Machine { entity, kind: enemy.kind, at, from }))
            })
            .collect();
        found.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        found.into_iter().map(|(_, machine)| machine).take(MOST_TARGETS).collect()
    }

    /// The `targets` of a trigger that happened at `at`, and that may have `struck` a machine.
    pub fn find(&self, targets: Targets, at: Vec2, struck: Option<Entity>) -> Vec<Machine> {
        let struck = struck.and_then(|entity| self.enemies.get(entity).ok());
        match targets {
            Targets::Ship => Vec::new(),
            // A mine is to be carried off, and not set off where it lies.
            Targets::Struck => (struck.filter(|(_, _, tactics, _)| tactics.blast_radius.is_none()))
                .map(|(entity, enemy, _, transform)| Machine {
                    entity,
                    kind: enemy.kind,
                    at: transform.translation.xy(),
                    from: at,
                })
                .into_iter()
                .collect(),
            Targets::Within(reach) => self.within(at, reach),
            Targets::Nearest(reach) => self.within(at, reach).into_iter().take(1).collect(),
            Targets::Chain(leaps) => self.chain(at, struck.map(|(entity, ..)| entity), leaps),
        }
    }

    fn chain(&self, start: Vec2, struck: Option<Entity>, leaps: u32) -> Vec<Machine> {
        let mut chain: Vec<Machine> = Vec::new();
        for _ in 0..(leaps as usize).min(MOST_TARGETS) {
            let from = chain.last().map_or(start, |last| last.at);
            let is_fresh = |machine: &Machine| {
                Some(machine.entity) != struck && chain.iter().all(|it| it.entity != machine.entity)
            };
            let Some(next) = self.within(from, LEAP_REACH).into_iter().find(is_fresh) else {
                break;
            };
            chain.push(next);
        }
        chain
    }
}
