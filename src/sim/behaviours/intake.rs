//! Harvesters and nets: they draw fish in, and the catch pours out when they burst.

use std::f32::consts::TAU;

use bevy::prelude::*;
use rand::RngExt;
use tidewell_content::{Behaviour, BehaviourKind, IntakeSpec, PictureTurning};
use tidewell_math::clock::DT;
use tidewell_math::flock::{Fish, FishId, Stimulus};
use tidewell_math::kepler::Motion;
use tidewell_math::train::Formation;

use super::{Act, AddBehaviour, React, StolenFish};
use crate::combat::{Enemy, EnemyBuilder, Origin, TipControl, Wrecked};
use crate::events::TickEvents;
use crate::ocean::{Dive, Escort, Schools, Stimuli};
use crate::physics::EndsWithLeg;
use crate::session::SimRng;
use crate::tick::{Only, SimTick};
use crate::{Heading, Modifiers, OrderedQuery, Progress, Session, ShipState, Ships, SimEventKind};

/// Fish that leave a wreck each tick.
const POURED_PER_TICK: usize = 7;
/// A school gives up a first catch only if it is this many times larger.
const MIN_SCHOOL_TO_CATCH_RATIO: usize = 5;

/// An escort's fish are inhaled within this share of a mouth's reach.
const INHALING_REACH_SHARE: f32 = 0.85;
/// A mouth inhales an escort's fish at this many times its appetite.
const INHALING_APPETITE_SCALE: f32 = 2.5;
/// An inhaled fish is always swallowed within this many sea units, or it would orbit the mouth.
const MIN_SWALLOW_RADIUS: f32 = 30.0;
/// A freed catch joins a ship within this many sea units.
const RESCUER_RANGE: f32 = 1500.0;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Intake, attach)
        .add_systems(
            SimTick,
            (inhale_escorts, swallow_wild_fish, spill_catches, pour_out_spills)
                .chain()
                .in_set(React(BehaviourKind::Intake))
                .in_set(Only::InSea),
        )
        .add_systems(SimTick, add_suction.in_set(Act(BehaviourKind::Intake)).in_set(Only::InSea));
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Intake(spec) = behaviour else { return };
    // One that arrives during play comes empty, or fish would vanish before the player's eyes.
    let stowed = if matches!(enemy.spawn.origin, Origin::Placed(_)) { spec.stowed } else { 0 };
    let Some(mut schools) = enemy.entity.get_resource_mut::<Schools>() else { return };
    let intake =
        Intake::new(IntakeSpec { stowed, ..*spec }, enemy.spawn.motion.position, &mut schools);
    enemy.entity.insert(intake).insert_if_new(StolenFish::default());
    if spec.appetite > 0.0 && enemy.tactics.fright.is_some() {
        enemy.offer_surge_tip("A surge clogs its intake. Then shoot");
    }
    enemy.tactics.takes_bait = spec.chokes.is_some();
    if enemy.is_plated() && spec.chokes.is_some() {
        // It outranks the tip of whatever else the machine does.
        enemy.tactics.tip = None;
        enemy.offer_tip(TipControl::Sonar, "Gather fish and feed them to it, and it will choke");
    }
}

/// A fish out of the water, and the index of its school.
type Caught = (usize, FishId);

/// A mouth that sucks in fish, and the catch that it holds. Harvesters and nets have one.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Intake {
    /// The mouth's numbers from `enemies.ron`.
    pub spec: IntakeSpec,
    /// Where its mouth is now, in sea units.
    pub mouth: Vec2,
    catch: Vec<Caught>,
    /// How many fish it is ready to swallow.
    hunger: f32,
    /// How many it is ready to take from an escort.
    greed: f32,
}

impl Intake {
    /// Its first catch comes from the nearest school that is several times as large.
    fn new(spec: IntakeSpec, at: Vec2, schools: &mut Schools) -> Self {
        let large = (0..)
            .zip(&mut schools.0)
            .filter(|(_, it)| it.free.fish().len() > spec.stowed * MIN_SCHOOL_TO_CATCH_RATIO);
        let nearest = large
            .filter_map(|(index, school)| Some((school.free.centre()?.distance(at), index, school)))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let catch = nearest.into_iter().flat_map(|(_, index, school)| {
            school.free.take_any(spec.stowed).map(move |fish| (index, fish.id))
        });
        Self { spec, mouth: at + spec.mouth, catch: catch.collect(), hunger: 0.0, greed: 0.0 }
    }

    /// The fish that it holds, each with the index of its school.
    pub fn caught(&self) -> &[Caught] {
        &self.catch
    }

    /// Moves all the fish that `other` has caught into this intake, leaving it empty.
    pub(super) fn take_catch_of(&mut self, other: &mut Self) {
        self.catch.append(&mut other.catch);
    }

    /// Whether it is sucking in fish: its owner is awake, and it has room for more.
    pub fn is_drawing(&self, owner: &Enemy) -> bool {
        owner.is_awake() && self.catch.len() < self.spec.capacity
    }
}

/// The catch of a wrecked harvester, on its way out.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Spill"))]
pub struct Spill {
    at: Vec2,
    /// Whether the catch comes from a wreck, in which case it joins a nearby ship's escort.
    is_freed: bool,
    /// The fish that have yet to come out, each with the index of its school.
    pub catch: Vec<Caught>,
}

fn add_suction(intakes: OrderedQuery<(&Enemy, &Intake)>, mut stimuli: ResMut<Stimuli>) {
    for (_, Intake { spec, mouth, .. }) in intakes.iter().filter(|(owner, it)| it.is_drawing(owner))
    {
        stimuli.add(Stimulus {
            centre: *mouth,
            radius: spec.reach,
            push: -spec.suction,
            fright: 0.35,
            swirl: spec.swirl,
        });
    }
}

