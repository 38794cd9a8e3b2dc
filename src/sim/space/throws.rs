//! Where a stray's flight ends: in the carrier's net, on an enemy, in a sea or on the ground.

use bevy::prelude::*;
use tidewell_content::{BodyKind, SeaIndex, StrayKind};
use tidewell_math::rails::BodyId;

use super::lob::TrickHit;
use super::{PathEnd, Stray};
use crate::combat::{Enemy, Hit, Wrecked};
use crate::events::TickEvents;
use crate::points::{Award, PointsAwarder, wreck_value};
use crate::{
    BodyMotion, BodyPositions, Clock, Entry, OrderedQuery, Progress, Session, Ships, SimEventKind,
    StrayFate,
};

/// A pod is bent by a moon that it passes within this many of the moon's radii.
const BENDING_RADII: f32 = 2.8;
/// A missile hits what it passes within this many space units of touching.
pub(super) const HIT_MARGIN: f32 = 12.0;
/// A missile that falls in a sea reaches this many sea units down.
const STRIKE_DEPTH: f32 = 1300.0;

/// Rescues each pod that has been towed or slung into the carrier's net.
pub(super) fn net_pods(
    mut commands: Commands,
    (clock, sky): (Res<Clock>, Res<BodyPositions>),
    ships: Ships,
    mut strays: OrderedQuery<(Entity, &mut Stray)>,
    mut awarder: PointsAwarder,
) {
    let Session { mission, catalog, .. } = awarder.session.clone();
    let Some(carrier) = mission.system.carrier() else { return };
    let is_netted = |at: Vec2| at.distance(sky[carrier].position) < catalog.space.net;
    for (entity, mut pod) in &mut strays {
        let (StrayKind::Pod { crew }, at) = (pod.kind, pod.motion) else { continue };
        let is_moon = |id| {
            mission
                .system
                .rails
                .parent(id)
                .is_some_and(|it| mission.system[it].kind == BodyKind::Planet)
        };
        pod.is_bent |= pod.due.is_some()
            && mission.system.iter().any(|(id, body)| {
                is_moon(id) && sky[id].position.distance(at.position) < body.radius * BENDING_RADII
            });

        let is_towed_in =
            pod.is_roped() && ships.iter().any(|ship| is_netted(ship.motion.position));
        // The carrier does not chase: it catches only what has been brought to it.
        let is_brought = pod.is_roped() || pod.path().is_some();
        if !(is_towed_in || is_brought && is_netted(at.position)) {
            continue;
        }
        awarder.progress.adrift.fates.insert(pod.id, StrayFate::Taken);
        commands.entity(entity).despawn();
        awarder.events.write(SimEventKind::Rescued { crew }.at(at));
        if let Some(slung) = pod.moved.filter(|_| pod.due.is_some()) {
            let points = (catalog.points.sling * clock.now.seconds_since(slung) / 10.0) as u32 * 10;
            awarder.pay(Award::Sling, points, at.position);
            awarder.pay(Award::Trick, catalog.points.trick * u32::from(pod.is_bent), at.position);
        }
    }
}

/// On the rope or off it, a rock wrecks what it meets, and flies on.
pub(super) fn strike_enemies(
    mut commands: Commands,
    session: Res<Session>,
    strays: OrderedQuery<&Stray>,
    enemies: OrderedQuery<(Entity, &Enemy, BodyMotion), (Without<Wrecked>, Without<TrickHit>)>,
    mut events: ResMut<TickEvents>,
) {
    for missile in
        strays.iter().filter(|it| it.kind.is_missile() && (it.is_roped() || it.path().is_some()))
    {
        for (target, enemy, body) in &enemies {
            let reach = missile.kind.radius() + session.catalog[enemy.kind].radius + HIT_MARGIN;
            if body.position().distance(missile.motion.position) < reach {
                commands.entity(target).insert(TrickHit);
                commands.trigger(Hit {
                    target,
                    damage: session.catalog.space.missile_damage,
                    knock: Vec2::ZERO,
                    point: None,
                });
                events.write(SimEventKind::Struck.at(body.motion()));
            }
        }
    }
}

/// The machines that a missile wrecks if it comes down by `entry`. A boss stands up to it.
pub fn enemies_hit_by_missile(
    session: &Session,
    progress: &Progress,
    planet: BodyId,
    entry: Entry,
) -> Vec<SeaIndex> {
    let sea = session.mission.sea(planet);
    let x = entry.touchdown(sea, 0.0);
    let under = sea.enemies.iter().enumerate().filter(|(_, it)| {
        (it.at.x - x).abs() < session.catalog.space.strike_reach
            && it.at.y > -STRIKE_DEPTH
            && session.catalog[it.kind.id].boss.is_none()
    });
    under
        .map(|(index, _)| SeaIndex { planet, index })
        .filter(|it| !progress.wrecks.destroyed.contains(it))
        .collect()
}

/// Removes each stray whose path has ended, and wrecks what a missile falls on.
pub(super) fn land_strays(
    mut commands: Commands,
    clock: Res<Clock>,
    strays: OrderedQuery<(Entity, &Stray)>,
    mut awarder: PointsAwarder,
) {
    let session = awarder.session.clone();
    for (entity, stray) in &strays {
        let Some(end) =
            stray.path().filter(|it| it.last().tick <= clock.now).and_then(|it| it.end())
        else {
            continue;
        };
        let fate = match end {
            PathEnd::Entry(planet, entry) if stray.kind.is_missile() => {
                for wreck in enemies_hit_by_missile(&session, &awarder.progress, planet, entry) {
                    awarder.progress.wrecks.destroyed.insert(wreck);
                    let kind = session.mission.sea(planet).enemies[wreck.index].kind.id;
                    awarder.pay(
                        Award::Trick,
                        wreck_value(&session.catalog, kind).saturating_mul(2),
                        stray.motion.position,
                    );
                }
                StrayFate::Splashed(planet)
            }
            _ => StrayFate::Lost,
        };
        awarder.progress.adrift.fates.insert(stray.id, fate);
        commands.entity(entity).despawn();
        let event =
            if stray.kind.crew() > 0 { SimEventKind::PodLost } else { SimEventKind::Struck };
        awarder.events.write(event.at_rest(stray.motion.position));
    }
}
