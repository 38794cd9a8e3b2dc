//! Keeping the voyage in hand up to date, setting it aside, and taking it up again.

use crate::flow::records::RunDifficulty;
use crate::flow::saving::{ActiveSave, SaveSlot};
use crate::flow::{MissionList, Notices, Playing, replay};
use crate::storage::replay::{LegCause, SavePoint};
use crate::storage::{Career, SavedRun, Store};
use bevy::prelude::*;
use tidewell_content::ExpeditionSystem;
use tidewell_sim::{
    Checkpoint, Hulls, Outcome, PlayerAccess, Progress, RunStats, SavedCheckpoint, SeatedHulls,
    Session, Vitals, resume_voyage,
};

use super::{Cargo, CarriedOver, Expedition, start_with};

/// The voyage is saved at once each time that it loses this share of a hull.
const DAMAGE_WORTH_SAVING: f32 = 0.05;
/// The most voyages that stay set aside, so that `progress.toml` keeps well within its limit.
const MOST_SET_ASIDE: usize = 20;

/// The state of the voyage when it was last put into the career.
#[derive(Default)]
pub(super) struct StateAtLastSave {
    outcome: Option<Outcome>,
    hull: f32,
}

/// The checkpoint and the hulls that a voyage is taken up again with, unless it is over.
fn state_to_save(
    session: &Session,
    checkpoint: &Checkpoint,
    progress: &Progress,
    mut stats: RunStats,
    hulls: Hulls,
    vitals: &[Vitals],
) -> Option<(SavedCheckpoint, Hulls)> {
    match progress.outcome {
        None => Some((SavedCheckpoint::new(checkpoint, stats, session), hulls)),
        Some(Outcome::Won) => Some((
            SavedCheckpoint::new(&checkpoint.at_win(progress, vitals), stats, session),
            hulls,
        )),
        // Leaving a wreck is a retry, and going on gives the hull that a retry would.
        Some(Outcome::Lost) => session.allows_retry(&stats).then(|| {
            stats.retries += 1;
            (SavedCheckpoint::new(checkpoint, stats, session), Hulls::default())
        }),
    }
}

/// What would be saved if the voyage in `world` were left at this moment.
pub(in crate::flow) fn state_if_left_now(world: &World) -> Option<(SavedCheckpoint, Hulls)> {
    let vitals: Vec<_> = world.each_player().copied().collect();
    let (stats, hulls) = (*world.resource(), Hulls::of(world));
    state_to_save(world.resource(), world.resource(), world.resource(), stats, hulls, &vitals)
}

