//! Hiding the ship inside a wild school.

use bevy::prelude::*;
use tidewell_math::clock::DT;

use super::Schools;
use crate::combat::Cover;
use crate::events::TickEvents;
use crate::ocean::schedule::OceanSystems;
use crate::tick::SimTick;
use crate::{BodyMotion, FlownBy, Modifiers, OrderedQuery, Session, SimEventKind, Vitals};

/// Each quarter of the water round the ship must hold the fish that hiding needs, divided by this.
const QUARTER_DIVISOR: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, hide_ship.in_set(OceanSystems::HideShips));
}

fn hide_ship(
    session: Res<Session>,
    schools: Res<Schools>,
    ships: OrderedQuery<(&FlownBy, BodyMotion)>,
    mut players: OrderedQuery<(&Modifiers, &mut Vitals, &mut Cover)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let tuning = &session.tuning().cover;
    for (&FlownBy(player), ship) in &ships {
        let ((modifiers, mut vitals, mut cover), at) = (players.get_mut(player)?, ship.position());
        let fired = events.iter().any(|event| {
            let is_loud_shot = matches!(
                event.kind,
                SimEventKind::Fired { weapon, .. } if !session.catalog[weapon].silent
            );
            event.player == Some(player) && is_loud_shot
        });
        cover.revealed = if fired { tuning.muzzle_flash } else { (cover.revealed - DT).max(0.0) };

        cover.vanished = (cover.vanished - DT).max(0.0);

        let mut quarters = [0; 4];
        for fish in schools.iter().flat_map(|school| school.free.near(at, tuning.radius)) {
            quarters[fish.position.cmpgt(at).bitmask() as usize] += 1;
        }
        // It takes more to hide than to stay hidden, or the lock would flicker.
        let needed = if cover.hidden { tuning.fish / 2 } else { tuning.fish };
        let hidden = cover.revealed <= 0.0
            && quarters.iter().sum::<usize>() >= needed
            && quarters.iter().all(|fish| *fish >= needed / QUARTER_DIVISOR);
        if hidden && !cover.hidden {
            events.write(SimEventKind::Hid.at(ship.motion()).concerning(player));
        }
        cover.hidden = hidden;
        if hidden && vitals.hull > 0.0 {
            vitals.hull = (vitals.hull + modifiers.tuning.cover.mending * DT).min(1.0);
        }
    }
    Ok(())
}
