//! A gate, which a surge shoves out of the way.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, SlideSpec};
use tidewell_math::clock::DT;

use super::{Act, AddBehaviour};
use crate::combat::{EnemyBuilder, JoltCause, Staggered, TipControl};
use crate::events::TickEvents;
use crate::tick::{Only, SimTick};
use crate::{MachineSound, OrderedQuery, SimEventKind};

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Slides, attach)
        .add_systems(SimTick, slide_gates.in_set(Act(BehaviourKind::Slides)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Slides(spec) = behaviour else { return };
    enemy.offer_tip(TipControl::Sonar, "Gather fish: a surge shoves the gate aside");
    enemy.offer_surge_tip("A surge shoves the gate aside");
    let aside = enemy.spawn.motion.position + spec.by;
    enemy.entity.insert(Gate { spec: *spec, aside, shoved: false });
}

/// The state of an enemy that blocks a passage until a surge shoves it aside.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Gate {
    spec: SlideSpec,
    /// Where it ends up once it has been shoved, in sea units.
    aside: Vec2,
    shoved: bool,
}

fn slide_gates(
    mut gates: OrderedQuery<(&mut Gate, &Staggered, &mut Transform)>,
    mut events: ResMut<TickEvents>,
) {
    for (mut gate, staggered, mut transform) in &mut gates {
        let at = transform.translation.xy();
        if !gate.shoved && staggered.opened_by(JoltCause::Surge).is_some() {
            gate.shoved = true;
            events.write(SimEventKind::Signalled(MachineSound::Slide).at_rest(at));
        }
        if gate.shoved && at != gate.aside {
            transform.translation = at.move_towards(gate.aside, gate.spec.speed * DT).extend(0.0);
        }
    }
}
