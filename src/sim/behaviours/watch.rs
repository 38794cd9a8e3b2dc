//! A sentry's searchlight. Rock and wild schools hide a ship from it, and a noise draws it off its
//! round.

use std::f64::consts::TAU;

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, Seal, Stat, WatchSpec};
use tidewell_math::clock::DT;
use tidewell_math::ease::turn_toward;
use tidewell_math::field::DistanceField;

use super::senses::noises;
use super::{Act, AddBehaviour};
use crate::combat::{Cover, Enemy, EnemyBuilder, Hit, Origin};
use crate::events::TickEvents;
use crate::ocean::{Dive, Swimmer};
use crate::tick::{Only, SimTick};
use crate::{
    BodyMotion, Clock, FlownBy, Heading, OrderedQuery, SceneCameraHold, Session, SimEventKind,
};

/// How fast the beam swings to a noise or a ship, and back again, in radians a second.
const TURN_RATE: f32 = 2.6;
/// Seconds for which it stares at a noise.
const STARE_SECONDS: f32 = 2.5;
/// Seconds out of every beam that end an alarm.
const FORGET_SECONDS: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Watches, attach)
        .add_systems(
            SimTick,
            (turn_beams, spot_ships)
                .chain()
                .in_set(Act(BehaviourKind::Watches))
                .in_set(Only::InSea),
        )
        .add_systems(
            SimTick,
            turn_to_noises.in_set(super::React(BehaviourKind::Watches)).in_set(Only::InSea),
        );
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Watches(spec) = behaviour else { return };
    let (mission, now) =
        (&enemy.entity.resource::<Session>().mission, enemy.entity.resource::<Clock>().now);
    let facing = match enemy.spawn.origin {
        Origin::Placed(it) => mission.sea(it.planet).enemies[it.index].facing.to_radians(),
        _ => enemy.random_phase * TAU as f32,
    };
    let damage =
        enemy.entity.resource::<Session>().catalog.enemy_stat(Stat::SearchlightDamage, spec.damage);
    let spec = WatchSpec { warning: enemy.scaled_warning(spec.warning), damage, ..*spec };
    let mut watch = Watch { spec, facing, aim: Vec2::X, interest: None };
    watch.aim = watch.round(now.seconds());
    enemy.tactics.is_target = false;
    enemy.tactics.seal = Some(Seal::Shut);
    enemy.tactics.fright = None;
    enemy.offer_tip(None, "Keep out of its light, behind rock or in a wild school. Noise turns it");
    enemy.entity.insert(watch);
}

/// The state of a sentry's searchlight.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct Watch {
    /// The searchlight's numbers from `enemies.ron`, with its warning scaled for the difficulty.
    pub spec: WatchSpec,
    /// The direction in which the beam points now, as a unit vector.
    pub aim: Vec2,
    /// The beam's angle at the start of the mission, in radians.
    facing: f32,
    /// What has drawn the beam away from its steady turning, if anything has.
    interest: Option<StareTarget>,
}

/// A noise or a ship that a sentry is staring at.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect))]
struct StareTarget {
    /// Where it is, in sea units.
    at: Vec2,
    /// Seconds until the sentry looks away.
    left: f32,
}

impl Watch {
    /// Where it points at a time, if nothing draws it off.
    pub fn round(&self, seconds: f64) -> Vec2 {
        Vec2::from_angle(self.facing + (seconds / f64::from(self.spec.period) * TAU % TAU) as f32)
    }

    /// Whether it is staring at a noise or a ship, instead of turning steadily.
    pub fn is_roused(&self) -> bool {
        self.interest.is_some()
    }

    /// Whether its beam ever falls on `point`, from its place `at`.
    pub fn overlooks(&self, at: Vec2, point: Vec2, rock: &DistanceField) -> bool {
        at.distance(point) < self.spec.range && rock.is_clear(at, point, 0.0)
    }

    /// Whether a beam that points along `aim` covers the point at `offset` from the sentry. Only
    /// the angle counts, not range or rock.
    pub fn is_in_beam(&self, aim: Vec2, offset: Vec2) -> bool {
        aim.angle_to(offset).abs() < self.spec.arc.to_radians() / 2.0
    }
}

fn turn_beams(
    clock: Res<Clock>,
    mut sentries: OrderedQuery<(&mut Watch, &mut Heading, &Transform)>,
) {
    for (mut watch, mut heading, at) in &mut sentries {
        watch.interest = watch
            .interest
            .map(|it| StareTarget { left: it.left - DT, ..it })
            .filter(|it| it.left > 0.0);
        let wanted = watch
            .interest
            .map_or(watch.round(clock.now.seconds()), |it| it.at - at.translation.xy());
        watch.aim = turn_toward(watch.aim, wanted, TURN_RATE * DT);
        heading.0 = watch.aim;
    }
}

/// Raises the suspicion of a ship that is in a beam, and hurts it once the alarm is raised.
fn spot_ships(
    mut commands: Commands,
    (dive, camera_hold): (Res<Dive>, Res<SceneCameraHold>),
    ships: OrderedQuery<(Entity, &FlownBy, BodyMotion)>,
    mut players: OrderedQuery<&mut Cover>,
    mut sentries: OrderedQuery<(&Enemy, &mut Watch, &Transform)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (target, &FlownBy(player), body) in &ships {
        let (mut cover, ship, mut lit_by) = (players.get_mut(player)?, body.position(), None);
        let is_visible = !cover.hidden && camera_hold.focus().is_none();
        for (enemy, mut watch, at) in sentries.iter_mut().filter(|_| is_visible) {
            let at = at.translation.xy();
            if enemy.is_awake() && watch.overlooks(at, ship, dive.sea().terrain().field()) {
                if watch.is_in_beam(watch.aim, ship - at) {
                    lit_by = Some(watch.spec);
                }
                if cover.is_alarm_raised {
                    watch.interest = Some(StareTarget { at: ship, left: FORGET_SECONDS });
                }
            }
        }
        let Some(spec) = lit_by else {
            cover.suspicion = (cover.suspicion - DT / FORGET_SECONDS).max(0.0);
            cover.is_alarm_raised &= cover.suspicion > 0.0;
            continue;
        };
        if cover.suspicion == 0.0 {
            events.write(SimEventKind::Glimpsed.at(body.motion()).concerning(player));
        }
        cover.suspicion = (cover.suspicion + DT / spec.warning).min(1.0);
        if cover.is_alarm_raised {
            commands.trigger(Hit { target, damage: spec.damage, knock: Vec2::ZERO, point: None });
        } else if cover.suspicion == 1.0 {
            cover.is_alarm_raised = true;
            events.write(SimEventKind::Spotted.at(body.motion()).concerning(player));
        }
    }
    Ok(())
}

fn turn_to_noises(
    (session, events): (Res<Session>, Res<TickEvents>),
    engines: OrderedQuery<(&Swimmer, &Transform)>,
    mut sentries: OrderedQuery<(&mut Watch, &Transform)>,
) {
    let noises = noises(&session, &events, &engines);
    for (mut watch, at) in &mut sentries {
        if let Some(noise) =
            noises.iter().find(|it| it.distance(at.translation.xy()) < watch.spec.hearing)
        {
            watch.interest = Some(StareTarget { at: *noise, left: STARE_SECONDS });
        }
    }
}
