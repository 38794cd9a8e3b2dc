//! Points for a close pass. Each body pays once.

use bevy::prelude::*;
use tidewell_math::clock::DT;

use super::{Award, Bonus, PointsAwarder};
use crate::space::FlybyPass;
use crate::tick::SimTick;
use crate::{BodyPositions, Clock, Ships, SimEventKind, in_space};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(SimTick, pay_flybys.in_set(Bonus::Flyby).run_if(in_space));
}

fn pay_flybys(
    (clock, sky): (Res<Clock>, Res<BodyPositions>),
    ships: Ships,
    mut awarder: PointsAwarder,
) {
    let mission = awarder.session.mission.clone();
    for ship in ships.iter() {
        for (id, _) in mission.system.iter() {
            let relative = ship.motion - sky[id];
            // It passed the nearest point within the last few ticks.
            let is_nearest = (0.0..relative.velocity.length_squared() * DT * 3.0)
                .contains(&relative.position.dot(relative.velocity));
            let orbiting = (sky[id] - sky[mission.system.rails.parent(id).unwrap_or(id)]).velocity;
            if is_nearest
                && let Some(pass) = FlybyPass::of(&mission, id, clock.now, relative, orbiting)
                && awarder.progress.ledger.flybys.insert(id)
            {
                awarder.events.write(
                    SimEventKind::FlewBy { gain: pass.gain }
                        .at(ship.motion)
                        .concerning(ship.player),
                );
                awarder.pay(Award::Flyby, pass.points(&awarder.session), ship.motion.position);
            }
        }
    }
}
