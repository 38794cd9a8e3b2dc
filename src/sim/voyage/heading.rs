//! Which way a breach throws the ship. A world turns while it is dived, so the moment of a breach
//! aims it, and so does its slant.

use super::{VoyageSystems, announce};
use crate::core::player::PlayerAccess;
use crate::events::TickEvents;
use crate::ocean::Dive;
use crate::space::{CoastingShip, Ephemeris, Path};
use crate::tick::SimTick;
use crate::{
    BodyPositions, Checkpoint, Clock, Modifiers, Primary, Progress, Session, SimEvent,
    SimEventKind, in_sea,
};
use bevy::app::App;
use bevy::math::Vec2;
use bevy::prelude::*;
use std::f32::consts::TAU;
use tidewell_content::{StarSystem, Stat};
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::kepler::Motion;
use tidewell_math::rails::BodyId;

/// The ship appears this many radii of the world's air from its centre.
const LAUNCH_RADII: f32 = 1.3;
/// A breach's path is clear of air and ground for at least this many seconds.
const SAFE_SECONDS: f32 = 14.0;
/// A heading that is not clear is turned by this many radians at a time, to each side in turn.
const SWERVE: f32 = 0.2;
/// The most such turns to each side.
const MOST_SWERVES: u32 = 15;
/// The way to a world allows for its moving for this many seconds, which is about one crossing.
const LEAD_SECONDS: f64 = 24.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        SimTick,
        note_heading.in_set(VoyageSystems::Tank).before(super::tank::fill_tank).run_if(in_sea),
    );
}

/// The unit vector in space that is straight up from the sea of `planet`, at the game time `seconds`.
pub fn zenith(session: &Session, planet: BodyId, seconds: f64) -> Vec2 {
    let turns = (seconds / f64::from(session.catalog.voyage.turn_seconds)).fract() as f32;
    Vec2::from_angle(session.mission.sea(planet).bearing.to_radians() + turns * TAU)
}

/// The tick at which the dive that `checkpoint` is in will end, for a player with these `modifiers`.
pub fn end_of_dive(checkpoint: &Checkpoint, modifiers: &Modifiers) -> Tick {
    checkpoint.tick() + ticks(modifiers.voyage.dive_seconds)
}

/// The unit vector in space along which a ship that leaves `from` at `leaving` would head for `to`.
pub fn heading_to_reach(system: &StarSystem, from: BodyId, to: BodyId, leaving: Tick) -> Vec2 {
    // The ship keeps the motion of the world that it leaves, so both are looked at later.
    let sky = BodyPositions::at(system, leaving.seconds() + LEAD_SECONDS);
    (sky[to] - sky[from]).position.normalize_or(Vec2::X)
}

fn note_heading(
    (session, clock, dive): (Res<Session>, Res<Clock>, Res<Dive>),
    modifiers: Primary<&Modifiers>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    let is_breach =
        |event: &&SimEvent| event.kind == SimEventKind::ClimbBegan && event.player.is_some();
    let Some(ship) = events.iter().find(is_breach).map(|event| event.at) else { return };
    let slant = -ship.velocity.normalize_or(Vec2::Y).perp();
    progress.voyage.heading =
        Some(zenith(&session, dive.planet, clock.now.seconds()).rotate(slant));
    for stat in [Stat::BreachSpeed, Stat::DiveSeconds, Stat::SchoolMass, Stat::Breeding] {
        events.write_batch(announce(&stat, &modifiers, &session.catalog, ship));
    }
}

/// The motion of a ship that has just breached from `planet`. It is leaving that for good, as near
/// to its heading as is safe.
pub(crate) fn motion_after_breach(world: &mut World, planet: BodyId) -> Motion {
    let (session, now) = (world.resource::<Session>().clone(), world.resource::<Clock>().now);
    let wanted = world.resource::<Progress>().voyage.heading;
    let wanted = wanted.unwrap_or_else(|| zenith(&session, planet, now.seconds()));
    let radius = session.system()[planet].air_radius() * LAUNCH_RADII;
    let spare_speed = world.primary::<Modifiers>().voyage.breach_speed;
    let speed = (2.0 * session.system().mu(planet) / radius + spare_speed * spare_speed).sqrt();
    let centre = world.resource::<BodyPositions>()[planet];
    let leaving = |way: Vec2| centre + Motion { position: way * radius, velocity: way * speed };

    let mut ephemeris = world.resource_mut::<Ephemeris>();
    let mut is_safe = |motion: &Motion| {
        let mut path = Path::from(CoastingShip { tick: now, motion: *motion });
        path.extend(&mut ephemeris, now + ticks(SAFE_SECONDS), u32::MAX);
        path.end().is_none() && path.first_danger(&ephemeris).is_none()
    };
    let swerves =
        (0..=MOST_SWERVES).flat_map(|count| [1.0, -1.0].map(|side| side * count as f32 * SWERVE));
    let mut motions = swerves.map(|swerve| leaving(Vec2::from_angle(swerve).rotate(wanted)));
    motions.find(|motion| is_safe(motion)).unwrap_or(leaving(wanted))
}