/// Keeps the voyage in the career, at each checkpoint and whenever leaving would otherwise undo
/// something.
pub(super) fn save_run_to_career(
    (playing, run, session): (Res<Playing>, Res<Expedition>, Res<Session>),
    (checkpoint, progress, stats): (Res<Checkpoint>, Res<Progress>, Res<RunStats>),
    (difficulty, store): (Res<RunDifficulty>, Res<Store>),
    (seated, players): (SeatedHulls, Query<&Vitals>),
    mut career: ResMut<Career>,
    mut active_save: ResMut<ActiveSave>,
    mut notices: ResMut<Notices>,
    mut at_last_save: Local<StateAtLastSave>,
) {
    let Some(here) = playing.expedition_system() else { return };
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
    let vitals: Vec<_> = players.iter().copied().collect();
    let state = state_to_save(&session, &checkpoint, &progress, *stats, seated.get(), &vitals);
    let latest = state.map(|(checkpoint, hulls)| SavedRun {
        seed: here.seed.cast_signed(),
        started: Some(run.started),
        system: here.number,
        tier: here.tier,
        ship: Some(session.catalog[here.ship].id.clone()),
        day: run.day,
        upgrades: run.upgrades.clone(),
        worlds_behind: None,
        difficulty: Some(difficulty.0.clone()),
        hull: hulls.first,
        partner_hull: hulls.second,
        checkpoint,
    });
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
pub(in crate::flow) fn set_aside(
    career: &mut Career,
    run: SavedRun,
    notices: &mut Notices,
) -> bool {
    let is_kept = career.set_aside_expedition(run);
    let runs = &mut career.expeditions_set_aside;
    let least_far = (0..runs.len().saturating_sub(1)).min_by_key(|index| runs[*index].distance());
    if let Some(index) = least_far.filter(|_| is_kept && runs.len() > MOST_SET_ASIDE) {
        let ended = runs.remove(index).describe();
        notices
            .show(format!("{ended} has ended, since only {MOST_SET_ASIDE} runs can be set aside."));
    }
    is_kept
}

/// Whether the Expedition that has just begun is of the same seed as the saved one.
pub(in crate::flow) fn has_saved_run_of_this_seed(world: &World) -> bool {
    let (saved, here) =
        (&world.resource::<Career>().expedition, world.resource::<Playing>().expedition_system());
    saved.as_ref().zip(here).is_some_and(|(saved, here)| saved.seed.cast_unsigned() == here.seed)
}

/// Makes a voyage that was set aside the one in hand, and goes on with it.
pub(in crate::flow) fn continue_set_aside(world: &mut World, chosen: &SavedRun) {
    let mut career = world.resource_mut::<Career>();
    career.expeditions_set_aside.retain(|run| run != chosen);
    if let Some(other) = career.expedition.replace(chosen.clone()) {
        career.set_aside_expedition(other);
    }
    continue_saved(world);
}

/// Takes up the voyage in hand at its latest checkpoint, or at the end of the system that it won.
pub(in crate::flow) fn continue_saved(world: &mut World) {
    let catalog = world.resource::<MissionList>().library.catalog.clone();
    let Some(saved) = &mut world.resource_mut::<Career>().into_inner().expedition else { return };
    let started = *saved.started.get_or_insert(Expedition::starting_now().started);
    let saved = saved.clone();
    let here = ExpeditionSystem {
        seed: saved.seed.cast_unsigned(),
        number: saved.system.clamp(1, ExpeditionSystem::LAST),
        tier: saved.tier.clamp(1, catalog.tiers.len() as u32),
        ship: saved.ship.as_ref().and_then(|id| catalog.ship_with_id(id)).unwrap_or_default(),
    };
    let believable = |hull: f32| if (0.0..=1.0).contains(&hull) { hull } else { 0.0 };
    let hulls = Hulls { first: believable(saved.hull), second: saved.partner_hull.map(believable) };
    let hulls = Some(hulls).filter(|hulls| hulls.soundest() > 0.0);
    let stats = saved.checkpoint.stats;
    let carried = CarriedOver {
        run: Expedition { upgrades: saved.upgrades, started, day: saved.day },
        cargo: Cargo {
            progress: saved.checkpoint.cargo(&catalog),
            hull: Some(hulls.map_or(catalog.tuning.ship.retry_hull, Hulls::soundest)),
        },
        cause: Some(LegCause::PartWay),
        stats,
        difficulty: saved.difficulty,
    };
    start_with(world, here, carried);
    if world.resource::<Playing>().expedition_system() != Some(here) {
        return;
    }
    let session = world.resource::<Session>().clone();
    if let Some(count) = saved.worlds_behind {
        let checkpoint = world
            .resource::<Checkpoint>()
            .clone()
            .with_worlds_saved(count as usize, &session.mission);
        let hull = Hulls { first: 1.0, second: None };
        resume_voyage(world, session, checkpoint, stats, Some(hull));
    } else if let Some((checkpoint, stats)) = saved.checkpoint.restore(&session) {
        replay::note_resumed(world, here.seed, SavePoint::new(&checkpoint, &stats));
        resume_voyage(world, session, checkpoint, stats, hulls);
    } else {
        let notice = "This system has changed since your checkpoint, so it starts again. You keep all that you carry.";
        world.resource_mut::<Notices>().show(notice);
    }
}
