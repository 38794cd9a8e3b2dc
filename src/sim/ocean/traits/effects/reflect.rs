//! `Reflect`: turns the enemies' shots round, and makes them the player's.

use crate::combat::Shot;
use crate::events::TickEvents;
use crate::{Heading, OrderedQuery};
use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;

/// A shot goes back this many times as fast as it came.
const RETURNED_SPEED: f32 = 2.0;
/// It does this many times the harm.
const RETURNED_HARM: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(reflect);
}

fn reflect(
    it: On<Activation>,
    mut shots: OrderedQuery<(&mut Shot, &Transform, &mut Heading)>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Reflect(reach) = it.effect else { return };
    for (mut shot, at, mut heading) in &mut shots {
        let at = at.translation.xy();
        if shot.is_hostile() && at.distance(it.from) < reach * it.strength {
            let velocity = -shot.velocity * RETURNED_SPEED;
            heading.0 = -heading.0;
            shot.send_back(it.player, velocity, RETURNED_HARM);
            it.show_at(at, &mut events);
        }
    }
}
