//! Paying for rescues, wrecks, slams and a good finish, and counting the hull that is lost.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tidewell_content::SeaIndex;
use tidewell_math::clock::{TICKS_PER_SECOND, Tick};

use super::tally::wreck_value;
use super::{Award, Bonus, PointsAwarder};
use crate::combat::{Enemy, JoltCause, Origin, Staggered, Wrecked};
use crate::events::TickEvents;
use crate::ocean::Escort;
use crate::tick::SimTick;
use crate::{
    Assists, Clock, LegBegan, OrderedQuery, Outcome, Place, RunStats, Session, Ships, SimEventKind,
    SurgeOutcome, Vitals,
};

/// A machine pays for this many counters in each of its phases, so that none is worth keeping alive.
const PAID_COUNTERS: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    let in_play =
        (reset_on_new_leg, pay_rescues, pay_wrecks, pay_slams, pay_counters, announce_multiplier)
            .chain();
    app.init_resource::<LegAwards>().add_systems(
        SimTick,
        (
            in_play.in_set(super::PayPointsSystems),
            (count_losses, pay_finish).chain().in_set(Bonus::Finish),
        ),
    );
}

/// What has happened in this leg that affects later points.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
struct LegAwards {
    /// The tick of the latest wreck, and how many wrecks led up to it in a chain.
    chain: Option<(Tick, u32)>,
    /// How many raiders have been wrecked, by the index of their raid.
    wrecked_raiders: BTreeMap<usize, u32>,
    /// How many raiders have been slammed, by the index of their raid.
    slammed_raiders: BTreeMap<usize, u32>,
    /// The enemies that have been slammed, so that none counts twice.
    slammed: Vec<Entity>,
    /// How many raiders have been countered, by the index of their raid.
    countered_raiders: BTreeMap<usize, u32>,
    /// The raiders that have been countered, so that none counts twice.
    countered: Vec<Entity>,
    /// The multiplier in the last tick, or 0 in the first tick of a leg.
    multiplier: u32,
}

/// The points multiplier, which the largest of the players' escorts sets.
fn multiplier(session: &Session, escorts: &OrderedQuery<&Escort>) -> u32 {
    session.catalog.escort.multiplier(escorts.iter().map(Escort::room).max().unwrap_or(0))
}

/// Counts one more raider of `raid`, and says whether that is more than have ever been paid for.
fn count_unpaid_raider(
    this_leg: &mut BTreeMap<usize, u32>,
    paid: &mut BTreeMap<SeaIndex, u32>,
    raid: SeaIndex,
) -> bool {
    let (count, paid) = (this_leg.entry(raid.index).or_default(), paid.entry(raid).or_default());
    *count += 1;
    std::mem::replace(paid, (*paid).max(*count)) < *count
}

fn reset_on_new_leg(leg: Res<LegBegan>, mut leg_awards: ResMut<LegAwards>) {
    if leg.is_changed() {
        *leg_awards = default();
    }
}

fn pay_rescues(escorts: OrderedQuery<&Escort>, mut awarder: PointsAwarder) {
    let (values, times) = (&awarder.session.catalog.points, multiplier(&awarder.session, &escorts));
    let earned = awarder.events.iter().filter_map(|event| match event.kind {
        SimEventKind::Rescued { crew } => {
            Some((Award::Rescue, values.crew.saturating_mul(crew), event.at))
        }
        SimEventKind::PodCaught => Some((Award::Throw, values.throw, event.at)),
        _ => None,
    });
    for (award, points, at) in earned.collect::<Vec<_>>() {
        awarder.pay(award, points.saturating_mul(times), at.position);
    }
}

/// A boss pays for all its phases at its end.
fn pay_wrecks(
    (clock, place): (Res<Clock>, Res<Place>),
    escorts: OrderedQuery<&Escort>,
    wrecks: OrderedQuery<(&Enemy, &Transform), With<Wrecked>>,
    mut leg_awards: ResMut<LegAwards>,
    mut awarder: PointsAwarder,
) {
    let (catalog, times) =
        (awarder.session.catalog.clone(), multiplier(&awarder.session, &escorts));
    for (enemy, at) in wrecks.iter().filter(|(it, _)| catalog[it.kind].next.is_none()) {
        let pays = match (enemy.origin, *place) {
            (Origin::Other, _) => false,
            (Origin::Raid(index), Place::Ocean(planet)) => {
                let paid = &mut awarder.progress.ledger.wrecked_raiders;
                count_unpaid_raider(
                    &mut leg_awards.wrecked_raiders,
                    paid,
                    SeaIndex { planet, index },
                )
            }
            _ => true,
        };
        if !pays {
            continue;
        }
        let (values, at) = (&catalog.points, at.translation.xy());
        let ongoing = leg_awards
            .chain
            .filter(|(last, _)| clock.now.seconds_since(*last) <= values.chain_seconds);
        let links = ongoing.map_or(0, |(_, links)| (links + 1).min(values.longest_chain));
        leg_awards.chain = Some((clock.now, links));
        awarder.pay(
            Award::Wreck,
            wreck_value(&catalog, enemy.first_kind).saturating_mul(times),
            at,
        );
        awarder.pay(Award::Chain, values.chain.saturating_mul(links * times), at);
    }
}

