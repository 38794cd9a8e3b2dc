//! Adding the points up, and ranking them against what the mission holds.

use tidewell_content::{Catalog, EnemyKindId, Mission, Rank, Sea};

use crate::{Progress, RunStats, Session};

/// The points of a run as it stands.
pub struct Tally {
    /// The points that are taken off for lost hull.
    pub hull_cost: u32,
    /// The points that are taken off for returns to a checkpoint.
    pub retry_cost: u32,
    /// The points that are left after both costs. They are never less than zero.
    pub points: u32,
}

impl Tally {
    /// Adds up the points in `progress`, and takes off the costs in `stats`.
    pub fn of(session: &Session, progress: &Progress, stats: &RunStats) -> Self {
        if session.mission.is_voyage() {
            // Hull and retries are scarce in a voyage, so losing them is cost enough.
            return Self { hull_cost: 0, retry_cost: 0, points: progress.ledger.total() };
        }
        let values = &session.catalog.points;
        let hull_cost = (stats.losses.hull * values.hull_cost).round() as u32;
        let retry_cost = stats.losses.setbacks.saturating_mul(values.retry_cost);
        let points = progress.ledger.total().saturating_sub(hull_cost).saturating_sub(retry_cost);
        Self { hull_cost, retry_cost, points }
    }

    /// The best rank that these points reach in this mission.
    pub fn rank(&self, session: &Session) -> Rank {
        let earned = ranks(session).into_iter().rfind(|(_, least)| self.points >= *least);
        earned.map_or(Rank::C, |(rank, _)| rank)
    }

    /// The next rank up and the points that it takes, or `None` at the best rank.
    pub fn next_rank(&self, session: &Session) -> Option<(Rank, u32)> {
        ranks(session).into_iter().find(|(_, least)| self.points < *least)
    }
}

/// The least points for each rank. They follow from the mission's par, or from what it holds.
fn ranks(Session { mission, catalog, .. }: &Session) -> [(Rank, u32); 4] {
    if let Some(points) = mission.par.and_then(|it| it.points) {
        return catalog.points.ranks(points);
    }
    let seas: u64 = mission.seas().map(|sea| points_in_sea(sea, catalog)).sum();
    // A brisk run takes about two thirds of par.
    let time = mission
        .par
        .map_or(0, |par| u64::from(par.seconds / 3) * u64::from(catalog.points.second_under_par));
    catalog.points.ranks(
        (seas + points_in_space(mission, catalog) + time + catalog.points.fuel as u64 / 2)
            .min(u64::from(u32::MAX / 2)) as u32,
    )
}

/// The points for wrecking a machine and all that it turns into, before the multiplier.
pub(crate) fn wreck_value(catalog: &Catalog, kind: EnemyKindId) -> u32 {
    let fought = catalog
        .phases(kind)
        .map(|it| &catalog[it])
        .filter(|it| !it.has(tidewell_content::BehaviourKind::Flees));
    let points = fought.map(|it| it.hull).sum::<f32>() * catalog.points.wreck;
    ((points / 10.0).round() as u32).saturating_mul(10).max(catalog.points.least_wreck)
}

/// The points for every wreck, every pod thrown clear and one full escort, at the best multiplier
/// that the sea's fish allow.
fn points_in_sea(sea: &Sea, catalog: &Catalog) -> u64 {
    let escort = sea.prey_room(catalog).min(catalog.escort.room as u64) as u32;
    let raiders = sea
        .raids
        .iter()
        .flat_map(|raid| raid.waves.iter().flatten())
        .map(|it| (it.kind.id, it.count));
    let machines = raiders.chain(sea.enemies.iter().map(|it| (it.kind.id, 1)));
    let wrecks: u64 = machines
        .map(|(kind, count)| u64::from(wreck_value(catalog, kind)) * u64::from(count))
        .sum();
    let crew: u64 = sea
        .pods
        .iter()
        .map(|pod| {
            u64::from(pod.crew) * u64::from(catalog.points.crew) + u64::from(catalog.points.throw)
        })
        .sum();
    let fish = u64::from(escort) * u64::from(catalog.points.fish) / 2;
    (wrecks + crew + fish) * u64::from(catalog.escort.multiplier(escort))
}

/// The points for every stray's crew, half the salvage and one close flyby.
fn points_in_space(mission: &Mission, catalog: &Catalog) -> u64 {
    let values = &catalog.points;
    let crew: u64 =
        mission.strays.iter().map(|it| u64::from(it.kind.crew()) * u64::from(values.crew)).sum();
    let salvage: u64 =
        mission.salvage.iter().map(|it| u64::from(it.count) * u64::from(values.salvage) / 2).sum();
    crew + salvage + if mission.salvage.is_empty() { 0 } else { values.flyby as u64 }
}
