//! The Expedition: one generated world after another, on one hull.

use bevy::prelude::*;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use tidewell_content::{ExpeditionWorld, MissionSource, StableId, StatModifiers};
use tidewell_platform as platform;
use tidewell_sim::{
    Checkpoint, Hulls, Outcome, PlayerAccess, Progress, RunStats, SavedCheckpoint, SeatedHulls,
    Session, Vitals,
};

use super::records::RunDifficulty;
use super::saving::{Running, RunningSave};
use super::{AfterStep, MissionList, Notices, Playing, Screen, launch};
use crate::storage::{Career, SavedRun, Store};

/// Retries in a whole run.
pub const SPARES: u32 = 3;
/// A pilot stops after this many worlds.
const PILOTS_RUN: u32 = 3;
/// The carrier sends nobody on with less hull or fuel than this.
const LEAST: f32 = 0.35;

/// The run is saved at once for each loss of this much hull.
const NOTABLE_HARM: f32 = 0.05;
/// The most runs that stay set aside, so that `progress.toml` keeps well within its limit.
const MOST_SET_ASIDE: usize = 20;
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
    /// The easiest that the earlier worlds were played on.
    pub(super) difficulty: Option<StableId>,
    /// As [`SavedRun::started`].
    started: i64,
}

fn microseconds_now() -> i64 {
    platform::unix_time().as_micros() as i64
}

impl Expedition {
    pub(super) fn starting_now() -> Self {
        Self { started: microseconds_now(), ..default() }
    }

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
    let day = platform::unix_time().as_secs() / 86_400;
    // A step that shares no factor with the number of seeds goes through them all.
    (day * 7919 % 10_000) as u32
}

/// A world that the run can go on to, and what the ship is given for it.
pub(super) struct Offer {
    pub landfall: ExpeditionWorld,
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
    let upgrades = lacking.sample(rng, usize::from(ExpeditionWorld::ROUTES) - 1).cloned().map(Some);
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
    let difficulty = world.resource::<RunDifficulty>().0.clone();
    let mut run = world.resource_mut::<Expedition>();
    run.difficulty = Some(difficulty);
    run.upgrades.extend(upgrade.as_ref().map(StatModifiers::id));
    (run.banked, run.vitals, run.stats) = (banked, Some(vitals), stats);
    launch::start(world, MissionSource::Expedition(*landfall));
}

