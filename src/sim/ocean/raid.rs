//! Raids: waves that are announced, fought, and followed by a rest and a repair.

use bevy::prelude::*;

use super::machines::{self, Prowler};
use super::{Dive, Pickup};
use crate::content::{Boon, Placed, RaidPlan, Sea};
use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::math::rails::BodyId;
use crate::sim::combat::Armour;
use crate::sim::*;

/// Seconds for which the places where a wave will come are shown.
const WARNING: f32 = 1.8;
/// Each of a squad stands this many radians round from the last, which packs them like seeds.
const GOLDEN_ANGLE: f32 = 2.4;
/// Seconds out of the water that wreck a raider.
const DRY_LIFE: f32 = 12.0;

/// The stage of each of the sea's raids.
#[derive(Resource, Deref)]
pub struct Raids(Vec<Stage>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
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

impl Stage {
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
        let stage = |index| match progress.repelled.contains(&Placed { planet, index }) {
            true => Stage::Repelled,
            false => Stage::Waiting,
        };
        Self((0..sea.raids.len()).map(stage).collect())
    }
}

pub(super) fn advance(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    ship: Single<Kinetics, With<Ship>>,
    raiders: Query<&Raider>,
    mut raids: ResMut<Raids>,
    mut progress: ResMut<Progress>,
    mut cues: MessageWriter<Cue>,
) {
    for (index, (stage, plan)) in raids.0.iter_mut().zip(&dive.sea().raids).enumerate() {
        let placed = Placed { planet: dive.planet, index };
        let mut announce = |wave| {
            cues.write(Happening::WaveAnnounced.at_rest(plan.at));
            Stage::Coming { wave, progress: 0.0 }
        };
        *stage = match *stage {
            Stage::Waiting
                if ship.position().distance(plan.at) < plan.radius
                    && progress.is_due(placed, &session.mission) =>
            {
                announce(0)
            }
            Stage::Coming { wave, progress } if progress < 1.0 => {
                Stage::Coming { wave, progress: progress + DT / WARNING }
            }
            Stage::Coming { wave, .. } => {
                send_wave(&mut commands, &session, &dive, (index, plan), wave, ship.position());
                Stage::Fighting { wave }
            }
            Stage::Fighting { wave } if !raiders.iter().any(|raider| raider.0 == index) => {
                let left = Some(session.tuning().pickups.lasts);
                commands.spawn(Pickup { boon: Boon::Repair, left }.at(plan.at));
                if wave + 1 < plan.waves.len() {
                    Stage::Resting { wave: wave + 1, left: plan.rest }
                } else {
                    progress.repelled.insert(placed);
                    Stage::Repelled
                }
            }
            Stage::Resting { wave, left } if left > 0.0 => Stage::Resting { wave, left: left - DT },
            Stage::Resting { wave, .. } => announce(wave),
            unchanged => unchanged,
        };
    }
}

/// A raider thrown ashore may be out of reach, and must not hold up its raid for good.
pub(super) fn dry_out(
    dive: Res<Dive>,
    mut raiders: Query<(&mut Armour, &Transform), With<Raider>>,
) {
    for (mut armour, transform) in &mut raiders {
        if transform.translation.y > dive.level {
            armour.wear(DT / DRY_LIFE);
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
                if let Some(mut prowler) = raider.insert(Raider(index)).get_mut::<Prowler>() {
                    prowler.send_to(post, ship);
                }
                world.write_message(Happening::EnemyArrived.at_rest(position));
            });
        }
    }
}
