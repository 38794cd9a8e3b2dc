//! Paying for a close pass: the nearest point of a path that the body's pull cannot hold.

use bevy::prelude::*;

use super::{Award, Bonus, Purse};
use crate::math::clock::DT;
use crate::sim::*;

/// A pass pays within this many of the body's radii from its air.
const CLOSE: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, pay_flybys.in_set(Bonus::Flyby).run_if(in_space));
}

fn pay_flybys(sky: Res<Sky>, ships: Ships, mut purse: Purse) {
    let (mission, value) = (purse.session.mission.clone(), purse.session.catalog.points.flyby);
    for ship in ships.iter() {
        for (id, body) in mission.system.iter().filter(|(_, it)| it.mass > 0.0) {
            let relative = ship.motion - sky[id];
            let (distance, speed) = (relative.position.length(), relative.velocity.length());
            let closeness = 1.0 - (distance - body.air_radius()) / (body.radius * CLOSE);
            // It passed the nearest point within the last few ticks.
            let is_nearest =
                (0.0..speed * speed * DT * 3.0).contains(&relative.position.dot(relative.velocity));
            let is_free = speed * speed > 2.0 * mission.system.mu(id) / distance;
            if is_nearest
                && is_free
                && (0.0..=1.0).contains(&closeness)
                && purse.progress.ledger.flybys.insert(id)
            {
                purse.pay(
                    Award::Flyby,
                    (value * closeness / 10.0).ceil() as u32 * 10,
                    ship.motion.position,
                );
            }
        }
    }
}
