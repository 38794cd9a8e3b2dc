//! The pilot's choice among the fittings of an offer.

use crate::pilot::{Picks, PilotOptions, PilotSystems};
use bevy::prelude::*;
use tidewell_content::{Fitting, Price};
use tidewell_math::noise::unit;
use tidewell_sim::ocean::Escort;
use tidewell_sim::voyage::{can_afford, in_voyage};
use tidewell_sim::{
    Controller, Modifiers, OrderedQuery, Primary, Progress, RunCommand, Session, Vitals,
    WriteCommands,
};

/// What a fitting gains in worth if the trait that it needs is strong.
const WORTH_OF_ITS_TRAIT: f32 = 1.0;
/// What it loses if that trait is asleep.
const COST_OF_NO_TRAIT: f32 = 1.5;
/// What mending is worth to a ship with no hull left. It is worth nothing to a whole one.
const WORTH_OF_MENDING: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(WriteCommands, answer_offer.in_set(PilotSystems::Answer).run_if(in_voyage));
}

fn worth(fitting: &Fitting, modifiers: &Modifiers, hull: f32) -> f32 {
    let of_trait = match fitting.with.as_ref().map(|_| modifiers.fitting_strength(fitting)) {
        Some(0.0) => -COST_OF_NO_TRAIT,
        Some(strength) => strength * WORTH_OF_ITS_TRAIT,
        None => 0.0,
    };
    let of_price = match fitting.price {
        Some(Price::Hull(_)) => WORTH_OF_MENDING * (1.0 - hull),
        _ => 0.0,
    };
    fitting.worth as f32 + of_trait - of_price
}

fn answer_offer(
    mut commands: Commands,
    (session, progress, options): (Res<Session>, Res<Progress>, Res<PilotOptions>),
    player: Primary<(&Controller, &Modifiers)>,
    players: OrderedQuery<(&Escort, &Vitals)>,
) {
    let (Some(offer), (Controller::Pilot, modifiers)) = (progress.voyage.open_offer(), *player)
    else {
        return;
    };
    let catalog = &session.catalog;
    let hull = players.iter().map(|(_, vitals)| vitals.hull).fold(0.0, f32::max);
    let prized =
        progress.voyage.spare_prized_fish(players.iter().map(|(escort, _)| escort), catalog);
    let offered = offer.fittings(&session, &progress.fittings).into_iter().enumerate();
    let affordable =
        offered.filter(|(_, id)| catalog[*id].price.is_none_or(|it| can_afford(it, hull, prized)));
    let rated = affordable.map(|(place, id)| match options.picks {
        Picks::Good => (worth(&catalog[id], modifiers, hull), Some(place)),
        Picks::Random => (unit(id.0 as u32, session.seed as u32), Some(place)),
    });
    let mending = if options.picks == Picks::Good { WORTH_OF_MENDING * (0.8 - hull) } else { -1.0 };
    let best = rated.chain([(mending, None)]).max_by(|(a, _), (b, _)| a.total_cmp(b));
    commands.queue(RunCommand::Answer { fitting: best.and_then(|(_, place)| place) });
}
