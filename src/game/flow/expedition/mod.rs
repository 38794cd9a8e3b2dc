//! The Expedition: a voyage through generated star systems, on one hull.

use crate::flow::next_run::{NextRun, PrepareRun};
use crate::flow::records::RunDifficulty;
use crate::flow::{AfterStep, MissionList, Playing, Screen, launch};
use crate::storage::Career;
use crate::storage::replay::LegCause;
use bevy::prelude::*;
use std::sync::Arc;
use tidewell_content::{Catalog, ExpeditionSystem, MissionSource, ShipId, StableId};
use tidewell_platform as platform;
use tidewell_sim::{Checkpoint, Outcome, PlayerAccess, Progress, RunStats, Session, Vitals};

mod records;
mod saving;

pub(super) use self::records::{end_run_in_hand, wreck_site};
pub(super) use self::saving::{
    continue_saved, continue_set_aside, has_saved_run_of_this_seed, set_aside, state_if_left_now,
};

/// How many seeds the menus can show.
pub(super) const SEEDS: u32 = 10_000;

pub(super) fn plugin(app: &mut App) {
    let after_step = (
        records::record_finds,
        records::record_deeds,
        saving::save_run_to_career,
        records::record_outcome,
        send_pilot_on,
    );
    app.add_systems(PrepareRun, prepare_system).add_systems(
        FixedPostUpdate,
        after_step.chain().in_set(AfterStep::Expedition).run_if(resource_exists::<Expedition>),
    );
}

/// What is true of a whole voyage. The resource exists for as long as one is being played.
#[derive(Resource, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Expedition {
    /// The upgrades of a run that was begun before there were fittings.
    upgrades: Vec<StableId>,
    /// When it began, in microseconds of Unix time.
    started: i64,
    /// The day whose one try it is, if it is that.
    pub(super) day: Option<u32>,
}

impl Expedition {
    fn starting_now() -> Self {
        Self { started: platform::unix_time().as_micros() as i64, ..default() }
    }
}

/// What the system that is about to begin takes over. Without this resource, a new voyage begins.
#[derive(Resource, Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct CarriedOver {
    run: Expedition,
    cargo: Cargo,
    /// How the system begins, unless that is as a new voyage does.
    cause: Option<LegCause>,
    stats: RunStats,
    /// The easiest difficulty that the earlier systems were played on.
    difficulty: Option<StableId>,
}

/// What a ship takes into a system. The default is that of a new voyage.
#[derive(Clone, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(super) struct Cargo {
    /// The fittings, the school and the points.
    progress: Progress,
    /// The hull, from 0 to 1, unless it is whole.
    hull: Option<f32>,
}

impl Cargo {
    /// What goes on from the system that is being played, if that has been won.
    pub fn after_win(world: &World) -> Option<Self> {
        let progress =
            Some(world.resource::<Progress>()).filter(|it| it.outcome == Some(Outcome::Won))?;
        let hull = world.each_player().map(|vitals: &Vitals| vitals.hull).fold(0.0, f32::max);
        let mending = world.resource::<Session>().catalog.voyage.system_mending;
        Some(Self { progress: progress.clone(), hull: Some((hull + mending).min(1.0)) })
    }
}

/// Gives `session` the seed and the rules of `system`.
pub(super) fn enter_system(session: &mut Session, system: ExpeditionSystem) {
    session.catalog = Arc::new(session.catalog.in_system(system));
    session.seed = system.seed;
    session.spares = Some(session.catalog.voyage.retries);
}

/// The same `checkpoint` of `system`, with the `cargo` aboard. A new voyage has its ship's own.
pub(super) fn loaded(
    checkpoint: Checkpoint,
    session: &Session,
    system: ExpeditionSystem,
    cargo: Cargo,
) -> Checkpoint {
    let (Cargo { mut progress, hull }, ship) = (cargo, &session.catalog[system.ship]);
    if progress.fittings.is_empty() {
        progress.fittings.push(ship.rule.id);
        progress.voyage.tank =
            ship.school.iter().map(|(species, heads)| (species.id, *heads)).collect();
    }
    let vitals = Vitals { hull: hull.unwrap_or(1.0), ..Vitals::new(session.mission.fuel) };
    checkpoint.with_cargo(&progress).carrying(&[vitals])
}

