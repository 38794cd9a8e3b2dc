//! What a voyage leaves behind it: finds for the catalogue, ships, tiers, scores and the log.

use crate::flow::records::RunDifficulty;
use crate::flow::replay::Recorder;
use crate::flow::{InfoNotice, MissionList, Playing, PreviousBestPoints};
use crate::storage::replay::BestBy;
use crate::storage::{Career, LogEntry, RecordClass, SavedRun, VoyageRecords};
use bevy::prelude::*;
use std::collections::BTreeSet;
use tidewell_content::{Deed, StableId};
use tidewell_sim::combat::Enemy;
use tidewell_sim::voyage::SystemRoute;
use tidewell_sim::{
    BodyPositions, Flies, LegBegan, Modifiers, Outcome, Place, PlayerAccess, Progress, RunStats,
    Session,
};

use super::{Expedition, is_final_system};

/// A machine within this many sea units of a wreck is named as what the ship was fighting.
const FIGHTING_RANGE: f32 = 1000.0;

/// Adds `ids` to one of the catalogue's lists. The career is changed only if one of them is new,
/// since each change is written to disk.
fn add_finds<'a>(
    career: &mut ResMut<Career>,
    list: fn(&mut VoyageRecords) -> &mut BTreeSet<StableId>,
    ids: impl IntoIterator<Item = &'a String>,
) {
    for id in ids {
        if list(&mut career.bypass_change_detection().voyages).insert(StableId::new(id)) {
            career.set_changed();
        }
    }
}

/// Keeps each fitting that is offered, and what is in each sea that is dived.
pub(super) fn record_finds(
    (session, progress): (Res<Session>, Res<Progress>),
    (place, leg): (Res<Place>, Res<LegBegan>),
    mut career: ResMut<Career>,
) {
    let catalog = &session.catalog;
    if let Some(offer) = progress.voyage.open_offer() {
        let offered = offer.fittings(&session, &progress.fittings);
        add_finds(&mut career, |it| &mut it.fittings, offered.iter().map(|id| &catalog[*id].id));
    }
    if let Place::Ocean(planet) = *place
        && leg.is_changed()
        && let Some(stop) = session.mission.stop_at(planet)
    {
        add_finds(
            &mut career,
            |it| &mut it.pieces,
            stop.pieces.iter().map(|it| &catalog[it.id].id),
        );
        let meeting = stop.meeting.iter().filter(|_| !progress.voyage.is_spent(planet));
        add_finds(&mut career, |it| &mut it.meetings, meeting.map(|it| &catalog[it.id].id));
    }
}

/// Unlocks each ship whose deed has been done.
pub(super) fn record_deeds(
    (session, progress, stats): (Res<Session>, Res<Progress>, Res<RunStats>),
    players: Query<&Modifiers>,
    mut career: ResMut<Career>,
    mut notices: MessageWriter<InfoNotice>,
) {
    let catalog = &session.catalog;
    let is_done = |deed: &Deed| match *deed {
        Deed::Counters(least) => stats.counters >= least,
        Deed::Worlds(least) => progress.voyage.route.iter().any(|it| it.worlds_reached() >= least),
        Deed::Traits(least) => players.iter().any(|it| it.single_traits(catalog) >= least),
    };
    for ship in catalog.ships.iter().filter(|_| !stats.partial) {
        if !career.voyages.has_ship(ship) && ship.deed.as_ref().is_some_and(is_done) {
            career.voyages.ships.insert(ship.id.clone());
            notices.write(InfoNotice(format!("New ship for your next voyage: the {}.", ship.name)));
        }
    }
}

/// Where the first player's ship is, for telling how a voyage ended.
pub(in crate::flow) struct WreckSite {
    /// The name of the world that it is on, or of the body that it is nearest to.
    pub body: String,
    /// The name of the largest machine near it, if there is one.
    pub machine: Option<String>,
}

