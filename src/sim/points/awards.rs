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
    Vitals,
};

pub(super) fn plugin(app: &mut App) {
    let in_play = (begin_leg, pay_rescues, pay_wrecks, pay_slams, announce_multiplier).chain();
    app.init_resource::<Streak>().add_systems(
        SimTick,
        (
            in_play.in_set(super::PayPointsSystems),
            (count_losses, pay_finish).chain().in_set(Bonus::Finish),
        ),
    );
}

/// What has happened in this leg.
#[derive(Resource, Default)]
struct Streak {
    /// When the latest wreck was, and how many led up to it.
    chain: Option<(Tick, u32)>,
    /// How many of each raid, by its index.
    wrecked_raiders: BTreeMap<usize, u32>,
    slammed_raiders: BTreeMap<usize, u32>,
    slammed: Vec<Entity>,
    multiplier: u32,
}

/// The best of the players'.
fn multiplier(session: &Session, escorts: &OrderedQuery<&Escort>) -> u32 {
    session.catalog.escort.multiplier(escorts.iter().map(Escort::count).max().unwrap_or(0))
}

/// Counts one more of a raid, and says whether that is more than have ever paid.
fn is_new(
    this_leg: &mut BTreeMap<usize, u32>,
    paid: &mut BTreeMap<SeaIndex, u32>,
    raid: SeaIndex,
) -> bool {
    let (count, paid) = (this_leg.entry(raid.index).or_default(), paid.entry(raid).or_default());
    *count += 1;
    std::mem::replace(paid, (*paid).max(*count)) < *count
}

fn begin_leg(leg: Res<LegBegan>, mut streak: ResMut<Streak>) {
    if leg.is_changed() {
        *streak = default();
    }
}

fn pay_rescues(escorts: OrderedQuery<&Escort>, mut purse: PointsAwarder) {
    let (values, times) = (&purse.session.catalog.points, multiplier(&purse.session, &escorts));
    let earned = purse.events.iter().filter_map(|event| match event.kind {
        SimEventKind::Rescued { crew } => {
            Some((Award::Rescue, values.crew.saturating_mul(crew), event.at))
        }
        SimEventKind::PodCaught => Some((Award::Throw, values.throw, event.at)),
        _ => None,
    });
    for (award, points, at) in earned.collect::<Vec<_>>() {
        purse.pay(award, points.saturating_mul(times), at.position);
    }
}

/// A boss pays for all its phases at its end.
fn pay_wrecks(
    (clock, place): (Res<Clock>, Res<Place>),
    escorts: OrderedQuery<&Escort>,
    wrecks: OrderedQuery<(&Enemy, &Transform), With<Wrecked>>,
    mut streak: ResMut<Streak>,
    mut purse: PointsAwarder,
) {
    let (catalog, times) = (purse.session.catalog.clone(), multiplier(&purse.session, &escorts));
    for (enemy, at) in wrecks.iter().filter(|(it, _)| catalog[it.kind].next.is_none()) {
        let pays = match (enemy.origin, *place) {
            (Origin::Other, _) => false,
            (Origin::Raid(index), Place::Ocean(planet)) => {
                let paid = &mut purse.progress.ledger.wrecked_raiders;
                is_new(&mut streak.wrecked_raiders, paid, SeaIndex { planet, index })
            }
            _ => true,
        };
        if !pays {
            continue;
        }
        let (values, at) = (&catalog.points, at.translation.xy());
        let ongoing =
            streak.chain.filter(|(last, _)| clock.now.seconds_since(*last) <= values.chain_seconds);
        let links = ongoing.map_or(0, |(_, links)| (links + 1).min(values.longest_chain));
        streak.chain = Some((clock.now, links));
        purse.pay(Award::Wreck, wreck_value(&catalog, enemy.first_kind).saturating_mul(times), at);
        purse.pay(Award::Chain, values.chain.saturating_mul(links * times), at);
    }
}

fn pay_slams(
    place: Res<Place>,
    escorts: OrderedQuery<&Escort>,
    enemies: OrderedQuery<(Entity, &Enemy, &Staggered, &Transform)>,
    mut streak: ResMut<Streak>,
    mut purse: PointsAwarder,
) {
    let points =
        purse.session.catalog.points.slam.saturating_mul(multiplier(&purse.session, &escorts));
    for (entity, enemy, reeling, at) in &enemies {
        if reeling.jolt.is_none_or(|it| it.cause != JoltCause::Slam)
            || streak.slammed.contains(&entity)
        {
            continue;
        }
        streak.slammed.push(entity);
        let ledger = &mut purse.progress.ledger;
        let pays = match (enemy.origin, *place) {
            (Origin::Placed(placed), _) => ledger.slammed.insert(placed),
            (Origin::Raid(index), Place::Ocean(planet)) => is_new(
                &mut streak.slammed_raiders,
                &mut ledger.slammed_raiders,
                SeaIndex { planet, index },
            ),
            _ => false,
        };
        purse.pay(Award::Slam, points * u32::from(pays), at.translation.xy());
    }
}

fn announce_multiplier(
    session: Res<Session>,
    escorts: OrderedQuery<&Escort>,
    mut streak: ResMut<Streak>,
    mut events: ResMut<TickEvents>,
) {
    let now = multiplier(&session, &escorts);
    if (1..now).contains(&std::mem::replace(&mut streak.multiplier, now))
        && !session.mission.peaceful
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

/// No tick follows the one that wins.
fn pay_finish(
    stats: Res<RunStats>,
    ships: Ships,
    players: OrderedQuery<&Vitals>,
    mut purse: PointsAwarder,
) {
    let Some(ship) = ships.iter().next().filter(|_| purse.progress.outcome == Some(Outcome::Won))
    else {
        return;
    };
    let (values, par) = (&purse.session.catalog.points, purse.session.mission.par);
    let fuel = players.iter().map(|it| it.fuel).fold(1.0, f32::min) * values.fuel;
    let spare = par
        .filter(|_| !stats.partial)
        .map_or(0, |it| it.seconds.saturating_sub(stats.steps / TICKS_PER_SECOND));
    for (award, points) in
        [(Award::Fuel, fuel as u32), (Award::Time, spare.saturating_mul(values.second_under_par))]
    {
        purse.pay(award, points, ship.motion.position);
    }
}
