//! The ship from above, with its flame and the haze behind it.

use bevy::prelude::*;
use tidewell_content::ShipDef;
use tidewell_math::kepler::Motion;
use tidewell_sim::goals::DockingState;
use tidewell_sim::space::{Flight, FlightWarning};
use tidewell_sim::{FlownBy, Outcome, Progress, Session, Turret};

use crate::distortions::Distortions;
use crate::interpolation::ShipBody;
use crate::particles::{Burst, ParticleKind, Particles};
use crate::scene::depth;
use crate::shape_batch::{Shape, ShapeBatch};
use crate::sprites::{CustomPlacement, DamageOverlay, DrawnFor, facing, sprite};
use crate::{
    AQUA, Art, CameraView, DrawSystems, EMBER, IVORY, Interpolation, LIME, art, in_space, ink,
    light,
};

/// The ship is never drawn shorter, in pixels at 1080p.
const MIN_LENGTH_PIXELS: f32 = 52.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn.in_set(DrawSystems::Spawn).run_if(in_space))
        .add_systems(Update, show_ship.in_set(DrawSystems::Ships).run_if(in_space));
}

/// The sprite of the ship in space.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(CustomPlacement, Name::new("Top view ship"))]
pub(super) struct TopViewShip;

fn spawn(
    mut commands: Commands,
    (art, session, progress): (Res<Art>, Res<Session>, Res<Progress>),
    new: Query<(Entity, &FlownBy), Added<Flight>>,
) {
    for (ship, flown_by) in &new {
        let own = session.catalog.ship_with(&progress.fittings).map(ShipDef::top_art);
        commands
            .spawn((
                DrawnFor(ship),
                TopViewShip,
                sprite(
                    &art,
                    own.as_ref().unwrap_or(art!("craft/gannet-top")),
                    Vec2::ONE,
                    depth::SHIP,
                ),
            ))
            .with_child((
                DamageOverlay(flown_by.0),
                sprite(&art, art!("craft/gannet-top-scars"), Vec2::ONE, 0.1),
            ));
    }
}

fn show_ship(
    session: Res<Session>,
    interpolation: Res<Interpolation>,
    view: Res<CameraView>,
    progress: Res<Progress>,
    ships: Query<(ShipBody, &FlownBy, &DockingState, Option<&Turret>), Without<TopViewShip>>,
    players: Query<&FlightWarning>,
    mut sprites: Query<(&DrawnFor, &mut Transform, &mut Visibility), With<TopViewShip>>,
    mut particles: ResMut<Particles>,
    mut shapes: ResMut<ShapeBatch>,
    mut distortions: Distortions,
) -> Result {
    for (drawn_for, mut transform, mut visibility) in &mut sprites {
        let (body, flown_by, docking, turret) = ships.get(drawn_for.0)?;
        let (pose, flight_warning) = (interpolation.ship_pose(&body), players.get(flown_by.0)?);
        let (Motion { position, velocity }, back) = (pose.motion, -pose.drawn_heading);
        let length = session.tuning().flight.length.max(MIN_LENGTH_PIXELS * view.pixel());
        if progress.outcome.is_some() {
            // Docked, it slips into the bay; lost, it is gone.
            let bay = session.system().carrier().filter(|_| {
                *docking == DockingState::Docked && progress.outcome == Some(Outcome::Won)
            });
            match bay {
                Some(carrier) => transform.translation.smooth_nudge(
                    &interpolation.sky[carrier].position.extend(depth::SHIP),
                    2.0,
                    interpolation.step,
                ),
                None if progress.outcome == Some(Outcome::Lost) => *visibility = Visibility::Hidden,
                None => {}
            }
            continue;
        }
        *transform = Transform {
            translation: position.extend(depth::SHIP),
            rotation: facing(pose.drawn_heading),
            scale: Vec2::splat(length).extend(1.0),
        };
        let aura = if *flight_warning == FlightWarning::Overheating {
            light(EMBER, 2.5)
        } else {
            light(AQUA, 0.12)
        };
        shapes.back.spot(Shape::Glow, position, length * 1.2, aura);
        // Small as it is drawn, the way that it points must be plain.
        let ahead = |lengths: f32| position - back * length * lengths;
        shapes.back.stroke(
            Shape::Flame,
            ahead(0.6),
            ahead(2.1),
            view.pixel() * 2.6,
            light(IVORY, 0.7),
        );
        if let Some(turret) = turret {
            paint_turret(&mut shapes, position, turret.aim * length);
        }
        if pose.throttle <= 0.0 {
            continue;
        }

        let (nozzle, power) = (position + back * length * 0.42, pose.throttle.sqrt());
        let tip = nozzle + back * length * power * particles.random_in(1.15..1.5);
        shapes.back.stroke(Shape::Flame, nozzle, tip, length * 0.17, light(AQUA, 2.2));
        shapes.back.spot(Shape::Glow, nozzle, length * 0.8 * power, light(AQUA, 0.9));
        let steam = Burst {
            direction: back,
            fan: 0.14,
            ..Burst::one(ParticleKind::Puff, 0.0, 1.0, light(Color::srgb(0.6, 0.85, 1.0), 0.2))
        };
        let (count, speed, size) = (
            70.0 * power * interpolation.step,
            length * 3.0..length * 7.0,
            length * 0.15..length * 0.4,
        );
        particles
            .emit(Motion { position: nozzle, velocity }, Burst { count, speed, size, ..steam });
        let exhaust = Motion {
            position: nozzle + back * length * 0.4,
            velocity: velocity + back * length * 2.4,
        };
        distortions.haze(&mut particles, exhaust, length, 45.0 * power * interpolation.step);
    }
    Ok(())
}

/// Paints the second player's turret and its line of aim. `aim` is as long as the ship is drawn.
fn paint_turret(shapes: &mut ShapeBatch, at: Vec2, aim: Vec2) {
    let length = aim.length();
    for (edge, colour) in [(0.03, ink(Color::BLACK, 0.9)), (0.0, ink(LIME, 1.0))] {
        shapes.front.spot(Shape::Drop, at, length * (0.11 + edge), colour);
        shapes.front.stroke(Shape::Drop, at, at + aim * 0.55, length * (0.045 + edge), colour);
    }
    for dash in 2..8 {
        let start = at + aim * dash as f32 * 0.45;
        shapes.back.stroke(
            Shape::Drop,
            start,
            start + aim * 0.18,
            length * 0.028,
            ink(LIME, 1.1 - dash as f32 * 0.11),
        );
    }
}
