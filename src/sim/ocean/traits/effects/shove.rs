//! `Shove`: pushes a machine away, or pulls it nearer.

use crate::combat::Hit;
use crate::events::TickEvents;
use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(shove);
}

fn shove(it: On<Activation>, mut commands: Commands, mut events: ResMut<TickEvents>) {
    let (&Effect::Shove(speed), Some(machine)) = (&it.effect, it.machine) else { return };
    let knock = (machine.at - it.from).normalize_or_zero() * speed * it.strength;
    commands.trigger(Hit { target: machine.entity, damage: 0.0, knock, point: None });
    it.show(&mut events);
}
