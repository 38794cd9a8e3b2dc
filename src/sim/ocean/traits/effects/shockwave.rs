//! `Shockwave`: sends out the shockwave of a slam.

use crate::Impact;
use crate::events::TickEvents;
use crate::ocean::Dive;
use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(shockwave);
}

fn shockwave(
    it: On<Activation>,
    mut commands: Commands,
    mut dive: ResMut<Dive>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Shockwave(power) = it.effect else { return };
    let impact = Impact::of_slam((power * it.strength).min(1.0));
    events.write(impact.strike(it.player, it.from, &mut commands, &mut dive));
    it.show(&mut events);
}
