//! The ship from above, with its flame and the haze behind it.

use bevy::prelude::*;

use crate::math::kepler::Motion;
use crate::sim::space::Plight;
use crate::sim::{Outcome, Progress, Session};
use crate::view::actors::{Scars, facing, sprite};
use crate::view::paint::{Canvas, Shape};
use crate::view::shimmer::Bender;
use crate::view::sparks::{Burst, Kind, Sparks};
use crate::view::stage::{Scenery, depth};
use crate::view::*;

/// The ship is never drawn shorter, in pixels at 1080p.
const SHORTEST: f32 = 62.0;

#[derive(Component)]
#[require(Scenery)]
pub(super) struct ShipSprite;

pub(super) fn spawn(mut commands: Commands, art: Res<Art>) {
    commands
        .spawn((ShipSprite, sprite(&art, "craft/gannet-top", Vec2::ONE, depth::SHIP)))
        .with_child((Scars::Ship, sprite(&art, "craft/gannet-top-scars", Vec2::ONE, 0.1)));
}

pub(super) fn fly(
    session: Res<Session>,
    moment: Res<Moment>,
    lens: Res<Lens>,
    progress: Res<Progress>,
    plight: Res<Plight>,
    ship: Single<(&mut Transform, &mut Visibility), With<ShipSprite>>,
    mut sparks: ResMut<Sparks>,
    mut canvas: ResMut<Canvas>,
    mut bender: Bender,
) {
    let (mut transform, mut visibility) = ship.into_inner();
    let (Motion { position, velocity }, back) = (moment.ship, -moment.drawn_heading);
    let length = session.tuning().flight.length.max(SHORTEST * lens.pixel());
    if progress.outcome.is_some() {
        // Docked, it slips into the bay; lost, it is gone.
        let bay = session
            .system()
            .carrier()
            .filter(|_| progress.docked && progress.outcome == Some(Outcome::Won));
        match bay {
            Some(carrier) => transform.translation.smooth_nudge(
                &moment.sky[carrier].position.extend(depth::SHIP),
                2.0,
                moment.step,
            ),
            None if progress.outcome == Some(Outcome::Lost) => *visibility = Visibility::Hidden,
            None => {}
        }
        return;
    }
    *transform = Transform {
        translation: position.extend(depth::SHIP),
        rotation: facing(moment.drawn_heading),
        scale: Vec2::splat(length).extend(1.0),
    };
    let aura = if *plight == Plight::Overheating { light(EMBER, 2.5) } else { light(AQUA, 0.12) };
    canvas.back.spot(Shape::Glow, position, length * 1.2, aura);
    if moment.throttle <= 0.0 {
        return;
    }

    let (nozzle, power) = (position + back * length * 0.42, moment.throttle.sqrt());
    let tip = nozzle + back * length * power * sparks.between(1.15..1.5);
    canvas.back.stroke(Shape::Flame, nozzle, tip, length * 0.17, light(AQUA, 2.2));
    canvas.back.spot(Shape::Glow, nozzle, length * 0.8 * power, light(AQUA, 0.9));
    let steam = Burst {
        direction: back,
        fan: 0.14,
        ..Burst::one(Kind::Puff, 0.0, 1.0, light(Color::srgb(0.6, 0.85, 1.0), 0.2))
    };
    let (count, speed, size) =
        (70.0 * power * moment.step, length * 3.0..length * 7.0, length * 0.15..length * 0.4);
    sparks.throw(Motion { position: nozzle, velocity }, Burst { count, speed, size, ..steam });
    let exhaust =
        Motion { position: nozzle + back * length * 0.4, velocity: velocity + back * length * 2.4 };
    bender.haze(&mut sparks, exhaust, length, 45.0 * power * moment.step);
}
