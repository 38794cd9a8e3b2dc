//! `Decoy`: leaves a false eye beside the ship, for machines to aim at.

use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;
use crate::OrderedQuery;
use crate::events::TickEvents;
use crate::ocean::Dive;
use crate::ocean::traits::{Decoy, TraitState};

/// How far from the ship the false eye is left, in sea units.
const DISTANCE: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(decoy);
}

fn decoy(
    it: On<Activation>,
    dive: Res<Dive>,
    mut players: OrderedQuery<&mut TraitState>,
    mut events: ResMut<TickEvents>,
) -> Result {
    let Effect::Decoy(seconds) = it.effect else { return Ok(()) };
    // Across the line of fire, so that what is aimed at it passes the ship by.
    let across =
        it.machine.map_or(Vec2::X, |machine| machine.at - it.ship).perp().normalize_or(Vec2::Y);
    let clearance = |at: &Vec2| dive.sea().terrain().field().distance(*at).min(dive.depth(*at));
    let [left, right] = [across, -across].map(|side| it.ship + side * DISTANCE);
    let at = if clearance(&left) >= clearance(&right) { left } else { right };
    players.get_mut(it.player)?.decoy = Some(Decoy { at, left: seconds * it.strength });
    it.show_at(at, &mut events);
    Ok(())
}