fn pay_slams(
    place: Res<Place>,
    escorts: OrderedQuery<&Escort>,
    enemies: OrderedQuery<(Entity, &Enemy, &Staggered, &Transform)>,
    mut leg_awards: ResMut<LegAwards>,
    mut awarder: PointsAwarder,
) {
    let points =
        awarder.session.catalog.points.slam.saturating_mul(multiplier(&awarder.session, &escorts));
    for (entity, enemy, staggered, at) in &enemies {
        if staggered.jolt.is_none_or(|it| it.cause != JoltCause::Slam)
            || leg_awards.slammed.contains(&entity)
        {
            continue;
        }
        leg_awards.slammed.push(entity);
        let ledger = &mut awarder.progress.ledger;
        let pays = match (enemy.origin, *place) {
            (Origin::Placed(placed), _) => ledger.slammed.insert(placed),
            (Origin::Raid(index), Place::Ocean(planet)) => count_unpaid_raider(
                &mut leg_awards.slammed_raiders,
                &mut ledger.slammed_raiders,
                SeaIndex { planet, index },
            ),
            _ => false,
        };
        awarder.pay(Award::Slam, points * u32::from(pays), at.translation.xy());
    }
}

fn pay_counters(
    place: Res<Place>,
    escorts: OrderedQuery<&Escort>,
    enemies: OrderedQuery<&Enemy>,
    mut leg_awards: ResMut<LegAwards>,
    mut awarder: PointsAwarder,
) {
    let counters = awarder.events.iter().filter_map(|event| match event.kind {
        SimEventKind::SurgeLanded { target, outcome: SurgeOutcome::Countered, .. } => {
            Some((target, enemies.get(target).ok()?.origin, event.at.position))
        }
        _ => None,
    });
    for (entity, origin, at) in counters.collect::<Vec<_>>() {
        let pays = match (origin, *place) {
            (Origin::Placed(placed), _) => {
                let most = PAID_COUNTERS * (awarder.progress.phase(placed) as u32 + 1);
                let paid = awarder.progress.ledger.countered.entry(placed).or_default();
                std::mem::replace(paid, paid.saturating_add(1).min(most)) < most
            }
            (Origin::Raid(index), Place::Ocean(planet))
                if !leg_awards.countered.contains(&entity) =>
            {
                leg_awards.countered.push(entity);
                let paid = &mut awarder.progress.ledger.countered_raiders;
                count_unpaid_raider(
                    &mut leg_awards.countered_raiders,
                    paid,
                    SeaIndex { planet, index },
                )
            }
            _ => false,
        };
        let times = multiplier(&awarder.session, &escorts) * u32::from(pays);
        awarder.pay(
            Award::Counter,
            awarder.session.catalog.points.counter.saturating_mul(times),
            at,
        );
    }
}

fn announce_multiplier(
    session: Res<Session>,
    escorts: OrderedQuery<&Escort>,
    mut leg_awards: ResMut<LegAwards>,
    mut events: ResMut<TickEvents>,
) {
    let now = multiplier(&session, &escorts);
    if (1..now).contains(&std::mem::replace(&mut leg_awards.multiplier, now))
        && session.mission.rules.keeps_score
    {
        events.write(SimEventKind::MultiplierRose.at_rest(Vec2::ZERO));
    }
}

fn count_losses(
    assists: Res<Assists>,
    mut players: OrderedQuery<&mut Vitals>,
    mut stats: ResMut<RunStats>,
) {
    for mut vitals in &mut players {
        stats.losses.hull += std::mem::take(&mut vitals.worn) * f32::from(!assists.no_damage);
    }
}

/// Pays for the fuel and the time that are left. It pays once, since no tick follows a win.
fn pay_finish(
    stats: Res<RunStats>,
    ships: Ships,
    players: OrderedQuery<&Vitals>,
    mut awarder: PointsAwarder,
) {
    let Some(ship) = ships.iter().next().filter(|_| awarder.progress.outcome == Some(Outcome::Won))
    else {
        return;
    };
    let (values, par) = (&awarder.session.catalog.points, awarder.session.mission.par);
    let fuel = players.iter().map(|it| it.fuel).fold(1.0, f32::min) * values.fuel;
    let time = values.for_time(par.filter(|_| !stats.partial), stats.steps / TICKS_PER_SECOND);
    for (award, points) in [(Award::Fuel, fuel as u32), (Award::Time, time)] {
        awarder.pay(award, points, ship.motion.position);
    }
}
