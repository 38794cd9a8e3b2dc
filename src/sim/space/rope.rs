//! The rope in space: catching a stray, whirling it, and letting it go.
//!
//! The ship and its load fall as their centre of mass does, and the rope and the winch only act
//! between them. So the path, which is drawn for that centre, stays true however they swing.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use tidewell_content::{Mission, StrayId, StrayKind};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::bodies::SpaceWorld;
use super::stray::Track;
use super::{Ephemeris, Stray};
use crate::physics::{self, Drive, EndsWithLeg};
use crate::points::{Award, PointsAwarder};
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{
    BodyMotion, BodyPositions, Clock, GunMount, OrderedQuery, Progress, Session, ShipCommand,
    SimEventKind, StrayFate, settled_orbit,
};

/// How fast the winch takes in rope, in space units a second.
const REELING_SPEED: f32 = 30.0;
/// How hard the winch brings the swing to its speed and takes up slack, per second.
const WINCH_GAIN: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (grab_or_release, unhook, hook, work_winch).chain();
    app.add_systems(SimTick, systems.in_set(SpaceSystems::WorkRope));
}

/// The rope of a ship in space: what it could catch, and what it holds.
#[derive(Component, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Rope {
    /// The stray that a grab would catch now.
    pub in_reach: Option<StrayId>,
    /// A stray is near enough to catch, but is going by too fast.
    pub is_outrun: bool,
    load: Option<Load>,
}

/// What is on the rope.
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct Load {
    /// The body that stands for it in Rapier.
    stand_in: Entity,
    /// Its share of the mass of the ship and the load together, from 0 to 1.
    share: f32,
    /// Its motion relative to the ship.
    relative: Motion,
    /// The winch's pull on the ship in this tick.
    reaction: Vec2,
}

impl Rope {
    /// The ship's acceleration, for the pair to get `push` from its engine.
    pub(super) fn on_ship(&self, push: Vec2) -> Vec2 {
        self.load.as_ref().map_or(push, |load| push / (1.0 - load.share) + load.reaction)
    }

    /// Whether a stray is on the rope.
    pub fn is_loaded(&self) -> bool {
        self.load.is_some()
    }
}

/// What keeps to the path: the ship, or the centre of mass of the ship and its load.
#[derive(QueryData)]
pub struct CentreOfMass {
    body: BodyMotion,
    rope: &'static Rope,
}

impl CentreOfMassItem<'_, '_> {
    /// Returns the motion of the centre of mass of the ship and its roped load, or of the ship
    /// alone if it has none.
    pub fn motion(&self) -> Motion {
        self.rope
            .load
            .as_ref()
            .map_or(self.body.motion(), |load| self.body.motion() + load.relative * load.share)
    }
}

/// Marks the body that stands for the rope's load in Rapier.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(EndsWithLeg)]
pub(super) struct TowedLoad;

/// How a load leaves a pair that has its centre of mass at `centre`. What is whirled keeps its
/// speed. A moonlet keeps the size of the pair's orbit, which is the one that is drawn.
pub(super) fn release_motion(
    mission: &Mission,
    load: &Stray,
    sky: &BodyPositions,
    centre: Motion,
) -> Motion {
    if load.kind.is_light() {
        return load.motion;
    }
    let hub = mission.stray(load.id).orbit.around.id;
    let (own, centre) = (load.motion - sky[hub], centre - sky[hub]);
    let fallen = 2.0
        * mission.system.mu(hub)
        * (own.position.length_recip() - centre.position.length_recip());
    let speed = (centre.velocity.length_squared() + fallen).max(0.0).sqrt();
    sky[hub]
        + Motion { position: own.position, velocity: centre.velocity.normalize_or_zero() * speed }
}

