//! Raids: waves that are announced, fought, and followed by a rest and a repair.

use bevy::prelude::*;

use super::machines::{self, SwimAi};
use super::{Dive, Pickup};
use crate::content::{PickupKind, RaidPlan, Sea, SeaIndex};
use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::math::rails::BodyId;
use crate::sim::combat::Health;
use crate::sim::*;

/// Seconds for which the places where a wave will come are shown.
const WARNING: f32 = 1.8;
/// Each of a squad stands this many radians round from the last, which packs them like seeds.
const GOLDEN_ANGLE: f32 = 2.4;
/// Seconds out of the water that wreck a raider.
const DRY_LIFE: f32 = 12.0;

/// The stage of each of the sea's raids.
#[derive(Resource, Deref)]
pub struct Raids(Vec<RaidStage>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RaidStage {
    Waiting,
    /// With `progress` from 0 to 1.
    Coming {
        wave: usize,
        progress: f32,
    },
    Fighting {
        wave: usize,
    },
    /// Before `wave`.
    Resting {
        wave: usize,
        left: f32,
    },
    Repelled,
}

impl RaidStage {
    /// The index of the wave that is here or next, while the raid is on.
    pub fn wave(self) -> Option<usize> {
        match self {
            Self::Coming { wave, .. } | Self::Fighting { wave } | Self::Resting { wave, .. } => {
                Some(wave)
            }
            Self::Waiting | Self::Repelled => None,
        }
    }
}

/// With the index of its raid.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Raider(pub usize);

impl Raids {
    pub(super) fn new(sea: &Sea, planet: BodyId, progress: &Progress) -> Self {
        let stage = |index| match progress.repelled.contains(&SeaIndex { planet, index }) {
            true => RaidStage::Repelled,
            false => RaidStage::Waiting,
        };
        Self((0..sea.raids.len()).map(stage).collect())
    }
}

pub(super) fn advance(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    ship: Single<BodyMotion, With<Ship>>,
    raiders: Query<&Raider>,
    mut raids: ResMut<Raids>,
    mut progress: ResMut<Progress>,
    mut events: MessageWriter<SimEvent>,
) {
    for (index, (stage, plan)) in raids.0.iter_mut().zip(&dive.sea().raids).enumerate() {
        let placed = SeaIndex { planet: dive.planet, index };
        let mut announce = |wave| {
            events.write(SimEventKind::WaveAnnounced.at_rest(plan.at));
            RaidStage::Coming { wave, progress: 0.0 }
        };
        *stage = match *stage {
            RaidStage::Waiting
                if ship.position().distance(plan.at) < plan.radius
                    && progress.is_due(placed, &session.mission) =>
            {
                announce(0)
            }
            RaidStage::Coming { wave, progress } if progress < 1.0 => {
                RaidStage::Coming { wave, progress: progress + DT / WARNING }
            }
            RaidStage::Coming { wave, .. } => {
                send_wave(&mut commands, &session, &dive, (index, plan), wave, ship.position());
                RaidStage::Fighting { wave }
            }
            RaidStage::Fighting { wave } if !raiders.iter().any(|raider| raider.0 == index) => {
                let left = Some(session.tuning().pickups.lasts);
                commands.spawn(Pickup { kind: PickupKind::Repair, left }.at(plan.at));
                if wave + 1 < plan.waves.len() {
                    RaidStage::Resting { wave: wave + 1, left: plan.rest }
                } else {
                    progress.repelled.insert(placed);
                    RaidStage::Repelled
                }
            }
            RaidStage::Resting { wave, left } if left > 0.0 => {
                RaidStage::Resting { wave, left: left - DT }
            }
            RaidStage::Resting { wave, .. } => announce(wave),
            unchanged => unchanged,
        };
    }
}

/// A raider thrown ashore may be out of reach, and must not hold up its raid for good.
pub(super) fn dry_out(
    dive: Res<Dive>,
    mut raiders: Query<(&mut Health, &Transform), With<Raider>>,
) {
    for (mut health, transform) in &mut raiders {
        if transform.translation.y > dive.level {
            health.wear(DT / DRY_LIFE);
        }
    }
}

fn send_wave(
    commands: &mut Commands,
    session: &Session,
    dive: &Dive,
    (index, plan): (usize, &RaidPlan),
    wave: usize,
    ship: Vec2,
) {
    for squad in &plan.waves[wave] {
        let (kind, post) = (squad.kind.id, plan.at);
        let radius = session.catalog[kind].radius;
        for place in (0..squad.count).map(|place| place as f32) {
            let offset = Vec2::from_angle(place * GOLDEN_ANGLE) * place.sqrt() * radius * 2.2;
            let rock = &dive.sea().terrain().field;
            let spread = Some(squad.at + offset).filter(|at| rock.is_clear(squad.at, *at, 0.0));
            let position = rock.push_clear(spread.unwrap_or(squad.at), radius);
            commands.queue(move |world: &mut World| {
                let arriving = Motion { position, velocity: offset };
                let mut raider = machines::spawn(world, kind, None, arriving);
                if let Some(mut ai) = raider.insert(Raider(index)).get_mut::<SwimAi>() {
                    ai.send_to(post, ship);
                }
                world.write_message(SimEventKind::EnemyArrived.at_rest(position));
            });
        }
    }
}
