//! Hiding the ship inside a school.

use bevy::prelude::*;

use super::Schools;
use crate::math::clock::DT;
use crate::sim::combat::Cover;
use crate::sim::*;

/// Each quarter of the water round the ship needs this share of the fish.
const THINNEST_QUARTER: usize = 12;

pub(super) fn hide_ship(
    session: Res<Session>,
    schools: Res<Schools>,
    ship: Single<BodyMotion, With<Ship>>,
    mut events: ParamSet<(MessageReader<SimEvent>, MessageWriter<SimEvent>)>,
    mut vitals: ResMut<Vitals>,
    mut cover: ResMut<Cover>,
) {
    let (tuning, at) = (&session.tuning().cover, ship.position());
    let flashes = |event: &&SimEvent| match event.kind {
        SimEventKind::Fired { weapon, .. } => !session.catalog[weapon].silent,
        _ => false,
    };
    let fired = events.p0().read().filter(flashes).count() > 0;
    cover.exposed = if fired { tuning.muzzle_flash } else { (cover.exposed - DT).max(0.0) };

    let mut quarters = [0; 4];
    let flocks = schools.iter().flat_map(|school| [&school.free, &school.sheltered]);
    for fish in flocks.flat_map(|flock| flock.near(at, tuning.radius)) {
        quarters[fish.position.cmpgt(at).bitmask() as usize] += 1;
    }
    // It takes more to hide than to stay hidden, or the lock would flicker.
    let needed = if cover.hidden { tuning.fish / 2 } else { tuning.fish };
    let hidden = cover.exposed <= 0.0
        && quarters.iter().sum::<usize>() >= needed
        && quarters.iter().all(|fish| *fish >= needed / THINNEST_QUARTER);
    if hidden && !cover.hidden {
        events.p1().write(SimEventKind::Hid.at(ship.motion()));
    }
    cover.hidden = hidden;
    if hidden && vitals.hull > 0.0 {
        vitals.hull = (vitals.hull + tuning.mending * DT).min(1.0);
    }
}
