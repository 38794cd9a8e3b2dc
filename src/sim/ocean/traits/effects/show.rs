//! `Show`: does nothing but be seen and heard.

use crate::events::TickEvents;
use bevy::prelude::*;
use tidewell_content::Effect;

use super::Activation;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show);
}

fn show(it: On<Activation>, mut events: ResMut<TickEvents>) {
    if let Effect::Show = it.effect {
        it.show(&mut events);
    }
}
