//! A net: ships and fish pass into it, and it slows a ship down.

use bevy::prelude::*;
use bevy_rapier2d::prelude::Sensor;
use tidewell_content::{Behaviour, BehaviourKind};

use super::{Act, AddBehaviour, React};
use crate::combat::{EnemyBuilder, Health, JoltCause, Staggered, Wrecked};
use crate::events::TickEvents;
use crate::ocean::Swimmer;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, OrderedQuery, SimEventKind};

/// Hull that a net loses for each 1 of a surge's force.
const TEAR_DAMAGE_PER_FORCE: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Snare, attach)
        .add_systems(
            SimTick,
            (slow_ships, tear_nets).chain().in_set(Act(BehaviourKind::Snare)).in_set(Only::InSea),
        )
        .add_systems(
            SimTick,
            report_cut_nets.in_set(React(BehaviourKind::Snare)).in_set(Only::InSea),
        );
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Snare(freedom) = behaviour else { return };
    enemy.tactics.fright = None;
    enemy.tactics.explodes = false;
    enemy.entity.insert((Snare { radius: enemy.kind.radius * 1.2, freedom: *freedom }, Sensor));
}

/// A net that slows any ship inside it.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Snare {
    /// It slows a ship within this many sea units of its centre.
    radius: f32,
    /// The share of its speed that a ship keeps inside it.
    freedom: f32,
}

fn slow_ships(
    mut ships: OrderedQuery<(&mut Swimmer, &Transform)>,
    snares: OrderedQuery<(&Snare, &Transform)>,
) {
    for (mut swimmer, ship) in &mut ships {
        for (snare, at) in &snares {
            if at.translation.distance(ship.translation) < snare.radius {
                swimmer.slow_to(snare.freedom);
            }
        }
    }
}

fn tear_nets(mut nets: OrderedQuery<(&Staggered, &mut Health), With<Snare>>) {
    for (staggered, mut health) in &mut nets {
        if let Some(jolt) = staggered.jolt.filter(|it| it.cause == JoltCause::Surge) {
            health.take_hit(TEAR_DAMAGE_PER_FORCE * jolt.force);
        }
    }
}

fn report_cut_nets(
    cut: OrderedQuery<BodyMotion, (With<Snare>, With<Wrecked>)>,
    mut events: ResMut<TickEvents>,
) {
    events.write_batch(cut.iter().map(|net| SimEventKind::RopeParted.at(net.motion())));
}
