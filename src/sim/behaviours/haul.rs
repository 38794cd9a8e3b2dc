//! A crane winds a laden net out of the water, stows the catch, and lets the net down again.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, HaulSpec};
use tidewell_math::clock::DT;

use super::trawl::Trawler;
use super::{Act, AddBehaviour, Intake};
use crate::combat::{Enemy, EnemyBuilder, TipControl};
use crate::events::TickEvents;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, MachineSound, OrderedQuery, SimEventKind, Towing};

/// The share of its rope that is still out when the net is up.
const WOUND_IN_SHARE: f32 = 0.28;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Hauls, attach)
        .add_systems(SimTick, haul_nets.in_set(Act(BehaviourKind::Hauls)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Hauls(spec) = behaviour else { return };
    enemy.tactics.tip = None;
    enemy.offer_tip(TipControl::Fire, "Cut the net, and the crane falls");
    enemy.entity.insert(Haul {
        spec: HaulSpec { warning: enemy.scaled_warning(spec.warning), ..*spec },
        seconds: None,
    });
}

/// The state of a crane that winds in its net when the net is full.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Haul {
    spec: HaulSpec,
    /// Seconds since its net became full, or `None` while the net is still filling.
    seconds: Option<f32>,
}

impl Haul {
    /// How far through its warning it is, from 0 to 1. It stays at 1 while it winds.
    pub fn warning(&self) -> Option<f32> {
        self.seconds.map(|it| (it / self.spec.warning).min(1.0))
    }
}

fn haul_nets(
    mut cranes: OrderedQuery<(
        &Enemy,
        &mut Haul,
        &mut Trawler,
        Option<&mut Intake>,
        Option<&Towing>,
        BodyMotion,
    )>,
    mut nets: OrderedQuery<&mut Intake, Without<Haul>>,
    mut events: ResMut<TickEvents>,
) {
    for (enemy, mut haul, mut trawler, hold, towing, body) in &mut cranes {
        let (spec, net) = (haul.spec, towing.and_then(|net| nets.get_mut(**net).ok()));
        let mut signal = |signal| events.write(SimEventKind::Signalled(signal).at(body.motion()));
        haul.seconds = match (net.filter(|_| enemy.is_awake()), haul.seconds) {
            (Some(net), None) if net.caught().len() >= spec.load => {
                signal(MachineSound::HaulWarning);
                Some(0.0)
            }
            (Some(mut net), Some(seconds)) if seconds > spec.warning + spec.seconds => {
                hold.into_iter().for_each(|mut hold| hold.take_catch_of(&mut net));
                None
            }
            (Some(_), Some(seconds)) => {
                if (seconds..seconds + DT).contains(&spec.warning) {
                    signal(MachineSound::Haul);
                }
                Some(seconds + DT)
            }
            _ => None,
        };
        let wound =
            haul.seconds.map_or(0.0, |it| ((it - spec.warning) / spec.seconds).clamp(0.0, 1.0));
        trawler.paid_out = 1.0.lerp(WOUND_IN_SHARE, wound);
    }
}
