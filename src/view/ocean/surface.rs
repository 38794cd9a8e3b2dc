//! What shows at the surface: the fire of a slam's dive, the spray of its waves, and the dial that
//! fills while a player holds on to leave a sea unfinished.

use bevy::prelude::*;
use tidewell_math::kepler::Motion;
use tidewell_sim::Session;
use tidewell_sim::ocean::{Dive, Leap, Swimmer};

use crate::interpolation::ShipBody;
use crate::particles::{Burst, ParticleKind, Particles};
use crate::shape_batch::{Shape, ShapeBatch};
use crate::{AMBER, DrawSystems, Interpolation, in_sea, ink, transition};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_leaps, emit_roller_spray).in_set(DrawSystems::Ships).run_if(in_sea),
    );
}

fn paint_leaps(
    (session, dive, interpolation): (Res<Session>, Res<Dive>, Res<Interpolation>),
    ships: Query<(ShipBody, &Swimmer, &Leap)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let length = session.tuning().swim.length;
    for (body, swimmer, leap) in &ships {
        let Motion { position: at, velocity } = interpolation.ship_pose(&body).motion;
        if leap.plummeting {
            transition::paint_entry_fire(
                &mut shapes,
                at,
                velocity,
                length,
                (-velocity.y / 1300.0).max(0.0),
            );
        }
        if let Some(share) = swimmer.insisting {
            shapes.front.spot(
                Shape::Band(0.26),
                at,
                length * 0.92,
                ink(dive.ocean().palette.depths, 0.85),
            );
            shapes.front.dial(at, length * 0.8, share.min(1.0), 7.0, ink(AMBER, 1.0));
        }
    }
}

fn emit_roller_spray(
    dive: Res<Dive>,
    interpolation: Res<Interpolation>,
    mut particles: ResMut<Particles>,
) {
    let white = ink(Color::srgb(0.92, 1.0, 1.0), 0.9);
    for roller in dive.waves.rollers() {
        let (position, height) =
            (Vec2::new(roller.x, dive.waves.height(roller.x) + 3.0), roller.height());
        if dive.sea().terrain().field().distance(position) < 0.0 {
            continue;
        }
        let crest = Motion { position, velocity: Vec2::X * roller.speed * 0.8 };
        let thrown = |kind, rate: f32, size, colour| Burst {
            count: rate * height * interpolation.step,
            direction: Vec2::new(roller.speed.signum(), 1.0),
            fan: 0.8,
            speed: 30.0..90.0 + height * 2.4,
            size,
            ..Burst::one(kind, 0.0, 0.8, colour)
        };
        particles.emit(crest, thrown(ParticleKind::Spray, 2.2, 1.4..4.2, white));
        particles.emit(crest, thrown(ParticleKind::Puff, 0.3, 14.0..34.0, white * 0.5));
    }
}
