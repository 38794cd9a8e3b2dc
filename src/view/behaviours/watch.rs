//! A sentry's beam, cut short by rock, and how near a ship is to being seen.

use bevy::prelude::*;
use tidewell_sim::behaviours::Watch;
use tidewell_sim::combat::{Cover, Enemy};
use tidewell_sim::ocean::Dive;

use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::DrawnWith;
use crate::{CameraView, DrawSystems, HOSTILE, IVORY, Interpolation, in_sea, ink, light};

/// A beam is drawn as this many rays, each stopped by the first rock in its way.
const RAYS: u32 = 15;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_beams, paint_suspicion).in_set(DrawSystems::Actors).run_if(in_sea),
    );
}

fn paint_beams(
    (dive, view): (Res<Dive>, Res<CameraView>),
    covers: Query<&Cover>,
    sentries: DrawnWith<(&Enemy, &Watch)>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let rock = dive.sea().terrain().field();
    for ((_, watch), at) in sentries.iter().filter(|((enemy, _), _)| enemy.is_awake()) {
        let (at, spec) = (at.translation.xy(), watch.spec);
        if at.distance(view.centre) > spec.range + view.size().length() / 2.0 {
            continue;
        }
        let reach = |way: Vec2| {
            let steps = (2..).map(|step| step as f32 * 10.0).take_while(|it| *it < spec.range);
            steps.into_iter().find(|it| rock.distance(at + way * *it) < 0.0).unwrap_or(spec.range)
        };
        let is_burning = covers.iter().any(|it| it.is_alarm_raised) && watch.is_roused();
        let colour = if is_burning { HOSTILE } else { HOSTILE.mix(&IVORY, 0.3) };
        let slice = spec.arc.to_radians() / (RAYS - 1) as f32;
        let ray = |index: u32| {
            Vec2::from_angle((index as f32 - (RAYS - 1) as f32 / 2.0) * slice).rotate(watch.aim)
        };
        let ends: Vec<_> = (0..RAYS).map(|index| at + ray(index) * reach(ray(index))).collect();
        for end in &ends {
            let width = end.distance(at) * slice * 3.0;
            shapes.back.stroke(
                Shape::Beam,
                at,
                *end,
                width,
                light(colour, if is_burning { 0.5 } else { 0.2 }),
            );
        }
        // Its reach, and the way that it turns, show even while the beam is on rock.
        for dot in (0..48)
            .map(|dot| Vec2::from_angle((dot as f32 * 7.5).to_radians()))
            .filter(|way| reach(*way) == spec.range)
        {
            shapes.back.spot(Shape::Glow, at + dot * spec.range, 9.0, light(colour, 1.6));
        }
        let ahead = |step: u32| {
            at + Vec2::from_angle(step as f32 * 0.1 * spec.period.signum()).rotate(watch.aim)
                * 105.0
        };
        shapes.front.curve((0..=8).map(ahead), 3.0, |_| ink(colour, 0.9));
        shapes.front.stroke(Shape::Dart, ahead(7), ahead(10), 11.0, ink(colour, 1.0));
        let edge = [at].into_iter().chain(ends).chain([at]);
        shapes.back.curve(edge, 2.0, |_| light(colour, 0.8));
        shapes.front.spot(Shape::Glow, at + watch.aim * 44.0, 46.0, light(colour, 3.0));
    }
}

/// Paints a dial round each ship, which fills as the sentries come closer to seeing it.
fn paint_suspicion(
    (players, covers): (Res<tidewell_sim::Players>, Query<&Cover>),
    interpolation: Res<Interpolation>,
    mut shapes: ResMut<ShapeBatch>,
) {
    let ships = interpolation.ships().zip(covers.iter_many(players.iter()));
    for (ship, cover) in ships.filter(|(_, cover)| cover.suspicion > 0.0) {
        let colour = if cover.is_alarm_raised { HOSTILE } else { IVORY };
        shapes.front.dial(ship, 78.0, cover.suspicion, 7.0, ink(Color::BLACK, 0.6));
        shapes.front.dial(ship, 78.0, cover.suspicion, 4.0, ink(colour, 1.0));
    }
}