/// Finds the stray in reach, and on a `grab` catches that or lets the load go.
fn grab_or_release(
    mut commands: Commands,
    (clock, sky): (Res<Clock>, Res<BodyPositions>),
    mut ships: OrderedQuery<(GunMount, &mut Rope, BodyMotion)>,
    players: OrderedQuery<&ShipCommand>,
    mut strays: OrderedQuery<(Entity, &mut Stray)>,
    mut ephemeris: ResMut<Ephemeris>,
    mut awarder: PointsAwarder,
) -> Result {
    let session = awarder.session.clone();
    let (mission, tuning) = (&session.mission, &session.catalog.space.rope);
    for (gun, mut rope, body) in &mut ships {
        let player = gun.gunner();
        let (grabs, towing) = (players.get(player)?.grab, awarder.progress.adrift.towing);
        let gap = |stray: &Stray| stray.motion.position.distance(body.position());
        // A second press undoes neither a sling that is on its way nor a tow that has done its
        // work.
        let is_at_work = |stray: &Stray| {
            stray.due.is_some()
                || awarder.progress.finished_tows(mission).any(|tow| tow.moonlet.id == stray.id)
        };
        let within_reach = strays.iter_mut().filter(|(_, it)| match towing {
            Some(load) => it.id == load,
            None => gap(it) < tuning.reach && !is_at_work(it),
        });
        let nearest = within_reach.min_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1)));
        let is_outrun = |it: &Stray| {
            towing.is_none()
                && it.motion.velocity.distance(body.motion().velocity) > tuning.fastest_catch
        };
        rope.is_outrun = nearest.as_ref().is_some_and(|(_, it)| is_outrun(it));
        let nearest = nearest.filter(|_| !rope.is_outrun);
        rope.in_reach =
            nearest.as_ref().filter(|_| towing.is_none() && !grabs).map(|(_, it)| it.id);

        let Some((entity, mut stray)) = nearest.filter(|_| grabs) else { continue };
        let event = if let Some(load) = &rope.load {
            stray.motion =
                release_motion(mission, &stray, &sky, body.motion() + load.relative * load.share);
            stray.moved = Some(clock.now);
            awarder.progress.adrift.towing = None;
            let plan = mission.stray(stray.id);
            let motion = stray.motion - sky[plan.orbit.around.id];
            match settled_orbit(mission, stray.id, motion, clock.now) {
                Some(orbit) => {
                    stray.track = Track::Rails(plan.orbit.around.id, orbit);
                    awarder
                        .progress
                        .adrift
                        .fates
                        .insert(stray.id, StrayFate::Settled { since: clock.now, motion });
                }
                None => stray.let_fall(&session, &mut ephemeris, clock.now),
            }
            if stray.kind.is_light() { SimEventKind::Slung } else { SimEventKind::Released }
        } else if let StrayKind::Freighter { .. } = stray.kind {
            awarder.progress.adrift.fates.insert(stray.id, StrayFate::Taken);
            commands.entity(entity).despawn();
            awarder.pay(Award::Errand, session.catalog.points.errand, stray.motion.position);
            SimEventKind::Exploded { radius: stray.kind.radius() * 1.5 }
        } else {
            awarder.progress.adrift.towing = Some(stray.id);
            SimEventKind::Latched
        };
        awarder.events.write(event.at(stray.motion).concerning(player));
    }
    Ok(())
}

/// Removes the body of a load that has been let go or is gone. The ship takes no recoil, and so
/// stays on the path that was drawn.
fn unhook(
    mut commands: Commands,
    mut ships: OrderedQuery<(&mut Rope, &mut Velocity)>,
    mut progress: ResMut<Progress>,
) {
    if progress.adrift.towing.is_some_and(|load| progress.adrift.is_loose(load)) {
        return;
    }
    for (mut rope, mut velocity) in &mut ships {
        if let Some(load) = rope.load.take() {
            velocity.linear += load.relative.velocity * load.share;
            commands.entity(load.stand_in).despawn();
            progress.adrift.towing = None;
            progress.adrift.load = 0.0;
        }
    }
}