/// Runs after each step, so that no frame ends on a pilot's win before its last.
fn follow(world: &mut World) {
    let Some(outcome) = world.resource::<Progress>().outcome else { return };
    let stats = world.resource::<RunStats>();
    let class = world.resource::<RunDifficulty>().class(stats);
    let best = world.resource::<Career>().best_expedition(&class);
    if let Some(score) = score(world).filter(|score| *score > best && !stats.partial) {
        world.resource_mut::<Career>().add_expedition_score(class, score);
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

/// The state of the run when it was last put into the career.
#[derive(Default)]
struct Kept {
    outcome: Option<Outcome>,
    hull: f32,
}

/// Keeps the run in the career, at each checkpoint and whenever leaving would otherwise undo something.
fn keep(
    (playing, run, session): (Res<Playing>, Res<Expedition>, Res<Session>),
    (checkpoint, progress, stats): (Res<Checkpoint>, Res<Progress>, Res<RunStats>),
    (difficulty, store): (Res<RunDifficulty>, Res<Store>),
    (seated, players): (SeatedHulls, Query<&Vitals>),
    mut career: ResMut<Career>,
    mut running: ResMut<Running>,
    mut notices: ResMut<Notices>,
    mut kept: Local<Kept>,
) {
    let Some(landfall) = playing.landfall() else { return };
    let hull = seated.get().soundest();
    kept.hull = kept.hull.max(hull);
    if !checkpoint.is_changed()
        && kept.outcome == progress.outcome
        && kept.hull - hull < NOTABLE_HARM
    {
        return;
    }
    *kept = Kept { outcome: progress.outcome, hull };
    running.0 = progress.outcome.is_none().then_some(RunningSave::Expedition);

    let saved = |checkpoint: &Checkpoint, stats: RunStats, hulls: Hulls| SavedRun {
        seed: landfall.seed.cast_signed(),
        started: Some(run.started),
        world: landfall.world,
        route: landfall.route,
        upgrades: run.upgrades.clone(),
        banked: run.banked,
        difficulty: Some(difficulty.0.clone()),
        hull: hulls.first,
        partner_hull: hulls.second,
        checkpoint: SavedCheckpoint::new(checkpoint, stats, &session.mission),
    };
    let latest = match progress.outcome {
        None => Some(saved(&checkpoint, *stats, seated.get())),
        Some(Outcome::Won) => {
            let vitals: Vec<_> = players.iter().copied().collect();
            Some(saved(&checkpoint.at_win(&progress, &vitals), *stats, seated.get()))
        }
        // Leaving a wreck is a retry, and going on gives the hull that a retry would.
        Some(Outcome::Lost) => session.allows_retry(&stats).then(|| {
            let mut spent = *stats;
            spent.retries += 1;
            saved(&checkpoint, spent, Hulls::default())
        }),
    };
    let replaced = std::mem::replace(&mut career.expedition, latest);
    if let Some(other) = replaced.filter(|it| it.started != Some(run.started) && store.is_lasting())
    {
        let described = other.describe();
        if set_aside(&mut career, other, &mut notices) {
            notices.show(format!(
                "{described} is set aside. The Expedition's page can go on with it."
            ));
        }
    }
}

/// Returns whether `run` was worth keeping.
pub(super) fn set_aside(career: &mut Career, run: SavedRun, notices: &mut Notices) -> bool {
    let is_kept = career.set_aside_expedition(run);
    let runs = &mut career.expeditions_set_aside;
    let least_far = (0..runs.len().saturating_sub(1)).min_by_key(|index| runs[*index].world);
    if let Some(index) = least_far.filter(|_| is_kept && runs.len() > MOST_SET_ASIDE) {
        let ended = runs.remove(index).describe();
        notices
            .show(format!("{ended} has ended, since only {MOST_SET_ASIDE} runs can be set aside."));
    }
    is_kept
}

/// Whether the Expedition that has just begun is of the same seed as the saved one.
pub(super) fn has_saved_run_of_this_seed(world: &World) -> bool {
    let (saved, here) =
        (&world.resource::<Career>().expedition, world.resource::<Playing>().landfall());
    saved.as_ref().zip(here).is_some_and(|(saved, here)| saved.seed.cast_unsigned() == here.seed)
}

/// Makes a run that was set aside the one in hand, and goes on with it.
pub(super) fn take_up(world: &mut World, chosen: &SavedRun) {
    let mut career = world.resource_mut::<Career>();
    career.expeditions_set_aside.retain(|run| run != chosen);
    if let Some(other) = career.expedition.replace(chosen.clone()) {
        career.set_aside_expedition(other);
    }
    carry_on(world);
}

/// Takes up the run in hand at its latest checkpoint, or at the choice of the next world.
pub(super) fn carry_on(world: &mut World) {
    let Some(saved) = &mut world.resource_mut::<Career>().into_inner().expedition else { return };
    let started = *saved.started.get_or_insert_with(microseconds_now);
    let SavedRun {
        seed,
        world: number,
        route,
        upgrades,
        banked,
        difficulty,
        hull,
        partner_hull,
        checkpoint,
        ..
    } = saved.clone();
    let landfall =
        ExpeditionWorld { seed: seed.cast_unsigned(), world: number.clamp(1, FARTHEST), route };
    let stats = checkpoint.stats;
    let run = Expedition { upgrades, banked, vitals: None, stats, difficulty, started };
    world.insert_resource(run.clone());
    launch::start(world, MissionSource::Expedition(landfall));
    if world.resource::<Playing>().landfall() != Some(landfall) {
        return;
    }
    super::career::resume(world, &checkpoint, landfall.seed, run.difficulty.as_ref());
    // Starting a first world has begun a new run.
    world.insert_resource(run);
    let believable = |hull: f32| if (0.0..=1.0).contains(&hull) { hull } else { 0.0 };
    let hulls = Hulls { first: believable(hull), second: partner_hull.map(believable) };
    if hulls.soundest() > 0.0 {
        hulls.apply(world);
    }
}
