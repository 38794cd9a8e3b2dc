//! The Expedition: a voyage through generated star systems, on one hull.

use crate::flow::next_run::{NextRun, PrepareRun};
use crate::flow::records::RunDifficulty;
use crate::flow::{AfterStep, MissionList, Playing, Screen, launch};
use crate::storage::Career;
use bevy::prelude::*;
use std::sync::Arc;
use tidewell_content::{Catalog, ExpeditionSystem, MissionSource, ShipId, StableId};
use tidewell_platform as platform;
use tidewell_sim::{Outcome, PlayerAccess, Progress, RunStats, Session, Vitals};

mod records;
mod saving;

pub(super) use self::records::{end_run_in_hand, wreck_site};
pub(super) use self::saving::{
    continue_saved, continue_set_aside, has_saved_run_of_this_seed, set_aside,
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
    /// The fittings, the school and the points.
    cargo: Progress,
    /// The hull, from 0 to 1, unless it is whole.
    hull: Option<f32>,
    stats: RunStats,
    /// The easiest difficulty that the earlier systems were played on.
    difficulty: Option<StableId>,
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
    let hull = world.each_player().map(|vitals: &Vitals| vitals.hull).fold(0.0, f32::max);
    let carried = CarriedOver {
        run: world.resource::<Expedition>().clone(),
        cargo: world.resource::<Progress>().clone(),
        hull: Some((hull + world.resource::<Session>().catalog.voyage.system_mending).min(1.0)),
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
    let NextRun { session, checkpoint, stats, earlier_difficulty, .. } = next.into_inner();
    let catalog = Arc::new(session.catalog.in_system(here));
    let ship = &catalog[here.ship];
    let CarriedOver { run, mut cargo, hull, stats: earlier_stats, difficulty } = match carried {
        Some(carried) => carried.clone(),
        None => {
            let records = &mut career.voyages;
            records.begun = records.begun.saturating_add(1);
            let mut new = CarriedOver { run: Expedition::starting_now(), ..default() };
            new.stats.partial =
                !records.has_ship(ship) || here.tier > records.highest_open_tier(&catalog);
            new
        }
    };
    if cargo.fittings.is_empty() {
        cargo.fittings.push(ship.rule.id);
        cargo.voyage.tank =
            ship.school.iter().map(|(species, heads)| (species.id, *heads)).collect();
    }
    let vitals = Vitals { hull: hull.unwrap_or(1.0), ..Vitals::new(session.mission.fuel) };
    *checkpoint = checkpoint.clone().with_cargo(&cargo).carrying(&[vitals]);
    *stats = earlier_stats;
    *earlier_difficulty = difficulty;
    session.seed = here.seed;
    session.spares = Some(catalog.voyage.retries);
    session.upgrades = run.upgrades.iter().filter_map(|id| catalog.upgrade_with_id(id)).collect();
    session.catalog = catalog;
    commands.insert_resource(run);
}
