//! `Fire`: the escort fires a volley of its own.

use bevy::prelude::*;
use tidewell_content::{Effect, Volley};
use tidewell_math::kepler::Motion;

use super::Activation;
use crate::combat::{fire_volley, lead};
use crate::events::TickEvents;
use crate::{BodyMotion, OrderedQuery};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(fire);
}

fn fire(
    it: On<Activation>,
    mut commands: Commands,
    mut machines: OrderedQuery<BodyMotion>,
    mut events: ResMut<TickEvents>,
) {
    let Effect::Fire(volley) = it.effect else { return };
    let muzzle = Motion { position: it.from, velocity: Vec2::ZERO };
    let ahead = it.machine_in(&mut machines).map(|body| lead(body.motion() - muzzle, volley.speed));
    let direction = ahead.unwrap_or(it.from - it.ship).normalize_or(Vec2::X);
    let volley = Volley { damage: volley.damage * it.strength, ..volley };
    fire_volley(&mut commands, volley, muzzle, direction, Some(it.player));
    it.show_at(it.from, &mut events);
}
