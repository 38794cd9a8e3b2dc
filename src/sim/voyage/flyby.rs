//! What fittings make of a flyby: time, fuel and charges.

use super::{VoyageSystems, announce};
use crate::events::TickEvents;
use crate::tick::SimTick;
use crate::{Modifiers, OrderedQuery, Progress, Session, SimEventKind, Vitals};
use bevy::app::App;
use bevy::prelude::*;
use tidewell_content::Stat;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, profit_by_flybys.in_set(VoyageSystems::Flyby));
}

fn profit_by_flybys(
    session: Res<Session>,
    mut players: OrderedQuery<(&Modifiers, &mut Vitals)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let flybys = events.iter().filter(|event| matches!(event.kind, SimEventKind::FlewBy { .. }));
    for (player, ship) in Vec::from_iter(flybys.filter_map(|it| Some((it.player?, it.at)))) {
        let (modifiers, mut vitals) = players.get_mut(player)?;
        let (tuning, voyage) = (&modifiers.voyage, &mut progress.voyage);
        voyage.delay += tuning.flyby_delay;
        voyage.charges = voyage.charges.saturating_add(tuning.flyby_charge);
        vitals.fuel = (vitals.fuel + tuning.flyby_fuel).min(1.0);
        for stat in [Stat::FlybyDelay, Stat::FlybyCharge, Stat::FlybyFuel] {
            events.write_batch(announce(&stat, modifiers, &session.catalog, ship));
        }
    }
    Ok(())
}
