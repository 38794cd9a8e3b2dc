//! A trawler and its net, which scoops up fish and snares the ship.

use bevy::prelude::*;

use crate::math::clock::DT;
use crate::math::kepler::Motion;
use crate::sim::combat::{Enemy, Health, Wrecked};
use crate::sim::ocean::{Dive, Swimmer};
use crate::sim::*;

/// How fast a net is paid out, and how fast it sags, in sea units a second.
const PAYING_OUT: f32 = 170.0;
const SAGGING: f32 = 22.0;

#[derive(Component, Default)]
pub(super) struct Trawler {
    net: Option<Entity>,
}

/// On a net, with its trawler.
#[derive(Component)]
pub struct Towed(pub Entity);

pub(super) fn drag(
    session: Res<Session>,
    dive: Res<Dive>,
    trawlers: Query<(&Enemy, &Transform), Without<Towed>>,
    mut nets: Query<(&Enemy, &Towed, &mut Transform, &mut Heading, &mut Health)>,
) {
    for (net, Towed(trawler), mut transform, mut heading, mut health) in &mut nets {
        let towing = trawlers.get(*trawler).ok().and_then(|(trawler, at)| {
            Some((session.catalog[trawler.kind].tows.as_ref()?, at.translation.xy()))
        });
        let Some((spec, winch)) = towing else {
            health.take(f32::MAX);
            continue;
        };
        let sunk = transform.translation.xy() - Vec2::Y * SAGGING * DT;
        let (outward, length) = (sunk - winch).normalize_and_length();
        let at = winch + outward * (length + PAYING_OUT * DT).min(spec.rope);
        let at = dive.sea().terrain().field.push_clear(at, session.catalog[net.kind].radius * 0.7);
        (transform.translation, heading.0) = (at.extend(0.0), -outward);
    }
}

pub(super) fn snare(
    session: Res<Session>,
    ship: Single<(&mut Swimmer, BodyMotion)>,
    enemies: Query<(&Enemy, &Transform)>,
) {
    let (mut swimmer, ship) = ship.into_inner();
    let snares = enemies.iter().filter_map(|(enemy, at)| {
        let kind = &session.catalog[enemy.kind];
        kind.snare.filter(|_| at.translation.xy().distance(ship.position()) < kind.radius * 1.2)
    });
    swimmer.freedom = snares.fold(1.0, f32::min);
}

pub(super) fn mend(
    mut commands: Commands,
    session: Res<Session>,
    mut trawlers: Query<(Entity, &mut Enemy, &mut Trawler, &Heading, BodyMotion), Without<Wrecked>>,
    whole: Query<(), (With<Towed>, Without<Wrecked>)>,
) {
    for (entity, mut enemy, mut trawler, heading, body) in &mut trawlers {
        let kind = &session.catalog[enemy.kind];
        let Some(spec) = &kind.tows else { continue };
        if trawler.net.take_if(|net| !whole.contains(*net)).is_some() {
            enemy.stun(spec.mending);
        } else if trawler.net.is_none() && enemy.is_awake() {
            let astern =
                Motion { position: body.position() - heading.0 * kind.radius, ..default() };
            let net = spec.kind.id;
            commands.queue(move |world: &mut World| {
                let net = super::spawn(world, net, None, astern).insert(Towed(entity)).id();
                world.entity_mut(entity).insert(Trawler { net: Some(net) });
            });
        }
    }
}
