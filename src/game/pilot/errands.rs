//! What the full pilot does in a voyage's sea besides its goals: it gathers prized fish, opens a
//! cache, and trades at the sanctuary.

use crate::pilot::{PilotSystems, Style};
use bevy::prelude::*;
use tidewell_content::{SecretLock, Task};
use tidewell_math::clock::DT;
use tidewell_sim::combat::Cover;
use tidewell_sim::ocean::{
    Band, Dive, Escort, Guide, GuideDestination, GuideTarget, Schools, SecretCache, Sonar,
};
use tidewell_sim::voyage::in_voyage;
use tidewell_sim::{
    BodyMotion, Controller, FlownBy, LegBegan, Modifiers, OrderedQuery, Player, Progress, Session,
    Vitals, WriteCommands, in_sea,
};

use super::escort::{DETOUR_PER_WORTH, School};
use super::shoals::ShoalTaste;
use super::voyage::CrossingSystems;

/// It spends no more than this many seconds of one dive on errands.
const MOST_SECONDS: f32 = 60.0;
/// It goes to no shoal of fewer heads than this.
const LEAST_SHOAL: usize = 90;
/// It stops gathering once prized fish take this share of its room.
const ENOUGH_PRIZED: f32 = 0.75;
/// It gives up fish for mending alone below this much hull.
const LOW_HULL: f32 = 0.6;
/// It keeps at least this many prized fish when it does.
const KEPT_FOR_TRAITS: u32 = 350;

/// Caught by searchlights, it makes for this many sea units under where it landed.
const RETREAT_DEPTH: f32 = 200.0;

pub(super) fn plugin(app: &mut App) {
    let choose_errand = choose_errand
        .in_set(PilotSystems::PlanVoyage)
        .after(CrossingSystems)
        .run_if(in_voyage)
        .run_if(in_sea);
    app.register_required_components::<Player, ErrandClock>()
        .add_systems(WriteCommands, choose_errand);
}

/// The seconds that a pilot has spent on errands in this dive.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct ErrandClock(f32);

fn choose_errand(
    (session, progress, leg): (Res<Session>, Res<Progress>, Res<LegBegan>),
    (dive, schools): (Res<Dive>, Res<Schools>),
    ships: OrderedQuery<(&FlownBy, BodyMotion)>,
    caches: OrderedQuery<&SecretCache>,
    taste: ShoalTaste,
    mut players: OrderedQuery<(
        (&Controller, &Style, &Vitals, &Modifiers, &Escort, &Sonar, &Cover),
        &mut ErrandClock,
        &mut Guide,
    )>,
) -> Result {
    let (mission, catalog, sea) = (&session.mission, &*session.catalog, dive.sea());
    // A flagship's wreck ends the system, so there the errands come before the crew.
    let is_before_flagship = mission.flagship_world() == Some(dive.planet)
        && matches!(progress.task(mission), Some(Task::Rescue(_)));
    let has_leisure = is_before_flagship || progress.must_leave(mission, dive.planet);
    for (FlownBy(player), body) in &ships {
        let ((controller, style, vitals, modifiers, escort, sonar, cover), mut clock, mut guide) =
            players.get_mut(*player)?;
        if leg.is_changed() {
            clock.0 = 0.0;
        }
        // A hideout that a searchlight reaches never counts as unseen, so it backs off and tries again.
        let is_caught = cover.is_alarm_raised
            && matches!(progress.task(mission), Some(Task::Sneak(_)))
            && (guide.errand.is_some() || guide.arrived && cover.suspicion >= 1.0);
        if *controller == Controller::Pilot && is_caught {
            let landing = Vec2::new(sea.entry, dive.level - RETREAT_DEPTH);
            guide.errand = Some(GuideDestination::to(GuideTarget::Load, landing));
            continue;
        }
        if *controller != Controller::Pilot
            || *style != Style::Full
            || !has_leisure
            || clock.0 > MOST_SECONDS
        {
            guide.errand = None;
            continue;
        }
        let ship = body.position();
        let cache = sea.secret.as_ref().filter(|secret| {
caches.iter().any(|cache| !cache.is_open) && matches!(&secret.lock, SecretLock::Trait(key) if modifiers.strength(key.id) > 0.0)
});
        let prized = progress.voyage.spare_prized_fish([escort].into_iter(), catalog);
        let can_buy = progress.voyage.can_trade(dive.planet)
            && prized >= progress.voyage.price(dive.planet, &modifiers.voyage);
        let needs_mending = !progress.voyage.is_spent(dive.planet)
            && vitals.hull < LOW_HULL
            && prized > KEPT_FOR_TRAITS;
        let sanctuary = sea.sanctuary.filter(|_| can_buy || needs_mending);
        let prized_room: f32 = escort
            .bands()
            .iter()
            .filter(|it| catalog[it.species].is_prized())
            .map(Band::room)
            .sum();
        let shoals = schools
            .iter()
            .filter(|it| catalog[it.species].is_prized() && it.free.fish().len() >= LEAST_SHOAL);
        let has_room = prized_room < modifiers.escort.room * ENOUGH_PRIZED;
        let fish = shoals.flat_map(|shoal| {
            let worth = taste.worth(shoal.species, School { ship, escort, sonar, modifiers });
            let heard = shoal.free.fish().iter().step_by(32).filter(|fish| fish.deaf <= 0.0);
            heard.map(move |fish| {
                (fish.position.distance(ship) - worth * DETOUR_PER_WORTH, fish.position)
            })
        });
        let fish =
            fish.filter(|_| has_room).min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, at)| at);
        guide.errand = (cache.map(|it| GuideDestination::to(GuideTarget::Load, it.at)))
            .or(sanctuary.map(|it| GuideDestination::to(GuideTarget::Sanctuary, it.at)))
            .or(fish.map(|at| GuideDestination::to(GuideTarget::School, at)));
        clock.0 += DT * f32::from(guide.errand.is_some());
    }
    Ok(())
}
