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

use super::next_run::{NextRun, PrepareRun};
use super::records::RunDifficulty;
use super::saving::{ActiveSave, SaveSlot};
use super::{AfterStep, MissionList, Notices, Playing, Screen, launch};
use crate::storage::{Career, SavedRun, Store};

/// The number of retries that a whole run allows.
pub const RETRIES_PER_RUN: u32 = 3;
/// A pilot stops after this many worlds.
const PILOT_WORLDS: u32 = 3;
/// The least hull and fuel that a ship takes to the next world, as a share from 0 to 1.
const MIN_AFTER_REFIT: f32 = 0.35;

/// The run is saved at once each time that it loses this share of a hull.
const DAMAGE_WORTH_SAVING: f32 = 0.05;
/// The most runs that stay set aside, so that `progress.toml` keeps well within its limit.
const MOST_SET_ASIDE: usize = 20;
/// The highest world number that is accepted from a save.
const MAX_WORLD: u32 = 10_000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PrepareRun, prepare_world);
    app.add_systems(
        FixedPostUpdate,
        (save_run_to_career, handle_outcome)
            .chain()
            .in_set(AfterStep::Expedition)
            .run_if(resource_exists::<Expedition>),
    );
}

/// What the earlier worlds of an Expedition have left to the current one. The resource exists for
/// as long as the run does.
#[derive(Resource, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Expedition {
    /// The upgrades that have been fitted during this run.
    pub(super) upgrades: Vec<StableId>,
    /// The score of the earlier worlds.
    banked: u32,
    /// The fuel and hull that each player arrives with, by seat.
    pub(super) vitals: Option<Vec<Vitals>>,
    /// The time and the counts of the earlier worlds.
    pub(super) stats: RunStats,
    /// The easiest difficulty that the earlier worlds were played on.
    pub(super) difficulty: Option<StableId>,
    /// When the run began, in microseconds of Unix time.
    started: i64,
}

fn microseconds_now() -> i64 {
    platform::unix_time().as_micros() as i64
}

impl Expedition {
    /// Returns a default run, stamped with the current time in microseconds.
    pub(super) fn starting_now() -> Self {
        Self { started: microseconds_now(), ..default() }
    }

    /// The run's score: that of the earlier worlds, and what has been earned so far in the current
    /// one. `world` is the current world's number, from 1.
    pub fn score(&self, world: u32, session: &Session, progress: &Progress) -> u32 {
        let crew = progress.crew_saved(&session.mission);
        let won = u32::from(progress.outcome == Some(Outcome::Won)) * world;
        let earned = crew * 100
            + (progress.fish_saved() + progress.fish.freed) / 10
            + won.saturating_mul(500);
        self.banked.saturating_add(earned)
    }
}

/// The score of the Expedition that is being played, or `None` outside an Expedition.
pub fn score(world: &World) -> Option<u32> {
    let number = world.resource::<Playing>().expedition_world()?.world;
    Some(world.get_resource::<Expedition>()?.score(number, world.resource(), world.resource()))
}

/// Today's seed, which is the same for everybody from midnight to midnight UTC.
pub(super) fn seed_of_the_day() -> u32 {
    let day = platform::unix_time().as_secs() / 86_400;
    // A step that shares no factor with the number of seeds goes through them all.
    (day * 7919 % 10_000) as u32
}

/// A world that the run can go on to, and what the ship is given for it.
pub(super) struct RouteOffer {
    pub expedition_world: ExpeditionWorld,
    /// The upgrade that is fitted. Without one, the hull is mended.
    pub upgrade: Option<StatModifiers>,
}

/// The routes to choose from: three with upgrades that the ship lacks, and one without. The seed
/// picks them, so everybody with that seed has the same choice.
pub(super) fn offers(world: &World) -> Vec<RouteOffer> {
    let Some(here) = world.resource::<Playing>().expedition_world() else { return Vec::new() };
    let owned = &world.resource::<Expedition>().upgrades;
    let all = &world.resource::<MissionList>().library.catalog.upgrades;
    let lacking: Vec<_> = all.iter().filter(|it| !owned.contains(&it.id())).cloned().collect();
    let rng = &mut Pcg32::seed_from_u64(here.seed ^ u64::from(here.world) << 48);
    let upgrades = lacking.sample(rng, usize::from(ExpeditionWorld::ROUTES) - 1).cloned().map(Some);
    // With nothing left to fit there is still a choice.
    let mending = std::iter::repeat_n(None, if lacking.is_empty() { 2 } else { 1 });
    (0..)
        .zip(upgrades.chain(mending))
        .map(|(route, upgrade)| RouteOffer { expedition_world: here.next(route), upgrade })
        .collect()
}

/// Banks the score, refits the ship and starts the world that was offered.
pub(super) fn advance(world: &mut World, RouteOffer { expedition_world, upgrade }: &RouteOffer) {
    let Some(banked) = score(world) else { return };
    let refit = |left: &Vitals| Vitals {
        fuel: left.fuel.max(MIN_AFTER_REFIT),
        hull: if upgrade.is_some() { left.hull.max(MIN_AFTER_REFIT) } else { 1.0 },
        ..*left
    };
    let (vitals, stats) = (world.each_player().map(refit).collect(), *world.resource::<RunStats>());
    let difficulty = world.resource::<RunDifficulty>().0.clone();
    let mut run = world.resource_mut::<Expedition>();
    run.difficulty = Some(difficulty);
    run.upgrades.extend(upgrade.as_ref().map(StatModifiers::id));
    run.banked = banked;
    run.vitals = Some(vitals);
    run.stats = stats;
    launch::start(world, MissionSource::Expedition(*expedition_world));
}

