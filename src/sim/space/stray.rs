//! Pods, rocks, comets, moonlets and freighters: where each is, and where it is going.
//!
//! One keeps to its mission's ellipse until it is moved, and then falls through the same field as
//! the ship. None is solid, and none pulls on anything.

use bevy::prelude::*;
use tidewell_content::{StarSystem, StrayId, StrayKind};
use tidewell_math::clock::{Tick, ticks};
use tidewell_math::kepler::{Ellipse, Motion};
use tidewell_math::rails::BodyId;

use super::sling::reaches_net_at;
use super::{CoastingShip, Ephemeris, Path, PathEnd, rope, throws};
use crate::events::TickEvents;
use crate::physics::{self, EndsWithLeg};
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{
    BodyPositions, Clock, Heading, OrderedQuery, Progress, Session, SimEventKind, StrayFate,
};

/// A falling stray's path is known for this many seconds ahead.
const PATH_SECONDS: f32 = 120.0;
/// The most steps of flight by which that path grows in a tick.
const BUDGET: u32 = 1200;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        rope::measure_load,
        move_strays,
        flee_with_freighters,
        throws::net_pods,
        throws::strike_enemies,
        throws::land_strays,
        record_fates,
    );
    app.add_systems(SimTick, systems.chain().in_set(SpaceSystems::MoveStrays));
}

/// A pod, a rock, a comet, a moonlet or a freighter that is loose in space.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Stray {
    /// Which of the mission's strays it is.
    pub id: StrayId,
    /// What kind of thing it is.
    pub kind: StrayKind,
    /// Its position and its velocity at the current tick.
    pub motion: Motion,
    /// When a pod will reach the carrier, or a missile a sea, if it is on its way there.
    pub due: Option<Tick>,
    /// When the rope or its own engine last moved it.
    pub moved: Option<Tick>,
    /// It has been slung close round a moon.
    pub(super) is_bent: bool,
    pub(super) track: Track,
}

/// What decides where a stray goes.
#[cfg_attr(feature = "inspect", derive(Reflect))]
pub(super) enum Track {
    /// It keeps to this ellipse round this body.
    Rails(BodyId, Ellipse),
    /// It falls freely along this path.
    Falling(Path),
    /// It is on the ship's rope, and Rapier moves it.
    Roped,
}

impl Stray {
    /// Its motion at `tick`, or `None` if that is not known or it is gone by then.
    pub fn at(&self, system: &StarSystem, ephemeris: &Ephemeris, tick: Tick) -> Option<Motion> {
        match &self.track {
            Track::Rails(hub, ellipse) => {
                Some(ephemeris.motion(*hub, tick) + ellipse.motion(system.mu(*hub), tick.seconds()))
            }
            Track::Falling(path) => (tick <= path.last().tick).then(|| path.at(tick)),
            Track::Roped => None,
        }
    }

    /// Whether it is on the ship's rope.
    pub fn is_roped(&self) -> bool {
        matches!(self.track, Track::Roped)
    }

    /// Its predicted path, if it is falling freely.
    pub fn path(&self) -> Option<&Path> {
        if let Track::Falling(path) = &self.track { Some(path) } else { None }
    }

    /// Whether it is falling into a sea or on to the ground.
    pub fn is_doomed(&self) -> bool {
        self.path().is_some_and(|path| path.end().is_some())
            && (self.due.is_none() || self.kind.is_missile())
    }

    /// Lets it fall from where it is.
    pub(super) fn let_fall(&mut self, session: &Session, ephemeris: &mut Ephemeris, now: Tick) {
        let mut path = Path::from(CoastingShip { tick: now, motion: self.motion });
        path.extend(ephemeris, now + ticks(super::sling::FLIGHT_SECONDS), u32::MAX);
        self.due = match (self.kind, path.end()) {
            (StrayKind::Pod { .. }, _) => reaches_net_at(session, &path, ephemeris),
            (kind, Some(PathEnd::Entry(..))) if kind.is_missile() => Some(path.last().tick),
            _ => None,
        };
        self.track = Track::Falling(path);
    }
}

