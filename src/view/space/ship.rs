//! The ship from above, with its flame and the haze behind it.

use bevy::prelude::*;

use crate::effects::{Distortion, DistortionShape};
use crate::math::kepler::Motion;
use crate::sim::space::Plight;
use crate::sim::{Outcome, Progress, Session};
use crate::view::actors::{facing, sprite};
use crate::view::paint::{Canvas, Shape};
use crate::view::sparks::{Burst, Kind, Sparks};
use crate::view::stage::{Scenery, depth};
use crate::view::*;

/// The ship is never drawn shorter, in pixels at 1080p.
const SHORTEST: f32 = 62.0;
/// A puff of haze lasts 80 ticks.
const HAZE_SECONDS: f32 = 80.0 / 60.0;

#[derive(Component)]
#[require(Scenery)]
pub(super) struct ShipSprite;

pub(super) fn spawn(mut commands: Commands, art: Res<Art>) {
    commands.spawn((ShipSprite, sprite(&art, "craft/gannet-top", Vec2::ONE, depth::SHIP)));
}

/// Puffs of heat haze behind a nozzle, each with a direction, spin and strength of its own.
pub(in crate::view) fn haze(
    sparks: &mut Sparks,
    exhaust: Motion,
    length: f32,
    expected: f32,
) -> Vec<Distortion> {
    let count = sparks.about(expected);
    let puff = |_| Distortion {
        shape: DistortionShape::Puff {
            shift: sparks.any_direction() * length * sparks.between(0.03..0.11),
            spin: sparks.between(-7.0..7.0),
        },
        position: exhaust.position,
        velocity: exhaust.velocity + sparks.any_direction() * length * 0.35,
        radius: length * 0.22,
        growth: length * 0.4,
        seconds: HAZE_SECONDS,
    };
    (0..count).map(puff).collect()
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
    mut distortions: MessageWriter<Distortion>,
) {
    let (mut transform, mut visibility) = ship.into_inner();
    let (Motion { position, velocity }, back) = (moment.ship, -moment.heading);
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
        rotation: facing(moment.heading),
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
    distortions.write_batch(haze(&mut sparks, exhaust, length, 45.0 * power * moment.step));
}