/// Gives a newly caught stray a body in Rapier, joined to the ship by the rope.
fn hook(
    mut commands: Commands,
    (session, space): (Res<Session>, Res<SpaceWorld>),
    mut ships: OrderedQuery<(Entity, &mut Rope, BodyMotion, &AdditionalMassProperties)>,
    mut strays: OrderedQuery<&mut Stray>,
    mut progress: ResMut<Progress>,
) {
    for (ship, mut rope, body, own_mass) in
        ships.iter_mut().filter(|(_, rope, ..)| rope.load.is_none())
    {
        let Some(mut stray) = strays.iter_mut().find(|it| Some(it.id) == progress.adrift.towing)
        else {
            continue;
        };
        let (tuning, relative) = (&session.catalog.space, stray.motion - body.motion());
        let (mass, length) =
            (tuning.mass(stray.kind), relative.position.length().max(tuning.rope.length));
        let mut stand_in = commands.spawn((
            (TowedLoad, Name::new("Towed load")),
            Transform::from_translation(stray.motion.position.extend(0.0)),
            physics::ball(space.0, stray.motion.velocity, stray.kind.radius(), mass, Group::NONE),
        ));
        stand_in.insert(ImpulseJoint::new(ship, RopeJointBuilder::new(length)));
        let share = mass / (mass + physics::mass_of(own_mass));
        rope.load = Some(Load { stand_in: stand_in.id(), share, relative, reaction: Vec2::ZERO });
        stray.track = Track::Roped;
        stray.due = None;
        stray.is_bent = false;
        progress.adrift.load = mass;
    }
}

/// The winch reels the load in, and whirls a light one or steadies a heavy one.
fn work_winch(
    (session, clock, ephemeris, progress): (
        Res<Session>,
        Res<Clock>,
        Res<Ephemeris>,
        Res<Progress>,
    ),
    mut ships: OrderedQuery<(&mut Rope, BodyMotion)>,
    mut stand_ins: OrderedQuery<(&mut ImpulseJoint, Drive), With<TowedLoad>>,
) -> Result {
    let tuning = &session.catalog.space.rope;
    for (mut rope, body) in &mut ships {
        let (Some(load), Some(stray)) = (&mut rope.load, progress.adrift.towing) else { continue };
        let (mut joint, mut drive) = stand_ins.get_mut(load.stand_in)?;
        if let TypedJoint::RopeJoint(line) = &mut joint.data {
            line.set_max_distance((line.max_distance() - REELING_SPEED * DT).max(tuning.length));
        }
        let (outward, distance) =
            (load.relative.position.normalize_or(Vec2::X), load.relative.position.length());
        let sideways = load.relative.velocity.dot(outward.perp());
        let whirl = if session.mission.stray(stray).kind.is_light() {
            tuning.whirl.copysign(sideways)
        } else {
            0.0
        };
        let slack =
            (tuning.length - distance).max(0.0) * WINCH_GAIN - load.relative.velocity.dot(outward);
        let winch = (outward.perp() * (whirl - sideways) + outward * slack.max(0.0)) * WINCH_GAIN;

        let gravity = ephemeris.acceleration(clock.now, body.motion() + load.relative * load.share);
        drive.accelerate(gravity + winch * (1.0 - load.share));
        load.reaction = -winch * load.share;
    }
    Ok(())
}

/// Reads where the load is after Rapier's step, and moves its stray there.
pub(super) fn measure_load(
    mut ships: OrderedQuery<(&mut Rope, BodyMotion)>,
    stand_ins: OrderedQuery<BodyMotion, With<TowedLoad>>,
    mut strays: OrderedQuery<&mut Stray>,
) -> Result {
    for (mut rope, body) in &mut ships {
        let Some(load) = &mut rope.load else { continue };
        let motion = stand_ins.get(load.stand_in)?.motion();
        load.relative = motion - body.motion();
        strays.iter_mut().filter(|it| it.is_roped()).for_each(|mut stray| stray.motion = motion);
    }
    Ok(())
}
