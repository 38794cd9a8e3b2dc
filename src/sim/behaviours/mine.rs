//! A mine: it is tripped by a ship that comes near, and goes off when it is wrecked.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, MineSpec};
use tidewell_math::clock::DT;

use super::{Act, AddBehaviour, React};
use crate::combat::{Blast, Enemy, EnemyBuilder, Health, Staggered, Wrecked};
use crate::events::TickEvents;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, OrderedQuery, Session, Ships, SimEventKind};

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Mine, attach)
        .add_systems(
            SimTick,
            (trip_mines, strike_machines)
                .chain()
                .in_set(Act(BehaviourKind::Mine))
                .in_set(Only::InSea),
        )
        .add_systems(SimTick, detonate.in_set(React(BehaviourKind::Mine)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Mine(spec) = behaviour else { return };
    enemy.tactics.blast_radius = Some(spec.blast.radius);
    enemy.tactics.explodes = false;
    let spec = MineSpec { warning: enemy.scaled_warning(spec.warning), ..*spec };
    enemy.offer_surge_tip("A surge carries mines back");
    enemy.entity.insert(Mine { spec, tripped: None });
}

/// The state of an enemy that explodes soon after a ship comes near.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Mine {
    /// The mine's numbers from `enemies.ron`, with its warning scaled for the difficulty.
    pub spec: MineSpec,
    /// Seconds since it was tripped.
    tripped: Option<f32>,
}

impl Mine {
    /// How far through its warning it is, from 0 to 1.
    pub fn warning(&self) -> Option<f32> {
        self.tripped.map(|since| (since / self.spec.warning).min(1.0))
    }
}

fn trip_mines(
    ships: Ships,
    mut mines: OrderedQuery<(&Enemy, &mut Mine, &mut Health, BodyMotion), Without<Wrecked>>,
    mut events: ResMut<TickEvents>,
) {
    for (enemy, mut mine, mut health, body) in &mut mines {
        let near = ships
            .iter()
            .any(|ship| body.position().distance(ship.motion.position) < mine.spec.trigger);
        match mine.tripped {
            Some(since) if since >= mine.spec.warning => health.take_hit(f32::MAX),
            Some(since) => mine.tripped = Some(since + DT),
            None if near && enemy.is_awake() => {
                mine.tripped = Some(0.0);
                events.write(SimEventKind::MineTripped.at(body.motion()));
            }
            None => {}
        }
    }
}

/// A mine that has been flung goes off on the first machine that it meets.
fn strike_machines(
    session: Res<Session>,
    mut mines: OrderedQuery<(&Enemy, &Staggered, &mut Health, BodyMotion), With<Mine>>,
    machines: OrderedQuery<(&Enemy, &Transform), Without<Mine>>,
) {
    for (mine, _, mut health, body) in mines.iter_mut().filter(|(_, it, ..)| it.flung > 0.0) {
        let reach = session.catalog[mine.kind].radius * 3.0;
        let touches = |(it, at): (&Enemy, &Transform)| {
            at.translation.xy().distance(body.position()) < session.catalog[it.kind].radius + reach
        };
        if machines.iter().any(touches) {
            health.take_hit(f32::MAX);
        }
    }
}

fn detonate(mut commands: Commands, wrecks: OrderedQuery<(&Mine, BodyMotion), With<Wrecked>>) {
    for (mine, body) in &wrecks {
        commands.spawn(Blast { at: body.position(), spec: mine.spec.blast });
    }
}
