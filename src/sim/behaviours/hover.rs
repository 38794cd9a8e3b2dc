//! A skiff on the waves or a crane above them. Either keeps over the ship.

use bevy::prelude::*;
use tidewell_content::{Behaviour, BehaviourKind, HoverSpec};
use tidewell_math::ease::smoothstep;

use super::{Act, AddBehaviour};
use crate::combat::{Enemy, EnemyBuilder, Health, JoltCause, Staggered, TipControl};
use crate::ocean::{Dive, Foresight};
use crate::physics::Drive;
use crate::tick::{Only, SimTick};
use crate::{BodyMotion, Heading, OrderedQuery, Session, ShipState, Ships};

/// It makes for where the ship will be in this many seconds.
const LEAD_SECONDS: f32 = 1.3;
/// How fast it takes up its speed, and its height, per second.
const RESPONSE: Vec2 = Vec2::new(2.2, 7.0);
/// Seconds for which a boat lies keel up after a slam.
const CAPSIZED_SECONDS: f32 = 7.0;
/// Hull that a capsized boat loses for each 1 of the slam's force.
const CAPSIZE_DAMAGE_PER_FORCE: f32 = 0.55;

pub(super) fn plugin(app: &mut App) {
    app.add_behaviour(BehaviourKind::Hovers, attach).add_systems(
        SimTick,
        (capsize, hover).chain().in_set(Act(BehaviourKind::Hovers)).in_set(Only::InSea),
    );
}

fn attach(behaviour: &Behaviour, enemy: &mut EnemyBuilder) {
    let Behaviour::Hovers(spec) = behaviour else { return };
    enemy.mass = Some(spec.mass);
    enemy.tactics.aloft = true;
    if spec.height == 0.0 {
        enemy.offer_tip(TipControl::Slam, "Leap, then boost down: a slam capsizes it");
    }
    let post = enemy.spawn.alert.map_or(enemy.spawn.motion.position, |it| it.post).x;
    enemy.entity.insert(Hover { spec: *spec, post, random_phase: enemy.random_phase });
}

/// The state of an enemy that rides on the waves or flies above them.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct Hover {
    spec: HoverSpec,
    /// The x position that it returns to when no ship is in range, in sea units.
    post: f32,
    /// A random number from 0 to 1, which keeps a group of boats from crowding.
    random_phase: f32,
}

fn capsize(mut boats: OrderedQuery<(&mut Enemy, &Hover, &mut Staggered, &mut Health)>) {
    for (mut enemy, _, mut staggered, mut health) in
        boats.iter_mut().filter(|it| it.1.spec.height == 0.0)
    {
        if let Some(jolt) = staggered.opened_by(JoltCause::Slam) {
            enemy.stun(CAPSIZED_SECONDS);
            staggered.open = CAPSIZED_SECONDS;
            health.take_hit(CAPSIZE_DAMAGE_PER_FORCE * jolt.force);
        }
    }
}

fn hover(
    (session, dive): (Res<Session>, Res<Dive>),
    ships: Ships,
    courses: OrderedQuery<&Foresight>,
    mut hoverers: OrderedQuery<(&Enemy, &Hover, &mut Heading, BodyMotion, Drive)>,
) {
    for (enemy, Hover { spec, post, random_phase }, mut heading, body, mut drive) in &mut hoverers {
        let (here, radius) = (body.motion(), session.catalog[enemy.kind].radius);
        let is_in_range =
            |it: &ShipState| !it.hidden && (it.motion.position.x - post).abs() < spec.range;
        let quarry = ships
            .nearest_where(here.position, is_in_range)
            .and_then(|it| courses.get(it.entity).ok());
        let station = quarry
            .map_or(*post, |it| it.place_in(LEAD_SECONDS).x + (random_phase - 0.5) * radius * 3.0);
        let (height, way) = match enemy.is_awake() {
            true => {
                (spec.height, ((station - here.position.x) * 2.0).clamp(-spec.speed, spec.speed))
            }
            false => (0.0, 0.0),
        };
        let below = dive.depth(here.position) + height;
        let held = (Vec2::new(way, (below * 6.0).clamp(-420.0, 420.0)) - here.velocity) * RESPONSE;
        // Only rotors hold it up out of the water.
        let support = if height > 0.0 { 1.0 } else { smoothstep(-radius, -radius / 3.0, below) };
        drive.accelerate((Vec2::NEG_Y * session.tuning().swim.gravity).lerp(held, support));

        let facing = if way.abs() > spec.speed / 3.0 { way.signum() } else { heading.x.signum() };
        let [left, right] = [-radius, radius].map(|side| dive.waves.height(here.position.x + side));
        let pitch = if height > 0.0 {
            -way.abs() / spec.speed * 0.6
        } else {
            (right - left) / radius * facing * 2.0
        };
        heading.0 = Vec2::new(facing, pitch.clamp(-2.0, 2.0)).normalize();
    }
}
