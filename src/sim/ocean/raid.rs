//! Raids: waves that are announced, fought, and followed by a rest and a repair.

use std::collections::BTreeSet;

use bevy::prelude::*;
use tidewell_content::{PickupKind, RaidPlan, Sea, SeaIndex, SeaList, Task};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::{Dive, Pickup};
use crate::combat::{Alert, Enemy, Health, Origin, SpawnEnemy, Staggered, Tactics};
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{
    LastingState, OrderedQuery, Players, Progress, SavedCheckpoint, Session, Ships, SimEventKind,
    StableIds,
};

/// Seconds for which the places where a wave will come are shown.
const WARNING_SECONDS: f32 = 1.8;
/// Each of a squad stands this many radians round from the last, which packs them like seeds.
const GOLDEN_ANGLE: f32 = 2.4;
/// A wave waits if it would put more raiders than this in the sea, unless its raid is the goal.
const MOST_RAIDERS: usize = 120;
/// Seconds out of the water that wreck a raider.
const DRY_OUT_SECONDS: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, (dry_out, advance_raids).chain().in_set(OceanSystems::AdvanceRaids));
}

/// The stage of each of the sea's raids.
#[derive(Resource, Deref)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Raids(Vec<RaidStage>);

/// How far one raid has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub enum RaidStage {
    /// The raid has not begun.
    Waiting,
    /// A wave has been announced, and the places where it will appear are shown.
    Coming {
        /// The index of the wave that is coming.
        wave: usize,
        /// How much of the warning has passed, from 0 to 1.
        progress: f32,
    },
    /// A wave is in the sea.
    Fighting {
        /// The index of that wave.
        wave: usize,
    },
    /// A wave has been destroyed, and the next is not yet announced.
    Resting {
        /// The index of the next wave.
        wave: usize,
        /// Seconds until it is announced.
        left: f32,
    },
    /// Every wave has been destroyed.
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

impl Raids {
    pub(super) fn new(sea: &Sea, planet: BodyId, progress: &Progress) -> Self {
        let stage = |index| match progress.repelled.contains(&SeaIndex { planet, index }) {
            true => RaidStage::Repelled,
            false => RaidStage::Waiting,
        };
        Self((0..sea.raids.len()).map(stage).collect())
    }
}

fn advance_raids(
    mut commands: Commands,
    session: Res<Session>,
    dive: Res<Dive>,
    (ships, players): (Ships, Res<Players>),
    enemies: OrderedQuery<&Enemy>,
    mut raids: ResMut<Raids>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    let mut raiders_alive =
        enemies.iter().filter(|enemy| matches!(enemy.origin, Origin::Raid(_))).count();
    for (index, (stage, plan)) in raids.0.iter_mut().zip(&dive.sea().raids).enumerate() {
        let placed = SeaIndex { planet: dive.planet, index };
        let Some(ship) = ships.nearest(plan.at).map(|ship| ship.motion.position) else { break };
        let odds = super::pair::odds(&players);
        let size = |wave: usize| {
            plan.waves[wave].iter().map(|it| squad_size(it.count, odds)).sum::<usize>()
        };
        let awaits = |task: &Task| matches!(task, Task::Repel(goal) if goal.raid.id == placed);
        let is_goal = progress.task(&session.mission).is_some_and(awaits);
        // A raid that a goal names waits for that goal.
        let is_due = is_goal || !progress.tasks_left(&session.mission).any(awaits);
        let is_called = (progress.staged.has_arrived(&session.mission, SeaList::Raids, placed))
            .unwrap_or(ship.distance(plan.at) < plan.radius);
        let mut announce = |wave| {
            events.write(SimEventKind::WaveAnnounced.at_rest(plan.at));
            RaidStage::Coming { wave, progress: 0.0 }
        };
        *stage = match *stage {
            RaidStage::Waiting if is_called && is_due => announce(0),
            RaidStage::Coming { wave, progress } if progress < 1.0 => {
                RaidStage::Coming { wave, progress: progress + DT / WARNING_SECONDS }
            }
            // Only so many are in the sea at once, but the raid that is the goal never waits.
            RaidStage::Coming { wave, .. }
                if raiders_alive + size(wave) <= MOST_RAIDERS || is_goal =>
            {
                raiders_alive += size(wave);
                for raider in raiders(&session, &dive, (index, plan), (wave, odds), ship) {
                    events.write(SimEventKind::EnemyArrived.at_rest(raider.motion.position));
                    commands.queue(raider);
                }
                RaidStage::Fighting { wave }
            }
            RaidStage::Fighting { wave }
                if enemies.iter().all(|enemy| enemy.origin != Origin::Raid(index)) =>
            {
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

/// A machine that is thrown ashore may be out of reach, and must not hold up a goal for good.
fn dry_out(
    (session, dive): (Res<Session>, Res<Dive>),
    mut enemies: OrderedQuery<(&Enemy, &Tactics, &Staggered, &mut Health, &Transform)>,
) {
    for (enemy, tactics, staggered, mut health, transform) in &mut enemies {
        let (at, radius) = (transform.translation.xy(), session.catalog[enemy.kind].radius);
        let is_ashore = match tactics.aloft {
            true => {
                dive.depth(at) < -radius / 2.0
                    && dive.sea().terrain().field().distance(at) < radius * 1.2
            }
            false => at.y > dive.level,
        };
        if is_ashore && (staggered.adrift || matches!(enemy.origin, Origin::Raid(_))) {
            health.lose_share_ignoring_seal(DT / DRY_OUT_SECONDS);
        }
    }
}

fn squad_size(count: u32, odds: f32) -> usize {
    (count as f32 * odds) as usize
}

fn raiders(
    session: &Session,
    dive: &Dive,
    (index, plan): (usize, &RaidPlan),
    (wave, odds): (usize, f32),
    ship: Vec2,
) -> impl Iterator<Item = SpawnEnemy> {
    let (rock, alert) = (dive.sea().terrain().field(), Some(Alert { post: plan.at, ship }));
    plan.waves[wave].iter().flat_map(move |squad| {
        let radius = session.catalog[squad.kind.id].radius;
        (0..squad_size(squad.count, odds)).map(|place| place as f32).map(move |place| {
            let offset = Vec2::from_angle(place * GOLDEN_ANGLE) * place.sqrt() * radius * 2.2;
            let spread = Some(squad.at + offset).filter(|at| rock.is_clear(squad.at, *at, 0.0));
            let position = rock.push_clear(spread.unwrap_or(squad.at), radius);
            let motion = Motion { position, velocity: offset };
            SpawnEnemy { kind: squad.kind.id, origin: Origin::Raid(index), motion, alert }
        })
    })
}

/// The raids whose every wave has been defeated.
#[derive(Clone, Debug, Default, Deref, DerefMut)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub struct RepelledRaids(BTreeSet<SeaIndex>);

impl LastingState for RepelledRaids {
    fn save(&self, ids: StableIds, saved: &mut SavedCheckpoint) {
        saved.repelled = ids.of_things(SeaList::Raids, self);
    }

    fn restore(saved: &SavedCheckpoint, ids: StableIds) -> Option<Self> {
        ids.find_things(SeaList::Raids, &saved.repelled).map(Self)
    }
}
