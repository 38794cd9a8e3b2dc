//! Putting the ship into space: at the start, at the top of a breach, and at a checkpoint on the
//! way.

use bevy::prelude::*;
use tidewell_content::Orbit;
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

use super::bodies::SpaceWorld;
use super::{
    ActiveFlyby, CoastingShip, DodgeDirection, Ephemeris, Flight, FlightWarning, Forecast,
    Gunsight, Navigator, Planner, Rope, Sling, Target,
};
use crate::physics::ActiveWorld;
use crate::{
    BodyPositions, Clock, Place, PlayerAccess, Players, Progress, Session, StrayFate, Vitals, ship,
};

/// A parking orbit's radius, in radii of the planet's air.
const PARKING_RADII: f32 = 1.62;

/// Begins a leg with the ship on `orbit`, as at the start of a mission.
pub(crate) fn begin_on_orbit(world: &mut World, orbit: &Orbit) -> Place {
    let seconds = world.resource::<Clock>().now.seconds();
    let motion = world.resource::<Session>().system().on_orbit(orbit, seconds);
    launch(world, orbit.around.id, motion)
}

/// Begins a leg on a parking orbit, after a breach. The climb ends a little behind the carrier, if
/// that is here, and otherwise over the dive site.
pub(crate) fn begin_parked(world: &mut World, planet: BodyId) -> Place {
    let (session, sky) = (world.resource::<Session>(), world.resource::<BodyPositions>());
    let system = session.system();
    let radius = system[planet].air_radius() * PARKING_RADII;
    let (up, sense) =
        match system.carrier().filter(|carrier| system.rails.parent(*carrier) == Some(planet)) {
            Some(carrier) => {
                let relative = sky[carrier] - sky[planet];
                let sense = relative.position.perp_dot(relative.velocity).signum();
                let lag = session.tuning().breach.carrier_lead / relative.position.length();
                (Vec2::from_angle(-lag * sense).rotate(relative.position.normalize()), sense)
            }
            None => (Vec2::from_angle(session.mission.sea(planet).bearing.to_radians()), 1.0),
        };
    let speed = (system.mu(planet) / radius).sqrt();
    let motion =
        sky[planet] + Motion { position: up * radius, velocity: up.perp() * speed * sense };
    launch(world, planet, motion)
}

/// Begins a leg at a checkpoint in mid-crossing. `centre` is the motion of the centre of mass of
/// the ship and its load, which the first tick hooks on again.
pub(crate) fn begin_in_orbit(world: &mut World, centre: Motion) -> Place {
    let (session, sky, progress) = (
        world.resource::<Session>(),
        world.resource::<BodyPositions>(),
        world.resource::<Progress>(),
    );
    let load = progress.adrift.towing.and_then(|id| {
        let StrayFate::Moved { near, motion } = progress.adrift.fate(id)? else { return None };
        let own = world.primary::<Vitals>().mass(progress, session.tuning());
        Some(
            (sky[near] + motion - centre)
                * (session.catalog.space.mass(session.mission.stray(id).kind) / own),
        )
    });
    let parent = sky.dominant(session.system(), centre.position);
    launch(world, parent, centre - load.unwrap_or_default())
}

fn launch(world: &mut World, parent: BodyId, motion: Motion) -> Place {
    let session = world.resource::<Session>().clone();
    let sky = world.resource::<BodyPositions>().clone();
    let SpaceWorld(space) = *world.resource();
    world.entity_mut(space).insert(ActiveWorld);

    let heading = (motion - sky[parent]).velocity.normalize_or(Vec2::X);
    let tuning = &session.tuning().flight;
    // However many play, there is one ship in space.
    let player = world.resource::<Players>()[0];
    let vitals = world.get::<Vitals>(player).expect("a player has vitals");
    let mass = vitals.mass(world.resource(), session.tuning());
    let body = ship::ShipBody { radius: tuning.radius, mass, impact: tuning.impact };
    ship::spawn(world, player, motion, heading, body).insert((Flight::default(), Rope::default()));
    super::seat_gunner(world);
    super::stray::populate(world);

    super::free_fall::populate(world, space);

    let coast = CoastingShip { tick: world.resource::<Clock>().now, motion };
    let forecast = Forecast::new(&session, &sky, &mut world.resource_mut::<Ephemeris>(), coast);
    // A voyage begins each crossing with no world chosen.
    let otherwise = if session.mission.is_voyage() { BodyId::default() } else { parent };
    let target = Target::new(world.resource(), &session.mission, otherwise);
    world.entity_mut(player).insert((
        forecast,
        target,
        (Sling::default(), Gunsight::default(), ActiveFlyby::default()),
        Navigator::default(),
        Planner::default(),
        FlightWarning::default(),
        DodgeDirection::default(),
    ));
    Place::Space
}
