//! The rope in space: catching a stray, whirling it, and letting it go.
//!
//! The ship and its load fall as their centre of mass does, and the rope and the winch only act between
//! them. So the path, which is drawn for that centre, stays true however they swing.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_rapier2d::prelude::*;
use tidewell_content::{Mission, StrayId, StrayKind};
use tidewell_math::clock::DT;
use tidewell_math::kepler::Motion;

use super::bodies::SpaceWorld;
use super::stray::Track;
use super::{Ephemeris, Stray};
use crate::physics::{self, Drive, Lifetime};
use crate::points::{Award, PointsAwarder};
use crate::space::schedule::SpaceSystems;
use crate::tick::SimTick;
use crate::{
    BodyMotion, BodyPositions, Clock, Gun, OrderedQuery, Progress, Session, ShipCommand,
    SimEventKind, StrayFate, settled_orbit,
};

/// How fast the winch takes in rope, in space units a second.
const REELING: f32 = 30.0;
/// How keenly it brings the swing to its speed, and pays out slack, per second.
const KEENNESS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (obey, unhook, hook, swing).chain();
    app.add_systems(SimTick, systems.in_set(SpaceSystems::WorkRope));
}

/// On a ship in space.
#[derive(Component, Default)]
pub struct Rope {
    /// The stray that a grab would catch now.
    pub in_reach: Option<StrayId>,
    /// One is near enough, but going by too fast.
    pub is_outrun: bool,
    load: Option<Load>,
}

struct Load {
    /// The body that stands for it in Rapier.
    bob: Entity,
    /// Of the pair's mass.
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

    pub fn is_loaded(&self) -> bool {
        self.load.is_some()
    }
}

/// What keeps to the path: the ship, or the centre of mass of the ship and its load.
#[derive(QueryData)]
pub struct FlownMass {
    body: BodyMotion,
    rope: &'static Rope,
}

impl FlownMassItem<'_, '_> {
    pub fn motion(&self) -> Motion {
        self.rope
            .load
            .as_ref()
            .map_or(self.body.motion(), |load| self.body.motion() + load.relative * load.share)
    }
}

#[derive(Component)]
#[require(Lifetime::Leg)]
pub(super) struct TowedLoad;

/// How a load leaves a pair that has its centre of mass at `centre`. What is whirled keeps its speed.
/// A moonlet keeps the size of the pair's orbit, which is the one that is drawn.
pub(super) fn parting(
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

fn obey(
    mut commands: Commands,
    (clock, sky): (Res<Clock>, Res<BodyPositions>),
    mut ships: OrderedQuery<(Gun, &mut Rope, BodyMotion)>,
    players: OrderedQuery<&ShipCommand>,
    mut strays: OrderedQuery<(Entity, &mut Stray)>,
    mut ephemeris: ResMut<Ephemeris>,
    mut purse: PointsAwarder,
) -> Result {
    let session = purse.session.clone();
    let (mission, tuning) = (&session.mission, &session.catalog.space.rope);
    for (gun, mut rope, body) in &mut ships {
        let player = gun.gunner();
        let (grabs, towing) = (players.get(player)?.grab, purse.progress.adrift.towing);
        let gap = |stray: &Stray| stray.motion.position.distance(body.position());
        // A second press undoes neither a sling that is on its way nor a tow that has done its work.
        let is_at_work = |stray: &Stray| {
            stray.due.is_some()
                || purse.progress.finished_tows(mission).any(|tow| tow.moonlet.id == stray.id)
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
        let news = if let Some(load) = &rope.load {
            stray.motion =
                parting(mission, &stray, &sky, body.motion() + load.relative * load.share);
            (stray.moved, purse.progress.adrift.towing) = (Some(clock.now), None);
            let plan = mission.stray(stray.id);
            let motion = stray.motion - sky[plan.orbit.around.id];
            match settled_orbit(mission, stray.id, motion, clock.now) {
                Some(orbit) => {
                    stray.track = Track::Rails(plan.orbit.around.id, orbit);
                    purse
                        .progress
                        .adrift
                        .fates
                        .insert(stray.id, StrayFate::Settled { since: clock.now, motion });
                }
                None => stray.let_fall(&session, &mut ephemeris, clock.now),
            }
            if stray.kind.is_light() { SimEventKind::Slung } else { SimEventKind::Released }
        } else if let StrayKind::Freighter { .. } = stray.kind {
            purse.progress.adrift.fates.insert(stray.id, StrayFate::Taken);
            commands.entity(entity).despawn();
            purse.pay(Award::Errand, session.catalog.points.errand, stray.motion.position);
            SimEventKind::Exploded { radius: stray.kind.radius() * 1.5 }
        } else {
            purse.progress.adrift.towing = Some(stray.id);
            SimEventKind::Latched
        };
        purse.events.write(news.at(stray.motion).concerning(player));
    }
    Ok(())
}

/// The ship takes no recoil, and so stays on the path that was drawn.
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
            commands.entity(load.bob).despawn();
            (progress.adrift.towing, progress.adrift.load) = (None, 0.0);
        }
    }
}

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
        let mut bob = commands.spawn((
            TowedLoad,
            Transform::from_translation(stray.motion.position.extend(0.0)),
            physics::ball(space.0, stray.motion.velocity, stray.kind.radius(), mass, Group::NONE),
        ));
        bob.insert(ImpulseJoint::new(ship, RopeJointBuilder::new(length)));
        let share = mass / (mass + physics::mass_of(own_mass));
        rope.load = Some(Load { bob: bob.id(), share, relative, reaction: Vec2::ZERO });
        (stray.track, stray.due, stray.is_bent, progress.adrift.load) =
            (Track::Roped, None, false, mass);
    }
}

/// The winch reels the load in, and whirls a light one or steadies a heavy one.
fn swing(
    (session, clock, ephemeris, progress): (
        Res<Session>,
        Res<Clock>,
        Res<Ephemeris>,
        Res<Progress>,
    ),
    mut ships: OrderedQuery<(&mut Rope, BodyMotion)>,
    mut bobs: OrderedQuery<(&mut ImpulseJoint, Drive), With<TowedLoad>>,
) -> Result {
    let tuning = &session.catalog.space.rope;
    for (mut rope, body) in &mut ships {
        let (Some(load), Some(stray)) = (&mut rope.load, progress.adrift.towing) else { continue };
        let (mut joint, mut drive) = bobs.get_mut(load.bob)?;
        if let TypedJoint::RopeJoint(line) = &mut joint.data {
            line.set_max_distance((line.max_distance() - REELING * DT).max(tuning.length));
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
            (tuning.length - distance).max(0.0) * KEENNESS - load.relative.velocity.dot(outward);
        let winch = (outward.perp() * (whirl - sideways) + outward * slack.max(0.0)) * KEENNESS;

        let gravity = ephemeris.acceleration(clock.now, body.motion() + load.relative * load.share);
        drive.accelerate(gravity + winch * (1.0 - load.share));
        load.reaction = -winch * load.share;
    }
    Ok(())
}

/// After Rapier's step.
pub(super) fn measure(
    mut ships: OrderedQuery<(&mut Rope, BodyMotion)>,
    bobs: OrderedQuery<BodyMotion, With<TowedLoad>>,
    mut strays: OrderedQuery<&mut Stray>,
) -> Result {
    for (mut rope, body) in &mut ships {
        let Some(load) = &mut rope.load else { continue };
        let motion = bobs.get(load.bob)?.motion();
        load.relative = motion - body.motion();
        strays.iter_mut().filter(|it| it.is_roped()).for_each(|mut stray| stray.motion = motion);
    }
    Ok(())
}
