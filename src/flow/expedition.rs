//! The Expedition: one generated world after another, on one hull.

use bevy::prelude::*;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::AfterStep;
use super::{MissionList, Playing, Screen, launch};
use crate::content::StableId;
use crate::content::{MissionSource, StatModifiers};
use crate::sim::PlayerAccess;
use crate::sim::{Outcome, Progress, RunStats, Session, Vitals};
use crate::storage::Career;

/// Retries in a whole run.
pub const SPARES: u32 = 3;
/// A pilot stops after this many worlds.
const PILOTS_RUN: u32 = 3;
/// The carrier sends nobody on with less hull or fuel than this.
const LEAST: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedPostUpdate,
        follow.in_set(AfterStep::Expedition).run_if(resource_exists::<Expedition>),
    );
}

/// Exists for as long as a run does. It holds what earlier worlds have left to this one.
#[derive(Resource, Clone, Default)]
pub struct Expedition {
    pub(super) upgrades: Vec<StableId>,
    banked: u32,
    /// By seat.
    pub(super) vitals: Option<Vec<Vitals>>,
    pub(super) stats: RunStats,
}

pub fn score(world: &World) -> Option<u32> {
    let (run, progress) = (world.get_resource::<Expedition>()?, world.resource::<Progress>());
    let crew = progress.crew_saved(&world.resource::<Session>().mission);
    let won = u32::from(progress.outcome == Some(Outcome::Won)) * number(world)?;
    Some(run.banked + crew * 100 + (progress.fish_saved() + progress.fish_freed) / 10 + won * 500)
}

fn number(world: &World) -> Option<u32> {
    match world.resource::<Playing>().source {
        MissionSource::Expedition { world, .. } => Some(world),
        _ => None,
    }
}

/// Three upgrades that the ship lacks. The seed picks them, so a shared run is the same run.
pub(super) fn offers(world: &World) -> Vec<StatModifiers> {
    let owned = &world.resource::<Expedition>().upgrades;
    let all = &world.resource::<MissionList>().library.catalog.upgrades;
    let lacking: Vec<_> = all.iter().filter(|it| !owned.contains(&it.id())).cloned().collect();
    let seed = world.resource::<Session>().seed ^ u64::from(number(world).unwrap_or(0)) << 48;
    lacking.sample(&mut Pcg32::seed_from_u64(seed), 3).cloned().collect()
}

/// On to the next world, with an upgrade or else with the hull mended.
pub(super) fn advance(world: &mut World, upgrade: Option<StableId>) {
    let (MissionSource::Expedition { seed, world: number }, Some(banked)) =
        (world.resource::<Playing>().source.clone(), score(world))
    else {
        return;
    };
    let refit = |left: &Vitals| Vitals {
        fuel: left.fuel.max(LEAST),
        hull: if upgrade.is_some() { left.hull.max(LEAST) } else { 1.0 },
        ..*left
    };
    let (vitals, stats) = (world.each_player().map(refit).collect(), *world.resource::<RunStats>());
    let mut run = world.resource_mut::<Expedition>();
    run.upgrades.extend(upgrade);
    (run.banked, run.vitals, run.stats) = (banked, Some(vitals), stats);
    launch::start(world, MissionSource::Expedition { seed, world: number + 1 });
}

/// Runs after each step, so that no frame ends on a pilot's win before its last.
fn follow(world: &mut World) {
    let Some(outcome) = world.resource::<Progress>().outcome else { return };
    if let Some(score) =
        score(world).filter(|score| *score > world.resource::<Career>().expedition_best)
    {
        world.resource_mut::<Career>().expedition_best = score;
    }
    let flies_on = !world.resource::<Playing>().has_player() && number(world) < Some(PILOTS_RUN);
    if outcome == Outcome::Won && flies_on {
        let upgrade = offers(world).pop().filter(|_| world.primary::<Vitals>().hull > 0.6);
        advance(world, upgrade.map(|it| it.id()));
        world.resource_mut::<NextState<Screen>>().reset();
    }
}