/// The score of the Expedition that is being played, or `None` outside an Expedition.
pub fn score(world: &World) -> Option<u32> {
    world.contains_resource::<Expedition>().then(|| world.resource::<Progress>().ledger.total())
}

/// Today's number. It changes at midnight, UTC.
pub(super) fn today() -> u32 {
    (platform::unix_time().as_secs() / 86_400) as u32
}

/// The voyage of this `day`, which is the same for everybody, in a ship that may still be locked.
pub(super) fn voyage_of_day(day: u32, catalog: &Catalog) -> ExpeditionSystem {
    // A step that shares no factor with the number of seeds goes through them all.
    let seed = u64::from(day) * 7919 % u64::from(SEEDS);
    ExpeditionSystem {
        ship: ShipId(day as usize % catalog.ships.len()),
        ..ExpeditionSystem::first(seed)
    }
}

/// Begins today's voyage. Only the first try of a day counts as that day's, and a later one sets no
/// record, since its worlds and offers are known.
pub(super) fn start_today(world: &mut World) {
    let (day, catalog) = (today(), world.resource::<MissionList>().library.catalog.clone());
    let records = &mut world.resource_mut::<Career>().into_inner().voyages;
    let is_first_try = records.latest_day < day;
    records.latest_day = records.latest_day.max(day);
    let mut carried = CarriedOver {
        run: Expedition { day: is_first_try.then_some(day), ..Expedition::starting_now() },
        ..default()
    };
    carried.stats.partial = !is_first_try;
    start_with(world, voyage_of_day(day, &catalog), carried);
}

fn start_with(world: &mut World, system: ExpeditionSystem, carried: CarriedOver) {
    world.insert_resource(carried);
    launch::start(world, MissionSource::Expedition(system));
    world.remove_resource::<CarriedOver>();
}

/// Whether winning the system that is being played wins the voyage, or adds to a win.
pub(super) fn is_final_system(system: ExpeditionSystem, catalog: &Catalog) -> bool {
    system.number >= catalog.voyage.systems
}

/// Goes on from a system that is won to the next.
pub(super) fn advance(world: &mut World) {
    let Some(here) = world.resource::<Playing>().expedition_system() else { return };
    let Some(cargo) = Cargo::after_win(world) else { return };
    let carried = CarriedOver {
        run: world.resource::<Expedition>().clone(),
        cargo,
        cause: Some(LegCause::NextSystem),
        stats: *world.resource(),
        difficulty: Some(world.resource::<RunDifficulty>().0.clone()),
    };
    start_with(world, here.next(), carried);
}

/// This runs after each step, so that no frame ends on a pilot's win before its last.
fn send_pilot_on(world: &mut World) {
    let (playing, catalog) = (world.resource::<Playing>(), &world.resource::<Session>().catalog);
    let flies_on = !playing.has_player()
        && playing.expedition_system().is_some_and(|it| !is_final_system(it, catalog));
    if flies_on && world.resource::<Progress>().outcome == Some(Outcome::Won) {
        advance(world);
        world.resource_mut::<NextState<Screen>>().reset();
    }
}

/// Gives a system its tier's rules, and the ship all that it carries.
fn prepare_system(
    mut commands: Commands,
    playing: Res<Playing>,
    carried: Option<Res<CarriedOver>>,
    mut career: ResMut<Career>,
    next: ResMut<NextRun>,
) {
    let Some(here) = playing.expedition_system() else {
        return commands.remove_resource::<Expedition>();
    };
    let NextRun { session, checkpoint, stats, cause, earlier_difficulty, .. } = next.into_inner();
    enter_system(session, here);
    let catalog = &session.catalog;
    let carried = match carried {
        Some(carried) => carried.clone(),
        None => {
            let records = &mut career.voyages;
            records.begun = records.begun.saturating_add(1);
            let mut new = CarriedOver { run: Expedition::starting_now(), ..default() };
            new.stats.partial = !records.has_ship(&catalog[here.ship])
                || here.tier > records.highest_open_tier(catalog);
            new
        }
    };
    *checkpoint = loaded(checkpoint.clone(), session, here, carried.cargo);
    *stats = carried.stats;
    *cause = carried.cause.unwrap_or(*cause);
    *earlier_difficulty = carried.difficulty;
    session.upgrades =
        carried.run.upgrades.iter().filter_map(|id| catalog.upgrade_with_id(id)).collect();
    commands.insert_resource(carried.run);
}
