//! A flight from the sea, after which the enemy counts as destroyed.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind};
use tidewell_math::clock::DT;

use super::{Act, AddBehaviour};
use crate::combat::{EnemyBuilder, Health};
use crate::events::TickEvents;
use crate::physics::Drive;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, Heading, OrderedQuery, SimEventKind};

/// Seconds that a flight from the sea takes.
const FLIGHT_SECONDS: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Flees, attach)
        .add_systems(SimTick, flee.in_set(Act(BehaviourKind::Flees)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Flees(jerk) = behaviour else { return };
    enemy.tactics.is_target = false;
    enemy.tactics.explodes = false;
    enemy.entity.insert(Fleeing { jerk: *jerk, seconds: 0.0 });
}

/// The state of an enemy that is flying up out of the sea.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Fleeing {
    /// How fast its acceleration grows, in sea units a second cubed.
    jerk: f32,
    /// Seconds since it began to flee.
    seconds: f32,
}

fn flee(
    mut fleeing: OrderedQuery<(&mut Health, &mut Fleeing, &mut Heading, BodyMotion, Drive)>,

    mut events: ResMut<TickEvents>,
) {
    for (mut health, mut fleeing, mut heading, body, mut drive) in &mut fleeing {
        events.write_batch(
            (fleeing.seconds == 0.0).then(|| SimEventKind::ClimbBegan.at(body.motion())),
        );
        fleeing.seconds += DT;
        heading.0 = tidewell_math::ease::turn_toward(heading.0, Vec2::Y, DT);
        drive.accelerate(Vec2::Y * fleeing.jerk * fleeing.seconds);
        if fleeing.seconds > FLIGHT_SECONDS {
            health.lose_share_ignoring_seal(1.0);
        }
    }
}