fn inhale_escorts(
    dive: Res<Dive>,
    ships: Ships,
    mut players: OrderedQuery<&mut Escort>,
    mut intakes: OrderedQuery<(&Enemy, &mut Intake, &mut StolenFish), Without<super::Mimic>>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (enemy, mut intake, mut captives) in &mut intakes {
        let (spec, mouth) = (intake.spec, intake.mouth);
        intake.greed = intake.greed.fract() + spec.appetite * INHALING_APPETITE_SCALE * DT;
        let room = spec.capacity.saturating_sub(intake.catch.len() + captives.count() as usize);
        let is_exposed = |it: &ShipState| {
            it.motion.position.distance(mouth) < spec.reach * 2.0
                && dive.sea().terrain().field().is_clear(it.motion.position, mouth, 0.0)
        };
        if let Some(ship) = ships.nearest_where(mouth, is_exposed).filter(|_| enemy.is_awake()) {
            let (mut escort, was_idle) = (players.get_mut(ship.player)?, captives.count() == 0);
            let most = if escort.is_surging() { 0 } else { (intake.greed as u32).min(room as u32) };
            if captives.steal(&mut escort.train, mouth, spec.reach * INHALING_REACH_SHARE, most) > 0
                && was_idle
            {
                events.write(SimEventKind::Stolen.at(ship.motion).concerning(ship.player));
            }
        }
        captives.0.step(
            Motion { position: mouth, ..default() },
            Formation::Drain(mouth),
            &dive.medium(),
        );
        let swallowed =
            captives.0.take_near(mouth, (spec.gullet / 2.0).max(MIN_SWALLOW_RADIUS), u32::MAX);
        intake.catch.extend(swallowed.iter().map(|fish| (fish.tag.school, fish.id)));
    }
    Ok(())
}

fn swallow_wild_fish(
    session: Res<Session>,
    mut intakes: OrderedQuery<(&Enemy, &mut Intake, &Transform, &Heading), Without<Wrecked>>,
    mut schools: ResMut<Schools>,
) {
    for (enemy, mut intake, transform, heading) in &mut intakes {
        let turned = if session.catalog[enemy.kind].stance == PictureTurning::Free {
            heading.0
        } else {
            Vec2::X
        };
        intake.mouth = transform.translation.xy() + turned.rotate(intake.spec.mouth);
        intake.hunger = (intake.hunger + intake.spec.appetite * DT).min(1.0);
        if intake.hunger < 1.0 || !intake.is_drawing(enemy) {
            continue;
        }
        intake.hunger = 0.0;
        let mouth = intake.mouth;
        let swallowed = schools.0.iter_mut().enumerate().find_map(|(index, school)| {
            Some((index, school.free.take(mouth, intake.spec.gullet, |_| true)?.id))
        });
        intake.catch.extend(swallowed);
    }
}

/// A wreck lets its catch go, and so does a mouth that has choked on it.
fn spill_catches(
    mut commands: Commands,
    mut intakes: OrderedQuery<(&mut Enemy, &mut Intake, &mut StolenFish, &Transform, Has<Wrecked>)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<TickEvents>,
) {
    for (mut enemy, mut intake, mut captives, transform, wrecked) in &mut intakes {
        let at = transform.translation.xy();
        if wrecked {
            intake.catch.extend(captives.0.take_all().map(|fish| (fish.tag.school, fish.id)));
            progress.fish.freed += intake.catch.len() as u32;
        } else if let Some(seconds) =
            intake.spec.chokes.filter(|_| intake.catch.len() >= intake.spec.capacity)
        {
            enemy.stun(seconds);
            events.write(SimEventKind::EnemyCrashed.at_rest(intake.mouth));
        } else {
            continue;
        }
        commands.spawn((
            Spill { at, is_freed: wrecked, catch: std::mem::take(&mut intake.catch) },
            EndsWithLeg,
        ));
    }
}

fn pour_out_spills(
    mut commands: Commands,
    mut spills: OrderedQuery<(Entity, &mut Spill)>,
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    mut players: OrderedQuery<(&mut Escort, &Modifiers)>,
    mut schools: ResMut<Schools>,
    mut rng: ResMut<SimRng>,
) {
    for (entity, mut spill) in &mut spills {
        // A wreck that the tide has bared spills into the nearest water.
        let at = dive.nearest_water(spill.at);
        let rescuer = ships
            .nearest(at)
            .filter(|it| spill.is_freed && it.motion.position.distance(at) < RESCUER_RANGE);
        let mut escort = rescuer.and_then(|it| players.get_mut(it.player).ok());
        let staying = spill.catch.len().saturating_sub(POURED_PER_TICK);
        for (school, id) in spill.catch.drain(staying..) {
            let outward = Vec2::from_angle(rng.random_range(0.0..TAU));
            let position = at + outward * rng.random_range(0.0..5.0);
            let velocity = outward * rng.random_range(120.0..300.0) + Vec2::Y * 90.0;
            let (fish, is_prey) = (
                Fish { id, position, velocity, fear: 1.0, deaf: 0.0 },
                session.catalog[schools[school].species].is_prey(),
            );
            let joins = |(escort, modifiers): &mut (Mut<Escort>, &Modifiers)| {
                is_prey && escort.try_add(schools[school].tag, fish, modifiers)
            };
            if !escort.as_mut().is_some_and(joins) {
                schools.0[school].free.add(fish);
            }
        }
        if staying == 0 {
            commands.entity(entity).despawn();
        }
    }
}