/// Finds the [`WreckSite`].
pub(in crate::flow) fn wreck_site(world: &World) -> WreckSite {
    let session = world.resource::<Session>();
    let ship = world
        .get::<Transform>(**world.primary::<Flies>())
        .map_or(Vec2::ZERO, |it| it.translation.xy());
    let body = match *world.resource::<Place>() {
        Place::Ocean(planet) => planet,
        Place::Space => world.resource::<BodyPositions>().dominant(session.system(), ship),
    };
    let mut machines = world.try_query::<(&Enemy, &Transform)>();
    let near = machines
        .iter_mut()
        .flat_map(|it| it.iter(world))
        .filter(|(_, at)| at.translation.xy().distance(ship) < FIGHTING_RANGE);
    let largest = near
        .map(|(enemy, _)| &session.catalog[enemy.kind])
        .max_by(|a, b| a.hull.total_cmp(&b.hull).then(a.name.cmp(&b.name)));
    WreckSite {
        body: session.system()[body].name.clone(),
        machine: largest.map(|kind| {
            kind.boss
                .as_ref()
                .map_or(format!("a {}", kind.title.to_lowercase()), |boss| boss.title.clone())
        }),
    }
}

/// Records the score, the tier and the log's entry, each time that a system is won or a ship lost.
pub(super) fn record_outcome(world: &mut World, mut recorded: Local<Option<Outcome>>) {
    let (session, progress, stats) =
        (world.resource::<Session>(), world.resource::<Progress>(), world.resource::<RunStats>());
    let is_new = std::mem::replace(&mut *recorded, progress.outcome) != progress.outcome;
    let Some((here, outcome)) =
        world.resource::<Playing>().expedition_system().zip(progress.outcome).filter(|_| is_new)
    else {
        return;
    };
    let (run, catalog) = (world.resource::<Expedition>(), &session.catalog);
    let entry = LogEntry {
        started: run.started,
        seed: here.seed.cast_signed(),
        tier: here.tier,
        ship: Some(catalog[here.ship].id.clone()),
        day: run.day,
        system: here.number,
        is_won: here.number > catalog.voyage.systems
            || outcome == Outcome::Won && is_final_system(here, catalog),
        wrecked_at: (outcome == Outcome::Lost).then(|| StableId::new(&wreck_site(world).body)),
        worlds: progress.voyage.route.iter().map(SystemRoute::worlds_reached).sum(),
        score: progress.ledger.total(),
        fittings: progress.fittings.iter().map(|id| StableId::new(&catalog[*id].id)).collect(),
    };
    let class = (!stats.partial).then(|| world.resource::<RunDifficulty>().class(stats));
    let best = class.as_ref().map(|class| world.resource::<Career>().voyages.best(class));
    if let Some(class) = class.as_ref().filter(|_| best < Some(entry.score)) {
        world.resource::<Recorder>().mark_as_best(BestBy::Points.file("expedition", None, class));
    }
    world.insert_resource(PreviousBestPoints(best.filter(|best| *best > 0)));
    record(&mut world.resource_mut::<Career>().voyages, entry, class);
}

/// Logs a voyage. It sets records only if it has a `class`.
fn record(records: &mut VoyageRecords, entry: LogEntry, class: Option<RecordClass>) {
    if let Some(class) = class {
        records.add_score(class, entry.score);
        records.tier_won = records.tier_won.max(entry.tier * u32::from(entry.is_won));
    }
    records.add_to_log(entry);
}

/// Ends the voyage in hand for good, and logs it as it stands.
pub(in crate::flow) fn end_run_in_hand(world: &mut World) {
    let systems = world.resource::<MissionList>().library.catalog.voyage.systems;
    let mut career = world.resource_mut::<Career>();
    let Some(run) = career.expedition.take().filter(SavedRun::is_under_way) else { return };
    let (saved, stats) = (&run.checkpoint, &run.checkpoint.stats);
    let entry = LogEntry {
        started: run.started.unwrap_or_default(),
        seed: run.seed,
        tier: run.tier,
        ship: run.ship.clone(),
        day: run.day,
        system: run.system,
        is_won: run.system.saturating_add(saved.is_won.into()) > systems,
        wrecked_at: None,
        worlds: saved.voyage.iter().flat_map(|it| &it.route).map(SystemRoute::worlds_reached).sum(),
        score: saved.total_points(),
        fittings: saved.fittings.clone(),
    };
    let class =
        run.difficulty.clone().filter(|_| !stats.partial).map(|it| RunDifficulty(it).class(stats));
    record(&mut career.voyages, entry, class);
}
