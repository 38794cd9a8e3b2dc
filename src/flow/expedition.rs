//! The Expedition: one generated world after another, on one hull.

use bevy::prelude::*;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::AfterStep;
use super::{MissionList, Playing, Screen, launch};
use crate::content::Landfall;
use crate::content::StableId;
use crate::content::{MissionSource, StatModifiers};
use crate::sim::PlayerAccess;
use crate::sim::{Checkpoint, SavedCheckpoint};
use crate::sim::{Outcome, Progress, RunStats, Session, Vitals};
use crate::storage::Career;
use crate::storage::SavedRun;

/// Retries in a whole run.
pub const SPARES: u32 = 3;
/// A pilot stops after this many worlds.
const PILOTS_RUN: u32 = 3;
/// The carrier sends nobody on with less hull or fuel than this.
const LEAST: f32 = 0.35;

/// The run is saved again for each loss of this much hull.
const NOTABLE_HARM: f32 = 0.05;
/// A save is taken to be no farther on than this world.
const FARTHEST: u32 = 10_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedPostUpdate,
        (keep, follow).chain().in_set(AfterStep::Expedition).run_if(resource_exists::<Expedition>),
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

impl Expedition {
    pub fn score(&self, world: u32, session: &Session, progress: &Progress) -> u32 {
        let crew = progress.crew_saved(&session.mission);
        let won = u32::from(progress.outcome == Some(Outcome::Won)) * world;
        let earned = crew * 100
            + (progress.fish_saved() + progress.fish_freed) / 10
            + won.saturating_mul(500);
        self.banked.saturating_add(earned)
    }
}

pub fn score(world: &World) -> Option<u32> {
    let number = world.resource::<Playing>().landfall()?.world;
    Some(world.get_resource::<Expedition>()?.score(number, world.resource(), world.resource()))
}

/// The same for everybody, from midnight to midnight UTC.
pub(super) fn seed_of_the_day() -> u32 {
    let day = crate::platform::unix_time().as_secs() / 86_400;
    // A step that shares no factor with the number of seeds goes through them all.
    (day * 7919 % 10_000) as u32
}

/// A world that the run can go on to, and what the ship is given for it.
pub(super) struct Offer {
    pub landfall: Landfall,
    /// Without one, the hull is mended.
    pub upgrade: Option<StatModifiers>,
}

/// Three with upgrades that the ship lacks, and one without. The seed picks them, so a shared run is the same run.
pub(super) fn offers(world: &World) -> Vec<Offer> {
    let Some(here) = world.resource::<Playing>().landfall() else { return Vec::new() };
    let owned = &world.resource::<Expedition>().upgrades;
    let all = &world.resource::<MissionList>().library.catalog.upgrades;
    let lacking: Vec<_> = all.iter().filter(|it| !owned.contains(&it.id())).cloned().collect();
    let rng = &mut Pcg32::seed_from_u64(here.seed ^ u64::from(here.world) << 48);
    let upgrades = lacking.sample(rng, usize::from(Landfall::ROUTES) - 1).cloned().map(Some);
    // With nothing left to fit there is still a choice.
    let mending = std::iter::repeat_n(None, if lacking.is_empty() { 2 } else { 1 });
    (0..)
        .zip(upgrades.chain(mending))
        .map(|(route, upgrade)| Offer { landfall: here.next(route), upgrade })
        .collect()
}

pub(super) fn advance(world: &mut World, Offer { landfall, upgrade }: &Offer) {
    let Some(banked) = score(world) else { return };
    let refit = |left: &Vitals| Vitals {
        fuel: left.fuel.max(LEAST),
        hull: if upgrade.is_some() { left.hull.max(LEAST) } else { 1.0 },
        ..*left
    };
    let (vitals, stats) = (world.each_player().map(refit).collect(), *world.resource::<RunStats>());
    let mut run = world.resource_mut::<Expedition>();
    run.upgrades.extend(upgrade.as_ref().map(StatModifiers::id));
    (run.banked, run.vitals, run.stats) = (banked, Some(vitals), stats);
    launch::start(world, MissionSource::Expedition(*landfall));
}

/// Runs after each step, so that no frame ends on a pilot's win before its last.
fn follow(world: &mut World) {
    let Some(outcome) = world.resource::<Progress>().outcome else { return };
    let is_pair = world.resource::<RunStats>().is_pair;
    let best = world.resource::<Career>().best_expedition(is_pair);
    match score(world).filter(|score| *score > best) {
        Some(score) if is_pair => world.resource_mut::<Career>().pair_expedition_best = Some(score),
        Some(score) => world.resource_mut::<Career>().expedition_best = score,
        None => {}
    }
    let playing = world.resource::<Playing>();
    let flies_on =
        !playing.has_player() && playing.landfall().is_some_and(|it| it.world < PILOTS_RUN);
    if outcome == Outcome::Won && flies_on {
        let is_sound = world.primary::<Vitals>().hull > 0.6;
        let offers = offers(world);
        if let Some(offer) =
            offers.iter().rfind(|it| it.upgrade.is_some() == is_sound).or(offers.last())
        {
            advance(world, offer);
            world.resource_mut::<NextState<Screen>>().reset();
        }
    }
}

/// Keeps the run in the career, at each checkpoint and whenever leaving would otherwise undo something.
fn keep(
    (playing, run, session): (Res<Playing>, Res<Expedition>, Res<Session>),
    (checkpoint, progress, stats): (Res<Checkpoint>, Res<Progress>, Res<RunStats>),
    players: Query<&Vitals>,
    mut career: ResMut<Career>,
    mut kept: Local<(Option<Outcome>, f32)>,
) {
    let Some(landfall) = playing.landfall() else { return };
    let hull = players.iter().map(|it| it.hull).fold(0.0, f32::max);
    if !checkpoint.is_changed() && kept.0 == progress.outcome && kept.1 - hull < NOTABLE_HARM {
        return;
    }
    *kept = (progress.outcome, hull);
    let is_lost = progress.outcome == Some(Outcome::Lost);
    let mut spent = *stats;
    spent.retries += u32::from(is_lost);
    career.expedition = (!is_lost || session.allows_retry(&stats)).then(|| SavedRun {
        seed: landfall.seed.cast_signed(),
        world: landfall.world,
        route: landfall.route,
        upgrades: run.upgrades.clone(),
        banked: run.banked,
        hull: if is_lost { 1.0 } else { hull },
        checkpoint: SavedCheckpoint::new(&checkpoint, spent, &session.mission),
    });
}

/// Takes up the run in hand at its latest checkpoint.
pub(super) fn carry_on(world: &mut World) {
    let Some(saved) = world.resource::<Career>().expedition.clone() else { return };
    let landfall = Landfall {
        seed: saved.seed.cast_unsigned(),
        world: saved.world.clamp(1, FARTHEST),
        route: saved.route,
    };
    let SavedRun { upgrades, banked, hull, checkpoint, .. } = saved;
    world.insert_resource(Expedition { upgrades, banked, vitals: None, stats: checkpoint.stats });
    launch::start(world, MissionSource::Expedition(landfall));
    if world.resource::<Playing>().landfall() == Some(landfall) {
        let seed = world.resource::<Session>().seed;
        super::career::resume(world, &checkpoint, seed);
        world.change_players(|_, vitals: &mut Vitals| {
            vitals.hull = vitals.hull.min(hull.max(NOTABLE_HARM))
        });
    }
}