/// Records a new best score, and sends a pilot that has won on to the next world. It runs after
/// each step, so that no frame ends on a pilot's win before its last.
fn handle_outcome(world: &mut World) {
    let Some(outcome) = world.resource::<Progress>().outcome else { return };
    let stats = world.resource::<RunStats>();
    let class = world.resource::<RunDifficulty>().class(stats);
    let best = world.resource::<Career>().best_expedition(&class);
    if let Some(score) = score(world).filter(|score| *score > best && !stats.partial) {
        world.resource_mut::<Career>().add_expedition_score(class, score);
    }
    let playing = world.resource::<Playing>();
    let flies_on = !playing.has_player()
        && playing.expedition_world().is_some_and(|it| it.world < PILOT_WORLDS);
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
struct StateAtLastSave {
    outcome: Option<Outcome>,
    hull: f32,
}

/// Keeps the run in the career, at each checkpoint and whenever leaving would otherwise undo
/// something.
fn save_run_to_career(
    (playing, run, session): (Res<Playing>, Res<Expedition>, Res<Session>),
    (checkpoint, progress, stats): (Res<Checkpoint>, Res<Progress>, Res<RunStats>),
    (difficulty, store): (Res<RunDifficulty>, Res<Store>),
    (seated, players): (SeatedHulls, Query<&Vitals>),
    mut career: ResMut<Career>,
    mut active_save: ResMut<ActiveSave>,
    mut notices: ResMut<Notices>,
    mut at_last_save: Local<StateAtLastSave>,
) {
    let Some(expedition_world) = playing.expedition_world() else { return };
    let hull = seated.get().soundest();
    at_last_save.hull = at_last_save.hull.max(hull);
    if !checkpoint.is_changed()
        && at_last_save.outcome == progress.outcome
        && at_last_save.hull - hull < DAMAGE_WORTH_SAVING
    {
        return;
    }
    *at_last_save = StateAtLastSave { outcome: progress.outcome, hull };
    active_save.0 = progress.outcome.is_none().then_some(SaveSlot::Expedition);

    let saved = |checkpoint: &Checkpoint, stats: RunStats, hulls: Hulls| SavedRun {
        seed: expedition_world.seed.cast_signed(),
        started: Some(run.started),
        world: expedition_world.world,
        route: expedition_world.route,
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
    if let Some(other) =
        replaced.filter(|it| it.started != Some(run.started) && store.is_persistent())
    {
        let described = other.describe();
        if set_aside(&mut career, other, &mut notices) {
            notices.show(format!(
                "{described} is set aside. The Expedition's page can go on with it."
            ));
        }
    }
}

/// Sets `run` aside. If too many are then kept, it ends the one that has got least far. Returns
/// whether `run` was worth keeping.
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
        (&world.resource::<Career>().expedition, world.resource::<Playing>().expedition_world());
    saved.as_ref().zip(here).is_some_and(|(saved, here)| saved.seed.cast_unsigned() == here.seed)
}

/// Makes a run that was set aside the one in hand, and goes on with it.
pub(super) fn continue_set_aside(world: &mut World, chosen: &SavedRun) {
    let mut career = world.resource_mut::<Career>();
    career.expeditions_set_aside.retain(|run| run != chosen);
    if let Some(other) = career.expedition.replace(chosen.clone()) {
        career.set_aside_expedition(other);
    }
    continue_saved(world);
}

/// Takes up the run in hand at its latest checkpoint, or at the choice of the next world.
pub(super) fn continue_saved(world: &mut World) {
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
    let expedition_world =
        ExpeditionWorld { seed: seed.cast_unsigned(), world: number.clamp(1, MAX_WORLD), route };
    let stats = checkpoint.stats;
    let run = Expedition { upgrades, banked, vitals: None, stats, difficulty, started };
    world.insert_resource(run.clone());
    launch::start(world, MissionSource::Expedition(expedition_world));
    if world.resource::<Playing>().expedition_world() != Some(expedition_world) {
        return;
    }
    super::career::resume(world, &checkpoint, expedition_world.seed, run.difficulty.as_ref());
    // Starting a first world has begun a new run.
    world.insert_resource(run);
    let believable = |hull: f32| if (0.0..=1.0).contains(&hull) { hull } else { 0.0 };
    let hulls = Hulls { first: believable(hull), second: partner_hull.map(believable) };
    if hulls.soundest() > 0.0 {
        hulls.apply(world);
    }
}

/// Begins a run with its first world, and carries the ship and the counts into each later one.
fn prepare_world(
    mut commands: Commands,
    playing: Res<Playing>,
    run: Option<Res<Expedition>>,
    next: ResMut<NextRun>,
) {
    let Some(here) = playing.expedition_world() else {
        return commands.remove_resource::<Expedition>();
    };
    let run = run.filter(|_| here.world > 1).map_or_else(Expedition::starting_now, |it| it.clone());
    let NextRun { session, checkpoint, stats, earlier_difficulty, .. } = next.into_inner();
    session.seed = here.seed;
    session.spares = Some(RETRIES_PER_RUN);
    session.upgrades =
        run.upgrades.iter().filter_map(|id| session.catalog.upgrade_with_id(id)).collect();
    if let Some(vitals) = &run.vitals {
        *checkpoint = checkpoint.clone().carrying(vitals);
    }
    *stats = run.stats;
    earlier_difficulty.clone_from(&run.difficulty);
    commands.insert_resource(run);
}
