//! A sentry's searchlight. Rock and wild schools hide a ship from it, and a noise draws it off its round.

use std::f64::consts::TAU;

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, Seal, WatchSpec};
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

/// In radians a second: its swing to a noise or a ship, and back to its round.
const TRAVERSE: f32 = 2.6;
/// Seconds for which it stares at a noise.
const STARING: f32 = 2.5;
/// Seconds out of every beam that end an alarm.
const FORGETTING: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Watches, attach)
        .add_systems(
            SimTick,
            (sweep, catch).chain().in_set(Act(BehaviourKind::Watches)).in_set(Only::InSea),
        )
        .add_systems(
            SimTick,
            listen.in_set(super::React(BehaviourKind::Watches)).in_set(Only::InSea),
        );
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Watches(spec) = behaviour else { return };
    let (mission, now) =
        (&enemy.entity.resource::<Session>().mission, enemy.entity.resource::<Clock>().now);
    let facing = match enemy.spawn.origin {
        Origin::Placed(it) => mission.sea(it.planet).enemies[it.index].facing.to_radians(),
        _ => enemy.quirk * TAU as f32,
    };
    let spec = WatchSpec { warning: enemy.warning(spec.warning), ..*spec };
    let mut watch = Watch { spec, facing, aim: Vec2::X, interest: None };
    watch.aim = watch.round(now.seconds());
    (enemy.tactics.is_target, enemy.tactics.seal, enemy.tactics.fright) =
        (false, Some(Seal::Shut), None);
    enemy.offer_tip(None, "Keep out of its light, behind rock or in a wild school. Noise turns it");
    enemy.entity.insert(watch);
}

#[derive(Component)]
pub struct Watch {
    pub spec: WatchSpec,
    pub aim: Vec2,
    /// Radians at the mission's start.
    facing: f32,
    /// A place that it stares at, and for how many seconds more.
    interest: Option<(Vec2, f32)>,
}

impl Watch {
    /// Where it points at a time, if nothing draws it off.
    pub fn round(&self, seconds: f64) -> Vec2 {
        Vec2::from_angle(self.facing + (seconds / f64::from(self.spec.period) * TAU % TAU) as f32)
    }

    pub fn is_roused(&self) -> bool {
        self.interest.is_some()
    }

    /// Whether its beam ever falls on `point`, from its place `at`.
    pub fn overlooks(&self, at: Vec2, point: Vec2, rock: &DistanceField) -> bool {
        at.distance(point) < self.spec.range && rock.is_clear(at, point, 0.0)
    }

    pub fn is_in_beam(&self, aim: Vec2, offset: Vec2) -> bool {
        aim.angle_to(offset).abs() < self.spec.arc.to_radians() / 2.0
    }
}

fn sweep(clock: Res<Clock>, mut sentries: OrderedQuery<(&mut Watch, &mut Heading, &Transform)>) {
    for (mut watch, mut heading, at) in &mut sentries {
        watch.interest =
            watch.interest.map(|(place, left)| (place, left - DT)).filter(|it| it.1 > 0.0);
        let wanted = watch
            .interest
            .map_or(watch.round(clock.now.seconds()), |it| it.0 - at.translation.xy());
        watch.aim = turn_toward(watch.aim, wanted, TRAVERSE * DT);
        heading.0 = watch.aim;
    }
}

fn catch(
    mut commands: Commands,
    (dive, stage): (Res<Dive>, Res<SceneCameraHold>),
    ships: OrderedQuery<(Entity, &FlownBy, BodyMotion)>,
    mut players: OrderedQuery<&mut Cover>,
    mut sentries: OrderedQuery<(&Enemy, &mut Watch, &Transform)>,
    mut events: ResMut<TickEvents>,
) -> Result {
    for (target, &FlownBy(player), body) in &ships {
        let (mut cover, ship, mut lit_by) = (players.get_mut(player)?, body.position(), None);
        let is_visible = !cover.hidden && stage.focus().is_none();
        for (enemy, mut watch, at) in sentries.iter_mut().filter(|_| is_visible) {
            let at = at.translation.xy();
            if enemy.is_awake() && watch.overlooks(at, ship, dive.sea().terrain().field()) {
                if watch.is_in_beam(watch.aim, ship - at) {
                    lit_by = Some(watch.spec);
                }
                if cover.is_alarm_raised {
                    watch.interest = Some((ship, FORGETTING));
                }
            }
        }
        let Some(spec) = lit_by else {
            cover.suspicion = (cover.suspicion - DT / FORGETTING).max(0.0);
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

fn listen(
    (session, events): (Res<Session>, Res<TickEvents>),
    engines: OrderedQuery<(&Swimmer, &Transform)>,
    mut sentries: OrderedQuery<(&mut Watch, &Transform)>,
) {
    let noises = noises(&session, &events, &engines);
    for (mut watch, at) in &mut sentries {
        if let Some(noise) =
            noises.iter().find(|it| it.distance(at.translation.xy()) < watch.spec.hearing)
        {
            watch.interest = Some((*noise, STARING));
        }
    }
}