/// Puts each stray that is still loose where it should be by now.
pub(super) fn populate(world: &mut World) {
    let (session, sky) =
        (world.resource::<Session>().clone(), world.resource::<BodyPositions>().clone());
    let (adrift, now) =
        (world.resource::<Progress>().adrift.clone(), world.resource::<Clock>().now);
    for (id, plan) in session.mission.each_stray().filter(|(id, _)| adrift.is_loose(*id)) {
        let (hub, ellipse) = (
            plan.orbit.around.id,
            adrift.ellipse(&session.mission, id).unwrap_or(plan.orbit.ellipse()),
        );
        let motion = sky[hub] + ellipse.motion(session.system().mu(hub), now.seconds());
        let mut stray = Stray {
            id,
            kind: plan.kind,
            motion,
            due: None,
            moved: None,
            is_bent: false,
            track: Track::Rails(hub, ellipse),
        };
        if let Some(StrayFate::Moved { near, motion }) = adrift.fate(id) {
            stray.motion = sky[near] + motion;
            stray.let_fall(&session, &mut world.resource_mut(), now);
        }
        world.spawn((
            physics::placed(stray.motion.position, Vec2::X),
            stray,
            Name::new("Stray"),
            EndsWithLeg,
        ));
    }
}

fn move_strays(
    (session, clock, sky): (Res<Session>, Res<Clock>, Res<BodyPositions>),
    mut strays: OrderedQuery<(&mut Stray, &mut Transform, &mut Heading)>,
    mut ephemeris: ResMut<Ephemeris>,
) {
    for (stray, mut transform, mut heading) in &mut strays {
        let stray = stray.into_inner();
        match &mut stray.track {
            Track::Rails(hub, ellipse) => {
                stray.motion =
                    sky[*hub] + ellipse.motion(session.system().mu(*hub), clock.now.seconds())
            }
            Track::Falling(path) => {
                path.extend(&mut ephemeris, clock.now + ticks(PATH_SECONDS), BUDGET);
                path.drop_before(clock.now);
                stray.motion = path.at(clock.now);
            }
            Track::Roped => {}
        }
        let hub = session.mission.stray(stray.id).orbit.around.id;
        heading.0 = (stray.motion - sky[hub]).velocity.normalize_or(heading.0);
        transform.translation = stray.motion.position.extend(0.0);
    }
}

/// A freighter that is the goal climbs away, one burn at a time, once it has seen the ship's
/// engine.
fn flee_with_freighters(
    mut commands: Commands,
    (session, clock, sky): (Res<Session>, Res<Clock>, Res<BodyPositions>),
    mut strays: OrderedQuery<(Entity, &mut Stray, &Heading)>,
    (mut progress, mut ephemeris): (ResMut<Progress>, ResMut<Ephemeris>),
    mut events: ResMut<TickEvents>,
) {
    for (entity, mut stray, heading) in &mut strays {
        let StrayKind::Freighter { every, boost, escapes } = stray.kind else { continue };
        let hub = sky[session.mission.stray(stray.id).orbit.around.id];
        if stray.motion.position.distance(hub.position) > escapes {
            progress.adrift.fates.insert(stray.id, StrayFate::Lost);
            commands.entity(entity).despawn();
        } else if clock.now.0.is_multiple_of(ticks(every))
            && progress.fuel_burned > 0.0
            && progress.objective(&session.mission) == Some(super::SpaceObjective::Stray(stray.id))
        {
            stray.motion.velocity += heading.0 * boost;
            stray.moved = Some(clock.now);
            stray.let_fall(&session, &mut ephemeris, clock.now);
            events.write(SimEventKind::FreighterBurned.at(stray.motion));
        }
    }
}

/// Writes where each moved stray is to the progress, so that a checkpoint or a plunge at any tick
/// has them as they are.
fn record_fates(
    (session, sky): (Res<Session>, Res<BodyPositions>),
    strays: OrderedQuery<&Stray>,
    mut progress: ResMut<Progress>,
) {
    for stray in strays.iter().filter(|it| !matches!(it.track, Track::Rails(..))) {
        let near = sky.dominant(session.system(), stray.motion.position);
        progress
            .adrift
            .fates
            .insert(stray.id, StrayFate::Moved { near, motion: stray.motion - sky[near] });
    }
}
